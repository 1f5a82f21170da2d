//! Files as people really save them, and files that we write.

use std::fs;

use proptest::prelude::*;
use ringscope::text::LineReader;
use tempfile::tempdir;

use crate::steps::*;
use crate::support::{
    PLAIN, assert_has, opening, project, ringscope, scheme_names, screen, seeded,
};
use ringscope::lesson::Played;

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        format!("\n{}", text.replace('\n', "\n\n")).into_bytes(),
        text.trim_end().into(),
    ]
}

#[test]
fn every_reader_takes_files_as_people_save_them() {
    let sample =
        |name: &str| fs::read_to_string(project(&format!("tests/vectors/{name}"))).unwrap();
    let readers = [
        ("locate --servers A,B --keys-file file", "café\na b\n#1\n😀\n".to_owned()),
        ("top --servers A,B --keys-file file", "café\nnaïve\ncafé\n".into()),
        ("diff --scene file --add D", "# é\nadd é B\nkey café\nkeys 50\n".into()),
        (
            "diff --scheme redis --cluster file --keys 50 --add D",
            sample("redis-cluster-nodes-with-replicas.txt"),
        ),
        (
            "diff --scheme couchbase --cluster file --keys 50 --add D",
            sample("couchbase-map-healthy.json"),
        ),
    ];
    let folder = tempdir().unwrap();
    for (arguments, text) in readers {
        let read = |bytes: &[u8]| {
            fs::write(folder.path().join("file"), bytes).unwrap();
            let run = ringscope(folder.path(), arguments, b"");
            assert_eq!(run.err, "");
            run.out
        };
        let clean = read(text.as_bytes());
        as_people_save(&text)
            .iter()
            .for_each(|bytes| assert_eq!(read(bytes), clean, "{arguments}"));
    }
}

#[test]
fn undecodable_bytes_and_endless_lines_are_refused_with_their_line() {
    let cases: [(&[u8], &str); 4] = [
        (b"a\r\nb\r\ncaf\xe9\r\n", "stdin:3: these bytes are not valid UTF-8"),
        (b"a\nb\xc3", "stdin:2: these bytes are not valid UTF-8"),
        (b"\xff\xfea\0\n\0\x00\xd8b\0", "stdin:2: these bytes are not valid UTF-16LE"),
        (&[b'x'; 1 << 20], "stdin:1: the line is longer than the limit of 64 KiB"),
    ];
    for (bytes, message) in cases {
        let run = ringscope(&project(""), "diff --servers A --keys-file -", bytes);
        assert_eq!(run.status, 1);
        assert_has(&run.err, message);
    }
}

#[test]
fn a_malformed_cluster_file_gets_its_cause_and_place() {
    let node = "a 10.0.0.1:7001@17001 master - 0 0 1 connected";
    let bucket = |rows: &str| {
        format!(
            r#"{{"vBucketServerMap":{{"numReplicas":0,"serverList":["a:1"],"vBucketMap":{rows}}}}}"#
        )
    };
    let cases = [
        ("redis", format!("{node} 0-16384"), "file: line 1: `0-16384` is not a slot"),
        (
            "redis",
            format!("{node} 0-5\n{} 5", node.replace("a 10.0.0.1", "b 10.0.0.2")),
            "line 2: slot 5 already belongs to 10.0.0.1:7001",
        ),
        (
            "redis",
            "\nERR This instance".into(),
            "line 2: a CLUSTER NODES line has at least 8 fields",
        ),
        ("couchbase", bucket("[[0],[1]]"), "vBucketMap row 1: index 1 is outside"),
        ("couchbase", bucket("[[0],\n[0"), "line 2"),
        ("ring", node.into(), "needs the scheme redis or couchbase"),
    ];
    let folder = tempdir().unwrap();
    for (scheme, text, message) in cases {
        fs::write(folder.path().join("file"), text).unwrap();
        assert_has(
            &ringscope(folder.path(), &format!("locate --scheme {scheme} --cluster file k"), b"")
                .err,
            message,
        );
    }
}

#[test]
fn paths_in_a_file_are_relative_to_it_and_it_cannot_write() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/keys.txt"), "a\nb\na\n").unwrap();
    fs::write(folder.path().join("class/good.ring"), "add A\nkeys-file keys.txt\n").unwrap();
    fs::write(folder.path().join("class/bad.ring"), "add A\nsave out.ring\n").unwrap();
    assert_has(&ringscope(folder.path(), "top --scene class/good.ring", b"").out, "2 keys, 3 hits");
    assert_has(
        &ringscope(folder.path(), "top --scene class/bad.ring", b"").err,
        "bad.ring:2: this command works only at",
    );
    assert!(!folder.path().join("class/out.ring").exists());
}

#[test]
fn saving_replaces_a_file_only_when_told_and_needs_no_other_file() {
    let folder = tempdir().unwrap();
    let keys = folder.path().join("keys");
    let saved = folder.path().join("my scene.ring");
    fs::write(&keys, "\"it's\" \t#\nimg:3\nimg:3\n").unwrap();
    fs::write(&saved, "precious").unwrap();
    let mut app = opening(PLAIN);
    let read = format!(":keys-file '{}'\n", keys.display());
    let save = format!(":save '{}'\n", saved.display());
    press(&mut app, &[&read, ADD_SERVER, SHOW_HITS, &save]);
    assert_has(&screen(&mut app), "exists");
    assert_eq!(fs::read_to_string(&saved).unwrap(), "precious");

    press(&mut app, &[&format!(":save! '{}'\n", saved.display())]);
    fs::remove_file(keys).unwrap();
    app.notice = None;
    assert_eq!(
        ringscope(folder.path(), "render --scene 'my scene.ring'", b"").out,
        screen(&mut app)
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no draft is left behind");
}

#[test]
fn a_limit_deep_in_a_run_of_keys_names_its_line() {
    let lines: String = (0..2_000).map(|number| format!("key user:{number} k{number}\n")).collect();
    for room in [10, 700, 1_990] {
        let error =
            Played::text("file", &format!("keys {}\n{lines}", 10_000_000 - room)).unwrap_err();
        assert_eq!(
            format!("{error:#}"),
            format!("file:{}: the limit is 10,000,000 keys", room + 2)
        );
    }
}

/// Hands out one byte at a time, so that every boundary falls between two reads.
struct Trickle<'a>(&'a [u8]);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn lines_do_not_depend_on_how_bytes_arrive(
        text in "a[é😀a\r\n]{0,12}",
        tail in proptest::collection::vec(0x80u8.., 0..2),
    ) {
        let bytes = [text.as_bytes(), &tail].concat();
        let lines = LineReader::new("file", Trickle(&bytes)).read_all(1000);
        let expected: String = text
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .lines()
            .map(|line| format!("{line}\n"))
            .collect();
        prop_assert_eq!(lines.ok(), tail.is_empty().then_some(expected));
    }
}

#[test]
fn a_file_that_takes_turns_with_servers_and_keys_costs_work_in_step_with_its_length() {
    let work = |scheme: &str, pairs: usize| {
        let turns = (0..pairs).map(|it| format!("add S{it}\nkey k{}\n", it * 7919 % 10_007));
        let text = format!("keys 100\nscheme {scheme}\n{}", String::from_iter(turns));
        let before = ringscope::limits::work_done();
        Played::text("turns", &text).unwrap();
        ringscope::limits::work_done() - before
    };
    for scheme in scheme_names() {
        let [short, long] = [40, 400].map(|pairs| work(&scheme, pairs));
        assert!(long <= 12 * short, "{scheme}: {short} for 40 pairs, and {long} for 400");
    }
}
