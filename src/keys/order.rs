//! The keys' positions and orders, each worked out once for an edition.

use std::sync::Arc;

use rayon::prelude::*;

use super::set::{KeyId, Keys};
use super::space::{Space, TextOrder};
use crate::limits;

impl Keys {
    /// Each key's position, by id.
    pub fn positions(&self, space: &dyn Space) -> Arc<Vec<u64>> {
        // Comparing schemes needs them in many spaces, but ten million keys are large.
        let room = (12_000_000 / self.len().max(1)).clamp(2, 12);
        self.caches.positions.get((self.edition, space.name()), room, &|| {
            if !space.is_text_order() {
                return self.map(|key| space.position(key).unwrap_or_default());
            }
            let mut positions = vec![0; self.len()];
            for (rank, &id) in self.by_text().iter().enumerate() {
                positions[id as usize] = TextOrder::position_of_rank(rank);
            }
            positions
        })
    }

    /// Where a key sits, or would sit.
    pub fn position_of(&self, key: &str, space: &dyn Space) -> u64 {
        space.position(key).unwrap_or_else(|| TextOrder::position_of_rank(self.count_before(key)))
    }

    /// The ids in the order of their positions.
    pub fn by_position(&self, space: &dyn Space) -> Arc<Vec<KeyId>> {
        self.caches.by_position.get((self.edition, space.name()), 2, &|| {
            let mut placed: Vec<(u64, KeyId)> =
                self.positions(space).iter().copied().zip(0..).collect();
            placed.par_sort_unstable();
            placed.into_iter().map(|(_, id)| id).collect()
        })
    }

    /// The ids in the byte order of their text.
    pub fn by_text(&self) -> Arc<Vec<KeyId>> {
        let earlier = self.caches.by_text.find(|&edition| self.extends(edition));
        self.caches.by_text.get(self.edition, 1, &|| match &earlier {
            Some(sorted) => self.merge_newer_keys(sorted),
            None => self.merge_newer_keys(&self.generated_by_text()),
        })
    }

    /// Numbers sort as text the way they sort when padded with zeros on the right.
    fn generated_by_text(&self) -> Vec<KeyId> {
        limits::count_work(self.generated as usize);
        let digits = |number: u32| number.checked_ilog10().unwrap_or(0);
        let padded = |&id: &KeyId| id * 10u32.pow(digits(self.generated) - digits(id));
        let mut ids: Vec<KeyId> = (0..self.generated).collect();
        radsort::sort_by_cached_key(&mut ids, padded);
        ids
    }

    /// `sorted` holds the first ids, in the order of their text. This puts the rest among them.
    fn merge_newer_keys(&self, mut sorted: &[KeyId]) -> Vec<KeyId> {
        let newer = sorted.len() as KeyId..self.len() as KeyId;
        limits::count_work(newer.len() + sorted.len() / 128);
        let mut newer: Vec<_> = newer.map(|id| (self.stored_text(id), id)).collect();
        newer.par_sort_unstable();

        let mut merged = Vec::with_capacity(self.len());
        for (text, id) in newer {
            let is_before = |&other: &KeyId| *self.text(other) < *text;
            // Many keys in a row often land in one gap, and then need no search.
            if sorted.first().is_some_and(is_before) {
                let (before, after) = sorted.split_at(sorted.partition_point(is_before));
                merged.extend(before);
                sorted = after;
            }
            merged.push(id);
        }
        merged.extend(sorted);
        merged
    }

    /// How many keys sort before `text`.
    pub fn count_before(&self, text: &str) -> usize {
        self.by_text().partition_point(|&id| *self.text(id) < *text)
    }
}
