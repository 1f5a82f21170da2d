//! What each action does. Most become a scene command, like anything typed.

use anyhow::{Context, Result, ensure};

use super::animation::Motion;
use super::app::App;
use super::binding::{Action, Way};
use super::menu::Menu;
use super::mode::Mode;
use super::prompt::Prompt;
use crate::ring::Hash;
use crate::scheme::SCHEMES;
use crate::script::Request;
use crate::servers::Server;
use crate::text::words::{in_quotes, quote};

const VNODE_STEPS: [u32; 13] = [1, 2, 3, 4, 5, 8, 10, 20, 50, 100, 200, 500, 1000];
const KEY_STEPS: [u32; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];
/// At the usual rate, these take some seconds to come back into the caches.
const STORM_KEYS: usize = 5_000;
const SPEED_STEPS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

impl App {
    pub(super) fn perform(&mut self, action: Action) -> Result<()> {
        let scene = self.session.scene();
        let cluster = &scene.cluster;
        let view = self.session.view();
        let selected = || self.selected().map(|server| quote(&server.name));
        let line = match action {
            Action::Run(line) => line.into(),
            Action::Slide(way) => return self.slide(way),
            Action::AddServer => format!("add {}", cluster.servers.unused_name()),
            Action::RemoveServer => format!("remove {}", selected()?),
            Action::SelectServer(way) => {
                let ids = cluster.servers.ids();
                let selected = self.selected()?.id;
                let index = ids.iter().position(|&id| id == selected).unwrap_or(0);
                let next = cluster.servers.word(ids[way.wrapping(index, ids.len())]);
                // On the whiteboard the arrows then slide this server, and not a key.
                if cluster.is_whiteboard() {
                    self.apply("inspect")?;
                }
                format!("select {next}")
            }
            Action::Weight(way) => {
                let Server { name, weight, .. } = self.selected()?;
                ensure!(way == Way::On || *weight > 1, "{name} has the least weight, 1");
                let weight = if way == Way::On { weight + 1 } else { weight - 1 };
                format!("weight {} {weight}", quote(name))
            }
            Action::ToggleDown if self.selected()?.down => format!("up {}", selected()?),
            Action::ToggleDown => format!("down {}", selected()?),
            Action::Vnodes(way) => {
                let vnodes = way.along(&VNODE_STEPS, cluster.settings.vnodes);
                format!("vnodes {}", vnodes.context("+ and - go from 1 to 1,000 vnodes")?)
            }
            Action::NextHash => format!("hash {}", after(&Hash::ALL, cluster.settings.hash)),
            Action::NextScheme => format!("scheme {}", after(SCHEMES, cluster.scheme)),
            Action::MoreKeys if view.name == "live" && scene.keys.len() < STORM_KEYS => {
                // New keys would all miss, and that storm would hide the one to be watched.
                let line = format!("keys {STORM_KEYS} {}", in_quotes(&scene.keys.prefix));
                self.apply("stop")?;
                line
            }
            Action::MoreKeys => {
                let count = Way::On.along(&KEY_STEPS, scene.keys.generated);
                let count = count.context("for still more, type :keys 5000000")?;
                format!("keys {count} {}", in_quotes(&scene.keys.prefix))
            }
            Action::StepKey(way) => format!("inspect {}", quote(&self.neighbour_key(way)?)),
            Action::Flip => {
                ensure!(scene.change.is_some(), "nothing has changed yet; press a to add a server");
                self.animation = None;
                if view.before { "after" } else { "before" }.into()
            }
            Action::ToggleTraffic => return self.toggle_traffic(),
            Action::StepTraffic => return self.step_traffic(),
            Action::ToggleHot => self.toggle_hot()?,
            Action::ToggleBeside => self.toggle_beside(),
            Action::Replay if view.name == "live" => {
                self.replay_since(&Default::default());
                return Ok(());
            }
            Action::Replay => {
                self.animate(if scene.change.is_some() { Motion::Change } else { Motion::Walk });
                "after".into()
            }
            Action::Focus if view.focus => "focus".into(),
            Action::Focus => format!("focus {}", selected()?),
            Action::Toggle(name) if view.name == name => "view ring".into(),
            Action::Toggle("explain") if view.key.is_none() => {
                format!("explain {}", quote(&self.neighbour_key(Way::On)?))
            }
            Action::Toggle(name) => format!("view {name}"),
            Action::Zoom(way) => self.window().zoomed(way, None),
            Action::Pan(way) => self.window().panned(way),
            Action::Dismiss if self.playing.is_some() && view.name != "present" => {
                return self.steer(Action::BackToScript);
            }
            Action::Dismiss if view.name != "ring" => "view ring".into(),
            Action::Dismiss if view.focus => "focus".into(),
            Action::Dismiss if scene.change.is_some() => "dismiss".into(),
            Action::Dismiss => "inspect".into(),
            _ => return self.steer(action),
        };
        self.apply(&line)
    }

