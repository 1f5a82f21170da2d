//! Key ranges in text order, one for each server. The circle shows the keys by rank.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::{Point, Profile, ServerId, Shape, Turnover};
use crate::ring::Arcs;

pub const PROFILE: Profile = Profile {
    shape: Shape::Table,
    uses: &[],
    space: "keys in text order",
    position: "range",
    point: "range",
    rule: "Keys stay in text order, and each server holds one range of them.",
};

/// Each key takes this much of the circle, and sits in the middle of it.
pub const POSITIONS_PER_KEY: u64 = 1 << 16;

/// About what the map of starts spends on one, beside its text.
const BYTES_PER_ENTRY: usize = 128;

pub fn position_of_rank(rank: usize) -> u64 {
    rank as u64 * POSITIONS_PER_KEY + POSITIONS_PER_KEY / 2
}

/// A scene's keys in text order.
pub trait KeyOrder {
    fn count(&self) -> usize;
    /// How many keys sort before `text`.
    fn rank_of(&self, text: &str) -> usize;
    fn text_at(&self, rank: usize) -> String;
    /// A number that tells this set of keys from all others.
    fn edition(&self) -> u64;
    /// The keys that came after an earlier `edition`, if nothing else has changed.
    fn added_since(&self, edition: u64) -> Option<Vec<&str>>;
}

/// Each server holds the keys from its start up to the next server's.
/// Every change copies this, so the starts are shared and the lists are small.
#[derive(Debug, Clone, Default)]
pub struct Ranges {
    owners: Vec<ServerId>,
    start_of: RedBlackTreeMapSync<ServerId, Arc<str>>,
    /// How many keys each range holds, remembered because each count is a search.
    loads: Vec<u32>,
    counted_edition: Option<u64>,
    /// The memory of the starts that it did not inherit.
    new_bytes: usize,
}

impl PartialEq for Ranges {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Ranges {
    /// Equal shares of the keys or, with too few of them, of the alphabet.
    pub fn create(servers: &[ServerId], keys: &dyn KeyOrder) -> Self {
        let start = |index: usize| match index {
            0 => String::new(),
            _ if keys.count() >= servers.len() => keys.text_at(index * keys.count() / servers.len()),
            _ => alphabet::word(index as u64 * alphabet::WORDS / servers.len() as u64),
        };
        let mut ranges = Self::default();
        servers.iter().enumerate().for_each(|(index, &owner)| ranges.insert(index, &start(index), owner));
        ranges
    }

    /// Each range's start and owner, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Arc<str>, ServerId)> + ExactSizeIterator {
        self.owners.iter().map(|owner| (&self.start_of[owner], *owner))
    }

