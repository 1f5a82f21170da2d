//! What only the prompt can ask for: files, lessons, help and quitting.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::app::App;
use super::export;
use super::menu::Menu;
use super::mode::{Mode, Notice};
use super::playing::Playing;
use crate::lesson::{self, Played};
use crate::script::{Effect, Request, State, to_ring_file};
use crate::text::write_whole;

impl App {
    /// Runs a line typed at the `:` prompt.
    pub fn run_line(&mut self, line: &str) -> Result<()> {
        let line = if line.trim() == "q" { "quit" } else { line };
        match self.run(line, Path::new(""))? {
            Effect::Request(request) => self.grant(request),
            Effect::Directive(_) => bail!("this command belongs in a lesson file"),
            _ => Ok(()),
        }
    }

    /// Asks once before edits to a file are lost.
    fn quit(&mut self) {
        if self.playing.as_mut().is_some_and(Playing::hesitates_to_quit) {
            return self.inform("A question is open. Press q again to quit.");
        }
        let state = self.own_session.as_ref().unwrap_or(&self.session).state();
        match &mut self.file {
            Some((path, saved)) if !saved.has_content_of(state) => {
                *saved = state.clone();
                let advice = "Type :save! and its name, or quit again.";
                let question = format!("The edits to {} are not saved. {advice}", path.display());
                self.notice = Some(Notice::Error(question));
            }
            _ => self.mode = Mode::Quitting,
        }
    }

    pub(super) fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Save { path, replace } => {
                let why = "a saved scene has no steps; choose another name";
                ensure!(!lesson::is_in_file(&path), "{} is a lesson, and {why}", path.display());
                write_whole(&path, &to_ring_file(self.session.state())?, replace)?;
                self.inform(format!("Saved {}.", path.display()));
                if self.playing.is_none() {
                    self.remember_file(path);
                }
            }
            Request::Export { path, replace, only_step } => {
                let is_svg = match path.extension() {
                    Some(extension) => extension.eq_ignore_ascii_case("svg"),
                    // Without an extension it could be a lesson, a scene or anything else.
                    None => std::fs::read(&path).map_or(true, |old| old.starts_with(b"<svg")),
                };
                ensure!(is_svg, "`export` writes SVG, so end the name in .svg");
                let area = self.last_frame.area;
                let svg = if only_step {
                    export::figure_svg(self, area)
                } else {
                    export::animated_svg(self, area)
                };
                write_whole(&path, &svg, replace)?;
                self.inform(format!("Exported {}.", path.display()));
            }
            Request::Open(path) => {
                self.open(Played::file(&path)?)?;
                if self.playing.is_none() {
                    self.remember_file(path);
                }
            }
            Request::Lesson(Some(name)) => self.open(Played::lesson(&name)?)?,
            Request::Lesson(None) => self.mode = Mode::Menu(Menu::of_lessons()),
            Request::Quiz(seed) => self.open(Played::quiz(seed, None)?)?,
            Request::Whiteboard => {
                self.open(Played::text("whiteboard", "circle 100\nvnodes 1")?)?
            }
            Request::GoTo(step) => {
                let playing =
                    self.playing.as_ref().context("no lesson is running; press l to pick one")?;
                self.turn_to(playing.page_of(step)?);
            }
            Request::Speed(speed) => {
                self.speed = speed;
                let pace = format!("Animation speed: {speed}×.");
                self.inform(if speed == 0.0 { "Animation is off." } else { &pace });
            }
            Request::Help => self.mode = Mode::Help { page: 0 },
            Request::Quit => self.quit(),
        }
        Ok(())
    }

    fn open(&mut self, Played { session, lesson }: Played) -> Result<()> {
        if let Some(lesson) = lesson {
            return self.start_lesson(lesson, 1);
        }
        self.playing = None;
        self.clock = None;
        if let Some(own) = self.own_session.take() {
            self.session = own;
        }
        self.session.go_to(session.state().clone());
        self.animate_since(&State::default());
        Ok(())
    }
}
