//! Chance that is the same on every machine and in every build, since it is only a hash.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64;

pub struct Dice {
    name: String,
    rolls: u64,
}

impl Dice {
    /// Dice of the same name roll alike.
    pub fn named(name: String) -> Self {
        Self { name, rolls: 0 }
    }

    pub fn roll(&mut self, faces: RangeInclusive<usize>) -> usize {
        self.rolls += 1;
        let hash = xxh3_64(format!("{} {}", self.name, self.rolls).as_bytes());
        faces.start() + (hash % (faces.end() - faces.start() + 1) as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(0..=items.len() - 1)].clone()
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(0..=last));
        }
        items
    }
}
