//! `ringscope exercise` as a user runs it.
#![cfg(feature = "app")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use ringscope::ring::{ConsistentHashRing, Hash, RingHash};
use serde_json::Value;
use tempfile::tempdir;

fn exercise(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringscope"));
    command.current_dir(folder).arg("exercise").args(arguments);
    command
}

fn run(folder: &Path, arguments: &[&str]) -> Output {
    exercise(folder, arguments).output().unwrap()
}

/// Compares words, so that it does not matter where lines were wrapped.
#[track_caller]
fn assert_ends(output: &Output, status: i32, phrases: &[&str]) {
    let text = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in:\n{text}");
    }
    assert!(text.len() < 10_000 && !text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
}

#[test]
fn init_writes_the_task_and_replaces_nothing() {
    let folder = tempdir().unwrap();
    for (language, name) in
        [("python", "ring.py"), ("java", "Ring.java"), ("javascript", "ring.js"), ("rust", "ring.rs")]
    {
        let file = folder.path().join(name);
        let output = run(folder.path(), &["init", language]);
        assert_ends(&output, 0, &[name, "ringscope exercise check -- "]);
        let starter = fs::read_to_string(&file).unwrap();
        let command = String::from_utf8(output.stdout).unwrap();
        assert!(starter.contains(command.lines().last().unwrap().trim()) && starter.contains("about half"));
        // Compilers disagree on the encoding of anything else.
        assert!(starter.is_ascii());

        fs::write(&file, "my work").unwrap();
        assert_ends(&run(folder.path(), &["init", language]), 1, &["exists already"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "my work");
    }
}

#[test]
fn the_warning_about_half_has_true_figures() {
    let moved = |first, second| {
        let mut ring = ConsistentHashRing::exercise();
        ring.add_server(first);
        ring.add_server(second);
        (0..1000).filter(|number| ring.get_server(&format!("user:{number}")) == Some(second)).count()
    };
    assert_eq!(moved("A", "B"), 0);
    let claim = format!("Add node-b to node-a, and {} do", moved("node-a", "node-b"));
    assert!(include_str!("../assets/starters/task.txt").contains(&claim));
}

#[test]
fn the_rust_starter_asks_to_be_filled_in_and_then_passes() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let build =
        || assert!(Command::new("rustc").arg("ring.rs").current_dir(folder).status().unwrap().success());
    let ring = folder.join("ring");
    let ring = ring.to_str().unwrap();
    run(folder, &["init", "rust"]);
    build();
    assert_ends(&run(folder, &["check", "--", ring]), 1, &["Fill in the three methods"]);

    let add = r#"for i in 0..VNODES {
        let token = format!("{server_id}#{i}");
        self.0.insert((position(&token), token), server_id.to_owned());
    }"#;
    let get = "self.0.range((position(key), String::new())..).chain(&self.0).next().map(|it| &**it.1)";
    let filled = fs::read_to_string(folder.join("ring.rs"))
        .unwrap()
        .replace("Ring {}", "Ring(std::collections::BTreeMap<(u32, String), String>);")
        .replacen("&str) {}", &format!("&str) {{ {add} }}"), 1)
        .replacen("&str) {}", "&str) { self.0.retain(|_, id| id != server_id) }", 1)
        .replace("  None\n", get);
    fs::write(folder.join("ring.rs"), filled).unwrap();
    build();
    assert_ends(&run(folder, &["check", "--", ring]), 0, &["are right"]);
    assert_ends(&run(folder, &["check", "--hash", "md5", "--", ring, "--md5"]), 0, &["are right"]);
    assert_ends(&run(folder, &["check", "--hash", "md5", "--", ring]), 1, &["different hashes"]);

    #[cfg(unix)]
    {
        let check = |script| run(folder, &["check", "--", "sh", "-c", script]);
        assert_ends(
            &check(r#"./ring | while read -r it; do printf '%s\r\n' "$it"; done"#),
            0,
            &["are right"],
        );
        assert_ends(&check("echo thinking >&2; ./ring; echo"), 0, &["are right"]);
        assert_ends(&check("echo ready; ./ring"), 1, &["no answer: ready", "debug output to stderr"]);
        assert_ends(&check("./ring; exit 3"), 1, &["gave its answers and then failed", "status: 3"]);
        assert_ends(&check("grep -v reset | ./ring"), 1, &["from before the last reset"]);
    }
}

#[test]
fn vectors_hold_on_the_real_ring_and_agree_with_their_text() {
    for hash in [Hash::Exercise, Hash::Md5] {
        let vectors =
            |flags: &[&str]| run(Path::new("."), &[&["vectors", "--hash", hash.name()], flags].concat());
        let json: Value = serde_json::from_slice(&vectors(&["--json"]).stdout).unwrap();
        let text = String::from_utf8(vectors(&[]).stdout).unwrap();
        for hashed in json["positions"].as_array().unwrap() {
            assert_eq!(hashed["position"], hash.position(hashed["text"].as_str().unwrap()));
        }
        let cases = json["cases"].as_array().unwrap();
        assert!(cases.len() > 10);
        for case in cases {
            let (mut ring, mut line) = (ConsistentHashRing::new(hash), String::new());
            for [verb, server] in serde_json::from_value::<Vec<[String; 2]>>(case["changes"].clone()).unwrap()
            {
                assert!(if verb == "add" { ring.add_server(&server) } else { ring.remove_server(&server) });
                line += &format!("{verb} {server}; ");
            }
            let (key, server) = (case["key"].as_str().unwrap(), case["server"].as_str());
            assert_eq!(ring.get_server(key), server);
            let line = format!("{line}get {key} -> {}", server.unwrap_or("null"));
            assert!(text.lines().any(|shown| with_key_spelled_out(shown) == line), "{line}");
        }
    }
}

