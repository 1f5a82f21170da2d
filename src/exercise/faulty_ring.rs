//! A ring that adds, removes and searches with the mistakes that it is given.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::faulty_hash::text_order;
use super::protocol::Answer;
use super::quirk::Quirk::{self, *};
use super::quirk::Quirks;
use crate::ring::Vnode;

#[derive(Debug, Clone, Copy)]
pub struct PlacedVnode {
    pub position: u64,
    pub vnode: Vnode<'static>,
}

/// Stands at a position that is still listed after its owner was deleted.
const NOBODY: Vnode = Vnode { server: "", index: 0 };

#[derive(Default)]
pub struct FaultyRing {
    quirks: Quirks,
    /// Servers and vnodes stay in the order of their adding, which some mistakes depend on.
    servers: Vec<&'static str>,
    vnodes: Vec<PlacedVnode>,
    removed: Vec<&'static str>,
    /// Positions that are still listed, although their owner was deleted.
    orphans: Vec<u64>,
    /// The list that a lookup searches. It is built at the first lookup after a change.
    list: Option<Vec<PlacedVnode>>,
    crashed: bool,
}

impl FaultyRing {
    pub fn new(quirks: Quirks) -> Self {
        Self { quirks, ..Self::default() }
    }

    fn has(&self, quirk: Quirk) -> bool {
        self.quirks.has(quirk)
    }

    pub fn add(&mut self, server: &'static str, vnodes: &[PlacedVnode]) {
        self.list = None;
        if self.removed.contains(&server) {
            self.crashed |= self.has(SecondAddCrashes);
            if self.has(IgnoresSecondAdd) {
                return;
            }
        }
        self.servers.push(server);
        self.vnodes.extend(vnodes);
        if self.has(OnlyWinnerKept) {
            self.vnodes = first_on_each_position(self.with_owners(self.vnodes.clone()));
        }
    }

    pub fn remove(&mut self, server: &'static str, own: &[PlacedVnode]) {
        self.removed.push(server);
        self.crashed |= self.has(RemovalCrashes);
        self.list = None;
        if self.has(RemovesNothing) {
            return;
        }
        let present: HashSet<u64> = self.vnodes.iter().map(|placed| placed.position).collect();
        let deleted: HashSet<u64> =
            own.iter().map(|placed| placed.position).filter(|at| present.contains(at)).collect();
        // Unless each vnode finds a position of its own to delete, one of them crashes.
        self.crashed |= self.has(DeletesTwice) && deleted.len() < own.len();
        let quirks = self.quirks;
        let by_position = self.has(RemovesByPosition);
        if by_position && (self.has(OrphanCrashes) || self.has(OrphanGivesNothing)) {
            self.leave_orphans(own, &deleted);
        }
        self.servers.retain(|&other| other != server);
        self.vnodes.retain(|PlacedVnode { position, vnode }| {
            let shares_position = by_position && deleted.contains(position);
            !shares_position && !is_taken_for(quirks, vnode.server, server)
        });
    }

    /// A deleted position loses its owner at once, but only one listing for each vnode that leaves.
    fn leave_orphans(&mut self, own: &[PlacedVnode], deleted: &HashSet<u64>) {
        let positions = self.vnodes.iter().map(|placed| placed.position);
        self.orphans.extend(positions.filter(|at| deleted.contains(at)));
        let unlisted: Vec<u64> = if self.has(UnlistsOnlyOwned) {
            deleted.iter().copied().collect()
        } else {
            own.iter().map(|placed| placed.position).collect()
        };
        for position in unlisted {
            if let Some(index) = self.orphans.iter().position(|&orphan| orphan == position) {
                self.orphans.swap_remove(index);
            }
        }
    }

    pub fn get(&mut self, position: u64) -> Answer {
        if self.crashed || self.vnodes.is_empty() && self.has(EmptyCrashes) {
            return Answer::Crash;
        } else if self.vnodes.is_empty() {
            return Answer::Nothing;
        }
        let list = self.list.take().unwrap_or_else(|| self.build_list());
        let answer = self.look_up(&list, position);
        self.list = Some(list);
        answer
    }

    fn look_up(&self, list: &[PlacedVnode], position: u64) -> Answer {
        if self.has(Modulo) || self.has(ModuloByName) {
            let mut servers = self.servers.clone();
            if self.has(ModuloByName) {
                servers.sort();
            }
            return Some(servers[(position % servers.len() as u64) as usize]).into();
        }
        let last = list.len() - 1;
        let walks_back = self.has(Anticlockwise) || self.has(OneBefore);
        let index = match self.find(list, position) {
            Some(index) => index,
            None if walks_back && self.has(StartGivesFirst) => 0,
            None if walks_back && self.has(StartGivesNothing) => return Answer::Nothing,
            None if self.has(EndCrashes) => return Answer::Crash,
            None if self.has(EndGivesNothing) => return Answer::Nothing,

            None if self.has(EndGivesLast) || walks_back => last,
            None => 0,
        };
        match list[index].vnode {
            NOBODY if self.has(OrphanCrashes) => Answer::Crash,
            NOBODY => Answer::Nothing,
            vnode => Some(vnode.server).into(),
        }
    }

