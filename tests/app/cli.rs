//! The reports, as a script calls them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, assert_has, json_report, project, report, ringscope};

#[test]
fn diff_gives_the_reference_values() {
    let table = [
        ("xxh3", 472, [112, 63, 77], 767),
        ("md5", 529, [61, 85, 98], 754),
        ("crc32", 549, [75, 82, 127], 752),
        ("fnv1a", 421, [0, 290, 0], 748),
        ("exercise", 0, [0, 0, 0], 750),
    ];
    for (hash, to_second, from_each, modulo) in table {
        assert_eq!(
            json_report(&format!("diff --hash {hash} --servers A --keys 1000 --add B"))["moved"],
            to_second
        );
        let diff = json_report(&format!("diff --add D --keys 1000 --servers A,B,C --hash {hash}"));
        let flows = ["A", "B", "C"].into_iter().zip(from_each).filter(|&(_, keys)| keys > 0);
        assert_eq!(
            diff["flows"],
            flows
                .map(|(from, keys)| json!({ "from": from, "to": "D", "keys": keys }))
                .collect::<Value>()
        );
        assert_eq!(diff["moved_modulo"], modulo);
        let under_modulo = json_report(&format!(
            "diff --scheme modulo --hash {hash} --servers A,B,C --keys 1000 --add D"
        ));
        assert_eq!(
            (&under_modulo["moved"], &under_modulo["moved_share"]),
            (&json!(modulo), &Value::Null)
        );
    }
}

#[test]
fn diff_handles_the_last_server_and_a_server_that_returns() {
    let emptied = json_report("diff --servers A --keys 5 --remove A");
    assert_eq!(emptied["flows"], json!([{ "from": "A", "to": null, "keys": 5 }]));
    assert_eq!(emptied["servers"], json!([{ "name": "A", "before": 5, "after": 0 }]));
    assert_eq!(emptied["moved_share"], 1.0);
    assert_eq!(json_report("diff --servers A,B --keys 100 --remove A --add A")["moved"], 0);
}

#[test]
fn ranges_without_keys_divide_the_alphabet() {
    let share = json_report("diff --scheme range --servers A,B --remove B")["moved_share"].as_f64();
    assert_eq!(share, Some(0.5));
    assert_eq!(
        report("locate --scheme range --servers A,B apple zebra"),
        "apple\t0\tA\nzebra\t1\tB\n"
    );
}

#[test]
fn locate_answers_repeats_in_order_and_keeps_keys_as_text() {
    let run =
        ringscope(&project(""), "locate --servers A,B --hash exercise", b"A#0\n\na\tb\x1b\nA#0");
    assert_eq!(run.out, "A#0\t279\tA\na\\tb\\u{1b}\t517\tA\nA#0\t279\tA\n");
    assert_eq!(report("locate --servers A -e 'remove A' user:1"), "user:1\t2146276609\t-\n");
    let located = json_report("locate --servers A --replicas 2 'a\"b'");
    assert_eq!(
        (&located["key"], &located["server"], &located["replicas"]),
        (&json!("a\"b"), &json!("A"), &json!(["A"]))
    );
}

