//! A question's answer, told in the unit of the guess.

use crate::text::{fraction, grouped, percent};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Truth {
    pub text: String,
    /// If the answer is an amount: so many of so many.
    pub amount: Option<(u64, u64)>,
}

impl Truth {
    /// The answer as a count for a guess such as `250`, and as a share for `25%` or `1/4`.
    pub fn in_unit_of(&self, guess: &str) -> String {
        let Some((part, whole)) = self.amount else { return self.text.clone() };
        let number = guess.trim().replace(',', "").parse::<f64>().ok();
        let is_share = guess.contains(['%', '/'])
            || guess.contains("percent")
            || number.is_some_and(|number| number > 0.0 && number < 1.0);
        // Asked for a percentage, people leave out the sign.
        let is_count = number.is_some_and(|number| number > 100.0);
        match self.text.contains('%') {
            false if is_share => format!("{} ({})", percent(fraction(part, whole)), self.text),
            true if is_count => format!("{} ({})", grouped(part), self.text),
            _ => self.text.clone(),
        }
    }
}
