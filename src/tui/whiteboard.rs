//! Putting servers and keys on a small circle, and sliding them round it.

use anyhow::{Context, Result};

use super::app::App;
use super::binding::Way;
use super::prompt::Thing;
use crate::scene::Scene;
use crate::text::args::integer;
use crate::text::words::{self, Word, quote};

impl App {
    /// `typed` is a position, a name, or both. What has no name gets one; what has no position is
    /// hashed.
    pub(super) fn place(&mut self, thing: Thing, typed: &str) -> Result<()> {
        let words = words::split(typed)?;
        let is_name =
            |word: &Word| word.is_quoted || !(word.is("at") || integer(&word.text).is_ok());
        let (name, positions) = match words.split_first() {
            Some((first, rest)) if is_name(first) => (first.text.clone(), rest),
            _ => (self.unused_name(thing), &words[..]),
        };
        let positions: Vec<_> =
            positions.iter().filter(|word| !word.is("at")).map(|word| &*word.text).collect();
        let verb = if thing == Thing::Server { "add" } else { "key" };
        let at = if positions.is_empty() { "" } else { " at " };
        self.apply(&format!("{verb} {}{at}{}", quote(&name), positions.join(" ")))?;
        // The arrows slide the inspected key, and otherwise the selected server.
        if thing == Thing::Server { self.apply("inspect") } else { Ok(()) }
    }

    pub(super) fn slide(&mut self, way: Way) -> Result<()> {
        let report = self.report();
        let position = match &self.session.view().key {
            Some(key) => Some(report.after.key_named(key).position),
            None => self.session.state().selected_server().and_then(|server| {
                let arcs = &report.after.layout.arcs()?.arcs;
                let arc = arcs.owners().iter().position(|end| end.server == Some(server.id))?;
                Some(arcs.ends()[arc])
            }),
        };
        let position = position.context("there is nothing to slide; press k for a key")?;
        let size = report.after.layout.circle().width() as usize;
        self.slide_to(way.wrapping(position as usize, size) as u64)
    }

    pub(super) fn slide_to(&mut self, position: u64) -> Result<()> {
        let state = self.session.state();
        let line = match (&state.view.key, state.selected_server()) {
            (Some(key), _) => format!("move key {} to {position}", quote(key)),
            (None, Some(server)) => {
                let amend = if is_only_mover(&state.scene, &server.name) { "amend " } else { "" };
                format!("{amend}move server {} to {position}", quote(&server.name))
            }
            (None, None) => return Ok(()),
        };
        self.apply(&line)?;
        // The hand is the motion here.
        self.animation = None;
        Ok(())
    }

    fn unused_name(&self, thing: Thing) -> String {
        let Scene { cluster, keys, .. } = self.session.scene();
        match thing {
            Thing::Server => cluster.servers.unused_name(),
            Thing::Key => {
                let mut names = (1..).map(|number| format!("k{number}"));
                names.find(|name| !keys.contains(name)).expect("numbers do not run out")
            }
        }
    }
}

/// Whether the highlighted change is that this server joined or moved, and no more. Sliding then
/// goes on with that change, so that "before" stays what it was.
fn is_only_mover(scene: &Scene, name: &str) -> bool {
    let Some(change) = &scene.change else { return false };
    let was = &change.before.servers;
    let now = &scene.cluster.servers;
    let mut movers =
        now.iter().filter(|it| was.get(&it.name).is_none_or(|old| old.positions != it.positions));
    let none_left = was.iter().all(|old| now.get(&old.name).is_some());
    none_left && movers.next().is_some_and(|it| *it.name == *name) && movers.next().is_none()
}
