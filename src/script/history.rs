//! Undo and redo: earlier states, kept whole since they share nearly everything.

use std::collections::VecDeque;

use super::state::State;
use crate::limits::HISTORY_BYTES;
use crate::scene::Scene;

/// The paths that one edit copies in the persistent maps.
const PER_EDIT: usize = 8 * 1024;

/// However large they are, this many edits can be undone.
const ALWAYS_KEPT: usize = 16;

#[derive(Debug, Default)]
pub struct History {
    past: VecDeque<Snapshot>,
    future: Vec<Snapshot>,
    bytes: usize,
}

#[derive(Debug)]
struct Snapshot {
    state: State,
    bytes: usize,
    /// A scene that a lesson or a file replaced is never forgotten.
    is_kept: bool,
}

impl History {
    /// Records that `old` gave way to `new`. The oldest states go once memory is short.
    pub fn record(&mut self, old: State, new: &State) {
        self.bytes -= self.future.drain(..).map(|entry| entry.bytes).sum::<usize>();
        old.traffic.give_way_to(&new.traffic);
        let bytes = bytes_beyond(&old.scene, &new.scene);
        self.bytes += bytes;
        self.past.push_back(Snapshot { state: old, bytes, is_kept: false });
        while self.bytes > HISTORY_BYTES {
            let older = self.past.len().saturating_sub(ALWAYS_KEPT);
            let Some(oldest) = self.past.range(..older).position(|entry| !entry.is_kept) else {
                break;
            };
            self.bytes -= self.past.remove(oldest).map_or(0, |entry| entry.bytes);
        }
    }

    pub fn keep_last(&mut self) {
        if let Some(last) = self.past.back_mut() {
            self.bytes -= std::mem::take(&mut last.bytes);
            last.is_kept = true;
        }
    }

    /// Swaps `now` for the state before it, if there is one.
    pub fn undo(&mut self, now: &mut State) -> bool {
        let Some(entry) = self.past.pop_back() else { return false };
        self.future.push(entry.swapped_with(now));
        true
    }

    pub fn redo(&mut self, now: &mut State) -> bool {
        let Some(entry) = self.future.pop() else { return false };
        self.past.push_back(entry.swapped_with(now));
        true
    }

    pub fn past(&self) -> impl ExactSizeIterator<Item = &State> {
        self.past.iter().map(|entry| &entry.state)
    }
}

impl Snapshot {
    /// The view stays as it is, since looking is not an edit.
    fn swapped_with(mut self, now: &mut State) -> Self {
        self.state.view = now.view.clone();
        std::mem::swap(&mut self.state, now);
        self
    }
}

/// An estimate of the memory that only `old` keeps alive.
pub fn bytes_beyond(old: &Scene, new: &Scene) -> usize {
    const PER_SERVER: usize = 600;
    let was = &old.cluster;
    let is = &new.cluster;
    let table = if was.version == is.version {
        0
    } else {
        was.table.as_ref().map_or(0, |it| it.bytes()) + size_of_val(was.servers.ids())
    };
    // Replacing every server frees as much as removing them does, and shows in the oldest.
    let all_replaced =
        was.servers.iter().next().is_some_and(|oldest| is.servers.get(&oldest.name).is_none());
    let servers_kept = if all_replaced { 0 } else { is.servers.len() };
    let servers_gone = was.servers.len().saturating_sub(servers_kept);
    PER_EDIT + table + servers_gone * PER_SERVER + old.keys.bytes_beyond(&new.keys)
}