#[test]
fn locate_answers_each_key_at_once_and_a_closed_pipe_is_a_quiet_exit() {
    let mut command = Command::new(BINARY);
    command
        .args(["locate", "--servers", "A"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut keys = child.stdin.take().unwrap();
    let mut answer = String::new();
    keys.write_all(b"user:1\nhalf a li").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "user:1\t2146276609\tA\n");
    while writeln!(keys, "more").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_closed_pipe_does_not_turn_a_failed_check_into_a_pass() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(BINARY)
        .args(["exercise", "check", "--", "no-such-program"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[test]
fn explain_tells_of_ties_wraps_and_arithmetic() {
    let tied = report("explain --hash exercise --servers A,D A#1");
    assert_has(&tied, "1×65 + 2×35 + 3×49 = 282");
    assert_has(&tied, "It ties with D#0");
    let wrapped = json_report("explain --hash exercise --servers A,B key0");
    assert_eq!(
        (&wrapped["wrapped"], &wrapped["vnode"], &wrapped["tied"]),
        (&json!(true), &json!("A#0"), &json!(false))
    );
    assert_has(&report("explain --scheme redis --servers A,B,C foo{bar}{zap}"), "slot 5061");
}

#[test]
fn compare_agrees_with_diff_under_each_scheme() {
    let flags = "--servers A,B,C=2 --keys 500 --remove B --add D --add E";
    let comparison = json_report(&format!("compare {flags}"));
    assert_eq!(comparison["schemes"].as_array().unwrap().len(), 13);
    for row in comparison["schemes"].as_array().unwrap() {
        assert_eq!(
            row["moved"],
            json_report(&format!("diff --scheme {} {flags}", row["scheme"]))["moved"],
            "{row}"
        );
    }
}

#[test]
fn a_scan_touches_one_range_but_every_hashed_server() {
    assert_has(
        &report("scan --scheme range --servers A,B,C --keys 1000 user:10 user:19"),
        "100 keys on 1 of 3 servers",
    );
    assert_has(
        &report("scan --servers A,B,C --keys 1000 user:10 user:19"),
        "100 keys on 3 of 3 servers",
    );
    assert_eq!(
        json_report("scan --scheme range --servers A,B,C --keys 1000 user:10 user:19"),
        serde_json::json!({ "keys": 100, "asked": 1, "servers": [{ "name": "A", "keys": 100 }] })
    );
}

#[test]
fn mistakes_name_their_cause_and_limits_themselves() {
    let cases = [
        ("", 1, "needs a terminal; without one, use `ringscope render`"),
        ("locat", 2, "did you mean `locate`?"),
        ("diff --add D", 2, "--servers"),
        ("render --hash md6", 2, "a similar value exists: 'md5'"),
        ("render -e 'log lag B'", 1, "name a broker by its number, from 1 to 3, not `B`"),
        ("render -e 'log return'", 1, "name a broker by its number"),
        ("render -e 'vnode 5'", 1, "did you mean `vnodes`?"),
        ("render -e 'add A'", 1, "there is already a server `A`"),
        ("render -e 'remove Z'", 1, "there is no server `Z`"),
        ("render -e 'vnodes 1,5'", 1, "`1,5` is not a whole number"),
        ("render -e 'key \"a'", 1, "is not closed"),
        ("render --scene missing.ring", 1, "cannot read missing.ring"),
        ("lesson tuor", 1, "did you mean `tour`?"),
        ("render -e 'keys 99999999999'", 1, "the limit is 10,000,000 keys"),
        (
            "render --servers A=99999999999999999999999999999999999999999",
            2,
            "the limit is 2,000,000 vnodes",
        ),
        ("render --servers A=20001", 1, "the limit is 2,000,000 vnodes"),
        ("render --scheme nginx --servers A=20000", 1, "the limit is 2,000,000 vnodes"),
        ("render --size 99999x99999", 2, "the limit of 1000x500"),
    ];
    let too_many: Vec<String> = (0..=10_000).map(|number| number.to_string()).collect();
    let too_many = format!("render --servers {}", too_many.join(","));
    for (arguments, status, message) in
        cases.into_iter().chain([(&*too_many, 1, "the limit is 10,000 servers")])
    {
        let run = ringscope(&project(""), arguments, b"");
        assert_has(&run.err, message);
        assert_eq!((run.status, &*run.out), (status, ""), "{message}");
    }
}

#[test]
fn users_text_stays_text_in_every_picture() {
    let scene = "render --servers '<b>&,日本' -e 'key \"</text>\x1b[2J\u{ffff}\"'";
    for format in ["--format svg", "--animate"] {
        let svg = report(&format!("{scene} {format}"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts: Vec<&str> = document.descendants().filter_map(|node| node.text()).collect();
        assert!(
            texts.iter().any(|text| text.contains("</text>\\u{1b}[2J"))
                && texts.iter().any(|text| text.contains("<b>&"))
        );
    }
    assert!(!report(&format!("{scene} --format ansi")).contains("\x1b[2J"));
    assert!(
        report(&format!("{scene} --ascii")).bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n'))
    );
}

#[test]
fn completions_and_help() {
    assert_has(&report("completions bash"), "--keys-file");
    assert_has(&report("completions bash"), "ring modulo range redis");
    assert_has(&report("--help"), "Examples:");
}

#[test]
fn comparing_a_failure_does_not_rebalance() {
    let flags = "--servers A,B,C,D --replicas 2 --keys 1000 -e 'down C' -e compare";
    let row = |scheme: &str| {
        let screen = report(&format!("render --scheme {scheme} {flags}"));
        screen
            .lines()
            .skip(1)
            .find_map(|line| Some(line.split_once("couchbase")?.1.to_owned()))
            .unwrap()
    };
    assert_eq!(row("ring"), row("couchbase"));
}
