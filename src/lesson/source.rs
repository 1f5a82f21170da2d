//! Where the lines of a scene or a lesson come from: built in, or from a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::script::verb_of;
use crate::text::{LineReader, did_you_mean, quoted};

macro_rules! built_in {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../assets/lessons/", $name, ".ring")))),*]
    };
}

/// The built-in lessons with their text, in the order in which they are listed.
const BUILT_IN: &[(&str, &str)] = built_in![
    "tour",
    "class",
    "modulo",
    "ring",
    "movement",
    "vnodes",
    "exercise",
    "replicas",
    "papers",
    "zones",
    "alternatives",
    "affinity",
    "slots",
    "ranges",
    "durability",
    "storm",
    "hot-keys"
];

pub const OPENING: &str = include_str!("../../assets/opening.ring");

/// The names and titles of the built-in lessons.
pub fn catalogue() -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
    let title = |text: &'static str| {
        text.lines().find_map(|line| line.strip_prefix("title ")).unwrap_or_default()
    };
    BUILT_IN.iter().map(move |&(name, text)| (name, title(text)))
}

/// The text of a built-in lesson.
pub fn text_of(name: &str) -> Result<&'static str> {
    let hint = || did_you_mean(name, BUILT_IN.iter().map(|(name, _)| name));
    let found = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    Ok(found.with_context(|| format!("there is no lesson or file {}{}", quoted(name), hint()))?.1)
}

/// Whether a file is there and has steps.
pub fn is_in_file(path: &Path) -> bool {
    let Some(Ok(mut lines)) = path.is_file().then(|| LineReader::open(path)) else { return false };
    while let Ok(Some(line)) = lines.next_line() {
        if verb_of(line).is_some_and(|verb| ["step", "include", "score"].contains(&verb.word())) {
            return true;
        }
    }
    false
}

pub struct Source<'a> {
    pub lines: LineReader<'a>,
    /// Only a file has one.
    pub folder: Option<PathBuf>,
}

impl<'a> Source<'a> {
    pub fn text(name: &str, text: &'a str) -> Self {
        Self { lines: LineReader::new(name, text.as_bytes()), folder: None }
    }

    pub fn file(path: &Path) -> Result<Self> {
        Ok(Self { lines: LineReader::open(path)?, folder: path.parent().map(Path::to_owned) })
    }

    /// A teacher's own copy, beside the file that includes it, comes before the built-in lesson.
    pub fn named(name: &str, folder: Option<&Path>) -> Result<Self> {
        let path = folder.unwrap_or(Path::new("")).join(name);
        let copy =
            folder.map(|folder| folder.join(format!("{name}.ring"))).filter(|copy| copy.is_file());
        match (copy, text_of(name)) {
            (Some(copy), _) => Self::file(&copy),
            (None, Ok(text)) => Ok(Self::text(name, text)),
            (None, Err(_)) if path.exists() || path.extension().is_some() => Self::file(&path),
            (None, Err(unknown)) => Err(unknown),
        }
    }
}