/// Turns `get "z"*3+"y" -> A` into `get zzzy -> A`.
fn with_key_spelled_out(line: &str) -> String {
    let spell = |part: &str| match part.split_once('*') {
        Some((letter, count)) => letter.trim_matches('"').repeat(count.parse().unwrap()),
        None => part.trim_matches('"').to_owned(),
    };
    let words: Vec<String> = line.split(' ').map(|word| word.split('+').map(spell).collect()).collect();
    words.join(" ")
}

#[test]
fn a_missing_program_is_named() {
    let output = run(Path::new("."), &["check", "--", "./no-such-ring"]);
    assert_ends(&output, 1, &["no-such-ring", "could not be started"]);
}

#[cfg(unix)]
mod misbehaving {
    use std::io::{BufRead, BufReader, Read};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn check(script: &str) -> Output {
        run(Path::new("."), &["check", "--", "sh", "-c", script])
    }

    #[test]
    fn a_crash_shows_its_stderr_as_plain_text() {
        let output = check(r"printf 'Syntax\033[2JError\377\n' >&2; exit 2");
        assert_ends(&output, 1, &["did not start", "status: 2", r"| Syntax\u{1b}[2JError"]);
    }

    #[test]
    fn a_program_that_does_not_compile_did_not_start() {
        let java = check("echo 'Ring.java:13: error: missing return' >&2; exit 1");
        assert_ends(&java, 1, &["did not start", "Its stderr: | Ring.java:13: error: missing return"]);
        let typescript = check("echo 'ring.ts(3,1): error TS1005'; exit 2");
        assert_ends(&typescript, 1, &["did not start", "Its stdout: | ring.ts(3,1): error TS1005"]);
    }

    #[test]
    fn a_crash_in_the_first_add_is_not_a_failure_to_start() {
        let output = check("if grep -q add; then echo NameError >&2; exit 1; fi");
        assert_ends(&output, 1, &["before its first answer, on: reset; add A", "| NameError"]);
    }

    #[test]
    fn debug_output_before_a_crash_is_not_taken_for_an_answer() {
        let output = check("if grep -q add; then echo adding; exit 1; fi");
        assert_ends(&output, 1, &["crashed, and printed a line that is no answer: adding"]);
    }

    #[test]
    fn too_few_answers_are_counted() {
        assert_ends(&check("echo A; echo why >&2"), 1, &["answered only 1 of", "| why"]);
    }

    #[test]
    fn floods_are_stopped() {
        assert_ends(&check("yes chatter"), 1, &["flooded stdout", "no answer: chatter"]);
        assert_ends(&check("cat /dev/zero"), 1, &["flooded stdout"]);
        assert_ends(&check("yes chatter >&2"), 1, &["flooded stderr", "| chatter"]);
    }

    /// Checks a shell that starts a child and then runs `script`. Both hold a FIFO open, so
    /// reading that to its end shows that they are gone.
    fn check_with_child(script: &str, timeout: &str, signal: Option<Signal>) -> Output {
        let folder = tempdir().unwrap();
        let fifo = folder.path().join("alive");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let script = format!("exec 3>alive; sleep 60 & echo started >&3; {script}");
        let mut command =
            exercise(folder.path(), &["check", "--timeout", timeout, "--", "sh", "-c", &script]);
        let started = Instant::now();
        let checker = command.stdout(Stdio::piped()).spawn().unwrap();

        let mut alive = BufReader::new(fs::File::open(fifo).unwrap());
        alive.read_line(&mut String::new()).unwrap();
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&checker), signal).unwrap();
        }
        alive.read_to_end(&mut Vec::new()).unwrap();
        let output = checker.wait_with_output().unwrap();
        assert!(started.elapsed() < Duration::from_secs(30), "a process was left running");
        output
    }

    #[test]
    fn a_hang_is_stopped_with_its_children() {
        let output = check_with_child("echo A; echo stuck >&2; wait", "2", None);
        assert_ends(&output, 1, &["did not finish within 2s", "stop before: add A; get", "| stuck"]);
    }

    #[test]
    fn children_do_not_outlive_a_program_that_ends() {
        assert_ends(&check_with_child("exit 0", "60", None), 1, &["answered only 0"]);
    }

    #[test]
    fn a_signal_to_the_checker_ends_the_program_too() {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            assert_eq!(check_with_child("wait", "60", Some(signal)).status.signal(), Some(signal.as_raw()));
        }
    }
}