    /// The actions that concern the visualizer itself, and not the scene.
    fn steer(&mut self, action: Action) -> Result<()> {
        match (action, &self.playing) {
            (Action::Page(way), Some(playing)) => match playing.neighbour(way) {
                Some(index) => self.turn_to(index),
                None if way == Way::On => self.inform(
                    "That was the last step. \
                         Press l for another lesson, or L to play with this scene.",
                ),
                None => self.inform("This is the first step."),
            },
            (Action::BackToScript, Some(playing)) => {
                self.turn_to(playing.index);
                self.animation = None;
            }
            (Action::LeaveLesson, _) => {
                self.leave_lesson();
                self.inform(
                    "This scene is yours to play with. Press u for the one from before the lesson.",
                );
            }
            (Action::Ask(purpose), _) => self.mode = Mode::Prompt(Prompt::new(purpose, "")),
            (Action::Lessons, _) => self.grant(Request::Lesson(None))?,
            (Action::Views, _) => self.mode = Mode::Menu(Menu::of_views(self.session.view().name)),
            (Action::Schemes, _) => {
                self.mode = Mode::Menu(Menu::of_schemes(self.session.scene().cluster.scheme))
            }
            (Action::Speed(way), _) => self
                .grant(Request::Speed(way.along(&SPEED_STEPS, self.speed).unwrap_or(self.speed)))?,
            (Action::ToggleAscii, _) => self.theme.ascii ^= true,
            (Action::ToggleEcho, _) => self.echo = self.echo.is_none().then(|| "E".into()),
            (Action::ToggleMouse, _) => {
                self.wants_mouse ^= true;
                let state = if self.wants_mouse { "on" } else { "off, so you can select text" };
                self.inform(format!("The mouse is {state}."));
            }
            (Action::Help, _) => self.grant(Request::Help)?,
            (Action::Quit, _) => self.grant(Request::Quit)?,
            _ => {}
        }
        Ok(())
    }

    fn selected(&self) -> Result<&Server> {
        self.session.state().selected_server().context("there are no servers; press a to add one")
    }

    /// The next key round the ring or, in the list of moved keys, the next of those.
    fn neighbour_key(&self, way: Way) -> Result<String> {
        let report = self.report();
        let spread = &report.after;
        let view = self.session.view();
        ensure!(!spread.keys.is_empty(), "there are no keys; press k to drop one");
        let rank = view.key.as_ref().and_then(|key| spread.rank_of(key));
        let moved = match &report.movement {
            Some(movement) if view.name == "moved" => movement.changed_ranks(),
            _ => &[],
        };
        let next = match (rank, moved, way) {
            (None, _, _) => moved.first().copied().unwrap_or(0),
            (Some(rank), [], _) => way.wrapping(rank, spread.keys.len()),
            (Some(rank), _, Way::On) => {
                moved[moved.partition_point(|&it| it <= rank) % moved.len()]
            }
            (Some(rank), _, Way::Back) => {
                moved[way.wrapping(moved.partition_point(|&it| it < rank), moved.len())]
            }
        };
        Ok(spread.keys.text(spread.order()[next]))
    }
}

fn after<T: Copy + PartialEq>(all: &[T], now: T) -> T {
    all[Way::On.wrapping(all.iter().position(|&item| item == now).unwrap_or(0), all.len())]
}
