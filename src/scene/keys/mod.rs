//! A scene's keys. Copies share them, and generated keys have no stored text.

mod listed;

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use listed::Listed;
use rayon::prelude::*;
use rpds::{HashTrieMapSync, VectorSync};

use super::{Version, limits};
use crate::ring::Numbered;
use crate::text::KeyFile;

pub const DEFAULT_PREFIX: &str = "user:";
/// Fewer are not worth waking another thread for.
pub const KEYS_PER_TASK: usize = 1 << 16;

/// Keys are numbered: the generated ones, then those that came in bulk, then the typed ones.
/// A key that has several sources goes by its first number.
pub type KeyId = u32;

#[derive(Debug, Clone)]
pub struct Keys {
    pub generated: u32,
    pub prefix: Arc<str>,
    /// Zipf's exponent for the hits of generated keys. At 0 each has one.
    pub skew: f64,
    listed: Arc<Listed>,
    /// Each with the version that it gave the keys.
    typed: VectorSync<(Arc<str>, Version)>,
    typed_index: HashTrieMapSync<Arc<str>, u32>,
    stated_hits: HashTrieMapSync<Arc<str>, u64>,
    /// How many ids repeat a key. That takes a pass over the stored keys, so it waits to be asked.
    repeats: Arc<OnceLock<usize>>,
    pub version: Version,
    /// Changes only with the generated and the listed keys, which are slow to sort.
    pub bulk_version: Version,
}

impl Default for Keys {
    fn default() -> Self {
        Self {
            generated: 0,
            prefix: DEFAULT_PREFIX.into(),
            skew: 0.0,
            listed: Arc::default(),
            typed: Default::default(),
            typed_index: Default::default(),
            stated_hits: Default::default(),
            repeats: Arc::default(),
            version: Version::default(),
            bulk_version: Version::default(),
        }
    }
}

impl Keys {
    /// How many distinct keys there are.
    pub fn len(&self) -> usize {
        let distinct = || self.generated as usize + self.listed().count() + self.typed().count();
        self.id_bound() - self.repeats.get_or_init(|| self.id_bound() - distinct())
    }

    pub fn is_empty(&self) -> bool {
        self.id_bound() == 0
    }

    pub fn drop_key(&mut self, key: &str) -> Result<()> {
        limits::KEY_LENGTH.check(key.len() as u64)?;
        if !self.typed_index.contains_key(key) {
            if self.bulk_id(key).is_some() {
                self.count_repeat();
            }
            let key: Arc<str> = key.into();
            self.typed_index.insert_mut(key.clone(), self.typed.len() as u32);
            self.version = Version::next();
            self.typed.push_back_mut((key, self.version));
        }
        self.check_limit()
    }

    /// Like `drop_key` or `set_hits`, but among the listed keys, which the typed ones join first.
    pub fn list(&mut self, keys: &[String], hits: Option<u64>) -> Result<()> {
        let listed = Arc::make_mut(&mut self.listed);
        if !self.typed.is_empty() {
            for (typed, _) in &self.typed {
                listed.add_typed(typed, self.stated_hits.get(typed).copied())?;
            }
            (self.typed, self.typed_index, self.stated_hits, self.repeats) = Default::default();
        }
        let known = listed.len();
        keys.iter().try_for_each(|key| listed.add_typed(key, hits))?;
        for index in known..listed.len() {
            if self.listed.get(index).and_then(|key| self.generated_id(key)).is_some() {
                self.count_repeat();
            }
        }
        self.end_bulk_edit()
    }

    pub fn generate(&mut self, count: u32, prefix: &str) -> Result<()> {
        (self.generated, self.prefix, self.repeats) = (count, prefix.into(), Arc::default());
        self.end_bulk_edit()
    }

    /// Returns how many lines the file had.
    pub fn read(&mut self, file: &mut KeyFile) -> Result<u64> {
        self.list(&[], None)?;
        let (listed, mut lines) = (Arc::make_mut(&mut self.listed), 0);
        while file.read_some(|key, hits| {
            lines += 1;
            listed.add_line(key, hits)
        })? {}
        self.repeats = Arc::default();
        self.end_bulk_edit().map(|()| lines)
    }

    pub fn set_hits(&mut self, key: &str, hits: u64) -> Result<()> {
        self.stated_hits.insert_mut(key.into(), hits);
        self.version = Version::next();
        self.drop_key(key)
    }

    pub fn set_skew(&mut self, skew: f64) {
        (self.skew, self.version) = (skew, Version::next());
    }

    pub fn id_of(&self, key: &str) -> Option<KeyId> {
        self.bulk_id(key).or_else(|| Some(self.first_typed_id() + self.typed_index.get(key)?))
    }

    pub fn first_typed_id(&self) -> KeyId {
        self.generated + self.listed.len() as u32
    }

    /// The length of a list with a place for every id.
    pub fn id_bound(&self) -> usize {
        self.first_typed_id() as usize + self.typed.len()
    }

