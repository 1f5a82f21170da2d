//! The scene language: one command a line, the same at the prompt, in a file and after `-e`.

pub mod args;
pub mod format_1;
pub mod lists;
mod print;
mod verbs;
pub mod words;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use args::Args;
pub use verbs::VERBS;

use super::Command;
use crate::text::{did_you_mean, quoted};

/// The version of the `.ring` format that this program writes, and the newest that it reads.
pub const FORMAT: i64 = 2;

#[derive(Debug, Clone, PartialEq)]
pub enum Line {
    Command(Command),
    /// Only in a file.
    Lesson(Directive),
    /// Only at the prompt, so that a scene file can write nothing.
    Request(Request),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Directive {
    Format(i64),
    Title(String),
    Step(String),
    Say(String),
    Ask(String),
    Answer(String),
    Expect(Vec<String>),
    Include(String),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    Save { path: PathBuf, replace: bool },
    Export { path: PathBuf, replace: bool },
    Open(PathBuf),
    Lesson(Option<String>),
    GoTo(usize),
    Speed(f64),
    Help,
    Quit,
}

/// A command word. The table of these drives parsing, completion, help and the docs' test.
pub struct Verb {
    pub usage: &'static str,
    pub about: &'static str,
    pub group: Group,
    parse: fn(&mut Args) -> Result<Line>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Group {
    Servers,
    Keys,
    Systems,
    Views,
    Prompt,
    Lessons,
}

impl Verb {
    pub fn named(word: &str) -> Option<&'static Self> {
        VERBS.iter().find(|verb| verb.word().eq_ignore_ascii_case(word))
    }

    pub fn word(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// Gives nothing for a blank line or a comment. Paths are relative to `folder`.
pub fn parse(line: &str, folder: &Path) -> Result<Option<Line>> {
    ensure!(!line.contains(['\n', '\r']), "a command is one line");
    let line = line.trim_start();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let unknown =
        || anyhow!("unknown command {}{}", quoted(word), did_you_mean(word, VERBS.iter().map(Verb::word)));
    let verb = Verb::named(word).ok_or_else(unknown)?;
    let mut args = Args::new(verb, rest, folder);
    let parsed = (verb.parse)(&mut args)?;
    args.finish()?;
    Ok(Some(parsed))
}

/// Parses a line that may only edit the scene or its view.
pub fn parse_command(line: &str) -> Result<Option<Command>> {
    match parse(line, Path::new(""))? {
        None => Ok(None),
        Some(Line::Command(command)) => Ok(Some(command)),
        Some(Line::Lesson(_)) => bail!("this command belongs in a lesson file"),
        Some(Line::Request(_)) => bail!("this command works only at the visualizer's prompt"),
    }
}
