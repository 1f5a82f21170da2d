//! One server's cache.

use std::num::NonZeroUsize;

use foldhash::HashMap;
use lru::LruCache;
use xxhash_rust::xxh3::xxh3_64;

/// A hash of a key's text. Unlike its id, this stays the same when other keys come and go.
pub type Fingerprint = u64;

pub fn fingerprint(key: &str) -> Fingerprint {
    xxh3_64(key.as_bytes())
}

#[derive(Debug)]
pub enum ServerCache {
    /// Quicker than keeping an order. It notes when each key was used, in case a limit is set.
    Unlimited {
        last_used: HashMap<Fingerprint, u64>,
        clock: u64,
    },
    Limited(LruCache<Fingerprint, ()>),
}

impl ServerCache {
    pub fn new(limit: Option<NonZeroUsize>) -> Self {
        let Some(limit) = limit else {
            return Self::Unlimited { last_used: HashMap::default(), clock: 0 };
        };
        // `LruCache::new` would take the memory for a full cache at once.
        let mut keys = LruCache::unbounded();
        keys.resize(limit);
        Self::Limited(keys)
    }

    /// Whether the key was there. Either way it is now, as the most recently used.
    #[inline]
    pub fn ask(&mut self, key: Fingerprint) -> bool {
        match self {
            Self::Unlimited { last_used, clock } => {
                *clock += 1;
                last_used.insert(key, *clock).is_some()
            }
            Self::Limited(keys) => keys.put(key, ()).is_some(),
        }
    }

    /// Keeps the most recently used keys that fit.
    pub fn set_limit(&mut self, limit: Option<NonZeroUsize>) {
        if limit != self.limit() {
            for key in std::mem::replace(self, Self::new(limit)).oldest_first() {
                self.ask(key);
            }
        }
    }

    fn limit(&self) -> Option<NonZeroUsize> {
        match self {
            Self::Unlimited { .. } => None,
            Self::Limited(keys) => Some(keys.cap()),
        }
    }

    fn oldest_first(self) -> Vec<Fingerprint> {
        match self {
            Self::Unlimited { last_used, .. } => {
                let mut keys: Vec<_> = last_used.into_iter().collect();
                keys.sort_unstable_by_key(|&(_, used)| used);
                keys.into_iter().map(|(key, _)| key).collect()
            }
            Self::Limited(keys) => keys.iter().rev().map(|(&key, ())| key).collect(),
        }
    }
}
