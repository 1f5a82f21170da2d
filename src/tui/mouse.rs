//! Clicks and the wheel, on what the last frame showed.

use anyhow::{Context, Result};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::app::App;
use super::binding::Way;
use super::draw::Target;
use super::prompt::Thing;
use crate::ring::{Numbered, Span};
use crate::scene::Spread;
use crate::text::words::quote;

/// How many names of each kind are tried for a click: a few milliseconds' worth.
const TRIES: u32 = 50_000;

impl App {
    pub(super) fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let at = Position::new(mouse.column, mouse.row);
        let target = self.last_frame.target_at(at);
        let is_whiteboard =
            self.session.scene().cluster.is_whiteboard() && self.last_frame.dial.is_some();
        match (mouse.kind, target) {
            (MouseEventKind::ScrollUp, Some(Target::Positions(span))) => {
                self.apply(&self.window().zoomed(Way::On, Some(span.first.midpoint(span.last))))
            }
            (MouseEventKind::ScrollUp, _) => self.apply(&self.window().zoomed(Way::On, None)),
            (MouseEventKind::ScrollDown, _) if self.session.view().zoom.is_some() => {
                self.apply(&self.window().zoomed(Way::Back, None))
            }
            (MouseEventKind::Drag(MouseButton::Left), _) if is_whiteboard && self.is_holding => {
                let position = self.last_frame.dial.map(|dial| dial.position_under(at));
                position.map_or(Ok(()), |position| self.slide_to(position))
            }
            (MouseEventKind::Down(MouseButton::Left), target) if is_whiteboard => {
                self.set_echo("click".into());
                self.click_whiteboard(target, at)
            }
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => {
                self.set_echo("click".into());
                self.apply(&match target {
                    Target::Server(name) => format!("select {}", quote(&name)),
                    Target::Key(key) => format!("inspect {}", quote(&key)),
                    Target::Positions(span) => {
                        let key = key_within(&self.report().after, span);
                        let key = key.context("found no short name that hashes there; zoom out")?;
                        format!("key {}", quote(&key))
                    }
                })
            }
            _ => Ok(()),
        }
    }

    /// A click takes hold of a server or a key. On the band it adds a server, and inside a key.
    fn click_whiteboard(&mut self, target: Option<Target>, at: Position) -> Result<()> {
        let Some(dial) = self.last_frame.dial else { return Ok(()) };
        let position = dial.position_under(at).to_string();
        self.is_holding = dial.is_near(at);
        match target {
            Some(Target::Server(name)) => {
                self.apply(&format!("select {}", quote(&name)))?;
                self.apply("inspect")
            }
            Some(Target::Key(key)) => self.apply(&format!("inspect {}", quote(&key))),
            _ if !dial.is_near(at) => Ok(()),
            Some(Target::Positions(_)) => self.place(Thing::Server, &position),
            None => {
                self.place(if dial.is_inside(at) { Thing::Key } else { Thing::Server }, &position)
            }
        }
    }
}

/// A new key that really sits in `span`, found by trying names until one does.
fn key_within(spread: &Spread, span: Span) -> Option<String> {
    let Spread { keys, layout, .. } = spread;
    let fits = |key: &str| span.contains(layout.key(key).position) && !keys.contains(key);
    if layout.space.is_text_order() {
        // In text order, a key lands beside the one that it extends.
        let neighbour = spread.order().get(spread.ranks_in(span).start).or(spread.order().last());
        let stem = neighbour.map_or("key".into(), |&id| keys.text(id));
        return (1..).map(|number| format!("{stem}+{number}")).find(|key| !keys.contains(key));
    }
    let mut numbered = Numbered::new("key:");
    if let Some(number) = (0..TRIES).find(|&number| fits(numbered.with(number))) {
        return Some(numbered.with(number).to_owned());
    }
    // The exercise's hash grows with length, so it needs names of other lengths.
    let symbols = || ('a'..='z').chain('A'..='Z').chain('0'..='9');
    let stems = ["", "0", "k", "z", "k0", "kz", "key", "key:", "my:key", "my:key:", "my:key:0"];
    let names = stems.into_iter().flat_map(|stem| {
        symbols().flat_map(move |a| symbols().map(move |b| format!("{stem}{a}{b}")))
    });
    symbols().map(String::from).chain(names).find(|key| fits(key))
}
