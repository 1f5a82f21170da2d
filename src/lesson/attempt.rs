//! One learner's way through a lesson: the guesses, the retries that they earn, and the score.

use std::collections::HashMap;

use anyhow::Result;

use super::page::{Lesson, Page};
use super::truth::Truth;

#[derive(Debug, Clone, Default)]
pub struct Attempt {
    /// The latest guess at each step.
    guesses: HashMap<usize, String>,
    /// Whether each marked question was right before its answer was seen.
    marks: HashMap<usize, bool>,
}

/// How the marked questions under one heading went. A question not yet met has no mark.
#[derive(Debug, Default)]
pub struct Marks<'a> {
    pub heading: &'a str,
    pub marks: Vec<Option<bool>>,
    pub retries: Vec<bool>,
    /// The lessons behind the questions that were missed.
    pub revisit: Vec<&'a str>,
}

impl Attempt {
    /// A guess that cannot be read is refused, and leaves no trace.
    pub fn guess(&mut self, step: usize, truth: &Truth, guess: &str) -> Result<()> {
        if let Some(is_right) = truth.mark(guess)? {
            self.marks.entry(step).or_insert(is_right);
        }
        self.guesses.insert(step, guess.to_owned());
        Ok(())
    }

    /// To look at an answer without a guess is to miss it.
    pub fn see(&mut self, page: &Page) {
        if page.marking().is_some() {
            self.marks.entry(page.step).or_insert(false);
        }
    }

    pub fn guess_at(&self, step: usize) -> Option<&str> {
        self.guesses.get(&step).map(String::as_str)
    }

    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// A retry is due once an earlier question under its heading has been missed.
    pub fn is_due(&self, lesson: &Lesson, page: &Page) -> bool {
        let is_missed = |earlier: &Page| {
            earlier.heading == page.heading && self.marks.get(&earlier.step) == Some(&false)
        };
        !page.is_retry || lesson.pages.iter().take_while(|it| it.step < page.step).any(is_missed)
    }

    /// A tally for each heading, in the order in which they first come.
    pub fn tallies<'a>(&self, lesson: &'a Lesson) -> Vec<Marks<'a>> {
        let mut tallies: Vec<Marks> = Vec::new();
        for page in &lesson.pages {
            let Some(truth) = page.truth().filter(|it| it.marking.is_some()) else { continue };
            let known = tallies.iter().position(|tally| tally.heading == page.heading);
            let index = known.unwrap_or_else(|| {
                tallies.push(Marks { heading: &page.heading, ..Marks::default() });
                tallies.len() - 1
            });
            let tally = &mut tallies[index];
            let mark = self.marks.get(&page.step).copied();
            if page.is_retry {
                tally.retries.extend(mark);
            } else {
                tally.marks.push(mark);
            }
            for name in &truth.revisit {
                if mark == Some(false) && !tally.revisit.contains(&name.as_str()) {
                    tally.revisit.push(name);
                }
            }
        }
        tallies
    }
}
