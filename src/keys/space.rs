//! Where a key sits, which no change of servers can alter.

use std::fmt::Debug;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use xxhash_rust::xxh64::xxh64;

use crate::ring::{Hash, OnCircle, RingHash};
use crate::text::grouped;

/// The positions that a scheme puts keys on.
pub trait Space: Debug + Send + Sync {
    /// Spaces of one name put every key on the same position.
    fn name(&self) -> String;

    /// Gives nothing where a key's position is its rank among the other keys.
    fn position(&self, key: &str) -> Option<u64>;

    /// Whether keys lie in the order of their text, as under `range`, and are not hashed.
    fn is_text_order(&self) -> bool {
        self.position("").is_none()
    }

    /// How the key became its position, for `explain`.
    fn steps(&self, key: &str) -> Vec<String>;

    fn last_position(&self) -> u64;

    /// A position as the system itself writes it.
    fn number(&self, position: u64) -> i128 {
        position.into()
    }

    /// The inverse of [`Space::number`].
    fn position_of_number(&self, number: i128) -> u64 {
        number.clamp(0, u64::MAX.into()) as u64
    }

    /// Whether all positions crowd into one corner, so that a picture should magnify it.
    fn is_crowded(&self) -> bool {
        false
    }
}

/// The 2^32 circle, under one of the ring's hashes.
#[derive(Debug)]
pub struct Hashed(pub Hash);

impl Space for Hashed {
    fn name(&self) -> String {
        self.0.to_string()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(self.0.position(key).into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        let hash = grouped(self.0.position(key));
        if self.0 != Hash::Exercise {
            return vec![format!("{} hash = {hash}", self.0)];
        }
        let term = |(character, index)| format!("{index}×{}", u32::from(character));
        let mut terms: Vec<String> = key.chars().zip(1..).map(term).collect();
        if terms.len() > 12 {
            terms.splice(10..terms.len() - 1, ["…".to_owned()]);
        }
        let sum = if terms.is_empty() { "0".into() } else { terms.join(" + ") };
        vec![format!("hash = {sum} = {hash}")]
    }

    fn last_position(&self) -> u64 {
        u32::MAX.into()
    }

    fn is_crowded(&self) -> bool {
        self.0 == Hash::Exercise
    }
}

/// A system's own hash, which one formula describes.
#[derive(Debug)]
pub struct Formula {
    pub name: &'static str,
    pub hash: fn(&str) -> u32,
    pub last_position: u32,
}

impl Space for Formula {
    fn name(&self) -> String {
        self.name.into()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some((self.hash)(key).into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        vec![format!("{} = {}", self.name, grouped((self.hash)(key)))]
    }

    fn last_position(&self) -> u64 {
        self.last_position.into()
    }
}

/// All 64 bits of xxHash64, for the schemes that have no circle.
#[derive(Debug)]
pub struct Xxh64;

impl Space for Xxh64 {
    fn name(&self) -> String {
        "xxh64".into()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(xxh64(key.as_bytes(), 0))
    }

    fn steps(&self, key: &str) -> Vec<String> {
        vec![format!("xxh64 hash = {}", grouped(xxh64(key.as_bytes(), 0)))]
    }

    fn last_position(&self) -> u64 {
        u64::MAX
    }
}

/// The keys that were put at a position by hand.
pub type Placed = RedBlackTreeMapSync<Arc<str>, u32>;

/// A circle of any size, on which placed keys mix with hashed ones.
#[derive(Debug)]
pub struct Whiteboard {
    pub circle: OnCircle,
    pub placed: Placed,
}

impl Space for Whiteboard {
    fn name(&self) -> String {
        format!("{} up to {}", self.circle.hash, self.circle.last_position)
    }

    fn position(&self, key: &str) -> Option<u64> {
        // The circle from before a change may be too small for a key that was placed since.
        let placed = self.placed.get(key).map(|&position| position.min(self.circle.last_position));
        Some(placed.unwrap_or_else(|| self.circle.position(key)).into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        if let Some(&position) = self.placed.get(key) {
            return vec![format!("Placed by hand at {}.", grouped(position))];
        }
        let mut steps = Hashed(self.circle.hash).steps(key);
        if let Some(size) = self.circle.last_position.checked_add(1) {
            let position = grouped(self.circle.position(key));
            steps.push(format!("hash % {} = {position}", grouped(size)));
        }
        steps
    }

    fn last_position(&self) -> u64 {
        self.circle.last_position.into()
    }
}

/// No hash: the keys lie side by side in the order of their text.
#[derive(Debug)]
pub struct TextOrder;

impl TextOrder {
    /// Each key takes this much of the line, and sits in the middle of it.
    pub const POSITIONS_PER_KEY: u64 = 1 << 16;

    pub fn position_of_rank(rank: usize) -> u64 {
        rank as u64 * Self::POSITIONS_PER_KEY + Self::POSITIONS_PER_KEY / 2
    }
}

impl Space for TextOrder {
    fn name(&self) -> String {
        "text order".into()
    }

    fn position(&self, _: &str) -> Option<u64> {
        None
    }

    fn steps(&self, _: &str) -> Vec<String> {
        vec!["No hash: the key's text decides.".into()]
    }

    fn last_position(&self) -> u64 {
        u64::MAX
    }

    fn number(&self, position: u64) -> i128 {
        (position / Self::POSITIONS_PER_KEY).into()
    }

    fn position_of_number(&self, number: i128) -> u64 {
        (number.clamp(0, u64::MAX.into()) as u64).saturating_mul(Self::POSITIONS_PER_KEY)
    }
}
