//! Requests over time: caches in front of a database, and the misses that a change causes.
//!
//! A [`Timeline`] only records what changed when, so it is small, and undo and lessons keep many.
//! A [`Simulation`] plays it by asking real caches, one request at a time.

mod cache;
mod demand;
mod outcome;
mod routes;
mod simulation;
mod state;
mod timeline;

pub use demand::Demand;
pub use outcome::{Outcome, Tally};
pub use simulation::Simulation;
pub use state::Traffic;
pub use timeline::{Event, Sizes, Timeline};
