//! Puts keys in order: afresh, or by merging a few into an earlier sorting.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::{Placed, SortedKeys};
use crate::scene::keys::{KeyId, Keys};
use crate::scene::limits::SORTED_BYTES;
use crate::scene::memo::Memo;
use crate::scheme::range::position_of_rank;
use crate::scheme::{Placer, sort_by_position};

impl SortedKeys {
    /// Sorts `keys`. `earlier` spares the work of sorting the bulk again after a typed key.
    pub(super) fn new(keys: &Keys, placer: Placer, earlier: Option<Arc<Self>>) -> Self {
        let mut sorted = Self {
            keys: keys.clone(),
            placer,
            placed: Vec::new(),
            hits_below: OnceLock::new(),
            hashes: Memo::default(),
        };
        match earlier.map(|earlier| (keys.added_since(earlier.keys.edition()), earlier.into_placed())) {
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
            None if placer == Placer::Rank => {
                sorted.placed = generated_in_text_order(keys.generated);
                sorted.merge(keys.listed().chain(keys.typed()));
            }
            None => {
                sorted.placed =
                    keys.by_id(|id, text| Placed { position: placer.position(text).unwrap_or(0), id });
                if sorted.placed.len() > keys.len() {
                    sorted.placed.retain(|key| keys.is_first_id(key.id));
                }
                sort(&mut sorted.placed);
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

    /// Copies only if someone else still holds the sorting.
    fn into_placed(self: Arc<Self>) -> Vec<Placed> {
        Arc::try_unwrap(self).map_or_else(|shared| shared.placed.clone(), |own| own.placed)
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
            sort(&mut by_position);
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

fn generated_in_text_order(count: u32) -> Vec<Placed> {
    // Numbers sort as text the way they sort when padded with zeros on the right.
    let padded = |id: KeyId| u64::from(id) * 10u64.pow(count.ilog10() - id.checked_ilog10().unwrap_or(0));
    let mut placed: Vec<Placed> = (0..count).map(|id| Placed { position: padded(id), id }).collect();
    sort(&mut placed);
    placed
}

/// Sorts keys that come by id. A radix sort is the quicker, but needs as much memory again.
fn sort(placed: &mut [Placed]) {
    if size_of_val(placed) <= SORTED_BYTES / 2 {
        sort_by_position(placed, |key| key.position);
    } else {
        placed.par_sort_unstable_by_key(Placed::order);
    }
}
