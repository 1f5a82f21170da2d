//! A lesson: its pages, each with its words and the state that they speak of.

use anyhow::{Context, Result};

use super::side_by_side::SideBySide;
use super::truth::{Marking, Truth};
use crate::report::Report;
use crate::script::State;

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
    /// Whether it comes only after a miss under the same heading.
    pub is_retry: bool,
}

#[derive(Debug, Clone)]
pub enum PageKind {
    Plain,
    /// Its last paragraph is the question.
    Question,
    Reveal {
        truth: Truth,
    },
    /// Its picture is the marks so far.
    Score,
    /// Its picture is a learner's ring beside the right one.
    SideBySide(Box<SideBySide>),
}

impl Page {
    pub fn is_question(&self) -> bool {
        matches!(self.kind, PageKind::Question)
    }

    /// Whether it means something without a learner's marks, as on paper.
    pub fn is_for_all(&self) -> bool {
        !self.is_retry && !matches!(self.kind, PageKind::Score)
    }

    pub fn truth(&self) -> Option<&Truth> {
        match &self.kind {
            PageKind::Reveal { truth } => Some(truth),
            _ => None,
        }
    }

    pub fn marking(&self) -> Option<&Marking> {
        self.truth()?.marking.as_ref()
    }
}

impl Lesson {
    /// A scene without steps as one page, whose words are its caption.
    pub fn of_scene(state: &State) -> Self {
        let page = Page {
            step: 1,
            heading: "The scene".into(),
            narration: vec![Report::of(&state.scene).caption().short()],
            kind: PageKind::Plain,
            state: state.clone(),
            is_retry: false,
        };
        Self { title: String::new(), pages: vec![page] }
    }

    pub fn step_count(&self) -> usize {
        self.pages.last().map_or(0, |page| page.step)
    }

    /// The index of a step's first page.
    pub fn page_of(&self, step: usize) -> Result<usize> {
        let last = self.step_count();
        let missing = || format!("there is no step {step}; the lesson has steps 1 to {last}");
        self.pages.iter().position(|page| page.step == step).with_context(missing)
    }
}
