//! The program above the ring library: schemes, scenes, reports, the screen and the terminal.
#![cfg(feature = "app")]

mod cli;
mod docs;
mod durability;
mod files;
mod lessons;
mod properties;
mod screen;
mod support;
#[cfg(unix)]
mod terminal;
mod vectors;
mod visualizer;
