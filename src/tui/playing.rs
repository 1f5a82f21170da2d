//! Where a lesson has got to.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::binding::Way;
use crate::lesson::{Attempt, Lesson, Marking, Page, Truth};
use crate::script::State;

/// A lesson under way.
#[derive(Debug, Clone)]
pub struct Playing {
    pub lesson: Arc<Lesson>,
    pub index: usize,
    pub attempt: Attempt,
    was_asked_to_quit: bool,
}

impl Playing {
    pub fn new(lesson: Arc<Lesson>) -> Self {
        Self { lesson, index: 0, attempt: Attempt::default(), was_asked_to_quit: false }
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    pub fn turn_to(&mut self, index: usize) {
        self.index = index.min(self.lesson.pages.len() - 1);
        self.attempt.see(&self.lesson.pages[self.index]);
        self.was_asked_to_quit = false;
    }

    /// The index of the next page this way, past any retries that are not due.
    pub fn neighbour(&self, way: Way) -> Option<usize> {
        let is_due = |&index: &usize| self.is_due(&self.lesson.pages[index]);
        match way {
            Way::On => (self.index + 1..self.lesson.pages.len()).find(is_due),
            Way::Back => (0..self.index).rfind(is_due),
        }
    }

    /// The present step's number and the count of steps, among those that are due.
    pub fn progress(&self) -> (usize, usize) {
        let steps = self.due_steps();
        (steps.partition_point(|&step| step <= self.page().step), steps.len())
    }

    /// The index of a step's first page, by the number that the header gives it.
    pub fn page_of(&self, number: usize) -> Result<usize> {
        let steps = self.due_steps();
        let missing =
            || format!("there is no step {number}; the lesson has steps 1 to {}", steps.len());
        self.lesson.page_of(*steps.get(number.wrapping_sub(1)).with_context(missing)?)
    }

    fn due_steps(&self) -> Vec<usize> {
        let due = self.lesson.pages.iter().filter(|page| self.is_due(page));
        let mut steps: Vec<usize> = due.map(|page| page.step).collect();
        steps.dedup();
        steps
    }

    fn is_due(&self, page: &Page) -> bool {
        page.step == self.page().step || self.attempt.is_due(&self.lesson, page)
    }

    /// The answer to the question on this page.
    fn truth(&self) -> Option<&Truth> {
        self.lesson.pages.get(self.index + 1)?.truth()
    }

    /// How a guess at the question on this page is marked.
    pub fn marking(&self) -> Option<&Marking> {
        self.truth()?.marking.as_ref()
    }

    pub fn guess(&mut self, guess: &str) -> Result<()> {
        let truth = self.truth().context("there is no question to answer")?.clone();
        self.attempt.guess(self.page().step, &truth, guess)
    }

    /// Whether this key press is the start of a guess, and not a hot key.
    pub fn begins_guess(&self, first: char, now: &State) -> bool {
        let Some(truth) = self.truth() else { return false };
        if !self.is_asking(now) {
            return false;
        }
        let begins =
            |word: &str| word.to_lowercase().starts_with(&first.to_lowercase().to_string());
        let mut marks = now.scene.cluster.servers.iter().map(|server| &server.look.mark);
        match &truth.marking {
            Some(Marking::Choices(all)) if all.iter().any(|choice| begins(choice)) => true,
            Some(_) => !" :?q".contains(first),
            None if first.is_ascii_digit() => true,
            // Where a number is wanted, small letters stay free for a teacher's what-if.
            None if truth.amount.is_some() || truth.text.is_empty() => {
                marks.any(|mark| mark.starts_with(first))
            }
            None => {
                marks.any(|mark| begins(mark))
                    || now.scene.keys.placed.keys().any(|key| begins(key))
                    || ["yes", "no", &truth.text].into_iter().any(begins)
            }
        }
    }

    /// True once on each open question, since a guess such as "quarter" must not lose the marks.
    pub fn hesitates_to_quit(&mut self) -> bool {
        self.marking().is_some()
            && self.attempt.has_marks()
            && !std::mem::replace(&mut self.was_asked_to_quit, true)
    }

    pub fn is_asking(&self, now: &State) -> bool {
        self.page().is_question() && !self.is_off_script(now)
    }

    /// Whether `now` is no longer what the narration speaks of. Another view of it still is.
    pub fn is_off_script(&self, now: &State) -> bool {
        let script = &self.page().state;
        script.scene.versions() != now.scene.versions() || !script.has_content_of(now)
    }
}
