//! The visualizer's state, and how commands and lessons change it. It knows no terminal.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::animation::{Animation, Clock, Motion, Progress};
use super::binding::{Binding, Situation};
use super::chrome::Chrome;
use super::draw::Drawn;
use super::mode::{Mode, Notice};
use super::model::{Framing, Model};
use super::playing::Playing;
use super::screen;
use super::theme::Theme;
use super::views;
use super::window::Window;
use crate::lesson::Lesson;
use crate::report::{Report, Reporter};
use crate::scheme::Shape;
use crate::script::{Effect, Session, State, VIEW_NAMES};

const FRAME: Duration = Duration::from_millis(16);
/// Traffic may run for an hour, so it takes half as many frames.
const TRAFFIC_FRAME: Duration = Duration::from_millis(32);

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
    /// Set while live traffic runs.
    pub(super) clock: Option<Clock>,
    pub(super) history: Vec<String>,
    /// Whether the last click took hold of something that a drag then slides.
    pub(super) is_holding: bool,
    pub(super) last_frame: Drawn,
    /// The user's own scene and its history, set aside while a lesson runs.
    pub(super) own_session: Option<Session>,
    /// The file that the scene was opened from or saved to, and the state as it is there.
    pub(super) file: Option<(PathBuf, State)>,
    reporter: Reporter,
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
            clock: None,
            history: Vec::new(),
            is_holding: false,
            last_frame: Drawn::default(),
            own_session: None,
            file: None,
            reporter: Reporter::default(),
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
        let mut progress = progress.unwrap_or(Progress::PAUSED);
        progress.flow = self.tick(now).unwrap_or(progress.flow);
        self.draw(area, progress, Framing::Screen)
    }

    /// The picture alone, at rest, without header, footer or hints.
    pub fn figure(&mut self, area: Rect) -> Buffer {
        self.draw(area, Progress::REST, Framing::Figure)
    }

    /// The same, with its curves as [`Drawn::sectors`] and not as cells.
    pub(super) fn shapes(&mut self, area: Rect) -> Buffer {
        self.draw(area, Progress::REST, Framing::Shapes)
    }

    fn draw(&mut self, area: Rect, progress: Progress, framing: Framing) -> Buffer {
        let mut buffer = Buffer::empty(area);
        let report = self.report();
        let Self { session, playing, theme, aspect, .. } = &*self;
        let model =
            Model::new(session.state(), &report, playing.as_ref(), progress, *theme, *aspect);
        let chrome = Chrome {
            mode: &self.mode,
            notice: self.notice.as_ref(),
            echo: self.echo.as_deref(),
            situations: &self.situations(),
        };
        self.last_frame = screen::draw(&mut buffer, &Model { framing, ..model }, &chrome);
        buffer
    }

    pub fn report(&self) -> Arc<Report> {
        self.reporter.report(self.session.scene())
    }

    pub(super) fn window(&self) -> Window {
        Window::new(self.report(), self.session.view())
    }

    /// The screen once all motion is over.
    pub fn still(&mut self, area: Rect) -> Buffer {
        self.animation = None;
        self.draw(area, Progress::REST, Framing::Screen)
    }

    pub fn is_animating(&self) -> bool {
        self.animation.is_some() || self.last_frame.is_unfinished
    }

    /// How soon the screen must be drawn again, if it must without an event.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let flows = self.is_traffic_seen() || self.is_replaying();
        if flows && !self.last_frame.is_unfinished {
            return Some(TRAFFIC_FRAME);
        }
        self.is_animating().then_some(FRAME)
    }

    pub fn last_frame(&self) -> &Drawn {
        &self.last_frame
    }

    /// Those that hold, narrowest first.
    pub fn situations(&self) -> Vec<Situation> {
        let page = self.playing.as_ref().map(Playing::page);
        let view = self.session.view().name;
        let cluster = &self.session.scene().cluster;
        let holds = |situation: &Situation| match situation {
            Situation::OffScript => self.is_off_script(),
            Situation::Question => page.is_some_and(|page| page.is_question()),
            Situation::Lesson => page.is_some(),
            Situation::InView => !self.view_keys().is_empty(),
            Situation::Whiteboard => {
                cluster.is_whiteboard() && cluster.scheme.shape == Shape::Points
            }
            Situation::Aside => view != VIEW_NAMES[0],
            Situation::Change => self.session.scene().change.is_some(),
            Situation::Always => true,
        };
        Situation::VARIANTS.iter().copied().filter(holds).collect()
    }

    pub(super) fn view_keys(&self) -> &'static [Binding] {
        views::shown(self.session.state()).keys
    }

    pub fn is_off_script(&self) -> bool {
        self.playing.as_ref().is_some_and(|playing| playing.is_off_script(self.session.state()))
    }

    /// Runs the command that a key press or a click stands for.
    pub fn apply(&mut self, line: &str) -> Result<()> {
        self.run(line, Path::new("")).map(drop)
    }

    pub(super) fn run(&mut self, line: &str, folder: &Path) -> Result<Effect> {
        let old = self.session.state().clone();
        let is_on_script = self.playing.is_some() && !self.is_off_script();
        let effect = self.session.perform(|state| {
            let effect = crate::script::commands::run(line, folder, state)?;
            let undoes_the_script = is_on_script && effect == Effect::Undo;
            ensure!(!undoes_the_script, "there is no what-if to undo; ← goes back a step");
            Ok(effect)
        })?;
        self.show_notes();
        if effect == Effect::Undo {
            // This returns to a picture, and replaying its change would tell the wrong story.
            self.stop_motion();
        } else {
            self.animate_since(&old);
            if self.session.state().traffic.timeline.seconds > old.traffic.timeline.seconds {
                self.replay_since(&old);
            }
        }
        Ok(effect)
    }

    pub fn show_notes(&mut self) {
        let notes = self.session.take_notes();
        if !notes.is_empty() {
            self.inform(format!("Note: {}.", notes.join("; ")));
        }
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    pub fn remember_file(&mut self, path: PathBuf) {
        self.file = Some((path, self.session.state().clone()));
    }

    /// Keeps the lesson's scene to play with. One undo leads back to the user's own.
    pub fn leave_lesson(&mut self) {
        self.playing = None;
        if let Some(mut own) = self.own_session.take() {
            own.go_to(self.session.state().clone());
            self.session = own;
        }
    }

    pub fn start_lesson(&mut self, lesson: Lesson, step: usize) -> Result<()> {
        let index = lesson.page_of(step)?;
        let session = std::mem::take(&mut self.session);
        self.own_session.get_or_insert(session);
        self.playing = Some(Playing::new(lesson.into()));
        self.turn_to(index);
        Ok(())
    }

    /// Turns from a step's question to its answer. A step without one stays as it is.
    pub fn reveal(&mut self) -> Result<()> {
        let playing = self.playing.as_ref().context("only a lesson has answers to reveal")?;
        if playing.page().is_question() {
            self.turn_to(playing.index + 1);
        }
        Ok(())
    }

    /// Shows a page of the lesson.
    pub fn turn_to(&mut self, index: usize) {
        let Some(playing) = &mut self.playing else { return };
        playing.turn_to(index);
        let old = self.session.state().clone();
        let mut state = playing.page().state.clone();
        if old.view.name == "present" {
            state.view.name = "present";
        }
        let reveals_key = state.view.key.is_some() && playing.page().truth().is_some();
        self.session.restart(state);
        self.stop_motion();
        if reveals_key {
            self.animate(Motion::Walk);
        }
        self.animate_since(&old);
        self.replay_since(&old);
    }

    pub(super) fn stop_motion(&mut self) {
        self.animation = None;
        self.clock = None;
    }

    pub(super) fn animate(&mut self, motion: Motion) {
        self.animation = Some(Animation { motion, started: None });
    }

    pub(super) fn animate_since(&mut self, old: &State) {
        let State { scene, view, .. } = self.session.state();
        let change = |state: &State| state.scene.change.as_ref().map(Arc::as_ptr);
        if scene.change.is_some() && change(self.session.state()) != change(old) {
            self.animate(Motion::Change);
        } else if view.key.is_some()
            && (view.key != old.view.key || (view.name, old.view.name) == ("explain", "ring"))
        {
            self.animate(Motion::Walk);
        }
    }
}
