//! The keys that were typed or read, in batches that never change once they are made.
//!
//! Undo keeps many copies of a scene, and the copies share their batches. Each command adds a
//! batch, and batches of like size merge as the digits of a counter carry, so there are never many.

use std::sync::Arc;

use anyhow::Result;
use string_interner::symbol::SymbolU32;
use string_interner::{DefaultStringInterner, Symbol};

use crate::limits;

/// What a command or a line of a file says about a key's hits.
#[derive(Debug, Clone, Copy)]
pub enum Hits {
    Unchanged,
    Exactly(u64),
    /// So many more, or one more if the file gives no number.
    More(Option<u64>),
}

/// Each key once, numbered in the order of arrival.
#[derive(Debug, Clone, Default)]
pub struct Stored {
    batches: Vec<Arc<Batch>>,
}

#[derive(Debug, Clone, Default)]
pub struct Batch {
    /// The number of its first key.
    first: usize,
    /// Only those that no earlier batch has.
    keys: DefaultStringInterner,
    /// For keys of any batch, by their number.
    hits: foldhash::HashMap<u32, u64>,
    text_bytes: usize,
}

impl Stored {
    pub fn len(&self) -> usize {
        self.batches.last().map_or(0, |last| last.first + last.keys.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.batches.iter().flat_map(|batch| batch.keys.iter().map(|(_, key)| key))
    }

    pub fn text(&self, number: usize) -> &str {
        let batch = self.batches.iter().find(|batch| number < batch.first + batch.keys.len());
        let text = batch
            .and_then(|batch| batch.keys.resolve(SymbolU32::try_from_usize(number - batch.first)?));
        text.expect("the number is that of a stored key")
    }

    pub fn number_of(&self, key: &str) -> Option<usize> {
        self.batches.iter().find_map(|batch| Some(batch.first + batch.keys.get(key)?.to_usize()))
    }

    /// The hits that a file or a command gave the key, if any did.
    pub fn hits(&self, number: usize) -> Option<u64> {
        self.batches.iter().rev().find_map(|batch| batch.hits.get(&(number as u32)).copied())
    }

    pub fn has_hits(&self) -> bool {
        self.batches.iter().any(|batch| !batch.hits.is_empty())
    }

    /// About how much memory it holds that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let is_own = |batch: &&Arc<Batch>| !other.batches.iter().any(|it| Arc::ptr_eq(it, batch));
        self.batches.iter().filter(is_own).map(|batch| batch.text_bytes + batch.size() * 32).sum()
    }

    pub fn new_batch(&self) -> Batch {
        Batch { first: self.len(), ..Batch::default() }
    }

    /// Puts a key into `batch`, which is to follow the present ones.
    pub fn add_to(&self, batch: &mut Batch, key: &str, hits: Hits) -> Result<()> {
        limits::KEY_LENGTH.check(key.len() as u64)?;
        let next = batch.first + batch.keys.len();
        let number = self.number_of(key);
        let number =
            number.unwrap_or_else(|| batch.first + batch.keys.get_or_intern(key).to_usize());
        if number == next {
            batch.text_bytes += key.len();
            limits::KEYS.check(next as u64 + 1)?;
            limits::KEY_BYTES.check(batch.text_bytes as u64)?;
        }
        let total = match hits {
            Hits::Unchanged => None,
            Hits::Exactly(hits) => Some(hits),
            Hits::More(hits) if number == next => hits,
            Hits::More(hits) => {
                let earlier =
                    batch.hits.get(&(number as u32)).copied().or_else(|| self.hits(number));
                Some(earlier.unwrap_or(1).saturating_add(hits.unwrap_or(1)))
            }
        };
        batch.hits.extend(total.map(|total| (number as u32, total)));
        limits::HITS.check(total.unwrap_or(1))
    }

    pub fn push(&mut self, mut batch: Batch) -> Result<()> {
        while let Some(earlier) = self.batches.pop_if(|earlier| earlier.size() <= 2 * batch.size())
        {
            let mut merged = Arc::unwrap_or_clone(earlier);
            merged.keys.extend(batch.keys.iter().map(|(_, key)| key));
            merged.hits.extend(batch.hits);
            merged.text_bytes += batch.text_bytes;
            batch = merged;
        }
        self.batches.extend((batch.size() > 0).then(|| Arc::new(batch)));
        limits::KEY_BYTES.check(self.batches.iter().map(|batch| batch.text_bytes as u64).sum())
    }
}

impl Batch {
    fn size(&self) -> usize {
        self.keys.len() + self.hits.len()
    }
}
