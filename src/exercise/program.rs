//! Putting questions to the learner's program, with few starts and past its crashes.

use std::io;

use super::error::{CheckError, Problem};
use super::process::{Ending, Run};
use super::protocol::{Answer, Case, parse_answers, questions, script};

/// Runs the program once on the given input.
pub type RunProgram<'a> = &'a mut dyn FnMut(&str) -> io::Result<Run>;

type Result<T> = std::result::Result<T, CheckError>;
/// With the run, if it crashed before it had given them all.
type Answers = (Vec<Answer>, Option<Run>);

/// A case and the program's answers to it. A crash is the last answer.
#[derive(Debug, Clone)]
pub struct Trial {
    pub case: Case,
    pub answers: Vec<Answer>,
    /// The run that crashed in this case.
    pub crash: Option<Run>,
}

impl Trial {
    /// Takes this case's answers from those of a run. Nothing, if the run ended before it.
    fn take(
        case: &Case,
        given: &mut impl Iterator<Item = Answer>,
        crash: Option<&Run>,
    ) -> Option<Self> {
        let answers: Vec<Answer> =
            case.keys().zip(given).map(|(key, answer)| case.interpret(key, answer)).collect();
        let crash = if *answers.last()? == Answer::Crash { crash.cloned() } else { None };
        Some(Self { case: case.first_questions(answers.len()), answers, crash })
    }

    /// The trial cut short after this many questions.
    pub fn first_questions(&self, count: usize) -> Self {
        let crash = if count == self.answers.len() { self.crash.clone() } else { None };
        let answers = self.answers[..count].to_vec();
        Self { case: self.case.first_questions(count), answers, crash }
    }

    pub fn last_answer(&self) -> &Answer {
        self.answers.last().expect("a trial has an answer")
    }
}

pub struct Program<'a> {
    start: RunProgram<'a>,
    has_answered: bool,
    /// Set once a line that is no server's id has proved to be an answer, not debug output.
    stray_lines_are_answers: bool,
}

impl<'a> Program<'a> {
    pub fn new(start: RunProgram<'a>) -> Self {
        Self { start, has_answered: false, stray_lines_are_answers: false }
    }

    /// Asks all the groups in one start. A crash ends only its own group: the rest get a new start.
    pub fn ask(&mut self, groups: &[Vec<Case>]) -> Result<Vec<Vec<Trial>>> {
        let mut asked: Vec<Vec<Trial>> = Vec::new();
        while asked.len() < groups.len() {
            let rest = &groups[asked.len()..];
            let (answers, crash) = self.answers_until_crash(&rest.concat())?;
            let mut answers = answers.into_iter();
            for group in rest {
                let trials =
                    group.iter().map_while(|case| Trial::take(case, &mut answers, crash.as_ref()));
                asked.push(trials.collect());
                if crash.is_some() && answers.len() == 0 {
                    break;
                }
            }
        }
        Ok(asked)
    }

    fn answers_until_crash(&mut self, cases: &[Case]) -> Result<Answers> {
        let mut crashes_within = questions(cases).count();
        if crashes_within == 0 {
            return Ok((Vec::new(), None));
        }
        let (mut answers, crash) = self.run(cases, crashes_within)?;
        let Some(mut crash) = crash else { return Ok((answers, None)) };

        // The first unanswered question is the suspect, but a crash can also swallow
        // buffered answers. If the suspect is innocent, bisect.
        let mut count = answers.len() + 1;
        while answers.len() + 1 < crashes_within {
            let (given, crashed) = self.run(cases, count)?;
            if given.len() > answers.len() {
                answers = given;
            }
            if let Some(run) = crashed {
                crashes_within = count;
                crash = run;
            }
            count = (answers.len() + crashes_within).div_ceil(2);
        }
        if !self.has_answered {
            let problem = Problem::CrashedAtOnce(cases[0].first_questions(1));
            return Err(CheckError::new(problem, &crash));
        }
        answers.push(Answer::Crash);
        Ok((answers, Some(crash)))
    }

    /// The answers to the first `asked` questions.
    fn run(&mut self, cases: &[Case], asked: usize) -> Result<Answers> {
        let run = (self.start)(&script(cases, asked))?;
        let mut answers = parse_answers(&run.stdout);
        if run.ending == Ending::Success {
            // Blank lines are dropped from the end, but some of them may be meant as answers.
            let lines = run.stdout.lines().count().min(asked);
            answers.resize(lines.max(answers.len()), Some("").into());
        } else if !run.stdout.ends_with('\n') && answers.len() < asked {
            // The line may have been cut off.
            answers.pop();
        }
        if matches!(run.ending, Ending::Failure(_)) {
            self.check_crash(cases, &answers, &run)?;
        }
        if let Some(problem) = find_problem(cases, asked, &answers, &run.ending) {
            return Err(CheckError::new(problem, &run));
        }
        self.has_answered |= !answers.is_empty();
        let crash = if run.ending == Ending::Success { None } else { Some(run) };
        Ok((answers, crash))
    }

    /// Fails unless the program reached its input, and printed only answers before it crashed.
    fn check_crash(&mut self, cases: &[Case], answers: &[Answer], crash: &Run) -> Result<()> {
        let has_answered =
            self.has_answered || answers.iter().any(|answer| !is_stray(cases, answer));
        if !has_answered && self.fails_alike_without_input(crash)? {
            return Err(CheckError::new(Problem::DidNotStart, crash));
        }
        if !self.stray_lines_are_answers
            && let Some(index) = answers.iter().position(|answer| is_stray(cases, answer))
        {
            // A count of lines proves nothing after a crash, so try a run that stops here.
            let shorter = (self.start)(&script(cases, index + 1))?;
            if shorter.ending != Ending::Success || shorter.stdout.lines().count() != index + 1 {
                let problem = Problem::CrashedAfterStrayLine(answers[index].clone());
                return Err(CheckError::new(problem, crash));
            }
            self.stray_lines_are_answers = true;
        }
        Ok(())
    }

    fn fails_alike_without_input(&mut self, crash: &Run) -> io::Result<bool> {
        let idle = (self.start)("")?;
        // Earlier lines may hold a time or a process id.
        Ok(idle.ending == crash.ending && idle.stderr.lines().last() == crash.stderr.lines().last())
    }
}

/// Whether a line is neither null nor the id of any server in these cases.
fn is_stray(cases: &[Case], answer: &Answer) -> bool {
    matches!(answer, Answer::Server(text) if !cases.iter().any(|case| case.adds(text)))
}

/// Whatever keeps these lines from being graded as answers.
fn find_problem(
    cases: &[Case],
    asked: usize,
    answers: &[Answer],
    ending: &Ending,
) -> Option<Problem> {
    let given = answers.len();
    let stray = answers.iter().find(|answer| is_stray(cases, answer));
    match (ending, stray.cloned()) {
        (Ending::Flooded(stream), line) => Some(Problem::Flooded { stream, line }),
        (Ending::TimedOut(limit), None) if given > 0 => {
            let unanswered = questions(cases).take(asked).nth(given);
            let at = unanswered.map(|(case, number)| case.first_questions(number).last_question());
            Some(Problem::Hung { limit: *limit, at })
        }
        (Ending::TimedOut(limit), _) => Some(Problem::Hung { limit: *limit, at: None }),
        (_, line) if given > asked => Some(Problem::ExtraLines { asked, given, line }),
        (Ending::Failure(_), _) => (given == asked).then_some(Problem::FailedAfterAnswering),
        (Ending::Success, _) if given < asked => Some(Problem::TooFewLines { asked, given }),
        (Ending::Success, _) => None,
    }
}
