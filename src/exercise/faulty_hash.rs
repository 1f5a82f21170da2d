//! The positions that a hash with mistakes gives.

use super::quirk::Quirk::*;
use super::quirk::{Quirks, WIDTHS};
use crate::ring::{Hash, RingHash};

pub fn position(hash: Hash, quirks: Quirks, text: &str) -> u64 {
    let position = if (hash == Hash::Md5) != quirks.has(OtherHash) {
        md5(quirks, text)
    } else if quirks.has(Utf16Units) {
        weighted_sum(quirks, text.encode_utf16())
    } else if quirks.has(Utf8Bytes) {
        weighted_sum(quirks, text.bytes())
    } else {
        weighted_sum(quirks, text.chars())
    };
    let position = narrowed(quirks, position);
    if quirks.has(ComparedAsText) { text_order(position) } else { position }
}

fn narrowed(quirks: Quirks, position: u64) -> u64 {
    match quirks.among(WIDTHS) {
        Some(Low8Bits) => position % (1 << 8),
        Some(Low16Bits) => position % (1 << 16),
        Some(Low24Bits) => position % (1 << 24),
        Some(Low31Bits) => position % (1 << 31),
        Some(High8Bits) => position >> 24,
        Some(High16Bits) => position >> 16,
        Some(High24Bits) => position >> 8,
        Some(AbsoluteValue) => (position as i32).unsigned_abs().into(),
        _ => position,
    }
}

fn weighted_sum(quirks: Quirks, units: impl Iterator<Item = impl Into<u64>>) -> u64 {
    let first = u64::from(!quirks.has(IndexFromZero));
    let sum: u64 = units.zip(first..).map(|(unit, index)| unit.into() * index).sum();
    if quirks.has(NoModulo) { sum } else { sum % (1 << 32) }
}

fn md5(quirks: Quirks, text: &str) -> u64 {
    let digest = || u128::from_be_bytes(md5::compute(text).0);
    if quirks.has(WholeDigest) {
        // 48 bits order our few tokens just as all 128 do.
        (digest() >> 80) as u64
    } else if quirks.has(LastDigits) {
        (digest() as u32).into()
    } else if quirks.has(LittleEndian) {
        Hash::Md5.position(text).swap_bytes().into()
    } else {
        Hash::Md5.position(text).into()
    }
}

/// A number that sorts as the digits of `position` do when they are compared as text.
pub fn text_order(position: u64) -> u64 {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(position).bytes().map(|digit| u64::from(digit - b'0') + 1);
    digits.chain(std::iter::repeat(0)).take(15).fold(0, |order, digit| order * 11 + digit)
}
