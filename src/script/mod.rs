//! The scene language: one command a line, the same from a key, the prompt, a file or `-e`.
//!
//! Each file of `commands/` lists some commands, with how each is read and what it does.
//! A [`Session`] runs them on a [`State`], and keeps the history.

pub mod commands;
mod effect;
pub mod format_1;
pub mod history;
mod save;
mod session;
mod state;
mod verb;
mod view;

pub use commands::{GROUPS, verb_of, verbs};
pub use effect::{Directive, Effect, Request};
pub use save::to_ring_file;
pub use session::Session;
pub use state::State;
pub use verb::{FORMAT, Offer, Verb};
pub(crate) use view::with_views;
pub use view::{VIEW_NAMES, ViewState};
