//! Clicks and the wheel, on what the last frame showed.

use anyhow::{Context, Result};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::app::App;
use super::draw::Target;
use super::keymap::Way;
use super::window::Window;
use crate::ring::{Numbered, Span};
use crate::scene::sorted::SortedKeys;
use crate::scene::{KeyEdit, ViewEdit};

/// How many names of each kind are tried for a click: a few milliseconds' worth.
const TRIES: u32 = 50_000;

impl App {
    pub(super) fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let target = self.last_frame.target_at(Position::new(mouse.column, mouse.row));
        let under_mouse = if let Some(Target::Positions(span)) = target {
            Some(span.first.midpoint(span.last))
        } else {
            None
        };
        match (mouse.kind, target) {
            (MouseEventKind::ScrollUp, _) => {
                self.apply(Window::of(&self.session).zoomed(Way::On, under_mouse))
            }
            (MouseEventKind::ScrollDown, _) if self.session.view().zoom.is_some() => {
                self.apply(Window::of(&self.session).zoomed(Way::Back, None))
            }
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => {
                self.set_echo("click".into());
                match target {
                    Target::Server(name) => self.apply(ViewEdit::Select(Some(name))),
                    Target::Key(key) => self.apply(ViewEdit::Inspect(Some(key))),
                    Target::Positions(span) => {
                        let key = key_within(&self.session.analysis().after.keys, span);
                        self.apply(KeyEdit::Drop(vec![
                            key.context("found no short name that hashes there; zoom out")?,
                        ]))
                    }
                }
            }
            _ => Ok(()),
        }
    }
}

/// A new key that really sits in `span`, found by trying names until one does.
fn key_within(keys: &SortedKeys, span: Span) -> Option<String> {
    let fits = |key: &str| span.contains(keys.position_of(key)) && keys.keys.id_of(key).is_none();
    if keys.placer.position("").is_none() {
        // In text order, a key lands beside the one that it extends.
        let neighbour = keys.ranks_in(span).start.min(keys.len().saturating_sub(1));
        let stem = if keys.is_empty() { "key".into() } else { keys.text(neighbour) };
        return (1..).map(|number| format!("{stem}+{number}")).find(|key| keys.keys.id_of(key).is_none());
    }
    let mut numbered = Numbered::new("key:");
    if let Some(number) = (0..TRIES).find(|&number| fits(numbered.with(number))) {
        return Some(numbered.with(number).to_owned());
    }
    // The exercise's hash grows with length, so it needs names of other lengths.
    let symbols = || ('a'..='z').chain('A'..='Z').chain('0'..='9');
    let stems = ["", "0", "k", "z", "k0", "kz", "key", "key:", "my:key", "my:key:", "my:key:0"];
    let names = stems
        .into_iter()
        .flat_map(|stem| symbols().flat_map(move |a| symbols().map(move |b| format!("{stem}{a}{b}"))));
    symbols().map(String::from).chain(names).find(|key| fits(key))
}
