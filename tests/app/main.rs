//! The program above the ring library: schemes, scenes, reports, the screen and the terminal.
#![cfg(feature = "app")]

mod captions;
mod cli;
mod docs;
mod durability;
mod family;
mod files;
mod format_1;
mod handouts;
mod key_files;
mod lessons;
mod lost_work;
mod marking;
mod mechanisms;
mod pictures;
mod properties;
mod quiz;
mod screen;
mod steps;
mod support;
mod systems;
#[cfg(unix)]
mod terminal;
mod traffic;
mod typing;
mod vectors;
mod visualizer;
mod whiteboard;
mod zones;
