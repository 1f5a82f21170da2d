//! Every fair reading of the task passes.

use std::cmp::Reverse;

use ringscope::exercise::{Ending, Run};
use ringscope::ring::{Hash, RingHash};

use crate::grading::{BOTH_HASHES, Graded, assert_diagnosed};
use crate::rings::{ListRing, serve, weighted_sum};

#[test]
fn a_right_ring_passes_in_two_starts() {
    assert_diagnosed(BOTH_HASHES, &[], |_| {});
    assert_eq!(Graded::list(Hash::Exercise, |_| {}).starts, 2);
}

#[test]
fn the_largest_token_may_win() {
    for &hash in BOTH_HASHES {
        let graded = Graded::list(hash, |ring| {
            ring.after_add =
                |list| list.sort_by_key(|vnode| (vnode.position, Reverse(vnode.token.clone())));
        });
        graded.assert_names(&[]);
        graded.assert_says("Note: the largest token wins");
    }
}

#[test]
fn keys_beyond_ascii_earn_only_a_note() {
    let utf16 = Graded::list(Hash::Exercise, |ring| {
        ring.position = |_, text| weighted_sum(text.encode_utf16(), 1)
    });
    utf16.assert_names(&[]);
    utf16.assert_says("reads UTF-16");

    let bytes = Graded::list(Hash::Exercise, |ring| {
        ring.position = |_, text| weighted_sum(text.bytes(), 1)
    });
    bytes.assert_names(&[]);
    bytes.assert_says("reads UTF-8 bytes");

    let crash =
        Run { stdout: String::new(), stderr: String::new(), ending: Ending::Failure("1".into()) };
    let chokes = Graded::program(Hash::Md5, |input| {
        if input.is_ascii() { serve(&ListRing::new(Hash::Md5), input) } else { crash.clone() }
    });
    chokes.assert_names(&[]);
    chokes.assert_says("Note: keys beyond");
}

#[test]
fn signed_positions_only_turn_the_circle_and_pass() {
    assert_diagnosed(BOTH_HASHES, &[], |ring| {
        ring.position = |hash, text| (hash.position(text) as i32).abs_diff(i32::MIN).into()
    });
}
