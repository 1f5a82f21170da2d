//! Key ranges in text order, one for each server. The circle shows the keys by rank.

use std::sync::Arc;

use anyhow::Result;
use rpds::RedBlackTreeMapSync;

use super::arc_map::ArcMap;
use super::interface::{Input, KeyRole, Method, Scheme, Shape, Table, Words};
use super::placement::{Cost, Explanation, Key, Placement, Row};
use super::turnover::Turnover;
use crate::cache::Version;
use crate::keys::{Keys, TextOrder};
use crate::limits;
use crate::servers::{ServerId, Servers, sentence};
use crate::text::Args;
use crate::text::words::quote;

pub static SCHEME: Scheme = Scheme {
    brief: "Keys in text order, one range for each server",
    cannot: "spread a run of new keys",
    space: |_| Arc::new(TextOrder),
    shape: Shape::Table,
    view: "line",
    keys: KeyRole::CutTable,
    uses: &[],
    commands: &[("range NAME START", "start a server's key range at START")],
    words: Words { position: "range", row: "range", taken: "part of a range", ..Words::TABLE },
    ..Scheme::plain(
        "range",
        "Keys stay in text order, and each server holds one range of them.",
        Method::Remembered(Ranges::create),
    )
};

/// About what the map of starts spends on one, beside its text.
const BYTES_PER_ENTRY: usize = 128;

/// Each server holds the keys from its start up to the next server's.
/// Every change copies this, so the starts are shared and the lists are small.
#[derive(Debug, Clone, Default)]
struct Ranges {
    owners: Vec<ServerId>,
    start_of: RedBlackTreeMapSync<ServerId, Arc<str>>,
    /// How many keys each range holds, remembered because each count is a search.
    loads: Vec<u32>,
    counted_edition: Option<Version>,
    /// The memory of the starts that it did not inherit.
    new_bytes: usize,
}

impl Table for Ranges {
    fn place(&self, Input { keys, .. }: &Input) -> Box<dyn Placement> {
        let loads = self.counted(keys).loads;
        // Without keys there are no ranks, and the line stands for the alphabet instead.
        let size = if keys.is_empty() { alphabet::WORDS } else { keys.len() as u64 };
        let last_position = |end: u64| (end * TextOrder::POSITIONS_PER_KEY).saturating_sub(1);
        let mut end = 0;
        let mut stretches = Vec::new();
        for (index, &owner) in self.owners.iter().enumerate() {
            end = match keys.len() {
                0 => self.start(index + 1).map_or(size, alphabet::number).max(end),
                _ => end + u64::from(loads[index]),
            };
            stretches.push((last_position(end), vec![Some(owner)]));
        }
        let starts = self.owners.iter().map(|owner| self.start_of[owner].clone()).collect();
        Box::new(Line { map: ArcMap::of_stretches(last_position(size), &stretches), starts })
    }

    /// Merges away the ranges of servers that left, then splits one off for each that joined.
    fn next(&self, Turnover { joined, left, .. }: &Turnover, input: &Input) -> Arc<dyn Table> {
        let mut next = self.counted(input.keys);
        if !left.is_empty() {
            let leavers =
                self.owners.iter().enumerate().rev().filter(|&(_, &owner)| left.has(owner));
            leavers.for_each(|(index, _)| next.merge(index));
        }
        joined.iter().for_each(|&server| next.split(server, input.keys));
        Arc::new(next)
    }

    fn rebalanced(&self, input: &Input) -> Arc<dyn Table> {
        Self::create(input)
    }

    fn edited(&self, args: &mut Args, servers: &Servers) -> Result<Arc<dyn Table>> {
        let owner = servers.find(&args.word()?)?.id;
        let start = args.word()?;
        let mut next = Self { counted_edition: None, new_bytes: 0, ..self.clone() };
        if let Some(index) = next.owners.iter().position(|&other| other == owner) {
            next.remove(index);
        }
        next.insert(next.count_up_to(&start), &start, owner);
        // The first range always starts at the empty text.
        next.start_of.insert_mut(next.owners[0], "".into());
        Ok(Arc::new(next))
    }

    fn lines(&self, servers: &Servers) -> Vec<String> {
        let line = |owner: &ServerId| {
            format!("range {} {}", servers.word(*owner), quote(&self.start_of[owner]))
        };
        self.owners.iter().map(line).collect()
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.owners) + size_of_val(&*self.loads) + self.new_bytes
    }
}

impl Ranges {
    /// Equal shares of the keys or, with too few of them, of the alphabet.
    fn create(Input { servers, keys, .. }: &Input) -> Arc<dyn Table> {
        let start = |index: usize| match index {
            0 => String::new(),
            _ if keys.len() >= servers.len() => text_at(keys, index * keys.len() / servers.len()),
            _ => alphabet::word(index as u64 * alphabet::WORDS / servers.len() as u64),
        };
        limits::count_work(servers.len() * 16);
        let mut ranges = Self::default();
        for (index, &owner) in servers.ids().iter().enumerate() {
            ranges.insert(index, &start(index), owner);
        }
        Arc::new(ranges)
    }

