//! The ways in which a program keeps itself from being graded.

use std::time::Duration;
use std::{fmt, io};

use super::printing::{excerpt, wrapped};
use super::process::Run;
use super::protocol::{Answer, Case};

const STRAY: &str = "The first line that is no answer";
const ONLY_ANSWERS: &str =
    "Print one line for each `get` and nothing else. Send debug output to stderr.";

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(
        "Your program could not be started: {0}.\nAfter `--` comes the command, without quotes \
         around it, such as `python3 ring.py` or `./ring`."
    )]
    CannotStart(io::Error),
    #[error(
        "Your program did not start: it fails even before it is given any input.\n\
         Look for a compile error, a missing import or a wrong file name."
    )]
    DidNotStart,
    #[error("Your program crashed before its first answer, on: reset; {0}")]
    CrashedAtOnce(Case),
    #[error("Your program crashed, and printed a line that is no answer: {0}\n{ONLY_ANSWERS}")]
    CrashedAfterStrayLine(Answer),
    #[error("Your program gave its answers and then failed. It must end with exit status 0.")]
    FailedAfterAnswering,
    #[error(
        "Your program did not finish within {limit:?}, and was stopped.{}\nLook for a search that \
         never narrows, or a loop that misses the end of the input. If it is only slow, raise \
         --timeout.",
        clue("Its answers stop before", .at)
    )]
    Hung { limit: Duration, at: Option<Case> },
    #[error(
        "Your program flooded {stream}, and was stopped.{}\n\
         Look for debug output, or a print in a loop that never ends.",
        clue(STRAY, .line)
    )]
    Flooded { stream: &'static str, line: Option<Answer> },
    #[error(
        "Your program printed {given} lines for {asked} `get`s.{}\n{ONLY_ANSWERS}",
        clue(STRAY, .line)
    )]
    ExtraLines { asked: usize, given: usize, line: Option<Answer> },
    #[error(
        "Your program answered only {given} of {asked} `get`s.\nRead stdin to its end, and print \
         a line for every `get`: the server's id, or null. `ringscope exercise init` writes a \
         file that does."
    )]
    TooFewLines { asked: usize, given: usize },
    #[error(
        "Your program runs, but answers null to every `get`.\n\
         Fill in the three methods, starting with adding a server and getting a key's server."
    )]
    Unfilled,
    #[error(
        "Your program answered {server}, a server from before the last reset, to: reset; {case}\n\
         `reset` starts a new, empty ring. Are its fields static, or shared by the whole class?"
    )]
    SurvivesReset { server: String, case: Case },
}

/// A further line, if there is something to show on it.
fn clue(label: &str, shown: &Option<impl fmt::Display>) -> String {
    shown.as_ref().map(|shown| format!("\n{label}: {shown}")).unwrap_or_default()
}

/// A problem, with what the program had to say about it.
#[derive(Debug)]
pub struct CheckError {
    problem: Box<Problem>,
    details: String,
}

impl CheckError {
    pub(super) fn new(problem: Problem, run: &Run) -> Self {
        let mut details = run.details();
        if matches!(problem, Problem::DidNotStart) {
            // Some compilers print their errors there.
            details += &excerpt("stdout", &run.stdout);
        }
        Self { problem: Box::new(problem), details }
    }
}

impl From<Problem> for CheckError {
    fn from(problem: Problem) -> Self {
        Self { problem: Box::new(problem), details: String::new() }
    }
}

impl From<io::Error> for CheckError {
    fn from(error: io::Error) -> Self {
        Problem::CannotStart(error).into()
    }
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", wrapped(&self.problem.to_string(), ""), self.details)
    }
}
