//! The visualizer's state, and how commands and lessons change it. It knows no terminal.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::animation::{Animation, Motion, Progress};
use super::draw::{self, Drawn};
use super::export;
use super::keymap::Situation;
use super::prompt::Prompt;
use super::theme::Theme;
use crate::scene::language::{self, Line, Request};
use crate::scene::lesson::{self, Lesson, Page, PageKind, Played};
use crate::scene::{Command, Moment, Panel, Scene, Session, State};
use crate::text::write_whole;

#[derive(Debug)]
pub struct App {
    pub session: Session,
    pub playing: Option<Playing>,
    pub theme: Theme,
    /// A cell's width over its height.
    pub aspect: f64,
    /// 1 is normal, and 0 turns animation off.
    pub speed: f64,
    pub mode: Mode,
    pub notice: Option<Notice>,
    /// The last key press or command, while those are echoed.
    pub echo: Option<String>,
    pub wants_mouse: bool,
    pub(super) animation: Option<Animation>,
    pub(super) history: Vec<String>,
    pub(super) last_frame: Drawn,
    /// The user's own scene and its history, set aside while a lesson runs.
    own_session: Option<Session>,
    /// The file that the scene was opened from or saved to, and the scene as it is there.
    file: Option<(PathBuf, Scene)>,
}

#[derive(Debug, Clone)]
pub enum Mode {
    Normal,
    Prompt(Prompt),
    Help { page: usize },
    Picker { selected: usize },
    Quitting,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Notice {
    Info(String),
    Error(String),
}

/// A lesson under way.
#[derive(Debug, Clone)]
pub struct Playing {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    /// The last guess, with the step that it was for.
    pub guess: Option<(usize, String)>,
}

impl Playing {
    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }
}

impl App {
    pub fn new(session: Session, theme: Theme) -> Self {
        let mut app = Self {
            session,
            playing: None,
            theme,
            aspect: 0.5,
            speed: 1.0,
            mode: Mode::Normal,
            notice: None,
            echo: None,
            wants_mouse: true,
            animation: None,
            history: Vec::new(),
            last_frame: Drawn::default(),
            own_session: None,
            file: None,
        };
        app.animate_since(&State::default());
        app
    }

    /// Draws the screen as it is at `now`, and remembers what is where for the mouse.
    pub fn frame(&mut self, area: Rect, now: Duration) -> Buffer {
        if let Some(animation) = &mut self.animation {
            animation.started.get_or_insert(now);
        }
        let progress = self.animation.and_then(|animation| animation.progress(now, self.speed));
        self.animation.take_if(|_| progress.is_none());
        let mut buffer = Buffer::empty(area);
        self.last_frame = draw::screen(self, progress.unwrap_or(Progress::REST), &mut buffer);
        buffer
    }

    /// The screen once all motion is over.
    pub fn still(&mut self, area: Rect) -> Buffer {
        self.animation = None;
        self.frame(area, Duration::ZERO)
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some()
    }

    pub fn last_frame(&self) -> &Drawn {
        &self.last_frame
    }

    /// Those that hold, narrowest first.
    pub fn situations(&self) -> Vec<Situation> {
        let (page, panel) = (self.playing.as_ref().map(Playing::page), self.session.view().panel);
        let holds = |situation: &Situation| match situation {
            Situation::OffScript => self.is_off_script(),
            Situation::Question => page.is_some_and(|page| page.kind == PageKind::Question),
            Situation::Lesson => page.is_some(),
            Situation::Log => panel == Panel::Log,
            Situation::Strip => panel == Panel::Strip,
            Situation::Aside => panel != Panel::Ring,
            Situation::Change => self.session.highlight().is_some(),
            Situation::Always => true,
        };
        Situation::VARIANTS.iter().copied().filter(holds).collect()
    }

    /// Whether the scene is no longer the one that the narration speaks of. Another view of it still is.
    pub fn is_off_script(&self) -> bool {
        let now = &self.session.state().moment;
        self.playing.as_ref().map(|playing| &playing.page().state.moment).is_some_and(|script| {
            script.versions() != now.versions() || !Arc::ptr_eq(&script.scene.partition, &now.scene.partition)
        })
    }

    /// Whether a question is open, so that the picture must not give its answer away.
    pub fn is_asking(&self) -> bool {
        self.situations()[0] == Situation::Question
    }

    pub fn apply(&mut self, command: impl Into<Command>) -> Result<()> {
        let (command, old) = (command.into(), self.session.state().clone());
        let is_on_script = self.playing.is_some() && !self.is_off_script();
        ensure!(
            !(is_on_script && command == Command::Undo),
            "there is no what-if to undo; ← goes back a step"
        );
        self.session.apply(&command)?;
        self.show_notes();
        match command {
            // These return to a picture, and replaying its change would tell the wrong story.
            Command::Undo => self.animation = None,
            _ => self.animate_since(&old),
        }
        Ok(())
    }

    pub fn show_notes(&mut self) {
        let notes = self.session.take_notes();
        if !notes.is_empty() {
            self.notice = Some(Notice::Info(format!("Note: {}.", notes.join("; "))));
        }
    }