    fn start(&self, index: usize) -> Option<&str> {
        self.owners.get(index).map(|owner| &*self.start_of[owner])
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
    fn counted(&self, keys: &Keys) -> Self {
        let mut counted =
            Self { counted_edition: Some(keys.edition), new_bytes: 0, ..self.clone() };
        let newer = self.loads.iter().sum()..keys.len() as u32;
        let is_extended = self.counted_edition.is_some_and(|edition| keys.extends(edition));
        // Either each new key is looked for among the ranges, or each range among the keys.
        if is_extended && newer.len() <= self.owners.len() {
            newer.for_each(|id| counted.loads[self.count_up_to(&keys.text(id)) - 1] += 1);
            return counted;
        }
        limits::count_work(self.owners.len() * 16);
        let mut end = keys.len();
        for (owner, load) in self.owners.iter().zip(&mut counted.loads).rev() {
            let start = keys.count_before(&self.start_of[owner]);
            *load = (end - start) as u32;
            end = start;
        }
        counted
    }

    /// Gives a range to its emptier neighbour.
    fn merge(&mut self, index: usize) {
        let goes_up = index + 1 < self.owners.len()
            && (index == 0 || self.loads[index + 1] < self.loads[index - 1]);
        if goes_up {
            let start = self.start_of[&self.owners[index]].clone();
            self.start_of.insert_mut(self.owners[index + 1], start);
        }
        let load = self.remove(index);
        self.loads[if goes_up { index } else { index - 1 }] += load;
    }

    /// Gives `owner` the upper half of the fullest range.
    fn split(&mut self, owner: ServerId, keys: &Keys) {
        let load = self.loads.iter().copied().max().expect("a server remains");
        let fullest = self.loads.iter().position(|&other| other == load).expect("it was found");
        let start = self.start_of[&self.owners[fullest]].clone();
        let rank = keys.count_before(&start);
        let middle = match load {
            2.. => Some(text_at(keys, rank + load as usize / 2)),
            _ => alphabet::between(&start, self.start(fullest + 1)),
        };
        // If nothing fits in between, the newcomer's range is empty.
        let Some(middle) = middle else { return self.insert(fullest, &start, owner) };
        let kept = (keys.count_before(&middle) - rank) as u32;
        self.insert(fullest + 1, &middle, owner);
        self.loads[fullest..][..2].copy_from_slice(&[kept, load - kept]);
    }
}

fn text_at(keys: &Keys, rank: usize) -> String {
    keys.text(keys.by_text()[rank])
}

/// The ranges, laid over a scene's keys.
struct Line {
    map: ArcMap,
    starts: Vec<Arc<str>>,
}

impl Line {
    /// A key that the scene lacks has no rank, so its text decides.
    fn range_of(&self, key: Key) -> Option<usize> {
        match key.text {
            Some(text) => self.starts.partition_point(|start| **start <= *text).checked_sub(1),
            None => self.map.arcs.index_at(key.position),
        }
    }
}

impl Placement for Line {
    fn owner(&self, key: Key) -> Option<ServerId> {
        self.map.holders(self.range_of(key)?)[0]
    }

    fn arcs(&self) -> Option<&ArcMap> {
        Some(&self.map)
    }

    /// Its boundaries are text, and no positions.
    fn cost(&self) -> Cost {
        let bytes = self.starts.iter().map(|start| start.len() + size_of::<ServerId>()).sum();
        Cost { bytes, ..Cost::of_search(self.starts.len(), u64::MAX) }
    }

    fn details(&self) -> Vec<String> {
        vec!["keys in text order".into()]
    }

    fn number(&self, key: Key) -> Option<i128> {
        Some(self.range_of(key).unwrap_or(0) as i128)
    }

    fn row(&self, index: usize, servers: &Servers) -> Row {
        let start = if index == 0 { "the start" } else { &self.starts[index] };
        Row::of(self.map.holders(index)[0], servers, format!("from {start}"))
    }

    fn explain(&self, key: Key, servers: &Servers) -> Explanation {
        let index = self.range_of(key).unwrap_or(0);
        let Row { name, place, .. } = self.row(index, servers);
        let verdict = sentence![format!("It sorts into range {index}, {place}, on "), name, "."];
        Explanation::new(Some(index), vec![verdict])
    }
}

/// The three-letter words, for cutting ranges where there are no keys to go by.
mod alphabet {
    pub const WORDS: u64 = 26 * 26 * 26;

    pub fn word(number: u64) -> String {
        let letter = |place: u64| char::from(b'a' + (number / place % 26) as u8);
        String::from_iter([26 * 26, 26, 1].map(letter))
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
