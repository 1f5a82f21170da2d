//! Key ranges in text order, one for each server. The circle shows the keys by rank.

use super::{Point, Profile, ServerId, ServerSet, Shape};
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

/// The keys from its start up to the next range's start.
#[derive(Debug, Clone, Copy)]
struct Range {
    /// Where in `Ranges::text` the start is spelled.
    start: (usize, usize),
    owner: ServerId,
    /// How many keys lie before it, remembered because ranking a start is a search.
    rank: u32,
}

/// Every change copies this, so the starts share one string and a copy is two flat blocks.
#[derive(Debug, Clone, Default)]
pub struct Ranges {
    list: Vec<Range>,
    text: String,
    ranked_version: Option<u64>,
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
        Self::from_starts(servers.iter().enumerate().map(|(index, &owner)| (start(index), owner)))
    }

    /// The starts must ascend from the empty text.
    pub fn from_starts(starts: impl IntoIterator<Item = (impl AsRef<str>, ServerId)>) -> Self {
        let mut ranges = Self::default();
        starts
            .into_iter()
            .for_each(|(start, owner)| ranges.insert(ranges.list.len(), start.as_ref(), owner, 0));
        ranges
    }

    /// Each range's start and owner, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, ServerId)> {
        self.list.iter().map(|range| (self.spell(range), range.owner))
    }

    pub fn start(&self, index: usize) -> Option<&str> {
        self.list.get(index).map(|range| self.spell(range))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.list) + self.text.len()
    }

    #[inline]
    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.list.partition_point(|range| self.spell(range) <= key).checked_sub(1)
    }

    /// Merges away the ranges of servers that left, then splits one off for each that joined.
    pub fn next(&self, servers: &[ServerId], keys: &dyn KeyOrder) -> Self {
        let mut next = self.ranked(keys);
        let stays: ServerSet = servers.iter().copied().collect();
        let has_range: ServerSet = self.list.iter().map(|range| range.owner).collect();
        for index in (0..self.list.len()).rev().filter(|&index| !stays.has(self.list[index].owner)) {
            next.merge(index, keys.count());
        }
        for &server in servers.iter().filter(|&&id| !has_range.has(id)) {
            next.split(server, keys);
        }
        next
    }

    pub(super) fn arcs(&self, keys: &dyn KeyOrder) -> Arcs<Point> {
        let ranked = self.ranked(keys);
        // Without keys there are no ranks, and the circle stands for the alphabet instead.
        let size = if keys.count() == 0 { alphabet::WORDS } else { keys.count() as u64 };
        let place = |range: &Range| {
            if keys.count() == 0 { alphabet::number(self.spell(range)) } else { range.rank.into() }
        };
        let last_position = |end: u64| (end * POSITIONS_PER_KEY).saturating_sub(1);
        let mut end = 0;
        let points = self.list.iter().enumerate().map(|(index, range)| {
            end = ranked.list.get(index + 1).map_or(size, place).max(end);
            (last_position(end), Point::of(range.owner, index as u32))
        });
        Arcs::new(last_position(size), points)
    }

    fn spell(&self, range: &Range) -> &str {
        &self.text[range.start.0..range.start.1]
    }

    fn insert(&mut self, index: usize, start: &str, owner: ServerId, rank: usize) {
        let start_at = self.text.len();
        self.text.push_str(start);
        self.list.insert(index, Range { start: (start_at, self.text.len()), owner, rank: rank as u32 });
    }

    fn ranked(&self, keys: &dyn KeyOrder) -> Self {
        let mut ranked = Self { ranked_version: Some(keys.version()), ..self.clone() };
        if self.ranked_version != ranked.ranked_version {
            ranked.list.iter_mut().for_each(|range| range.rank = keys.rank_of(self.spell(range)) as u32);
        }
        ranked
    }

    fn load(&self, index: usize, key_count: usize) -> usize {
        self.list.get(index + 1).map_or(key_count, |next| next.rank as usize) - self.list[index].rank as usize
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
        let (range, load) = (self.list[fullest], self.load(fullest, count));
        let middle = if load >= 2 {
            Some(keys.text_at(range.rank as usize + load / 2))
        } else {
            alphabet::between(self.spell(&range), self.start(fullest + 1))
        };
        match middle {
            Some(middle) => self.insert(fullest + 1, &middle, owner, keys.rank_of(&middle)),
            // Nothing fits in between, so the newcomer's range is empty.
            None => self.list.insert(fullest, Range { owner, ..range }),
        }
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
