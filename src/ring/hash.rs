//! The hashes that turn text into a position on the 2^32 circle.

use std::fmt;
use std::str::FromStr;

/// Anything that places text on the circle: a [`enum@Hash`], or your own `Fn(&str) -> u32`.
pub trait RingHash {
    fn position(&self, text: &str) -> u32;

    /// The position just before the circle closes.
    fn last_position(&self) -> u32 {
        u32::MAX
    }
}

/// A hash on a smaller circle, such as a whiteboard's 0 to 99. Text sits at `hash % size`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OnCircle<H = Hash> {
    pub hash: H,
    pub last_position: u32,
}

impl<H: RingHash> RingHash for OnCircle<H> {
    #[inline]
    fn position(&self, text: &str) -> u32 {
        let hash = self.hash.position(text);
        self.last_position.checked_add(1).map_or(hash, |size| hash % size)
    }

    fn last_position(&self) -> u32 {
        self.last_position
    }
}

impl<F: Fn(&str) -> u32> RingHash for F {
    #[inline]
    fn position(&self, text: &str) -> u32 {
        self(text)
    }
}

/// The built-in hashes. All but `Exercise` hash the UTF-8 bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Hash {
    /// The low 32 bits of XXH3-64 with seed 0.
    #[default]
    Xxh3,
    /// The first eight hex digits of MD5.
    Md5,
    /// CRC-32 as in zlib.
    Crc32,
    /// 32-bit FNV-1a, which clumps on similar names.
    Fnv1a,
    /// The sum of (1-based index × code point). It fills only a tiny corner of the circle.
    Exercise,
}

impl Hash {
    pub const ALL: [Self; 5] = [Self::Xxh3, Self::Md5, Self::Crc32, Self::Fnv1a, Self::Exercise];

    pub fn name(self) -> &'static str {
        match self {
            Self::Xxh3 => "xxh3",
            Self::Md5 => "md5",
            Self::Crc32 => "crc32",
            Self::Fnv1a => "fnv1a",
            Self::Exercise => "exercise",
        }
    }
}

impl RingHash for Hash {
    // xxh3 is so quick that a call or a jump table would show in every lookup.
    #[inline(always)]
    fn position(&self, text: &str) -> u32 {
        if *self == Self::Xxh3 { xxh3(text) } else { position_out_of_line(*self, text) }
    }
}

#[inline(never)]
fn position_out_of_line(hash: Hash, text: &str) -> u32 {
    match hash {
        Hash::Xxh3 => xxh3(text),
        Hash::Md5 => md5(text),
        Hash::Crc32 => crc32fast::hash(text.as_bytes()),
        Hash::Fnv1a => fnv1a(text),
        Hash::Exercise => exercise(text),
    }
}

#[inline(always)]
fn xxh3(text: &str) -> u32 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32
}

fn md5(text: &str) -> u32 {
    let digest = md5::compute(text);
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])
}

fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn exercise(text: &str) -> u32 {
    let terms =
        text.chars().zip(1u32..).map(|(character, index)| index.wrapping_mul(character.into()));
    terms.fold(0, u32::wrapping_add)
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown hash {0:?}; the hashes are xxh3, md5, crc32, fnv1a and exercise")]
pub struct UnknownHash(String);

impl FromStr for Hash {
    type Err = UnknownHash;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|hash| hash.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| UnknownHash(name.to_owned()))
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
