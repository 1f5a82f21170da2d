//! Kafka's Java client: murmur2 modulo the partition count. The servers stand for partitions.

use std::sync::Arc;

use super::interface::{Kind, Method, Scheme, Words};
use super::modulo::{self, Modulo};
use crate::keys::Space;
use crate::text::grouped;

pub static SCHEME: Scheme = Scheme {
    brief: "The Java client: murmur2 % partitions",
    cannot: "keep keys when N changes",
    kind: Kind::Product,
    space: |_| Arc::new(Murmur2),
    uses: &[],
    words: Words { row: "partition", ..modulo::WORDS },
    ..Scheme::plain(
        "kafka",
        "A key goes to partition murmur2 % N. Each server stands for one partition.",
        Method::Computed(|input| {
            Box::new(Modulo::new(input, &SCHEME, vec!["Java client, murmur2 % partitions".into()]))
        }),
    )
};

/// The client masks the sign bit off. An absolute value would give other partitions.
const MASK: u32 = 0x7fff_ffff;

fn hash(key: &str) -> u32 {
    murmur2::murmur2(key.as_bytes(), murmur2::KAFKA_SEED) & MASK
}

#[derive(Debug)]
struct Murmur2;

impl Space for Murmur2 {
    fn name(&self) -> String {
        "murmur2".into()
    }

    fn position(&self, key: &str) -> Option<u64> {
        Some(hash(key).into())
    }

    fn steps(&self, key: &str) -> Vec<String> {
        vec![format!("murmur2 & 0x7fffffff = {}", grouped(hash(key)))]
    }

    fn last_position(&self) -> u64 {
        MASK.into()
    }
}
