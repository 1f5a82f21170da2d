//! The exercise: its starters, its vectors and its checker.
#![cfg(feature = "app")]

mod answers;
mod command;
mod grading;
mod hashing;
mod lookup;
#[cfg(unix)]
mod misbehaving;
mod passing;
mod removal;
mod report;
mod rings;
mod show;
mod starter;
mod vectors;
