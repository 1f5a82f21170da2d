//! The keys that came in bulk, packed end to end. Adding one is quick, and a copy is not.

use anyhow::Result;
use string_interner::symbol::SymbolU32;
use string_interner::{DefaultStringInterner, Symbol};

use crate::scene::limits;

/// Each key once, indexed in the order of arrival.
#[derive(Debug, Clone, Default)]
pub struct Listed {
    texts: DefaultStringInterner,
    /// How many lines of key files held each.
    lines: Vec<u64>,
    /// What `hits` commands gave, which overrides the lines.
    stated_hits: foldhash::HashMap<usize, u64>,
    text_bytes: usize,
    has_repeats: bool,
}

impl Listed {
    pub fn len(&self) -> usize {
        self.lines.len()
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
        self.has_repeats || !self.stated_hits.is_empty()
    }

    /// What a command gave the key at `index` or, if it came more than once, its lines.
    pub fn given_hits(&self, index: usize) -> Option<u64> {
        self.stated_hits.get(&index).copied().or(Some(self.lines[index]).filter(|&lines| lines > 1))
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.text_bytes + (self.len() + self.stated_hits.len()) * 32
    }

    /// Adds a line of a key file, where a repeat is a hit.
    pub fn add_line(&mut self, key: &str) -> Result<()> {
        let index = self.intern(key)?;
        self.lines[index] += 1;
        self.has_repeats |= self.lines[index] > 1;
        Ok(())
    }

    /// Adds the key of a `key` or `hits` command, where a repeat is nothing.
    pub fn add_typed(&mut self, key: &str, hits: Option<u64>) -> Result<()> {
        let index = self.intern(key)?;
        self.stated_hits.extend(hits.map(|hits| (index, hits)));
        Ok(())
    }

    fn intern(&mut self, key: &str) -> Result<usize> {
        let index = self.texts.get_or_intern(key).to_usize();
        if index == self.len() {
            self.lines.push(0);
            self.text_bytes += key.len();
            limits::KEYS.check(self.len() as u64)?;
            limits::KEY_BYTES.check(self.text_bytes as u64)?;
        }
        Ok(index)
    }
}
