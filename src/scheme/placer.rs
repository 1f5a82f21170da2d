//! Where a key sits, which no change of servers can alter.

use super::{Scheme, Settings, cassandra, couchbase, kafka, ketama, redis};
use crate::ring::{Hash, RingHash};

/// Two schemes with equal placers put every key on the same position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placer {
    Hash(Hash),
    Slot,
    VBucket {
        count: u32,
    },
    Token,
    Murmur2,
    KetamaMd5,
    /// By the key's rank in text order, which depends on the other keys.
    Rank,
}

impl Placer {
    pub fn of(settings: &Settings) -> Self {
        match settings.scheme {
            Scheme::Ring | Scheme::Modulo => Self::Hash(settings.hash),
            Scheme::Range => Self::Rank,
            Scheme::Redis => Self::Slot,
            Scheme::Couchbase => Self::VBucket { count: settings.vbuckets },
            Scheme::Cassandra => Self::Token,
            Scheme::Kafka => Self::Murmur2,
            Scheme::Nginx => Self::Hash(Hash::Crc32),
            Scheme::Ketama => Self::KetamaMd5,
        }
    }

    /// The key's position, or nothing under [`Placer::Rank`].
    #[inline]
    pub fn position(self, key: &str) -> Option<u64> {
        Some(match self {
            Self::Hash(hash) => hash.position(key).into(),
            Self::Slot => redis::slot(key).into(),
            Self::VBucket { count } => couchbase::vbucket(key, count).into(),
            Self::Token => cassandra::position(cassandra::token(key)),
            Self::Murmur2 => kafka::positive_hash(key).into(),
            Self::KetamaMd5 => ketama::words(key)[0].into(),
            Self::Rank => return None,
        })
    }

    /// A position as the system itself writes it.
    #[inline]
    pub fn number(self, position: u64) -> i64 {
        match self {
            Self::Token => cassandra::token_at(position),
            Self::Rank => (position / super::range::POSITIONS_PER_KEY) as i64,
            _ => position as i64,
        }
    }

    /// The inverse of [`Placer::number`].
    pub fn position_of_number(self, number: i64) -> u64 {
        match self {
            Self::Token => cassandra::position(number),
            Self::Rank => (number.max(0) as u64).saturating_mul(super::range::POSITIONS_PER_KEY),
            _ => number.max(0) as u64,
        }
    }
}

/// A stable radix sort, for positions of 32 or 64 bits.
pub fn sort_by_position<T>(items: &mut [T], position: impl Fn(&T) -> u64) {
    // The top half of a 64-bit position tells nearly all of them apart.
    let shift = if items.iter().any(|item| position(item) > u32::MAX.into()) { 32 } else { 0 };
    let top = |item: &T| (position(item) >> shift) as u32;
    radsort::sort_by_key(items, top);
    if shift > 0 {
        items.chunk_by_mut(|a, b| top(a) == top(b)).for_each(|close| close.sort_by_key(&position));
    }
}