    /// The index that a lookup picks, unless it runs off an end of the list.
    fn find(&self, list: &[PlacedVnode], position: u64) -> Option<usize> {
        if self.has(ModuloOfVnodes) {
            Some((position % list.len() as u64) as usize)
        } else if self.has(Nearest) {
            self.nearest(list, position)
        } else if self.has(Anticlockwise) || self.has(OneBefore) {
            self.search(list, position, self.has(Anticlockwise)).checked_sub(1)
        } else if self.has(OneAfter) {
            Some((self.search(list, position, false) + 1) % list.len())
        } else {
            let index = self.search(list, position, self.has(StrictlyAfter));
            (index < list.len()).then_some(index)
        }
    }

    fn nearest(&self, list: &[PlacedVnode], position: u64) -> Option<usize> {
        (0..list.len()).min_by_key(|&index| {
            let apart = list[index].position.abs_diff(position);
            let around = if self.has(MeasuresAroundZero) { apart.abs_diff(1 << 32) } else { apart };
            (apart.min(around), self.has(PrefersLater) && list[index].position < position)
        })
    }

    /// The first index not before `position`. On a list that is out of order, the method matters.
    fn search(&self, list: &[PlacedVnode], position: u64, skips_equal: bool) -> usize {
        let is_before = |placed: &PlacedVnode| placed.position < position + u64::from(skips_equal);
        if self.has(ScansList) {
            return list.iter().take_while(|placed| is_before(placed)).count();
        } else if self.has(LibraryBisect) && self.has(StopsAtEqual) {
            let found = list.binary_search_by_key(&position, |placed| placed.position);
            return found.unwrap_or_else(|next| next);
        } else if self.has(LibraryBisect) {
            return list.partition_point(is_before);
        }
        let mut low = 0;
        let mut high = list.len();
        if self.has(ChecksLastFirst) {
            high -= 1;
            if is_before(&list[high]) {
                return list.len();
            }
        }
        while low < high {
            let middle = (low + high - usize::from(self.has(ClosedBisect))) / 2;
            if self.has(StopsAtEqual) && list[middle].position == position {
                return middle;
            }
            if is_before(&list[middle]) { low = middle + 1 } else { high = middle }
        }
        low
    }

    fn build_list(&self) -> Vec<PlacedVnode> {
        let mut list = if self.has(Unsorted) { self.vnodes.clone() } else { self.sorted() };
        if self.has(SortedAsText) {
            list.sort_by_cached_key(|placed| text_order(placed.position));
        }
        if !self.has(ReadsEntry) && !self.has(StopsAtEqual) {
            list = self.with_owners(list);
        }
        for &position in &self.orphans {
            let index = list.partition_point(|placed| placed.position <= position);
            list.insert(index, PlacedVnode { position, vnode: NOBODY });
        }
        if self.has(ListsPositionOnce) { first_on_each_position(list) } else { list }
    }

    /// By position, with a tie's winner first.
    fn sorted(&self) -> Vec<PlacedVnode> {
        let mut vnodes = self.vnodes.clone();
        if self.has(LastAddWins) {
            vnodes.reverse();
        }
        vnodes.sort_by(|a, b| {
            a.position.cmp(&b.position).then_with(|| self.break_tie(a.vnode, b.vnode))
        });
        vnodes
    }

    fn break_tie(&self, a: Vnode, b: Vnode) -> Ordering {
        if self.has(FirstAddWins) || self.has(LastAddWins) {
            Ordering::Equal
        } else if self.has(IndexBeforeName) {
            (a.index, a.server).cmp(&(b.index, b.server))
        } else if self.has(LargestWins) {
            b.cmp(&a)
        } else {
            a.cmp(&b)
        }
    }

    /// Replaces each vnode by the winner of its position, as a map from position to server does.
    fn with_owners(&self, vnodes: Vec<PlacedVnode>) -> Vec<PlacedVnode> {
        let sorted = self.sorted();
        let owner = |placed: PlacedVnode| {
            sorted[sorted.partition_point(|other| other.position < placed.position)]
        };
        vnodes.into_iter().map(owner).collect()
    }
}

/// Whether a ring with these quirks removes `name` when it is told to remove `leaver`.
fn is_taken_for(quirks: Quirks, name: &str, leaver: &str) -> bool {
    name == leaver
        || (quirks.has(RemovesByPrefix) && name.starts_with(leaver))
        || (quirks.has(RemovesBySuffix) && name.ends_with(leaver))
        || (quirks.has(RemovesBySubstring) && name.contains(leaver))
        || (quirks.has(RemovesIgnoringCase) && name.eq_ignore_ascii_case(leaver))
}

fn first_on_each_position(mut vnodes: Vec<PlacedVnode>) -> Vec<PlacedVnode> {
    let mut seen = HashSet::new();
    vnodes.retain(|placed| seen.insert(placed.position));
    vnodes
}
