//! Answers that are not a server's bare id.

use crate::grading::{BOTH_HASHES, EMPTY_CRASH, STRICTLY_AFTER, TOKEN, assert_diagnosed};
use crate::rings::Crash;

#[test]
fn answers_in_a_wrong_form_are_named() {
    assert_diagnosed(BOTH_HASHES, &[TOKEN], |ring| ring.answer = |vnode| vnode.token.clone());
    assert_diagnosed(BOTH_HASHES, &["the answer holds more than the server's id"], |ring| {
        ring.answer = |vnode| format!("{:?}", Some(&vnode.server));
    });
    assert_diagnosed(BOTH_HASHES, &["the answer holds more than the server's id"], |ring| {
        ring.past_the_end =
            Some(|list| Ok(Some(format!("{:?}", (list[0].position, &list[0].server)))));
    });
    assert_diagnosed(BOTH_HASHES, &["the answer is not a server's id"], |ring| {
        ring.answer = |vnode| vnode.position.to_string();
    });
    assert_diagnosed(BOTH_HASHES, &["the answer is not a server's id"], |ring| {
        ring.answer = |vnode| vnode.server.to_lowercase();
    });
    assert_diagnosed(BOTH_HASHES, &["an empty ring answers something other than null"], |ring| {
        ring.when_empty = || Ok(Some("no servers".into()));
    });
}

#[test]
fn a_token_answer_and_a_crash_when_empty_are_both_named() {
    assert_diagnosed(BOTH_HASHES, &[TOKEN, EMPTY_CRASH], |ring| {
        ring.answer = |vnode| vnode.token.clone();
        ring.when_empty = || Err(Crash);
    });
}

#[test]
fn a_wrong_form_hides_no_other_mistake() {
    assert_diagnosed(BOTH_HASHES, &[TOKEN, STRICTLY_AFTER], |ring| {
        ring.answer = |vnode| vnode.token.clone();
        ring.find = |list, key| list.partition_point(|vnode| vnode.position <= key);
    });
}
