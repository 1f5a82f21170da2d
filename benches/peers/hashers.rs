//! Our hashes in the form that other crates accept.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use xxhash_rust::xxh3::xxh3_64_with_seed;
use xxhash_rust::xxh64::xxh64;

pub type Xxh3 = BuildHasherDefault<OneShot>;
pub type Xxh64 = BuildHasherDefault<SeededXxh64>;

/// One-shot xxh3. The streaming one would spend most of its time on setting up.
#[derive(Default)]
pub struct OneShot(u64);

impl Hasher for OneShot {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// One-shot xxh64. The maglev crate writes a seed first, which here costs it no second hash.
#[derive(Default)]
pub struct SeededXxh64(u64);

impl Hasher for SeededXxh64 {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh64(bytes, self.0);
    }

    #[inline(always)]
    fn write_u32(&mut self, seed: u32) {
        self.0 = seed.into();
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Hashes in a single write, where `str` would make a second for its terminator.
#[derive(Clone, PartialEq, Eq)]
pub struct Key<'a>(pub &'a str);

impl Hash for Key<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.0.as_bytes());
    }
}
