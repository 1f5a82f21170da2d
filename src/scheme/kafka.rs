//! Kafka's Java client: murmur2 modulo the partition count. The servers stand for partitions.

use std::sync::Arc;

use super::interface::{Kind, Method, Scheme, Words};
use super::modulo::{self, Modulo};
use crate::keys::Formula;

pub static SCHEME: Scheme = Scheme {
    brief: "The Java client: murmur2 % partitions",
    cannot: "keep keys when N changes",
    kind: Kind::Product,
    space: |_| Arc::new(Formula { name: "murmur2 & 0x7fffffff", hash, last_position: MASK }),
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
