//! Mistakes in removing a server, and in adding it again.

use ringscope::ring::Hash;

use crate::grading::{BOTH_HASHES, BY_POSITION, Graded, LEFT_BEHIND, assert_diagnosed};
use crate::rings::{Crash, weighted_sum};

#[test]
fn a_removal_of_the_wrong_vnodes_is_named() {
    assert_diagnosed(BOTH_HASHES, &["only a tie's winner is kept"], |ring| {
        ring.after_add = |list| {
            list.sort_by_key(|vnode| (vnode.position, vnode.token.clone()));
            list.dedup_by_key(|vnode| vnode.position);
        };
    });
    assert_diagnosed(&[Hash::Exercise], &[BY_POSITION], |ring| {
        ring.leaves_with = |vnode, id| {
            (0..100).any(|index| vnode.position == weighted_sum(format!("{id}#{index}").chars(), 1))
        };
    });
    assert_diagnosed(BOTH_HASHES, &["removal by prefix"], |ring| {
        ring.leaves_with = |vnode, id| vnode.token.starts_with(id)
    });
    assert_diagnosed(BOTH_HASHES, &["removal changes nothing"], |ring| {
        ring.leaves_with = |_, _| false
    });
}

#[test]
fn vnodes_left_behind_are_blamed_on_removal_alone() {
    for &hash in BOTH_HASHES {
        let graded = Graded::list(hash, |ring| ring.deletes_while_walking = true);
        graded.assert_names(&[LEFT_BEHIND]);
        assert_eq!(graded.text.matches("FAIL").count(), 1, "{}", graded.text);
        graded.assert_says("FAIL  removal");
    }
}

#[test]
fn removing_only_the_first_vnode_leaves_vnodes_behind() {
    assert_diagnosed(BOTH_HASHES, &["the first add wins a collision", LEFT_BEHIND], |ring| {
        ring.after_add = |list| {
            list.sort_by_key(|vnode| vnode.position);
            list.dedup_by_key(|vnode| vnode.position);
        };
        ring.leaves_with = |vnode, id| vnode.server == id && vnode.index == 0;
    });
}

#[test]
fn a_removal_that_takes_everything_is_named() {
    assert_diagnosed(BOTH_HASHES, &["removal moves a key of a server that stays"], |ring| {
        ring.leaves_with = |_, _| true;
    });
}

#[test]
fn a_removal_that_confuses_names_fails() {
    assert_diagnosed(BOTH_HASHES, &["removal by suffix"], |ring| {
        ring.leaves_with = |vnode, id| vnode.server.ends_with(id)
    });
    assert_diagnosed(BOTH_HASHES, &["removal by substring"], |ring| {
        ring.leaves_with = |vnode, id| vnode.token.contains(id)
    });
    assert_diagnosed(BOTH_HASHES, &["removal ignores letter case"], |ring| {
        ring.leaves_with = |vnode, id| vnode.server.eq_ignore_ascii_case(id);
    });
    assert_diagnosed(BOTH_HASHES, &["removal moves a key of a server that stays"], |ring| {
        ring.leaves_with = |vnode, id| id.starts_with(&vnode.server);
    });
}

#[test]
fn a_server_must_be_able_to_return() {
    const NO_RETURN: &str = "a removed server cannot be added again";
    assert_diagnosed(BOTH_HASHES, &[NO_RETURN], |ring| ring.lets_back_in = || Ok(false));
    assert_diagnosed(BOTH_HASHES, &[NO_RETURN], |ring| ring.lets_back_in = || Err(Crash));
}