    pub fn start(&self, index: usize) -> Option<&str> {
        self.owners.get(index).map(|owner| &*self.start_of[owner])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.owners) + size_of_val(&*self.loads) + self.new_bytes
    }

    /// Merges away the ranges of servers that left, then splits one off for each that joined.
    pub fn next(&self, Turnover { joined, left, .. }: &Turnover, keys: &dyn KeyOrder) -> Self {
        let mut next = self.counted(keys);
        if !left.is_empty() {
            let leavers = self.owners.iter().enumerate().rev().filter(|&(_, &owner)| left.has(owner));
            leavers.for_each(|(index, _)| next.merge(index));
        }
        joined.iter().for_each(|&server| next.split(server, keys));
        next
    }

    /// Moves the start of `owner`'s range. The first range always starts at the empty text.
    pub fn set_start(&mut self, owner: ServerId, start: &str) {
        (self.counted_edition, self.new_bytes) = (None, 0);
        if let Some(index) = self.owners.iter().position(|&other| other == owner) {
            self.remove(index);
        }
        self.insert(self.count_up_to(start), start, owner);
        self.start_of.insert_mut(self.owners[0], "".into());
    }

    pub(super) fn arcs(&self, keys: &dyn KeyOrder) -> Arcs<Point> {
        let loads = self.counted(keys).loads;
        // Without keys there are no ranks, and the circle stands for the alphabet instead.
        let size = if keys.count() == 0 { alphabet::WORDS } else { keys.count() as u64 };
        let last_position = |end: u64| (end * POSITIONS_PER_KEY).saturating_sub(1);
        let mut end = 0;
        let points = self.owners.iter().enumerate().map(|(index, &owner)| {
            end = match keys.count() {
                0 => self.start(index + 1).map_or(size, alphabet::number).max(end),
                _ => end + u64::from(loads[index]),
            };
            (last_position(end), Point::of(owner, index as u32))
        });
        Arcs::new(last_position(size), points)
    }

    /// How many ranges start at or before `text`.
    fn count_up_to(&self, text: &str) -> usize {
        self.owners.partition_point(|owner| *self.start_of[owner] <= *text)
    }

    fn insert(&mut self, index: usize, start: &str, owner: ServerId) {
        self.owners.insert(index, owner);
        self.loads.insert(index, 0);
        self.start_of.insert_mut(owner, start.into());
        self.new_bytes += start.len() + BYTES_PER_ENTRY;
    }

    /// Returns the range's load.
    fn remove(&mut self, index: usize) -> u32 {
        self.start_of.remove_mut(&self.owners.remove(index));
        self.loads.remove(index)
    }

    /// A copy whose loads are those of `keys`.
    fn counted(&self, keys: &dyn KeyOrder) -> Self {
        let mut counted = Self { counted_edition: Some(keys.edition()), new_bytes: 0, ..self.clone() };
        if let Some(added) = self.counted_edition.and_then(|edition| keys.added_since(edition)) {
            added.iter().for_each(|key| counted.loads[self.count_up_to(key) - 1] += 1);
        } else {
            let mut end = keys.count();
            for ((start, _), load) in self.iter().zip(&mut counted.loads).rev() {
                let start = keys.rank_of(start);
                (*load, end) = ((end - start) as u32, start);
            }
        }
        counted
    }

    /// Gives a range to its emptier neighbour.
    fn merge(&mut self, index: usize) {
        let goes_up =
            index + 1 < self.owners.len() && (index == 0 || self.loads[index + 1] < self.loads[index - 1]);
        if goes_up {
            self.start_of.insert_mut(self.owners[index + 1], self.start_of[&self.owners[index]].clone());
        }
        let load = self.remove(index);
        self.loads[if goes_up { index } else { index - 1 }] += load;
    }

    /// Gives `owner` the upper half of the fullest range.
    fn split(&mut self, owner: ServerId, keys: &dyn KeyOrder) {
        let load = self.loads.iter().copied().max().expect("a server remains");
        let fullest = self.loads.iter().position(|&other| other == load).expect("it was found");
        let start = self.start_of[&self.owners[fullest]].clone();
        let rank = keys.rank_of(&start);
        let middle = match load {
            2.. => Some(keys.text_at(rank + load as usize / 2)),
            _ => alphabet::between(&start, self.start(fullest + 1)),
        };
        // If nothing fits in between, the newcomer's range is empty.
        let Some(middle) = middle else { return self.insert(fullest, &start, owner) };
        let kept = (keys.rank_of(&middle) - rank) as u32;
        self.insert(fullest + 1, &middle, owner);
        self.loads[fullest..][..2].copy_from_slice(&[kept, load - kept]);
    }
}

/// The three-letter words, for cutting ranges where there are no keys to go by.
mod alphabet {
    pub const WORDS: u64 = 26 * 26 * 26;

    pub fn word(number: u64) -> String {
        [26 * 26, 26, 1].iter().map(|place| char::from(b'a' + (number / place % 26) as u8)).collect()
    }

    /// The word that `text` begins with, or the nearest one.
    pub fn number(text: &str) -> u64 {
        let letters = text.bytes().chain(std::iter::repeat(b'a')).take(3);
        letters.fold(0, |number, letter| number * 26 + u64::from(letter.clamp(b'a', b'z') - b'a'))
    }

    pub fn between(low: &str, high: Option<&str>) -> Option<String> {
        let middle = word(number(low).midpoint(high.map_or(WORDS, number)));
        (low < &*middle && high.is_none_or(|high| &*middle < high)).then_some(middle)
    }
}
