//! The files in `tests/format-1` were saved by the first release, and must open in every later one.

use ringscope::lesson::Played;
use ringscope::script::Session;

use crate::support::{
    all_keys, apply, assert_has, caption, copies, fingerprint, project, saved, server_names,
    session,
};

fn open(name: &str) -> Session {
    Played::file(&project(&format!("tests/format-1/{name}.ring"))).unwrap().session
}

#[test]
fn each_opens_as_the_commands_that_made_it() {
    let scenes = [
        (
            "ring",
            "vnodes 3; add A B C; keys 36 img:; skew 1; hits img:1 9; replicas 2; remove A; \
             key 'my key'; weight C 2; log write 1",
        ),
        ("redis", "scheme redis; add A B C; add D; down B"),
        ("couchbase", "scheme couchbase; add A B C; vbuckets 8; replicas 2; add D; dismiss"),
        ("range", "scheme range; add A B C; keys 30; add D; remove A"),
        ("prefix", "add A B; keys 1 'million'; key 'at' 5; remove A"),
        (
            "numbers",
            "scheme cassandra; add 1 000 'at'; tokens 1 4 611 686 18; tokens at -5 100 200; \
             keys 10 '000'; key million; down 1 000",
        ),
    ];
    for (name, script) in scenes {
        let [opened, typed] = [open(name), session(script)].map(|mut session| {
            apply(&mut session, "key a b c d e f g h").unwrap();
            fingerprint(&session)
        });
        assert_eq!(opened, typed, "{name}");
    }
}

#[test]
fn words_that_are_special_now_stay_ordinary_there() {
    let words = open("words");
    assert_eq!(server_names(&words), ["at", "#x", "A;", "“B”", "50", "to", "q\"r", "#y"]);
    let keys = all_keys(&words);
    for key in
        ["x", "at", "7", "#x", "# y", "A;", ";", "“alice", "smith”", "‘q’", "a,b", "#", "#p11"]
    {
        assert!(keys.contains(key), "{key}");
    }
    assert_eq!(keys.len(), 30);
    assert_eq!(copies(&open("ranges"), "at;"), ["“C”"]);
}

#[test]
fn what_a_real_system_cannot_do_opens_with_the_true_result() {
    let refused = open("redis-rebalance-while-down");
    assert_has(&caption(&refused), "will not rebalance");
    assert!(!saved(&refused).contains("slots D"));
    assert_eq!(copies(&open("redis-failed-over"), "a"), ["127.0.0.1:7005"]);
    assert_has(&caption(&open("redis-returned")), "back as a replica of 127.0.0.1:7005");
    assert_has(&caption(&open("couchbase-failed-over")), "nothing until a rebalance");
    assert_eq!(open("kafka-offline").state().partition.readable(), [1, 2, 3]);
}

#[test]
fn each_can_be_saved_in_the_newest_format() {
    for file in std::fs::read_dir(project("tests/format-1")).unwrap() {
        let old = Played::file(&file.unwrap().path()).unwrap().session;
        let text = saved(&old);
        assert!(text.starts_with("format 2\n"));
        assert_eq!(fingerprint(&Played::text("new", &text).unwrap().session), fingerprint(&old));
    }
    let newer = Played::text("file", "format 3\n").unwrap_err();
    assert_has(&format!("{newer:#}"), "a newer ringscope is needed");
}
