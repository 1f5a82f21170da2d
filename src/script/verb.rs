//! A command: its word, its help, and the function that reads and does it.

use anyhow::Result;

use super::effect::Effect;
use super::state::State;
use crate::text::Args;
use crate::text::args::first_word;

/// The version of the `.ring` format that this program writes, and the newest that it reads.
pub const FORMAT: i64 = 2;

#[derive(Clone, Copy)]
pub struct Verb {
    pub usage: &'static str,
    pub about: &'static str,
    pub offer: Offer,
    pub run: Handler,
}

pub type Handler = fn(&mut Args, &mut State) -> Result<Effect>;

/// What Tab offers after the command's word.
#[derive(Clone, Copy)]
pub enum Offer {
    Nothing,
    Server,
    /// For every argument, not only the first.
    Servers,
    Words(fn() -> Vec<String>),
    Paths,
    Lessons,
}

pub const fn verb(usage: &'static str, about: &'static str, run: Handler) -> Verb {
    Verb { usage, about, offer: Offer::Nothing, run }
}

impl Verb {
    pub const fn offering(self, offer: Offer) -> Self {
        Self { offer, ..self }
    }

    pub fn word(&self) -> &'static str {
        first_word(self.usage)
    }
}

pub fn spelled<T: ToString>(all: &[T]) -> Vec<String> {
    all.iter().map(T::to_string).collect()
}
