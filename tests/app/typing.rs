//! A line has its plain meaning, or gets an error that names the cause.

use proptest::prelude::*;
use ringscope::lesson::Played;
use ringscope::script::Session;
use ringscope::text::words::quote;

use crate::support::{
    all_keys, apply, assert_has, project, report, ringscope, saved, seeded, server_names, session,
};

#[track_caller]
fn assert_same(start: &str, typed: &str, plain: &str) {
    let after = |line| {
        let mut session = session(start);
        apply(&mut session, line).unwrap();
        let change = crate::support::fingerprint(&session);
        apply(&mut session, "dismiss").unwrap();
        (change, saved(&session))
    };
    assert_eq!(after(typed), after(plain), "{typed}");
}

#[test]
fn lists_may_have_quotes_commas_and_comments() {
    for typed in [
        r#"add "A","B","C""#,
        "add 'A', 'B', 'C'",
        "add A,\"B\",C",
        "add “A”,“B”,‘C’",
        "add A, B and C",
        "add A B C #main caches; it's three",
    ] {
        assert_same("", typed, "add A B C");
    }
    assert_same("", "key alice # the hot key", "key alice");
    assert_same("", "key alice, bob", "key alice bob");
    assert_same("", "key “alice smith” „b c“ ‘d e’", "key 'alice smith' 'b c' 'd e'");
    assert_eq!(all_keys(&session("key A#0 O'Brien a,b '#x' 'at'")).len(), 5);
}

#[test]
fn numbers_may_be_typed_as_they_are_printed() {
    assert_same("vnodes 1", "add A B=1,000,C", "add A B=1000 C");
    assert_same("scheme redis; add A B", "slots B 0-5,460", "slots B 0-5460");
    assert_same(
        "scheme redis; add A B",
        "slots B 5,461-10,922, 16,383",
        "slots B 5461-10922 16383",
    );
    assert_same("scheme redis; add A B", "slots B 0-100,200-300", "slots B 0-100 200-300");
    assert_same("add A", "tokens A 4,611,686,018,427,387,904", "tokens A 4611686018427387904");
    assert_same("add A", "tokens A -1,000 5,77", "tokens A -1000 5 77");
    assert_eq!(server_names(&session("add 100,200,300")), ["100", "200", "300"]);
    let diff = |servers| report(&format!("diff --vnodes 1 --keys 99 --servers {servers}"));
    assert_eq!(diff("A,B=1,000 --add 'C, D'"), diff("A,B=1000 --add C --add D"));
}

#[test]
fn what_could_be_read_two_ways_is_refused() {
    let cases = [
        ("add E; add F", "a line holds one command"),
        ("add 'E';add F", "a line holds one command"),
        ("key a;key b", "a line holds one command"),
        ("add E;F", "put it in quotes"),
        ("add E & F", "put it in quotes"),
        ("add server E", "put it in quotes"),
        ("add E=1 000", "the end of a weight"),
        ("add 1,000", "is a number"),
        ("keys 10 000", "part of the number"),
        ("keys 1 million", "part of the number"),
        ("keys 5 keys", "part of the number"),
        ("add E F at 50", "`at`"),
        ("key x y AT 7", "`at`"),
        ("tokens A 100,200,300", "one number or part of a list"),
        ("tokens A 1 000", "one number or part of a list"),
        ("slots A 0-5,460,7000", "one number or part of a list"),
        ("key “alice", "is not closed"),
    ];
    for (line, cause) in cases {
        let error = apply(&mut session("scheme redis; add A"), line).expect_err(line);
        assert_has(&format!("{error:#}"), cause);
    }
}

#[test]
fn narration_keeps_its_hash_sign() {
    let lesson = Played::text("file", "step #1\nsay A#0 is vnode #0; it is first").unwrap().lesson;
    assert_eq!(lesson.unwrap().pages[0].narration, ["A#0 is vnode #0; it is first"]);
}

#[test]
fn a_file_is_not_taken_for_a_server() {
    let run = ringscope(&project(""), "diff --servers README.md", b"");
    assert_eq!(run.status, 2);
    assert_has(&run.err, "that is a file");
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn any_key_and_name_can_be_saved_and_read_back(
        keys in proptest::collection::vec("[ '\"a\\\\#;,“”‘’0]{0,5}|at|AND|\\PC{0,6}", 1..5),
        names in proptest::collection::btree_set("['\"a#;“’&0]{2,4}|at|and|node|[01]{3}", 1..4),
    ) {
        let mut session = Session::default();
        let quoted: Vec<_> = keys.iter().map(|key| quote(key)).collect();
        apply(&mut session, &format!("key {}", quoted.join(" "))).unwrap();
        let weighted: Vec<_> = names.iter().map(|name| format!("{}=2", quote(name))).collect();
        apply(&mut session, &format!("add {}", weighted.join(", "))).unwrap();
        let reopened = Played::text("saved", &saved(&session)).unwrap().session;
        prop_assert_eq!(all_keys(&reopened), keys.into_iter().collect());
        prop_assert_eq!(server_names(&reopened), Vec::from_iter(names));
    }
}
