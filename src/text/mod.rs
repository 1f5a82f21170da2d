//! Text on its way in and out: lines, words, figures and files.

pub mod args;
mod files;
mod lines;
pub mod lists;
mod spelling;
pub mod words;

pub use args::{Args, Limit};
pub use files::write_whole;
pub use lines::{LineReader, MOST_LINE_BYTES};
pub use spelling::*;
