//! Lists and tables of keys.

use std::fs;

use tempfile::tempdir;

use crate::support::{Run, assert_has, report, ringscope, saved, session};

fn run_on(name: &str, text: &str, arguments: &str) -> Run {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    ringscope(folder.path(), &format!("{arguments} --servers A,B --keys-file {name}"), b"")
}

#[test]
fn a_table_gives_its_key_column_and_its_hits() {
    let clean = report("top --servers A,B --keys-file tests/cases/keys.csv");
    assert_has(&clean, "3 keys, 100 hits");
    for (name, text) in [
        (
            "a.CSV",
            "Export, May\n\nKey;Count\ncart:1;50\ncart:2,gift;30,00\n;\ncart:3;20\nTotal;100\n",
        ),
        ("a.tsv", "hits\tkey\n20\tcart:1\n30\tcart:1\n30\tcart:2,gift\nhits\tkey\n20\tcart:3\n"),
        ("a.csv", "hits; key\n50; cart:1\n30; cart:2,gift\n20; cart:3\n"),
    ] {
        assert_eq!(run_on(name, text, "top").out, clean, "{text}");
    }
    let located = report("locate --servers A,B --keys-file tests/cases/keys.csv");
    assert_eq!(located, report("locate --servers A,B cart:1 cart:2,gift cart:3"));
    assert_has(&run_on("a.csv", "a\n\"b,c\"\na\n", "top").out, "2 keys, 3 hits");
}

#[test]
fn a_table_that_is_unclear_is_refused_with_the_way_out() {
    for (text, cause) in [
        ("id,size\n1,2\n", "among `id`, `size`; name one so, or rename the file to .txt"),
        ("key,hits\na,1\nb,1.500\n", "a.csv:3: `1.500` is not a whole number"),
        ("key,hits\na,b,3\n", "a.csv:2: the row has more cells"),
        ("key,hits\n,3\n", "a.csv:2: the row has no key"),
        ("key\n\"a\nb\n", "is a quote not closed?"),
        ("k\0e\0y\0", "NUL"),
    ] {
        let run = run_on("a.csv", text, "top");
        assert_has(&run.err, cause);
        assert_eq!(run.status, 1);
    }
}

#[test]
fn a_list_keeps_spaces_at_the_end_of_a_key_and_says_so_once() {
    for arguments in ["top", "locate"] {
        let run = run_on("keys", "a \n  \n\u{feff}b\n c\nb\n", arguments);
        assert_eq!(run.err.lines().count(), 1);
        assert_has(&run.err, "2 keys kept a space at an end, such as `a `");
    }
    assert_has(&run_on("keys", "a \n  \n\u{feff}b\n c\nb\n", "top").out, "3 keys, 4 hits");
    assert_has(&run_on("keys", "a\nb\0\n", "top").err, "keys:2: there is a NUL byte");
}

#[test]
fn the_users_keys_replace_the_opening_scenes() {
    let keys: String = (0..100).map(|number| format!("k{number}\n")).collect();
    let run = ringscope(tempdir().unwrap().path(), "render --keys-file -", keys.as_bytes());
    assert_has(&run.out, " 100 keys");
}

#[test]
fn hits_add_up_across_a_save() {
    let folder = tempdir().unwrap();
    let first = folder.path().join("first");
    fs::write(&first, "a\na\nb\n").unwrap();
    fs::write(folder.path().join("more"), "a\nb\nb\nc\n").unwrap();
    let scene = saved(&session(&format!("add A; keys-file '{}'", first.display())));
    fs::write(folder.path().join("saved.ring"), scene).unwrap();
    let top = |flags| ringscope(folder.path(), &format!("top {flags}"), b"").out;
    assert_has(&top("--scene saved.ring --keys-file more"), "3 keys, 7 hits");
    assert_eq!(
        top("--scene saved.ring --keys-file more"),
        top("--servers A --keys-file first -e 'keys-file more'")
    );
}
