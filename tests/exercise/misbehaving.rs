//! Programs that do not start, crash, hang or flood their output.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

use crate::command::{assert_ends, exercise, run};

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
        assert_eq!(
            check_with_child("wait", "60", Some(signal)).status.signal(),
            Some(signal.as_raw())
        );
    }
}
