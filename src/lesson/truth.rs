//! A question's answer: how a guess is marked against it, and how it is told in the guess's unit.

use anyhow::{Context, Result};

use super::amount::Amount;
use super::choices;
use crate::text::{fraction, grouped, percent, quoted};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Truth {
    pub text: String,
    /// If the answer is an amount: so many of so many.
    pub amount: Option<(u64, u64)>,
    /// Without one, a guess is only shown beside the answer.
    pub marking: Option<Marking>,
    /// The lessons that teach it.
    pub revisit: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Marking {
    /// A guess is right if it names the same ones of these as the answer does.
    Choices(Vec<String>),
    /// A guess is right within so many percentage points of all the keys.
    Within(f64),
}

impl Marking {
    /// What a learner needs to know before answering.
    pub fn instruction(&self) -> String {
        match self {
            Self::Choices(choices) => format!("Choose from {}.", choices.join(", ")),
            Self::Within(points) => format!(
                "Give a percentage, a fraction or a count. It is right within {points} percentage \
                 points."
            ),
        }
    }
}

impl Truth {
    /// Whether the guess is right, if guesses are marked. One that cannot be read is an error.
    pub fn mark(&self, guess: &str) -> Result<Option<bool>> {
        let Some(marking) = &self.marking else { return Ok(None) };
        Ok(Some(match marking {
            Marking::Choices(all) => {
                choices::named(guess, all)? == choices::named(&self.text, all)?
            }
            Marking::Within(points) => {
                let (part, whole) = self
                    .amount
                    .context("`within` needs an amount as its answer, such as {moved}")?;
                let unread =
                    || format!("{} is no amount; write one like 250, 25% or 1/4", quoted(guess));
                let share = match self.read(guess).with_context(unread)? {
                    Amount::Share(share) => share,
                    Amount::Bare(count) => count / whole.max(1) as f64,
                };
                // A guess right on the edge must not fail by a rounding error.
                (share - fraction(part, whole)).abs() * 100.0 <= points + 1e-9
            }
        }))
    }

    /// The answer as a count for a guess such as `250`, and as a share for `25%` or `1/4`.
    pub fn in_unit_of(&self, guess: &str) -> String {
        let Some((part, whole)) = self.amount else { return self.text.clone() };
        match (self.read(guess), self.is_percentage()) {
            (Some(Amount::Share(_)), false) => {
                format!("{} ({})", percent(fraction(part, whole)), self.text)
            }
            (Some(Amount::Bare(_)), true) => format!("{} ({})", grouped(part), self.text),
            _ => self.text.clone(),
        }
    }

    /// Asked for a percentage, people leave out the sign.
    fn read(&self, guess: &str) -> Option<Amount> {
        Some(match Amount::read(guess)? {
            Amount::Bare(number) if self.is_percentage() && number <= 100.0 => {
                Amount::Share(number / 100.0)
            }
            amount => amount,
        })
    }

    fn is_percentage(&self) -> bool {
        self.text.contains('%')
    }
}
