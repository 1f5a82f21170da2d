//! Live traffic in real time: starting, pausing, and the seconds that pass between frames.

use std::time::Duration;

use anyhow::{Context, Result};

use super::animation::{Motion, Stream};
use super::app::App;
use super::mode::{Mode, Notice};
use crate::scheme::{modulo, ring};
use crate::script::State;
use crate::text::words::quote;

impl App {
    /// Starts the traffic on the live view, or pauses it.
    pub(super) fn toggle_traffic(&mut self) -> Result<()> {
        let was_moving = self.clock.take().is_some() || self.is_replaying();
        self.animation = None;
        if !was_moving || self.session.view().name != "live" {
            self.step_traffic()?;
            self.clock = Some(Default::default());
        }
        Ok(())
    }

    /// Lets one second pass, and pauses.
    pub(super) fn step_traffic(&mut self) -> Result<()> {
        self.stop_motion();
        self.session.let_pass(1)?;
        self.apply("view live")
    }

    /// Lets the seconds pass that are due by `now`. Gives the traffic's motion, if it runs.
    pub(super) fn tick(&mut self, now: Duration) -> Option<Stream> {
        self.clock.take_if(|_| self.session.view().name != "live");
        // Time waits for a reader of the help, and for a simulation that has fallen behind.
        let waits = !self.is_traffic_seen() || self.last_frame.is_unfinished;
        let clock = self.clock.as_mut()?;
        let pace = if self.speed == 0.0 { 1.0 } else { self.speed };
        let seconds = clock.advance(now, if waits { 0.0 } else { pace });
        let travel = if self.speed == 0.0 { 0.0 } else { clock.elapsed };
        if seconds > 0
            && let Err(error) = self.session.let_pass(seconds)
        {
            self.notice = Some(Notice::Error(format!("{error:#}")));
            self.clock = None;
            return None;
        }
        Some(Stream { lag: 0, travel: Some(travel) })
    }

    pub(super) fn is_traffic_seen(&self) -> bool {
        self.clock.is_some() && matches!(self.mode, Mode::Normal | Mode::Prompt(_))
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.animation.is_some_and(|animation| matches!(animation.motion, Motion::Traffic { .. }))
    }

    /// Plays the seconds that `old` has not seen, so that they are watched and not just shown.
    pub(super) fn replay_since(&mut self, old: &State) {
        let State { traffic, view, .. } = self.session.state();
        let now = &traffic.timeline;
        let then = &old.traffic.timeline;
        let is_step_back = then.seconds_since(now).is_some();
        let seconds = now.seconds_since(then).unwrap_or(now.seconds);
        if view.name == "live" && seconds > 0 && !is_step_back {
            self.clock = None;
            self.animate(Motion::Traffic { seconds });
        }
    }

    /// The command that makes the inspected key, or the first, hot. A hot one cools down.
    pub(super) fn toggle_hot(&self) -> Result<String> {
        let keys = &self.session.scene().keys;
        let inspected = self.session.view().key.as_ref().and_then(|key| keys.id_of(key));
        let id = inspected.unwrap_or(0);
        let hits = keys.hits();
        let own = *hits.get(id as usize).context("there are no keys; press K to drop some")?;
        let key = keys.text(id);
        let is_hot = own >= hits.iter().sum::<u64>() - own;
        Ok(if is_hot { format!("hits {} 1", quote(&key)) } else { format!("hot {}", quote(&key)) })
    }

    /// The command that puts modulo beside the scene's scheme, or the ring beside modulo.
    pub(super) fn toggle_beside(&self) -> String {
        let is_modulo = *self.session.scene().cluster.scheme == modulo::SCHEME;
        let rival = if is_modulo { &ring::SCHEME } else { &modulo::SCHEME };
        if self.session.view().beside.is_some() {
            "beside".into()
        } else {
            format!("beside {rival}")
        }
    }
}
