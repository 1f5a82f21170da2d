//! A report names each mistake with a small case, and blames nothing else.

use ringscope::exercise::Ending;
use ringscope::ring::Hash;

use crate::grading::{
    BOTH_HASHES, BY_POSITION, DELETED_TWICE, EMPTY_CRASH, Graded, LAST_ADD, LEFT_BEHIND,
    STRICTLY_AFTER, UNKNOWN, assert_diagnosed,
};
use crate::rings::{Crash, MapRing, serve};

#[test]
fn the_much_copied_map_has_all_its_mistakes_named() {
    for &hash in BOTH_HASHES {
        let graded = Graded::ring(hash, &MapRing::new(hash, false));
        graded.assert_names(&[STRICTLY_AFTER, LAST_ADD, BY_POSITION, EMPTY_CRASH]);
        assert!(graded.starts <= 5, "{} starts", graded.starts);
        Graded::ring(hash, &MapRing::new(hash, true)).assert_names(&[
            STRICTLY_AFTER,
            LAST_ADD,
            BY_POSITION,
            DELETED_TWICE,
            EMPTY_CRASH,
        ]);
    }
}

#[test]
fn mistakes_that_move_every_vnode_do_not_hide_the_others() {
    let mistakes = [
        "no separator in the token",
        "no wrap: nothing answers",
        "vnodes numbered 1 to 100",
        EMPTY_CRASH,
    ];
    assert_diagnosed(BOTH_HASHES, &mistakes, |ring| {
        ring.separator = "";
        ring.indexes = 1..101;
        ring.past_the_end = Some(|_| Ok(None));
        ring.when_empty = || Err(Crash);
    });
}

#[test]
fn a_crash_is_found_even_when_it_swallows_the_answers() {
    let graded = Graded::program(Hash::Exercise, |input| {
        let mut run = serve(&MapRing::new(Hash::Exercise, false), input);
        if run.ending != Ending::Success {
            run.stdout.truncate(run.stdout.len() / 4096 * 4096);
        }
        run
    });
    graded.assert_names(&[STRICTLY_AFTER, LAST_ADD, BY_POSITION, EMPTY_CRASH]);
}

#[test]
fn a_finding_has_its_smallest_case_and_a_command_to_see_it() {
    let graded = Graded::ring(Hash::Exercise, &MapRing::new(Hash::Exercise, false));
    graded.assert_says(
        "add A; add B; get A#0\n   Expected:  A (the key hashes to 279, and A#0 is at 279)\n",
    );
    graded.assert_says("See it:    ringscope exercise show --mistake 1 -- COMMAND\n");
    graded.assert_says("| IndexError");
}

#[test]
fn an_unknown_mistake_is_not_guessed_at() {
    assert_diagnosed(BOTH_HASHES, &[UNKNOWN], |ring| ring.separator = "-");
    assert_diagnosed(BOTH_HASHES, &[UNKNOWN], |ring| ring.find = |_, _| 0);
}

#[test]
fn an_unknown_mistake_leaves_the_known_ones_named() {
    assert_diagnosed(&[Hash::Md5], &[STRICTLY_AFTER, LEFT_BEHIND], |ring| {
        ring.find = |list, key| list.partition_point(|vnode| vnode.position <= key);
        ring.leaves_with = |vnode, id| vnode.server == id && vnode.index < 50;
    });
}

#[test]
fn a_stale_answer_is_shrunk_with_the_lookup_that_stored_it() {
    let graded = Graded::list(Hash::Md5, |ring| ring.remembers_answers = true);
    graded.assert_names(&["a lookup answers from before the last change"]);
    let case = graded.text.lines().find(|line| line.contains("Case:")).unwrap();
    assert_eq!(case.matches("add ").count(), 2, "{case}");
    assert_eq!(case.matches("get ").count(), 2, "{case}");
    assert_eq!(graded.starts, 2);
}

#[test]
fn a_hash_that_passed_is_not_blamed() {
    for &hash in BOTH_HASHES {
        let graded = Graded::list(hash, |ring| {
            ring.past_the_end = Some(|list| Ok(Some(list[list.len() / 2].server.clone())));
        });
        graded.assert_names(&[UNKNOWN]);
        graded.assert_says("This key hashes beyond every vnode");
        assert!(!graded.text.contains("your hash"), "{}", graded.text);
    }
}
