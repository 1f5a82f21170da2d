//! A lesson: its pages, each with its words and the state that they speak of.

use anyhow::{Result, bail};

use super::truth::Truth;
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
            None => {
                bail!("there is no step {step}; the lesson has steps 1 to {}", self.step_count())
            }
        }
    }
}
