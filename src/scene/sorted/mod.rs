//! Keys sorted by position, so that an arc's keys are a slice. A key's index here is its *rank*.

mod build;
mod sorter;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
pub use sorter::Sorter;

use super::keys::{KEYS_PER_TASK, KeyId, Keys};
use super::memo::Memo;
use crate::ring::{Hash, RingHash, Span};
use crate::scheme::Placer;
use crate::scheme::range::position_of_rank;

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

#[derive(Debug)]
pub struct SortedKeys {
    pub keys: Keys,
    pub placer: Placer,
    placed: Vec<Placed>,
    /// The hits of all keys below each rank.
    hits_below: OnceLock<Vec<u64>>,
    hashes: Memo<Hash, Vec<u32>>,
}

impl SortedKeys {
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
        self.placer.position(key).unwrap_or_else(|| position_of_rank(self.keys_before(key)))
    }

    /// How many keys sort before `text`. Only for keys in text order.
    pub fn keys_before(&self, text: &str) -> usize {
        self.count_before(text, self.len())
    }

    /// What `describe` makes of each key, by rank, worked out on all cores.
    pub fn map<T: Send>(&self, describe: impl Fn(&Placed) -> T + Sync + Send) -> Vec<T> {
        self.placed.par_iter().with_min_len(KEYS_PER_TASK).map(describe).collect()
    }

    /// All the ranks, in parts that fit a core's cache.
    pub fn shards(&self) -> impl IndexedParallelIterator<Item = Range<usize>> {
        let firsts = (0..self.len()).into_par_iter().step_by(KEYS_PER_TASK);
        firsts.map(|first| first..self.len().min(first + KEYS_PER_TASK))
    }

    /// Each key's hash by its id. Keys that are sorted by this hash need no hashing again.
    pub fn hashes(&self, hash: Hash) -> Arc<Vec<u32>> {
        self.hashes.get(hash, || match self.placer == Placer::Hash(hash) {
            true => self.by_id(self.placed.iter().map(|key| key.position as u32)),
            false => self.keys.by_id(|_, text| hash.position(text)),
        })
    }

    /// Values that come by rank, rearranged by the same keys' ranks in `order`.
    pub fn reordered<'a, T>(&self, by_rank: Cow<'a, [T]>, order: &Self) -> Cow<'a, [T]>
    where
        T: Copy + Default + Send + Sync,
    {
        if order.placer == self.placer {
            return by_rank;
        }
        let by_id = self.by_id(by_rank.iter().copied());
        order.map(|key| by_id[key.id as usize]).into()
    }

    fn by_id<T: Clone + Default>(&self, by_rank: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut by_id = vec![T::default(); self.keys.id_bound()];
        self.placed.iter().zip(by_rank).for_each(|(key, value)| by_id[key.id as usize] = value);
        by_id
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

    /// For each of the ascending `positions`, how many keys lie at or before it.
    pub fn counts_up_to(&self, positions: &[u64]) -> Vec<u32> {
        let (mut counts, mut from) = (vec![0; positions.len()], 0);
        // The binary searches of a batch go in step, so that their cache misses overlap.
        for (batch, counts) in positions.chunks(64).zip(counts.chunks_mut(64)) {
            let to = self.gallop(from, |key| key.position <= batch[batch.len() - 1]);
            counts.fill(from as u32);
            let mut unknown = (to - from) as u32;
            while unknown > 0 {
                let step = unknown.div_ceil(2);
                for (count, &position) in counts.iter_mut().zip(batch) {
                    *count +=
                        step * u32::from(self.placed[(*count + step - 1) as usize].position <= position);
                }
                unknown -= step;
            }
            from = to;
        }
        counts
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
}
