//! Keys sorted by position, so that an arc's keys are a slice. A key's index here is its *rank*.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

use super::Version;
use super::keys::{KeyId, Keys};
use super::limits::SORTED_BYTES;
use crate::ring::{Numbered, Span};
use crate::scheme::Placer;
use crate::scheme::range::{KeyOrder, position_of_rank};

/// Packed, since ten million of these are most of the program's memory.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Placed {
    pub position: u64,
    pub id: KeyId,
}

impl Placed {
    fn order(&self) -> u128 {
        u128::from(self.position) << 32 | u128::from(self.id)
    }
}

#[derive(Debug, Clone)]
pub struct SortedKeys {
    pub keys: Keys,
    pub placer: Placer,
    placed: Vec<Placed>,
    /// The hits of all keys below each rank.
    hits_below: OnceLock<Vec<u64>>,
}

impl SortedKeys {
    /// Sorts `keys`. `earlier` spares the work of sorting the bulk again after a typed key.
    fn new(keys: &Keys, placer: Placer, earlier: Option<Self>) -> Self {
        let mut sorted = Self { keys: keys.clone(), placer, placed: Vec::new(), hits_below: OnceLock::new() };
        match earlier.map(|earlier| (keys.added_since(earlier.keys.edition()), earlier.placed)) {
            Some((Some(added), placed)) => {
                sorted.placed = placed;
                sorted.merge(added);
            }
            Some((None, placed)) => {
                let first_typed_id = keys.first_typed_id();
                sorted.placed = placed;
                sorted.placed.retain(|key| key.id < first_typed_id);
                sorted.merge(keys.typed());
            }
            None => {
                sorted.placed = sorted_generated(keys, placer);
                sorted.merge(keys.listed().chain(keys.typed()));
            }
        }
        if placer == Placer::Rank {
            sorted
                .placed
                .iter_mut()
                .enumerate()
                .for_each(|(rank, key)| key.position = position_of_rank(rank));
        }
        sorted
    }

    pub fn all(&self) -> &[Placed] {
        &self.placed
    }

    pub fn len(&self) -> usize {
        self.placed.len()
    }

    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    pub fn text(&self, rank: usize) -> String {
        self.keys.text(self.placed[rank].id)
    }

    /// Where a key sits, or would sit.
    pub fn position_of(&self, key: &str) -> u64 {
        self.placer.position(key).unwrap_or_else(|| position_of_rank(self.count_before(key, self.len())))
    }

    pub fn rank_of(&self, key: &str) -> Option<usize> {
        let order = Placed { position: self.position_of(key), id: self.keys.id_of(key)? }.order();
        self.placed.binary_search_by_key(&order, Placed::order).ok()
    }

    pub fn ranks_in(&self, span: Span) -> Range<usize> {
        self.ranks_from(0, span)
    }

    /// Like `ranks_in`, for a span that lies at rank `from` or soon after.
    pub fn ranks_from(&self, from: usize, span: Span) -> Range<usize> {
        let start = self.gallop(from, |key| key.position < span.first);
        start..self.gallop(start, |key| key.position <= span.last)
    }

    pub fn hits(&self, ranks: Range<usize>) -> u64 {
        if !self.keys.has_traffic() {
            return ranks.len() as u64;
        }
        let below = self.hits_below.get_or_init(|| {
            let by_id = self.keys.hits_by_id();
            let sums = self.placed.iter().scan(0u64, |sum, key| {
                *sum += by_id[key.id as usize];
                Some(*sum)
            });
            [0].into_iter().chain(sums).collect()
        });
        below[ranks.end] - below[ranks.start]
    }

    /// A binary search that costs the logarithm of the distance from `from`, not of the length.
    fn gallop(&self, from: usize, is_before: impl Fn(&Placed) -> bool) -> usize {
        let rest = &self.placed[from..];
        let mut reach = 1;
        while reach <= rest.len() && is_before(&rest[reach - 1]) {
            reach *= 2;
        }
        from + reach / 2 + rest[reach / 2..reach.min(rest.len())].partition_point(is_before)
    }

    /// How many of the first `limit` keys sort before `text`. Only for keys in text order.
    fn count_before(&self, text: &str, limit: usize) -> usize {
        let mut speller = self.keys.speller();
        self.placed[..limit].partition_point(|key| speller.text(key.id) < text)
    }

