//! Runs `ringscope exercise` as a user does.

use std::path::Path;
use std::process::{Command, Output};

pub fn exercise(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ringscope"));
    command.current_dir(folder).arg("exercise").args(arguments);
    command
}

pub fn run(folder: &Path, arguments: &[&str]) -> Output {
    exercise(folder, arguments).output().unwrap()
}

/// Compares words, so that it does not matter where lines were wrapped.
#[track_caller]
pub fn assert_ends(output: &Output, status: i32, phrases: &[&str]) {
    let text = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(words.contains(phrase), "no {phrase:?} in:\n{text}");
    }
    assert!(
        text.len() < 10_000 && !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}
