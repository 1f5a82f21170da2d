//! Sorts a scene's keys when they are first needed, and remembers the result.

use std::sync::{Arc, Mutex};

use super::{Placed, SortedKeys};
use crate::scene::Version;
use crate::scene::keys::Keys;
use crate::scene::limits::SORTED_BYTES;
use crate::scheme::Placer;
use crate::scheme::range::KeyOrder;

/// Remembers recent sortings of the present keys: always two, for the before and after of a change,
/// and more while they are small. Copies share one memory.
#[derive(Debug, Clone, Default)]
pub struct Sorter {
    recent: Arc<Mutex<Vec<Arc<SortedKeys>>>>,
}

impl Sorter {
    pub fn sorted(&self, keys: &Keys, placer: Placer) -> Arc<SortedKeys> {
        let lock = || self.recent.lock().expect("sorting does not panic");
        let mut recent = lock();
        recent.retain(|old| old.keys.bulk_version == keys.bulk_version);
        let earlier = recent.iter().position(|old| old.placer == placer).map(|at| recent.remove(at));
        recent.truncate((SORTED_BYTES / (size_of::<Placed>() * keys.len().max(1))).clamp(1, 12));
        let sorted = match earlier {
            Some(same) if same.keys.version == keys.version => same,
            earlier => {
                // Other threads may sort meanwhile, even by the same placer.
                drop(recent);
                let sorted = SortedKeys::new(keys, placer, earlier);
                recent = lock();
                recent.retain(|other| other.placer != placer);
                sorted.into()
            }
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
        self.sorter.sorted(self.keys, Placer::Rank).keys_before(text)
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