    fn merge<'a>(&mut self, newcomers: impl Iterator<Item = (KeyId, &'a str)>) {
        let mut unmoved = self.placed.len();
        let place = |id, text| Placed { position: self.placer.position(text).unwrap_or(0), id };
        let newcomers: Vec<Placed> = if self.placer == Placer::Rank {
            let mut by_text: Vec<_> = newcomers.collect();
            by_text.par_sort_unstable_by_key(|&(_, text)| text);
            by_text.into_iter().map(|(id, text)| place(id, text)).collect()
        } else {
            let mut by_position: Vec<_> = newcomers.map(|(id, text)| place(id, text)).collect();
            by_position.par_sort_unstable_by_key(Placed::order);
            by_position
        };
        if self.placed.is_empty() {
            self.placed = newcomers;
            return;
        }
        self.placed.reserve_exact(newcomers.len());
        self.placed.resize(unmoved + newcomers.len(), Placed::default());
        for (ahead, newcomer) in newcomers.into_iter().enumerate().rev() {
            let at = match self.placer {
                Placer::Rank => self.count_before(self.keys.speller().text(newcomer.id), unmoved),
                _ => self.placed[..unmoved].partition_point(|key| key.order() < newcomer.order()),
            };
            self.placed.copy_within(at..unmoved, at + ahead + 1);
            self.placed[at + ahead] = newcomer;
            unmoved = at;
        }
    }
}

fn sorted_generated(keys: &Keys, placer: Placer) -> Vec<Placed> {
    const CHUNK: usize = 1 << 16;
    // Numbers sort as text the way they sort when padded with zeros on the right.
    let padded = |id: KeyId| u64::from(id) * 10u64.pow(9 - id.checked_ilog10().unwrap_or(0));
    let mut placed = vec![Placed::default(); keys.generated as usize];
    placed.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, places)| {
        let mut numbered = Numbered::new(&keys.prefix);
        for (place, id) in places.iter_mut().zip((chunk * CHUNK) as KeyId..) {
            *place =
                Placed { position: placer.position(numbered.with(id)).unwrap_or_else(|| padded(id)), id };
        }
    });
    placed.par_sort_unstable_by_key(Placed::order);
    placed
}

/// Remembers recent sortings of the present keys: always two, for the before and after of a change,
/// and more while they are small. Copies share one memory.
#[derive(Debug, Clone, Default)]
pub struct Sorter {
    recent: Arc<Mutex<Vec<Arc<SortedKeys>>>>,
}

impl Sorter {
    pub fn sorted(&self, keys: &Keys, placer: Placer) -> Arc<SortedKeys> {
        let mut recent = self.recent.lock().expect("sorting does not panic");
        recent.retain(|old| old.keys.bulk_version == keys.bulk_version);
        let earlier = recent.iter().position(|old| old.placer == placer).map(|at| recent.remove(at));
        recent.truncate((SORTED_BYTES / (size_of::<Placed>() * keys.len().max(1))).clamp(1, 12));
        let sorted = match earlier {
            Some(same) if same.keys.version == keys.version => same,
            earlier => SortedKeys::new(keys, placer, earlier.map(Arc::unwrap_or_clone)).into(),
        };
        recent.insert(0, sorted.clone());
        sorted
    }

    /// The keys in text order, sorted only if a scheme asks.
    pub fn text_order<'a>(&'a self, keys: &'a Keys) -> impl KeyOrder {
        TextOrder { sorter: self, keys }
    }
}

struct TextOrder<'a> {
    sorter: &'a Sorter,
    keys: &'a Keys,
}

impl KeyOrder for TextOrder<'_> {
    fn count(&self) -> usize {
        self.keys.len()
    }

    fn rank_of(&self, text: &str) -> usize {
        self.sorter.sorted(self.keys, Placer::Rank).count_before(text, self.count())
    }

    fn text_at(&self, rank: usize) -> String {
        self.sorter.sorted(self.keys, Placer::Rank).text(rank)
    }

    fn edition(&self) -> u64 {
        self.keys.edition().0
    }

    fn added_since(&self, edition: u64) -> Option<Vec<&str>> {
        Some(self.keys.added_since(Version(edition))?.map(|(_, key)| key).collect())
    }
}
