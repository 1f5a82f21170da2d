//! The interview exercise: starter files, and a checker for a ring in any language.
//!
//! A check asks the learner's program the questions in `cases`, looks for the `model` of a faulty
//! ring that gives the same answers (`diagnosis`), and reports a small case for each mistake
//! (`grader`). `show` turns that report into a lesson.

mod advice;
mod cases;
mod check;
mod diagnosis;
mod error;
mod evidence;
mod faulty_hash;
mod faulty_ring;
mod grader;
mod keys;
mod model;
mod nearby;
mod printing;
mod process;
mod program;
mod protocol;
mod quirk;
mod report;
mod show;
mod shrink;
mod signals;
mod starter;
mod symptom;
mod topic;
mod vectors;

pub use check::check;
pub use error::CheckError;
pub use printing::printable;
pub use process::{Ending, Run, run};
pub use report::Report;
pub use show::lesson;
pub use starter::Language;
pub use vectors::Vectors;
