//! Kafka's Java client: murmur2 modulo the partition count. The servers stand for partitions.

use super::{Profile, Shape};

pub const PROFILE: Profile = Profile {
    shape: Shape::Remainder,
    uses: &[],
    space: "Java client, murmur2 % partitions",
    position: "hash",
    point: "partition",
    rule: "A key goes to partition murmur2 % N. Each server stands for one partition.",
};

pub const LAST_HASH: u32 = 0x7fff_ffff;

/// The client masks the sign bit off. An absolute value would give other partitions.
pub fn positive_hash(key: &str) -> u32 {
    murmur2::murmur2(key.as_bytes(), murmur2::KAFKA_SEED) & LAST_HASH
}
