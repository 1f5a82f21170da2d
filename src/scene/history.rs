//! Undo and redo: earlier moments, kept whole since they share nearly everything.

use std::collections::VecDeque;

use super::limits::{FILE_HISTORY_BYTES, HISTORY_BYTES};
use super::{Moment, Scene};

/// The paths that one edit copies in the persistent maps.
const PER_EDIT: usize = 8 * 1024;
/// How far back `undo` can reach inside a file.
pub const MOST_EDITS_IN_A_FILE: usize = FILE_HISTORY_BYTES / PER_EDIT;

/// However large they are, this many edits can be undone.
const ALWAYS_KEPT: usize = 16;

#[derive(Debug)]
pub struct History {
    past: VecDeque<Entry>,
    future: Vec<Entry>,
    bytes: usize,
    most_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        Self::within(HISTORY_BYTES)
    }
}

#[derive(Debug)]
struct Entry {
    moment: Moment,
    bytes: usize,
    /// A scene that a lesson or a file replaced is never forgotten.
    is_kept: bool,
}

impl History {
    pub fn within(most_bytes: usize) -> Self {
        Self { past: VecDeque::new(), future: Vec::new(), bytes: 0, most_bytes }
    }

    /// Records that `old` gave way to `new`. The oldest moments go once memory is short.
    pub fn record(&mut self, old: Moment, new: &Scene) {
        self.bytes -= self.future.drain(..).map(|entry| entry.bytes).sum::<usize>();
        let bytes = bytes_beyond(&old.scene, new);
        self.bytes += bytes;
        self.past.push_back(Entry { moment: old, bytes, is_kept: false });
        while self.bytes > self.most_bytes {
            let older = self.past.len().saturating_sub(ALWAYS_KEPT);
            let Some(oldest) = self.past.range(..older).position(|entry| !entry.is_kept) else { break };
            self.bytes -= self.past.remove(oldest).map_or(0, |entry| entry.bytes);
        }
    }

    pub fn keep_last(&mut self) {
        if let Some(last) = self.past.back_mut() {
            self.bytes -= std::mem::take(&mut last.bytes);
            last.is_kept = true;
        }
    }

    pub fn forget(&mut self) {
        *self = Self::within(self.most_bytes);
    }

    /// Swaps `now` for the moment before it, if there is one.
    pub fn undo(&mut self, now: &mut Moment) -> bool {
        let Some(mut entry) = self.past.pop_back() else { return false };
        std::mem::swap(&mut entry.moment, now);
        self.future.push(entry);
        true
    }

    pub fn redo(&mut self, now: &mut Moment) -> bool {
        let Some(mut entry) = self.future.pop() else { return false };
        std::mem::swap(&mut entry.moment, now);
        self.past.push_back(entry);
        true
    }

    pub fn past(&self) -> impl ExactSizeIterator<Item = &Moment> {
        self.past.iter().map(|entry| &entry.moment)
    }
}

/// An estimate of the memory that only `old` keeps alive.
pub fn bytes_beyond(old: &Scene, new: &Scene) -> usize {
    const PER_SERVER: usize = 600;
    let (was, is) = (&old.cluster, &new.cluster);
    let table =
        if was.version == is.version { 0 } else { was.table.bytes() + size_of_val(was.servers.ids()) };
    // Replacing every server frees as much as removing them does, and shows in the oldest.
    let all_replaced = was.servers.iter().next().is_some_and(|oldest| is.servers.get(&oldest.name).is_none());
    let servers_gone =
        if all_replaced { was.servers.len() } else { was.servers.len().saturating_sub(is.servers.len()) };
    PER_EDIT + table + servers_gone * PER_SERVER + old.keys.bytes_beyond(&new.keys)
}
