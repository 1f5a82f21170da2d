//! The interview exercise: starter files, and a checker for a ring in any language.
//!
//! A check asks the learner's program the questions in `cases`. The `diagnosis` looks for a faulty
//! ring that gives the same answers, which the `predictor` works out, and the `grader` reports a
//! small case for each mistake. `show` turns that grade into a lesson.

mod advice;
mod cases;
mod check;
mod diagnosis;
mod error;
mod evidence;
mod faulty_hash;
mod faulty_ring;
mod grade;
mod grader;
mod keys;
mod nearby;
mod predictor;
mod printing;
mod process;
mod program;
mod protocol;
mod quirk;
mod show;
mod shrink;
mod signals;
mod starter;
mod symptom;
mod topic;
mod vectors;

pub use check::check;
pub use error::CheckError;
pub use grade::Grade;
pub use printing::printable;
pub use process::{Ending, Run, run};
pub use show::lesson;
pub use starter::Language;
pub use vectors::Vectors;
