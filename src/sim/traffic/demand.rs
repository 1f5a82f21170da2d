//! Which key each request asks for: a lottery in which a key has a ticket for each of its hits.

use xxhash_rust::xxh3::xxh3_64;

use crate::keys::{KeyId, Keys};

#[derive(Debug, Default)]
pub struct Demand {
    tickets: u64,
    /// Where each key's tickets end. Empty if each key has exactly one.
    ends: Vec<u64>,
    /// The key that holds the first ticket of each block, so that a draw needs no search.
    guide: Vec<KeyId>,
    block_bits: u32,
}

impl Demand {
    pub fn new(keys: &Keys) -> Self {
        if !keys.has_traffic() {
            return Self { tickets: keys.len() as u64, ..Self::default() };
        }
        let mut tickets = 0;
        let add = |hits: &u64| {
            tickets += hits;
            tickets
        };
        let ends: Vec<u64> = keys.hits().iter().map(add).collect();
        // There are about as many blocks as keys.
        let block_bits = (tickets / ends.len() as u64).max(1).ilog2();
        let mut guide = Vec::new();
        for (key, &end) in (0..).zip(&ends) {
            guide.resize(end.div_ceil(1 << block_bits) as usize, key);
        }
        Self { tickets, ends, guide, block_bits }
    }

    /// The key of the `nth` request of a second. The dice are a hash of the two numbers, so every
    /// run and every scheme gets the same requests.
    #[inline]
    pub fn key(&self, second: u32, nth: u32) -> KeyId {
        let dice = xxh3_64(&(u64::from(second) << 32 | u64::from(nth)).to_le_bytes());
        let ticket = ((u128::from(dice) * u128::from(self.tickets)) >> 64) as u64;
        if self.ends.is_empty() {
            return ticket as KeyId;
        }
        let mut key = self.guide[(ticket >> self.block_bits) as usize];
        while self.ends[key as usize] <= ticket {
            key += 1;
        }
        key
    }
}
