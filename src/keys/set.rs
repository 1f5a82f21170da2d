//! A scene's keys. Copies share them, and generated keys have no stored text.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use rayon::prelude::*;
use rpds::ListSync;

use super::batch::{Batch, Hits, Stored};
use super::file::KeyFile;
use super::space::Placed;
use crate::cache::{Cache, Version};
use crate::limits;
use crate::ring::Numbered;

pub const DEFAULT_PREFIX: &str = "user:";
/// Fewer are not worth waking another thread for.
pub const KEYS_PER_TASK: usize = 1 << 14;

/// Keys are numbered from 0 without gaps: the generated ones, then the others as they came.
pub type KeyId = u32;

#[derive(Debug, Clone)]
pub struct Keys {
    pub generated: u32,
    pub prefix: Arc<str>,
    /// Zipf's exponent for the hits of generated keys. At 0 each has one.
    pub skew: f64,
    pub placed: Placed,
    stored: Stored,
    /// The numbers of the stored keys that are generated too, and so have no id of their own.
    twins: Arc<OnceLock<Vec<usize>>>,
    /// Changes with the set of keys.
    pub edition: Version,
    /// The editions from which this one came by adding keys alone, the latest first.
    grown_from: ListSync<Version>,
    /// Changes with their hits as well.
    pub version: Version,
    pub(super) caches: Arc<Caches>,
}

/// Shared by all copies and later editions, so that only the latest answers take memory.
#[derive(Debug, Default)]
pub(super) struct Caches {
    pub positions: Cache<(Version, String), Vec<u64>>,
    pub by_position: Cache<(Version, String), Vec<KeyId>>,
    pub by_text: Cache<Version, Vec<KeyId>>,
    hits: Cache<Version, Vec<u64>>,
}

impl Default for Keys {
    fn default() -> Self {
        Self {
            generated: 0,
            prefix: DEFAULT_PREFIX.into(),
            skew: 0.0,
            placed: Placed::default(),
            stored: Stored::default(),
            twins: Arc::default(),
            edition: Version::default(),
            grown_from: ListSync::default(),
            version: Version::default(),
            caches: Arc::default(),
        }
    }
}

impl Keys {
    pub fn len(&self) -> usize {
        self.len_at_most() - self.twins().len()
    }

    /// Quicker than `len`, since it does not look for keys that are both generated and stored.
    pub fn len_at_most(&self) -> usize {
        self.generated as usize + self.stored.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len_at_most() == 0
    }

    /// Whether all the keys of `edition` are still here under the same ids, so that what was
    /// worked out for them needs only the newer keys added.
    pub fn extends(&self, edition: Version) -> bool {
        self.edition == edition || self.grown_from.iter().any(|&earlier| earlier == edition)
    }

    pub fn contains(&self, key: &str) -> bool {
        self.generated_id(key).is_some() || self.stored.number_of(key).is_some()
    }

    pub fn id_of(&self, key: &str) -> Option<KeyId> {
        self.generated_id(key).or_else(|| {
            let number = self.stored.number_of(key)?;
            let twins_before = self.twins().partition_point(|&twin| twin < number);
            Some(self.generated + (number - twins_before) as u32)
        })
    }

    pub fn text(&self, id: KeyId) -> String {
        match id.checked_sub(self.generated) {
            None => format!("{}{id}", self.prefix),
            Some(_) => self.stored_text(id).to_owned(),
        }
    }

    /// Every key that was typed or read, with any hits that it was given.
    pub fn stored(&self) -> impl Iterator<Item = (&str, Option<u64>)> {
        self.stored.iter().enumerate().map(|(number, key)| (key, self.stored.hits(number)))
    }

    /// What `describe` makes of each key, by id, worked out on all cores.
    pub fn map<T: Send>(&self, describe: impl Fn(&str) -> T + Sync) -> Vec<T> {
        limits::count_work(self.len());
        let ids = (0..self.len() as KeyId).into_par_iter().with_min_len(KEYS_PER_TASK);
        let describe = |numbered: &mut Numbered, id| {
            describe(if id < self.generated { numbered.with(id) } else { self.stored_text(id) })
        };
        ids.map_init(|| Numbered::new(&self.prefix), describe).collect()
    }

    /// Whether any key may have other than one hit.
    pub fn has_traffic(&self) -> bool {
        (self.skew > 0.0 && self.generated > 0) || self.stored.has_hits()
    }