    pub fn remember_file(&mut self, path: PathBuf) {
        self.file = Some((path, self.session.scene().clone()));
    }

    /// Keeps the lesson's scene to play with. One undo leads back to the user's own.
    pub fn leave_lesson(&mut self) {
        self.playing = None;
        if let Some(mut own) = self.own_session.take() {
            own.go_to(self.session.state().clone());
            self.session = own;
        }
    }

    /// Asks once before edits to a file are lost.
    fn quit(&mut self) {
        let scene = self.own_session.as_ref().unwrap_or(&self.session).scene();
        match &mut self.file {
            Some((path, saved)) if !saved.is_same_as(scene) => {
                *saved = scene.clone();
                let question = format!(
                    "The edits to {} are not saved. Type :save! and its name, or quit again.",
                    path.display()
                );
                self.notice = Some(Notice::Error(question));
            }
            _ => self.mode = Mode::Quitting,
        }
    }

    /// Runs a line typed at the `:` prompt.
    pub fn run_line(&mut self, line: &str) -> Result<()> {
        let line = if line.trim() == "q" { "quit" } else { line };
        match language::parse(line, Path::new(""))? {
            None => Ok(()),
            Some(Line::Command(command)) => self.apply(command),
            Some(Line::Request(request)) => self.grant(request),
            Some(Line::Lesson(_)) => bail!("this command belongs in a lesson file"),
        }
    }

    pub fn start_lesson(&mut self, lesson: Lesson, step: usize) -> Result<()> {
        let index = lesson.page_of(step)?;
        let session = std::mem::take(&mut self.session);
        self.own_session.get_or_insert(session);
        self.playing = Some(Playing { lesson: lesson.into(), index, guess: None });
        self.turn_to(index);
        Ok(())
    }

    /// Shows a page of the lesson.
    pub fn turn_to(&mut self, index: usize) {
        let Some(playing) = &mut self.playing else { return };
        playing.index = index.min(playing.lesson.pages.len() - 1);
        let (old, mut state) = (self.session.state().clone(), playing.page().state.clone());
        if old.view.panel == Panel::Present {
            state.view.panel = Panel::Present;
        }
        let reveals_key = state.view.key.is_some() && matches!(playing.page().kind, PageKind::Reveal { .. });
        self.session.restart(state);
        self.animation = None;
        if reveals_key {
            self.animate(Motion::Walk);
        }
        self.animate_since(&old);
    }

    pub(super) fn animate(&mut self, motion: Motion) {
        self.animation = Some(Animation { motion, started: None });
    }

    pub(super) fn animate_since(&mut self, old: &State) {
        let State { moment, view } = self.session.state();
        let highlight = |moment: &Moment| moment.highlight.as_ref().map(Arc::as_ptr);
        if moment.highlight.is_some() && highlight(moment) != highlight(&old.moment) {
            self.animate(Motion::Change);
        } else if view.key.is_some()
            && (view.key != old.view.key || (view.panel, old.view.panel) == (Panel::Explain, Panel::Ring))
        {
            self.animate(Motion::Walk);
        }
    }

    pub(super) fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Save { path, replace } => {
                ensure!(
                    !lesson::is_in_file(&path),
                    "{} is a lesson, and a saved scene has no steps; choose another name",
                    path.display()
                );
                write_whole(&path, &self.session.to_ring_file()?, replace)?;
                self.notice = Some(Notice::Info(format!("Saved {}.", path.display())));
                if self.playing.is_none() {
                    self.remember_file(path);
                }
            }
            Request::Export { path, replace } => {
                let is_svg = match path.extension() {
                    Some(extension) => extension.eq_ignore_ascii_case("svg"),
                    // Without an extension it could be a lesson, a scene or anything else.
                    None => std::fs::read(&path).map_or(true, |old| old.starts_with(b"<svg")),
                };
                ensure!(is_svg, "`export` writes SVG, so end the name in .svg");
                write_whole(&path, &export::animated_svg(self, self.last_frame.area), replace)?;
                self.notice = Some(Notice::Info(format!("Exported {}.", path.display())));
            }
            Request::Open(path) => {
                self.open(Played::file(&path)?)?;
                if self.playing.is_none() {
                    self.remember_file(path);
                }
            }
            Request::Lesson(Some(name)) => self.open(Played::lesson(&name)?)?,
            Request::Lesson(None) => self.mode = Mode::Picker { selected: 0 },
            Request::GoTo(step) => {
                let playing = self.playing.as_ref().context("no lesson is running; press l to pick one")?;
                self.turn_to(playing.lesson.page_of(step)?);
            }
            Request::Speed(speed) => {
                self.speed = speed;
                let said = if speed == 0.0 {
                    "Animation is off.".into()
                } else {
                    format!("Animation speed: {speed}×.")
                };
                self.notice = Some(Notice::Info(said));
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
        if let Some(own) = self.own_session.take() {
            self.session = own;
        }
        self.session.go_to(session.state().clone());
        self.animate_since(&State::default());
        Ok(())
    }
}
