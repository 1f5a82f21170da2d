//! Sorts a scene's keys when they are first needed, and remembers the result.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Placed, SortedKeys};
use crate::scene::Version;
use crate::scene::keys::Keys;
use crate::scene::limits::SORTED_BYTES;
use crate::scheme::Placer;
use crate::scheme::range::KeyOrder;

/// Fewer keys sort within a frame. Of more, two guesses would not fit beside the two that are shown.
const WORTH_SORTING_AHEAD: RangeInclusive<usize> = 100_000..=SORTED_BYTES / 4 / size_of::<Placed>();

/// Apart from the main pool, so that a key press never queues behind a guess.
static SPARE_THREAD: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).build().ok());

/// Remembers recent sortings of the present keys: always two, for the before and after of a change,
/// and more while they are small. Copies share one memory.
#[derive(Debug, Clone, Default)]
pub struct Sorter {
    recent: Arc<Mutex<Vec<Arc<SortedKeys>>>>,
    work: Arc<AtomicU64>,
}

impl Sorter {
    /// Counts keys and vnodes that were read or placed, so that a small file cannot take forever.
    pub fn charge(&self, work: u64) -> u64 {
        self.work.fetch_add(work, Ordering::Relaxed) + work
    }
    pub fn sorted(&self, keys: &Keys, placer: Placer) -> Arc<SortedKeys> {
        let mut recent = self.recent();
        recent.retain(|old| old.keys.bulk_version == keys.bulk_version);
        let earlier = recent.iter().position(|old| old.placer == placer).map(|at| recent.remove(at));
        recent.truncate((SORTED_BYTES / (size_of::<Placed>() * keys.len().max(1))).clamp(1, 12));
        let sorted = match earlier {
            Some(same) if same.keys.version == keys.version => same,
            earlier => {
                // Other threads may sort meanwhile, even by the same placer.
                drop(recent);
                self.charge(keys.len() as u64 / if earlier.is_some() { 16 } else { 1 });
                let sorted = SortedKeys::new(keys, placer, earlier);
                recent = self.recent();
                recent.retain(|other| other.placer != placer);
                sorted.into()
            }
        };
        recent.insert(0, sorted.clone());
        sorted
    }

    /// Sorts in the background, for a guess at what will be asked for next.
    pub fn sort_ahead(&self, keys: &Keys, placer: Placer) {
        let is_worth_it = WORTH_SORTING_AHEAD.contains(&keys.len());
        let Some(thread) = is_worth_it.then(|| SPARE_THREAD.as_ref()).flatten() else { return };
        let (sorter, keys) = (self.clone(), keys.clone());
        thread.spawn(move || {
            // The scene goes on meanwhile, and may get other keys or sort these itself.
            let is_wanted = |recent: &[Arc<SortedKeys>]| {
                recent.first().is_some_and(|shown| shown.keys.bulk_version == keys.bulk_version)
                    && recent.iter().all(|other| other.placer != placer)
            };
            if is_wanted(&sorter.recent()) {
                let sorted = SortedKeys::new(&keys, placer, None).into();
                let mut recent = sorter.recent();
                if is_wanted(&recent) {
                    let behind_the_shown = recent.len().min(2);
                    recent.insert(behind_the_shown, sorted);
                }
            }
        });
    }

    /// The keys in text order, sorted only if a scheme asks.
    pub fn text_order<'a>(&'a self, keys: &'a Keys) -> impl KeyOrder {
        TextOrder { sorter: self, keys }
    }

    fn recent(&self) -> MutexGuard<'_, Vec<Arc<SortedKeys>>> {
        self.recent.lock().expect("sorting does not panic")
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
