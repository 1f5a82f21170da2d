//! Servers: what one is, a scene's list of them, and sentences that name them.

mod list;
mod looks;
mod sentence;
mod server;

pub use list::{Newcomer, Servers};
pub(crate) use sentence::sentence;
pub use sentence::{Piece, Sentence};
pub use server::{Look, Server, ServerId, ServerSet};
