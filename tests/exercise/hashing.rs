//! Mistakes in where keys and vnodes are placed.

use ringscope::ring::{Hash, RingHash};

use crate::grading::{BOTH_HASHES, assert_diagnosed};
use crate::rings::weighted_sum;

const NARROW: &str = "positions have fewer than 32 bits";

#[test]
fn a_wrong_hash_is_named() {
    assert_diagnosed(&[Hash::Exercise], &["the hash's index starts at 0"], |ring| {
        ring.position = |_, text| weighted_sum(text.chars(), 0);
    });
    assert_diagnosed(BOTH_HASHES, &["the program and the check use different hashes"], |ring| {
        ring.hash = if ring.hash == Hash::Md5 { Hash::Exercise } else { Hash::Md5 };
    });
    assert_diagnosed(&[Hash::Md5], &["the md5 digest is read from the wrong end"], |ring| {
        ring.position = |hash, text| hash.position(text).swap_bytes().into();
    });
    assert_diagnosed(&[Hash::Md5], &["the md5 digest is read from the wrong end"], |ring| {
        ring.position = |_, text| (u128::from_be_bytes(md5::compute(text).0) % (1 << 32)) as u64;
    });
    assert_diagnosed(&[Hash::Md5], &["the whole md5 digest is the position"], |ring| {
        ring.position = |_, text| (u128::from_be_bytes(md5::compute(text).0) >> 64) as u64;
    });
}

#[test]
fn wrong_tokens_are_named() {
    assert_diagnosed(BOTH_HASHES, &["no separator in the token"], |ring| ring.separator = "");
    assert_diagnosed(BOTH_HASHES, &["vnodes numbered 1 to 100"], |ring| ring.indexes = 1..101);
    assert_diagnosed(BOTH_HASHES, &["one vnode too many"], |ring| ring.indexes = 0..101);
    assert_diagnosed(BOTH_HASHES, &["one vnode too few"], |ring| ring.indexes = 0..99);
}

#[test]
fn a_narrow_hash_fails() {
    assert_diagnosed(BOTH_HASHES, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) as u8).into()
    });
    assert_diagnosed(BOTH_HASHES, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) as u16).into()
    });
    assert_diagnosed(BOTH_HASHES, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) & 0xff_ffff).into()
    });
    assert_diagnosed(BOTH_HASHES, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) & 0x7fff_ffff).into()
    });
    assert_diagnosed(&[Hash::Exercise], &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) % 4096).into()
    });
    assert_diagnosed(&[Hash::Md5], &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) >> 1).into()
    });
    assert_diagnosed(BOTH_HASHES, &["the absolute value of a signed hash"], |ring| {
        ring.position = |hash, text| (hash.position(text) as i32).unsigned_abs().into();
    });
    assert_diagnosed(&[Hash::Exercise], &["the hash's sum is not taken modulo 2^32"], |ring| {
        ring.position =
            |_, text| text.chars().zip(1..).map(|(letter, place)| u64::from(letter) * place).sum();
    });
}

#[test]
fn a_hash_that_is_narrow_only_for_keys_fails() {
    assert_diagnosed(&[Hash::Exercise], &[NARROW], |ring| {
        ring.find = |list, key| list.partition_point(|vnode| vnode.position < key % 65536);
    });
}
