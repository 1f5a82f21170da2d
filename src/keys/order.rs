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
        self.caches.positions.get((self.edition, space.name()), room, || {
            if space.position("").is_some() {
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
        self.caches.by_position.get((self.edition, space.name()), 2, || {
            let mut placed: Vec<(u64, KeyId)> =
                self.positions(space).iter().copied().zip(0..).collect();
            placed.par_sort_unstable();
            placed.into_iter().map(|(_, id)| id).collect()
        })
    }

    /// The ids in the byte order of their text.
    pub fn by_text(&self) -> Arc<Vec<KeyId>> {
        self.caches.by_text.get(self.edition, 1, || {
            limits::count_work(self.len());
            // Numbers sort as text the way they sort when padded with zeros on the right.
            let digits = |number: u32| number.checked_ilog10().unwrap_or(0);
            let padded = |&id: &KeyId| id * 10u32.pow(digits(self.generated) - digits(id));
            let mut generated: Vec<KeyId> = (0..self.generated).collect();
            radsort::sort_by_cached_key(&mut generated, padded);

            let stored = self.generated..self.len() as KeyId;
            let mut stored: Vec<_> = stored.map(|id| (self.stored_text(id), id)).collect();
            stored.par_sort_unstable();

            let mut merged = Vec::with_capacity(self.len());
            let mut rest = &generated[..];
            for (text, id) in stored {
                // Most stored keys sort before or after all the generated ones.
                let before = match rest.first() {
                    Some(&next) if *self.text(next) < *text => {
                        rest.partition_point(|&other| *self.text(other) < *text)
                    }
                    _ => 0,
                };
                merged.extend(&rest[..before]);
                merged.push(id);
                rest = &rest[before..];
            }
            merged.extend(rest);
            merged
        })
    }

    /// How many keys sort before `text`.
    pub fn count_before(&self, text: &str) -> usize {
        self.by_text().partition_point(|&id| *self.text(id) < *text)
    }
}
