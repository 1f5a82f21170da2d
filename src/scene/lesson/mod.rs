//! `.ring` files. A plain scene is commands alone; a lesson adds steps, narration and questions.

mod backlog;
mod figures;
mod play;
mod truth;

use std::path::Path;

use anyhow::{Result, bail};
pub use figures::FIGURES;
pub use truth::Truth;

use super::language::{self, Directive, Line};
use super::{Session, State};
use crate::text::{LineReader, did_you_mean, quoted};

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../assets/lessons/", $name, ".ring")))),*] };
}

/// The built-in lessons with their text, in the order in which they are listed.
const BUILT_IN: [(&str, &str); 13] = built_in![
    "tour",
    "class",
    "modulo",
    "ring",
    "movement",
    "vnodes",
    "exercise",
    "replicas",
    "affinity",
    "slots",
    "ranges",
    "durability",
    "hot-keys"
];

const OPENING: &str = include_str!("../../../assets/opening.ring");

#[derive(Debug, Clone, Default)]
pub struct Lesson {
    pub title: String,
    /// A step is one page, or two if it asks a question.
    pub pages: Vec<Page>,
}

#[derive(Debug, Clone)]
pub struct Page {
    /// The step's number, from 1.
    pub step: usize,
    pub heading: String,
    /// Paragraphs, with their figures filled in.
    pub narration: Vec<String>,
    pub kind: PageKind,
    pub state: State,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PageKind {
    Plain,
    /// Its last paragraph is the question.
    Question,
    Reveal {
        truth: Truth,
    },
}

impl Lesson {
    pub fn step_count(&self) -> usize {
        self.pages.last().map_or(0, |page| page.step)
    }

    /// The index of a step's first page.
    pub fn page_of(&self, step: usize) -> Result<usize> {
        match self.pages.iter().position(|page| page.step == step) {
            Some(page) => Ok(page),
            None => bail!("there is no step {step}; the lesson has steps 1 to {}", self.step_count()),
        }
    }
}

/// The names and titles of the built-in lessons.
pub fn catalogue() -> impl ExactSizeIterator<Item = (&'static str, &'static str)> {
    let title =
        |text: &'static str| text.lines().find_map(|line| line.strip_prefix("title ")).unwrap_or_default();
    BUILT_IN.iter().map(move |&(name, text)| (name, title(text)))
}

/// The text of a built-in lesson.
pub fn text_of(name: &str) -> Result<&'static str> {
    let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
        bail!(
            "there is no lesson or file {}{}",
            quoted(name),
            did_you_mean(name, BUILT_IN.map(|(name, _)| name))
        );
    };
    Ok(text)
}

/// Whether a file is there and has steps.
pub fn is_in_file(path: &Path) -> bool {
    let Some(Ok(mut lines)) = path.is_file().then(|| LineReader::open(path)) else { return false };
    while let Ok(Some(line)) = lines.next_line() {
        if matches!(
            language::parse(line, path),
            Ok(Some(Line::Lesson(Directive::Step(_) | Directive::Include(_))))
        ) {
            return true;
        }
    }
    false
}

/// A played file: the session as its last line left it, and its lesson if it has steps.
#[derive(Debug)]
pub struct Played {
    pub session: Session,
    pub lesson: Option<Lesson>,
}

impl Played {
    pub fn file(path: &Path) -> Result<Self> {
        play::play(Source::file(path)?)
    }

    /// A built-in lesson by name, or else a file.
    pub fn lesson(name: &str) -> Result<Self> {
        play::play(Source::named(name, None)?)
    }

    /// Paths in `text` are relative to the current folder.
    pub fn text(name: &str, text: &str) -> Result<Self> {
        play::play(Source::text(name, text))
    }

    /// The scene that the visualizer opens on.
    pub fn opening() -> Self {
        Self::text("opening", OPENING).expect("the opening scene is tested")
    }
}

struct Source<'a> {
    lines: LineReader<'a>,
    /// Only a file has one.
    folder: Option<std::path::PathBuf>,
}

impl<'a> Source<'a> {
    fn text(name: &str, text: &'a str) -> Self {
        Self { lines: LineReader::new(name, text.as_bytes()), folder: None }
    }

    fn file(path: &Path) -> Result<Self> {
        Ok(Self { lines: LineReader::open(path)?, folder: path.parent().map(Path::to_owned) })
    }

    /// A teacher's own copy, beside the file that includes it, comes before the built-in lesson.
    fn named(name: &str, folder: Option<&Path>) -> Result<Self> {
        let path = folder.unwrap_or(Path::new("")).join(name);
        let copy = folder.map(|folder| folder.join(format!("{name}.ring"))).filter(|copy| copy.is_file());
        match (copy, text_of(name)) {
            (Some(copy), _) => Self::file(&copy),
            (None, Ok(text)) => Ok(Self::text(name, text)),
            (None, Err(_)) if path.exists() || path.extension().is_some() => Self::file(&path),
            (None, Err(unknown)) => Err(unknown),
        }
    }
}
