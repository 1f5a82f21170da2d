//! The ways in which a program keeps itself from being graded.

use std::time::Duration;
use std::{fmt, io};

use super::printing::{excerpt, wrapped};
use super::process::Run;
use super::protocol::{Answer, Case};

const ONLY_ANSWERS: &str =
    "Print one line for each `get` and nothing else. Send debug output to stderr.";

#[derive(Debug)]
pub enum Problem {
    CannotStart(io::Error),
    DidNotStart,
    CrashedAtOnce(Case),
    CrashedAfterStrayLine(Answer),
    FailedAfterAnswering,
    Hung { limit: Duration, at: Option<Case> },
    Flooded { stream: &'static str, line: Option<Answer> },
    ExtraLines { asked: usize, given: usize, line: Option<Answer> },
    TooFewLines { asked: usize, given: usize },
    Unfilled,
    SurvivesReset { server: String, case: Case },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stray = |line: &Option<Answer>| {
            line.as_ref()
                .map(|line| format!("\nThe first line that is no answer: {line}"))
                .unwrap_or_default()
        };
        match self {
            Self::CannotStart(error) => write!(
                f,
                "Your program could not be started: {error}.\n\
                 After `--` comes the command, without quotes around it, such as `python3 \
                 ring.py` or `./ring`."
            ),
            Self::DidNotStart => write!(
                f,
                "Your program did not start: it fails even before it is given any input.\n\
                 Look for a compile error, a missing import or a wrong file name."
            ),
            Self::CrashedAtOnce(case) => {
                write!(f, "Your program crashed before its first answer, on: reset; {case}")
            }
            Self::CrashedAfterStrayLine(line) => {
                write!(
                    f,
                    "Your program crashed, and printed a line that is no answer: {line}\n\
                     {ONLY_ANSWERS}"
                )
            }
            Self::FailedAfterAnswering => {
                write!(
                    f,
                    "Your program gave its answers and then failed. It must end with exit status 0."
                )
            }
            Self::Hung { limit, at } => {
                writeln!(f, "Your program did not finish within {limit:?}, and was stopped.")?;
                if let Some(case) = at {
                    writeln!(f, "Its answers stop before: {}", case.last_question())?;
                }
                write!(
                    f,
                    "Look for a search that never narrows, or a loop that misses the end of the \
                     input. If it is only slow, raise --timeout."
                )
            }
            Self::Flooded { stream, line } => write!(
                f,
                "Your program flooded {stream}, and was stopped.{}\n\
                 Look for debug output, or a print in a loop that never ends.",
                stray(line)
            ),
            Self::ExtraLines { asked, given, line } => {
                write!(
                    f,
                    "Your program printed {given} lines for {asked} `get`s.{}\n{ONLY_ANSWERS}",
                    stray(line)
                )
            }
            Self::TooFewLines { asked, given } => write!(
                f,
                "Your program answered only {given} of {asked} `get`s.\n\
                 Read stdin to its end, and print a line for every `get`: the server's id, or \
                 null. `ringscope exercise init` writes a file that does."
            ),
            Self::Unfilled => write!(
                f,
                "Your program runs, but answers null to every `get`.\n\
                 Fill in the three methods, starting with adding a server and getting a key's \
                 server."
            ),
            Self::SurvivesReset { server, case } => write!(
                f,
                "Your program answered {server}, a server from before the last reset, to: reset; \
                 {case}\n\
                 `reset` starts a new, empty ring. Are its fields static, or shared by the whole \
                 class?"
            ),
        }
    }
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
