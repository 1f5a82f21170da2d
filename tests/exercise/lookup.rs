//! Mistakes in finding a key's vnode.

use crate::grading::{BOTH_HASHES, EMPTY_CRASH, LAST_ADD, STRICTLY_AFTER, assert_diagnosed};
use crate::rings::Crash;

#[test]
fn a_list_out_of_order_is_named() {
    assert_diagnosed(BOTH_HASHES, &["positions left unsorted after an add"], |ring| {
        ring.after_add = |_| {}
    });
    assert_diagnosed(BOTH_HASHES, &["positions sorted as text"], |ring| {
        ring.after_add =
            |list| list.sort_by_cached_key(|vnode| format!("{},{}", vnode.position, vnode.token));
        ring.find =
            |list, key| list.iter().position(|vnode| vnode.position >= key).unwrap_or(list.len());
    });
}

#[test]
fn a_wrong_search_is_named() {
    assert_diagnosed(BOTH_HASHES, &[STRICTLY_AFTER], |ring| {
        ring.find = |list, key| list.partition_point(|vnode| vnode.position <= key)
    });
    assert_diagnosed(BOTH_HASHES, &["the lookup walks anticlockwise"], |ring| {
        ring.find = |list, key| {
            list.iter().rposition(|vnode| vnode.position <= key).unwrap_or(list.len() - 1)
        };
    });
    assert_diagnosed(BOTH_HASHES, &["the nearest vnode instead of the next"], |ring| {
        ring.find =
            |list, key| (0..list.len()).min_by_key(|&at| list[at].position.abs_diff(key)).unwrap();
    });
    assert_diagnosed(BOTH_HASHES, &["the search stops at any equal position"], |ring| {
        ring.find = |list, key| {
            list.binary_search_by_key(&key, |vnode| vnode.position).unwrap_or_else(|next| next)
        };
    });
}

#[test]
fn the_vnode_before_is_one_mistake() {
    assert_diagnosed(BOTH_HASHES, &["the lookup walks anticlockwise"], |ring| {
        ring.find = |list, key| {
            list.iter().rposition(|vnode| vnode.position < key).unwrap_or(list.len() - 1)
        };
    });
}

#[test]
fn a_step_back_that_never_wraps_is_still_named() {
    assert_diagnosed(BOTH_HASHES, &["the lookup walks anticlockwise"], |ring| {
        ring.find = |list, key| list.iter().rposition(|vnode| vnode.position <= key).unwrap_or(0);
    });
    assert_diagnosed(BOTH_HASHES, &["the lookup walks anticlockwise"], |ring| {
        ring.find = |list, key| list.partition_point(|it| it.position < key).saturating_sub(1);
    });
    assert_diagnosed(BOTH_HASHES, &["the lookup walks anticlockwise"], |ring| {
        ring.find =
            |list, key| list.iter().rposition(|it| it.position <= key).unwrap_or(list.len());
        ring.past_the_end = Some(|_| Ok(None));
    });
}

#[test]
fn a_remainder_is_no_ring() {
    assert_diagnosed(BOTH_HASHES, &["hash % N instead of a ring"], |ring| {
        ring.find = |list, key| key as usize % list.len();
    });
    assert_diagnosed(BOTH_HASHES, &["hash % N instead of a ring"], |ring| {
        ring.indexes = 0..1;
        ring.after_add = |_| {};
        ring.find = |list, key| key as usize % list.len();
    });
}

#[test]
fn a_missing_wrap_or_empty_check_is_named() {
    assert_diagnosed(BOTH_HASHES, &["no wrap: the last vnode answers"], |ring| {
        ring.past_the_end = Some(|list| Ok(list.last().map(|vnode| vnode.server.clone())));
    });
    assert_diagnosed(BOTH_HASHES, &["no wrap: nothing answers"], |ring| {
        ring.past_the_end = Some(|_| Ok(None))
    });
    assert_diagnosed(BOTH_HASHES, &["no wrap: a crash past the last vnode"], |ring| {
        ring.past_the_end = Some(|_| Err(Crash))
    });
    assert_diagnosed(BOTH_HASHES, &[EMPTY_CRASH], |ring| ring.when_empty = || Err(Crash));
}

#[test]
fn a_wrong_tie_break_is_named() {
    assert_diagnosed(BOTH_HASHES, &["the first add wins a collision"], |ring| {
        ring.after_add = |list| list.sort_by_key(|vnode| vnode.position);
    });
    assert_diagnosed(BOTH_HASHES, &[LAST_ADD], |ring| {
        ring.after_add = |list| {
            list.rotate_right(100);
            list.sort_by_key(|vnode| vnode.position);
        };
    });
    assert_diagnosed(BOTH_HASHES, &["ties go by index before name"], |ring| {
        ring.after_add =
            |list| list.sort_by_key(|vnode| (vnode.position, vnode.index, vnode.server.clone()));
    });
}
