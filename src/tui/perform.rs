//! What each action does. Most become a scene command, like anything typed.

use anyhow::{Context, Result, bail, ensure};
use strum::VariantArray;

use super::animation::Motion;
use super::app::{App, Mode, Notice};
use super::keymap::{Action, Way};
use super::prompt::Prompt;
use super::window::Window;
use crate::ring::Hash;
use crate::scene::language::Request;
use crate::scene::{Change, Command, KeyEdit, Panel, ViewEdit};
use crate::scheme::{Scheme, Server, Settings};

const VNODE_STEPS: [u32; 13] = [1, 2, 3, 4, 5, 8, 10, 20, 50, 100, 200, 500, 1000];
const KEY_STEPS: [u32; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];
const SPEED_STEPS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

impl Way {
    pub fn wrapping(self, index: usize, len: usize) -> usize {
        (index + if self == Self::On { 1 } else { len - 1 }) % len
    }

    /// The first of `steps` that lies this way from `now`.
    fn along<T: Copy + PartialOrd>(self, steps: &[T], now: T) -> Option<T> {
        match self {
            Self::On => steps.iter().copied().find(|&step| step > now),
            Self::Back => steps.iter().copied().rfind(|&step| step < now),
        }
    }
}

impl App {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        let (scene, view) = (self.session.scene(), self.session.view());
        let settings = scene.cluster.settings;
        let command: Command = match action {
            Action::AddServer => Change::add(&scene.cluster.servers.unused_name()).into(),
            Action::RemoveServer => Change::remove(&self.selected()?.name).into(),
            Action::SelectServer(way) => {
                let (servers, selected) = (&scene.cluster.servers, self.selected()?.id);
                let index = servers.iter().position(|server| server.id == selected).unwrap_or(0);
                let next = servers.iter().nth(way.wrapping(index, servers.len())).context("no server")?;
                ViewEdit::Select(Some(next.name.to_string())).into()
            }
            Action::Weight(way) => {
                let Server { name, weight, .. } = self.selected()?;
                ensure!(way == Way::On || *weight > 1, "{name} has the least weight, 1");
                Change::Weight(name.to_string(), if way == Way::On { weight + 1 } else { weight - 1 }).into()
            }
            Action::ToggleDown => {
                let server = self.selected()?;
                (if server.down { Change::Up } else { Change::Down })(vec![server.name.to_string()]).into()
            }
            Action::Vnodes(way) => Change::Vnodes(
                way.along(&VNODE_STEPS, settings.vnodes).context("+ and - go from 1 to 1,000 vnodes")?,
            )
            .into(),
            Action::NextHash => Change::Hash(after(&Hash::ALL, settings.hash)).into(),
            Action::NextScheme => Change::Scheme(after(Scheme::VARIANTS, settings.scheme)).into(),
            Action::MoreKeys => {
                let count = Way::On
                    .along(&KEY_STEPS, scene.keys.generated)
                    .context("for still more, type :keys 5000000")?;
                KeyEdit::Generate { count, prefix: scene.keys.prefix.to_string() }.into()
            }
            Action::ClearKeys => KeyEdit::Clear.into(),
            Action::StepKey(way) => ViewEdit::Inspect(Some(self.neighbour_key(way)?)).into(),
            Action::Flip => {
                ensure!(
                    self.session.highlight().is_some(),
                    "nothing has changed yet; press a to add a server"
                );
                self.animation = None;
                ViewEdit::Before(!view.before).into()
            }
            Action::Replay => {
                self.animate(if self.session.highlight().is_some() { Motion::Change } else { Motion::Walk });
                ViewEdit::Before(false).into()
            }
            Action::Focus if view.focus => ViewEdit::Focus(None).into(),
            Action::Focus => ViewEdit::Focus(Some(self.selected()?.name.to_string())).into(),
            Action::Toggle(panel) if view.panel == panel => ViewEdit::Show(Panel::Ring).into(),
            Action::Toggle(Panel::Explain) if view.key.is_none() => {
                ViewEdit::Explain(self.neighbour_key(Way::On)?).into()
            }
            Action::Toggle(panel) => ViewEdit::Show(panel).into(),
            Action::Zoom(way) => Window::of(&self.session).zoomed(way, None).into(),
            Action::Pan(way) => Window::of(&self.session).panned(way).into(),
            Action::Log(step) => Command::Log(step),
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::Dismiss if self.playing.is_some() && view.panel != Panel::Present => {
                return self.steer(Action::BackToScript);
            }
            Action::Dismiss if view.panel != Panel::Ring => ViewEdit::Show(Panel::Ring).into(),
            Action::Dismiss if view.focus => ViewEdit::Focus(None).into(),
            Action::Dismiss if self.session.highlight().is_some() => Command::Dismiss,
            Action::Dismiss => ViewEdit::Inspect(None).into(),
            _ => return self.steer(action),
        };
        self.apply(command)
    }

    /// Uses the pause between key presses for the two that have to sort every key anew.
    pub fn think_ahead(&self) {
        let now = self.session.scene().cluster.settings;
        self.session.prepare_for(&Settings { hash: after(&Hash::ALL, now.hash), ..now });
        self.session.prepare_for(&Settings { scheme: after(Scheme::VARIANTS, now.scheme), ..now });
    }

    /// The actions that concern the visualizer itself, and not the scene.
    fn steer(&mut self, action: Action) -> Result<()> {
        match (action, &self.playing) {
            (Action::Page(way), Some(playing)) => {
                match playing.index.checked_add_signed(if way == Way::On { 1 } else { -1 }) {
                    Some(index) if index < playing.lesson.pages.len() => self.turn_to(index),
                    Some(_) => self.inform(
                        "That was the last step. Press l for another lesson, or L to play with this scene.",
                    ),
                    None => self.inform("This is the first step."),
                }
            }
            (Action::BackToScript, Some(playing)) => {
                self.turn_to(playing.index);
                self.animation = None;
            }
            (Action::LeaveLesson, _) => {
                self.leave_lesson();
                self.inform("This scene is yours to play with. Press u for the one from before the lesson.");
            }
            (Action::Ask(purpose), _) => self.mode = Mode::Prompt(Prompt::new(purpose, "")),
            (Action::Lessons, _) => self.grant(Request::Lesson(None))?,
            (Action::Speed(way), _) => {
                self.grant(Request::Speed(way.along(&SPEED_STEPS, self.speed).unwrap_or(self.speed)))?
            }
            (Action::ToggleAscii, _) => self.theme.ascii ^= true,
            (Action::ToggleEcho, _) => self.echo = self.echo.is_none().then(|| "E".into()),
            (Action::ToggleMouse, _) => {
                self.wants_mouse ^= true;
                self.inform(if self.wants_mouse {
                    "The mouse is on."
                } else {
                    "The mouse is off, so you can select text."
                });
            }
            (Action::Help, _) => self.grant(Request::Help)?,
            (Action::Quit, _) => self.grant(Request::Quit)?,
            _ => {}
        }
        Ok(())
    }

    fn inform(&mut self, text: &str) {
        self.notice = Some(Notice::Info(text.into()));
    }

    fn selected(&self) -> Result<&Server> {
        self.session.selected_server().context("there are no servers; press a to add one")
    }

    /// The next key round the ring or, in the list of moved keys, the next of those.
    fn neighbour_key(&self, way: Way) -> Result<String> {
        let (analysis, view) = (self.session.analysis(), self.session.view());
        let keys = &analysis.after.keys;
        if keys.is_empty() {
            bail!("there are no keys; press k to drop one");
        }
        let rank = view.key.as_ref().and_then(|key| keys.rank_of(key));
        let moved = analysis.movement.as_ref().map(|movement| &movement.moved);
        let next = match moved.filter(|moved| view.panel == Panel::Moved && !moved.is_empty()) {
            Some(moved) => moved.nth(match (rank, way) {
                (None, _) => 0,
                (Some(rank), Way::On) => moved.count_below(rank + 1) % moved.len(),
                (Some(rank), Way::Back) => way.wrapping(moved.count_below(rank), moved.len()),
            }),
            None => rank.map(|rank| way.wrapping(rank, keys.len())),
        };
        Ok(keys.text(next.unwrap_or(0)))
    }
}

fn after<T: Copy + PartialEq>(all: &[T], now: T) -> T {
    all[Way::On.wrapping(all.iter().position(|&item| item == now).unwrap_or(0), all.len())]
}