    /// Each key's hits, by id.
    pub fn hits(&self) -> Arc<Vec<u64>> {
        self.caches.hits.get(self.version, 1, &|| {
            limits::count_work(self.len());
            let mut hits = vec![1; self.len()];
            if self.skew > 0.0 {
                // The n-th key gets 1/n^skew of the first one's hits, and the last gets one.
                let count = f64::from(self.generated);
                for (nth, hits) in (1..=self.generated).zip(&mut hits) {
                    *hits = (count / f64::from(nth)).powf(self.skew).round() as u64;
                }
            }
            for (key, given) in self.stored() {
                if let Some(given) = given {
                    hits[self.id_of(key).expect("it is stored") as usize] = given;
                }
            }
            hits
        })
    }

    /// About how much memory it holds that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        self.stored.bytes_beyond(&other.stored)
    }

    pub fn add(&mut self, keys: impl IntoIterator<Item = (String, Hits)>) -> Result<()> {
        let mut batch = self.stored.new_batch();
        for (key, hits) in keys {
            self.stored.add_to(&mut batch, &key, hits)?;
        }
        self.push(batch)
    }

    pub fn read(&mut self, file: &mut KeyFile) -> Result<()> {
        let mut batch = self.stored.new_batch();
        let mut take = |key: &str, hits| {
            limits::count_work(1 + key.len() / 64);
            self.stored.add_to(&mut batch, key, Hits::More(hits))
        };
        while file.read_some(&mut take)? {}
        self.push(batch)
    }

    pub fn generate(&mut self, count: u32, prefix: &str) -> Result<()> {
        self.generated = count;
        self.prefix = prefix.into();
        self.twins = Arc::default();
        self.begin_edition(ListSync::default())
    }

    /// Puts a key at a position, and drops it first if it is new.
    pub fn place(&mut self, key: &str, position: u32) -> Result<()> {
        self.add([(key.to_owned(), Hits::Unchanged)])?;
        self.placed.insert_mut(key.into(), position);
        self.begin_edition(self.grown_from.push_front(self.edition))
    }

    pub fn set_skew(&mut self, skew: f64) {
        self.skew = skew;
        self.version = Version::next();
    }

    pub fn clear(&mut self) {
        *self = Self { caches: self.caches.clone(), ..Self::default() };
    }

    fn push(&mut self, batch: Batch) -> Result<()> {
        let known = self.stored.len();
        self.stored.push(batch)?;
        self.version = Version::next();
        if self.stored.len() == known {
            return Ok(());
        }
        let twins = self.twins.get().map(|old| [&old[..], &self.twins_from(known)].concat());
        self.twins = Arc::new(twins.map_or_else(OnceLock::new, OnceLock::from));
        self.begin_edition(self.grown_from.push_front(self.edition))
    }

    fn begin_edition(&mut self, grown_from: ListSync<Version>) -> Result<()> {
        self.grown_from = grown_from;
        self.version = Version::next();
        self.edition = self.version;
        let check = |count: usize| limits::KEYS.check(count as u64);
        check(self.len_at_most()).or_else(|_| check(self.len()))
    }

    fn twins(&self) -> &[usize] {
        if self.generated == 0 { &[] } else { self.twins.get_or_init(|| self.twins_from(0)) }
    }

    fn twins_from(&self, first: usize) -> Vec<usize> {
        let numbers = first..self.stored.len();
        limits::count_work(numbers.len() / 4);
        numbers.filter(|&number| self.generated_id(self.stored.text(number)).is_some()).collect()
    }

    pub(super) fn stored_text(&self, id: KeyId) -> &str {
        let nth = (id - self.generated) as usize;
        let twins = self.twins();
        // A binary search for how many twins lie before the nth key that is not one.
        let mut low = 0;
        let mut high = twins.len();
        while low < high {
            let middle = low.midpoint(high);
            if twins[middle] - middle <= nth { low = middle + 1 } else { high = middle }
        }
        self.stored.text(nth + low)
    }

    fn generated_id(&self, key: &str) -> Option<KeyId> {
        let digits = key.strip_prefix(&*self.prefix)?;
        let id = digits.parse().ok()?;
        (id < self.generated && itoa::Buffer::new().format(id) == digits).then_some(id)
    }
}