    pub fn speller(&self) -> Speller<'_> {
        Speller { keys: self, numbered: Numbered::new(&self.prefix) }
    }

    pub fn text(&self, id: KeyId) -> String {
        self.speller().text(id).to_owned()
    }

    /// The listed keys that are not generated too.
    pub fn listed(&self) -> impl Iterator<Item = (KeyId, &str)> {
        let numbered = (self.generated..).zip(self.listed.iter());
        numbered.filter(|&(id, key)| self.first_id(id, key) == id)
    }

    /// The keys that were only typed.
    pub fn typed(&self) -> impl Iterator<Item = (KeyId, &str)> {
        self.typed_from(0)
    }

    /// The version at which the set of keys last changed. Hits leave it alone.
    pub fn edition(&self) -> Version {
        self.edition_at(self.typed.len())
    }

    /// The keys that were typed after an earlier `edition`, if nothing else has changed.
    pub fn added_since(&self, edition: Version) -> Option<impl Iterator<Item = (KeyId, &str)>> {
        let earlier = (0..=self.typed.len())
            .rev()
            .find(|&typed| self.edition_at(typed) <= edition.max(self.bulk_version))?;
        (self.edition_at(earlier) == edition).then(|| self.typed_from(earlier))
    }

    /// Every key that has a stored text, even if it is a generated one too, with any hits that
    /// files and `hits` commands give it. A later entry overrides an earlier one.
    pub fn stored(&self) -> impl Iterator<Item = (&str, Option<u64>)> {
        let listed = self.listed.iter().enumerate().map(|(index, key)| (key, self.listed.given_hits(index)));
        listed.chain(self.typed.iter().map(|(key, _)| (&**key, self.stated_hits.get(key).copied())))
    }

    /// What `describe` makes of every id and its text, worked out on all cores.
    pub fn by_id<T: Send>(&self, describe: impl Fn(KeyId, &str) -> T + Sync) -> Vec<T> {
        let ids = (0..self.id_bound() as KeyId).into_par_iter().with_min_len(KEYS_PER_TASK);
        ids.map_init(|| self.speller(), |speller, id| describe(id, speller.text(id))).collect()
    }

    /// Whether `id` is the one that its key goes by.
    pub fn is_first_id(&self, id: KeyId) -> bool {
        id < self.generated || self.first_id(id, self.stored_text(id)) == id
    }

    /// Whether any key may have other than one hit.
    pub fn has_traffic(&self) -> bool {
        (self.skew > 0.0 && self.generated > 0) || self.listed.has_traffic() || !self.stated_hits.is_empty()
    }

    pub fn hits_by_id(&self) -> Vec<u64> {
        let mut hits = vec![1; self.id_bound()];
        if self.skew > 0.0 {
            // The n-th key gets 1/n^skew of the first one's hits, and the last gets one.
            let zipf = |nth: u32| (f64::from(self.generated) / f64::from(nth)).powf(self.skew).round() as u64;
            let generated = hits[..self.generated as usize].par_iter_mut().with_min_len(KEYS_PER_TASK);
            generated.enumerate().for_each(|(id, hits)| *hits = zipf(id as u32 + 1));
        }
        for (id, (key, given)) in (self.generated..).zip(self.stored()) {
            if let Some(given) = given {
                hits[self.first_id(id, key) as usize] = given;
            }
        }
        hits
    }

    /// About how much memory it holds that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let typed =
            (other.typed.len()..self.typed.len()).map(|index| self.typed[index].0.len() + 128).sum::<usize>();
        typed + if Arc::ptr_eq(&self.listed, &other.listed) { 0 } else { self.listed.bytes() }
    }

    fn stored_text(&self, id: KeyId) -> &str {
        let listed = self.listed.get((id - self.generated) as usize);
        listed.unwrap_or_else(|| &self.typed[(id - self.first_typed_id()) as usize].0)
    }

    fn typed_from(&self, first: usize) -> impl Iterator<Item = (KeyId, &str)> {
        let numbered = (first..self.typed.len())
            .map(|index| (self.first_typed_id() + index as u32, &*self.typed[index].0));
        numbered.filter(|&(id, key)| self.first_id(id, key) == id)
    }

    /// The edition of the present bulk with only the first `typed` typed keys.
    fn edition_at(&self, typed: usize) -> Version {
        typed.checked_sub(1).map_or(self.bulk_version, |last| self.typed[last].1.max(self.bulk_version))
    }

    /// The id that the stored `key` of this `id` goes by.
    fn first_id(&self, id: KeyId, key: &str) -> KeyId {
        if id < self.first_typed_id() { self.generated_id(key) } else { self.bulk_id(key) }.unwrap_or(id)
    }

    fn bulk_id(&self, key: &str) -> Option<KeyId> {
        self.generated_id(key).or_else(|| Some(self.generated + self.listed.index_of(key)? as u32))
    }

    fn generated_id(&self, key: &str) -> Option<KeyId> {
        let digits = key.strip_prefix(&*self.prefix).filter(|_| self.generated > 0)?;
        digits.parse().ok().filter(|&id| id < self.generated && itoa::Buffer::new().format(id) == digits)
    }

    fn count_repeat(&mut self) {
        self.repeats =
            Arc::new(self.repeats.get().map_or_else(OnceLock::new, |repeats| (repeats + 1).into()));
    }

    fn end_bulk_edit(&mut self) -> Result<()> {
        self.version = Version::next();
        self.bulk_version = self.version;
        self.check_limit()
    }

    /// Counts the keys only if there may be too many.
    fn check_limit(&self) -> Result<()> {
        limits::KEYS.check(self.id_bound() as u64).or_else(|_| limits::KEYS.check(self.len() as u64))
    }
}

/// Turns ids into text without allocating.
pub struct Speller<'a> {
    keys: &'a Keys,
    numbered: Numbered,
}

impl Speller<'_> {
    #[inline]
    pub fn text(&mut self, id: KeyId) -> &str {
        if id < self.keys.generated { self.numbered.with(id) } else { self.keys.stored_text(id) }
    }
}
