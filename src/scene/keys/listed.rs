//! The keys that came in bulk, packed end to end. Adding one is quick, and a copy is not.

use anyhow::Result;
use string_interner::symbol::SymbolU32;
use string_interner::{DefaultStringInterner, Symbol};

use crate::scene::limits;

/// Each key once, indexed in the order of arrival.
#[derive(Debug, Clone, Default)]
pub struct Listed {
    texts: DefaultStringInterner,
    /// The hits that files and commands gave each, if any.
    hits: Vec<Option<u64>>,
    text_bytes: usize,
    has_traffic: bool,
}

impl Listed {
    pub fn len(&self) -> usize {
        self.hits.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(|(_, key)| key)
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        self.texts.resolve(SymbolU32::try_from_usize(index)?)
    }

    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.texts.get(key).map(Symbol::to_usize)
    }

    pub fn has_traffic(&self) -> bool {
        self.has_traffic
    }

    pub fn given_hits(&self, index: usize) -> Option<u64> {
        self.hits[index]
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.text_bytes + self.len() * 40
    }

    /// Adds a line of a key file, whose hits come on top of those that the key has.
    pub fn add_line(&mut self, key: &str, hits: Option<u64>) -> Result<()> {
        let known = self.len();
        let index = self.intern(key)?;
        let earlier = (index < known).then(|| self.hits[index].unwrap_or(1));
        self.hits[index] = earlier.map(|earlier| earlier.saturating_add(hits.unwrap_or(1))).or(hits);
        self.has_traffic |= self.hits[index].is_some();
        limits::HITS.check(self.hits[index].unwrap_or(1))
    }

    /// Adds the key of a `key` or `hits` command, where a repeat is nothing.
    pub fn add_typed(&mut self, key: &str, hits: Option<u64>) -> Result<()> {
        let index = self.intern(key)?;
        self.hits[index] = hits.or(self.hits[index]);
        self.has_traffic |= hits.is_some();
        Ok(())
    }

    fn intern(&mut self, key: &str) -> Result<usize> {
        let index = self.texts.get_or_intern(key).to_usize();
        if index == self.len() {
            self.hits.push(None);
            self.text_bytes += key.len();
            limits::KEYS.check(self.len() as u64)?;
            limits::KEY_BYTES.check(self.text_bytes as u64)?;
        }
        Ok(index)
    }
}
