//! Key ranges in text order, one for each server. The circle shows the keys by rank.

use std::sync::Arc;

use super::{Point, Profile, ServerId, Shape};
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

pub fn position_of_rank(rank: usize) -> u64 {
    rank as u64 * POSITIONS_PER_KEY + POSITIONS_PER_KEY / 2
}

/// A scene's keys in text order.
pub trait KeyOrder {
    fn count(&self) -> usize;
    /// How many keys sort before `text`.
    fn rank_of(&self, text: &str) -> usize;
    fn text_at(&self, rank: usize) -> String;
    /// A number that changes whenever the keys do.
    fn version(&self) -> u64;
}

/// The keys from `start` up to the next range's start.
#[derive(Debug, Clone)]
pub struct Range {
    pub start: Arc<str>,
    pub owner: ServerId,
    /// How many keys lie before it, remembered because ranking a start is a search.
    rank: usize,
}

#[derive(Debug, Clone)]
pub struct Ranges {
    list: Vec<Range>,
    ranked_version: Option<u64>,
}

impl PartialEq for Ranges {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&Range, &Range)| a.start == b.start && a.owner == b.owner;
        self.list.len() == other.list.len() && self.list.iter().zip(&other.list).all(same)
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
        Self::from_starts(servers.iter().enumerate().map(|(index, &owner)| (start(index).into(), owner)))
    }

    /// The starts must ascend from the empty text.
    pub fn from_starts(starts: impl Iterator<Item = (Arc<str>, ServerId)>) -> Self {
        Self {
            list: starts.map(|(start, owner)| Range { start, owner, rank: 0 }).collect(),
            ranked_version: None,
        }
    }

    pub fn list(&self) -> &[Range] {
        &self.list
    }

    #[inline]
    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.list.partition_point(|range| *range.start <= *key).checked_sub(1)
    }

    /// Merges away the ranges of servers that left, then splits one off for each that joined.
    pub fn next(&self, servers: &[ServerId], keys: &dyn KeyOrder) -> Self {
        let mut next = self.ranked(keys);
        let bound = ServerId::bound(self.list.iter().map(|range| range.owner).chain(servers.iter().copied()));
        let (mut stays, mut has_range) = (vec![false; bound], vec![false; bound]);
        servers.iter().for_each(|id| stays[id.index()] = true);
        self.list.iter().for_each(|range| has_range[range.owner.index()] = true);
        for index in (0..self.list.len()).rev().filter(|&index| !stays[self.list[index].owner.index()]) {
            next.merge(index, keys.count());
        }
        for &server in servers.iter().filter(|id| !has_range[id.index()]) {
            next.split(server, keys);
        }
        next
    }

    pub(super) fn arcs(&self, keys: &dyn KeyOrder) -> Arcs<Point> {
        let ranked = self.ranked(keys);
        // Without keys there are no ranks, and the ranges are drawn alike.
        let end = |index: usize| match keys.count() {
            0 => index + 1,
            count => ranked.list.get(index + 1).map_or(count, |next| next.rank),
        };
        let last_position = |end: usize| (end as u64 * POSITIONS_PER_KEY).saturating_sub(1);
        let points = self.list.iter().enumerate();
        let points =
            points.map(|(index, range)| (last_position(end(index)), Point::of(range.owner, index as u32)));
        Arcs::new(last_position(end(self.list.len().saturating_sub(1))), points)
    }

    fn ranked(&self, keys: &dyn KeyOrder) -> Self {
        let mut ranked = Self { list: self.list.clone(), ranked_version: Some(keys.version()) };
        if self.ranked_version != ranked.ranked_version {
            ranked.list.iter_mut().for_each(|range| range.rank = keys.rank_of(&range.start));
        }
        ranked
    }

    fn load(&self, index: usize, key_count: usize) -> usize {
        self.list.get(index + 1).map_or(key_count, |next| next.rank) - self.list[index].rank
    }

    /// Gives a range to its emptier neighbour.
    fn merge(&mut self, index: usize, key_count: usize) {
        let load = |index| self.load(index, key_count);
        if index + 1 < self.list.len() && (index == 0 || load(index + 1) < load(index - 1)) {
            self.list[index].owner = self.list.remove(index + 1).owner;
        } else {
            self.list.remove(index);
        }
    }

    /// Gives `owner` the upper half of the fullest range.
    fn split(&mut self, owner: ServerId, keys: &dyn KeyOrder) {
        let count = keys.count();
        let fullest = (0..self.list.len())
            .rev()
            .max_by_key(|&index| self.load(index, count))
            .expect("a server remains");
        let Range { start, rank, .. } = self.list[fullest].clone();
        let load = self.load(fullest, count);
        let middle = if load >= 2 {
            Some(keys.text_at(rank + load / 2))
        } else {
            alphabet::between(&start, self.list.get(fullest + 1).map(|next| &*next.start))
        };
        match middle {
            Some(middle) => self
                .list
                .insert(fullest + 1, Range { rank: keys.rank_of(&middle), start: middle.into(), owner }),
            // Nothing fits in between, so the newcomer's range is empty.
            None => self.list.insert(fullest, Range { start, owner, rank }),
        }
    }
}

/// The three-letter words, for cutting ranges where there are no keys to go by.
mod alphabet {
    pub const WORDS: u64 = 26 * 26 * 26;

    pub fn word(number: u64) -> String {
        [26 * 26, 26, 1].iter().map(|place| char::from(b'a' + (number / place % 26) as u8)).collect()
    }

    pub fn between(low: &str, high: Option<&str>) -> Option<String> {
        let number = |text: &str| {
            let letters = text.bytes().chain(std::iter::repeat(b'a')).take(3);
            letters.fold(0, |number, letter| number * 26 + u64::from(letter.clamp(b'a', b'z') - b'a'))
        };
        let middle = word(number(low).midpoint(high.map_or(WORDS, number)));
        (low < &*middle && high.is_none_or(|high| &*middle < high)).then_some(middle)
    }
}
