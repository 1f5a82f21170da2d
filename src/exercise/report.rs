//! The outcome of a check, and its text.

use std::fmt;

use super::advice::{self, Advice};
use super::printing::wrapped;
use super::process::Run;
use super::program::Trial;
use super::protocol::{Answer, Case, LONGEST_KEY_SHOWN, Step};
use super::quirk::Quirk;
use super::symptom::Symptom;
use super::topic::Topic;
use crate::ring::{Hash, RingHash};

/// The outcome of a check. It prints as the text that the learner reads.
pub struct Report {
    pub(super) hash: Hash,
    pub(super) scores: Vec<Score>,
    pub(super) findings: Vec<Finding>,
    pub(super) notes: Vec<Note>,
}

impl Report {
    pub fn passed(&self) -> bool {
        self.scores.iter().all(|score| score.wrong == 0)
    }
}

pub struct Score {
    pub topic: Topic,
    pub answers: usize,
    pub wrong: usize,
    pub crashed: bool,
    /// Whether the findings account for every wrong answer.
    pub explained: bool,
}

/// A case whose last answer is wrong, and the mistake behind it if that is known.
pub struct Finding {
    pub topic: Topic,
    pub cause: Cause,
    pub trial: Trial,
    pub expected: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A ring with this mistake gives exactly the program's answers.
    Mistake(Quirk),
    Symptom(Symptom),
    Unknown,
}

impl Finding {
    pub fn advice(&self) -> Option<Advice> {
        match self.cause {
            Cause::Mistake(quirk) => advice::for_quirk(quirk),
            Cause::Symptom(symptom) => Some(symptom.advice(self.topic)),
            Cause::Unknown => None,
        }
    }
}

/// Worth knowing, but never a reason to fail.
pub enum Note {
    LargestWins,
    Utf16Units,
    Utf8Bytes,
    NonAsciiDiffers,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for score in &self.scores {
            writeln!(f, "{}", self.topic_line(score))?;
        }
        for (finding, number) in self.findings.iter().zip(1..) {
            match finding.advice() {
                Some(advice) => writeln!(f, "\n{number}. Likely mistake: {}", advice.name)?,
                None => writeln!(f, "\n{number}. No known mistake fits these answers")?,
            }
            write!(f, "{}", textwrap::indent(&self.details(finding), "   "))?;
        }
        for note in &self.notes {
            writeln!(f, "\n{}", wrapped(note.text(), "Note: "))?;
        }
        match self.scores.iter().filter(|score| score.wrong > 0).count() {
            0 => writeln!(f, "\nPassed: all {} topics are right.", self.scores.len()),
            failed => {
                writeln!(f, "\nFailed: wrong answers in {failed} of {} topics.", self.scores.len())
            }
        }
    }
}

impl Report {
    fn topic_line(&self, score: &Score) -> String {
        let Score { topic, answers, wrong, crashed, explained } = *score;
        if wrong == 0 {
            return format!("  ok    {topic}");
        }
        let tally = match (crashed, wrong) {
            (true, 1) => "a crash".to_owned(),
            (true, _) => format!("{} wrong, then a crash", wrong - 1),
            (false, _) => format!("{wrong} of {answers} wrong"),
        };
        if explained && self.findings.iter().all(|finding| finding.topic != topic) {
            format!("  also  {topic:16}{tally}, from another topic's mistake")
        } else {
            format!("  FAIL  {topic:16}{tally}")
        }
    }

    fn details(&self, finding: &Finding) -> String {
        let Finding { topic, trial, expected, .. } = finding;
        let case = &trial.case;
        let got = trial.last_answer();
        let hint = match (finding.advice(), got) {
            (Some(advice), _) => advice.hint,
            (None, Answer::Crash) => "Run this case alone, and start from the error below.",
            (None, _) => advice::for_topic(*topic, case),
        };
        let mut lines = vec![
            wrapped(&case.to_string(), "Case:      "),
            wrapped(&format!("{expected}{}", self.reason(case, expected)), "Expected:  "),
            format!("Got:       {got}"),
            wrapped(hint, "Hint:      "),
        ];
        if case.last_key().len() <= LONGEST_KEY_SHOWN {
            lines.push(format!("See it:    {}", visualizer_command(self.hash, case)));
        }
        lines.push(trial.crash.as_ref().map(Run::details).unwrap_or_default());
        lines.join("\n")
    }

    fn reason(&self, case: &Case, expected: &Answer) -> String {
        let ring = case.ring(self.hash);
        let position = self.hash.position(case.last_key());
        let owned = || ring.vnodes().filter(|(_, vnode)| *expected == Some(vnode.server).into());
        let next = owned().find(|&(at, _)| at >= position).or_else(|| owned().next());
        match next {
            Some((at, vnode)) => format!(" (the key hashes to {position}, and {vnode} is at {at})"),
            None => " (the ring is empty)".to_owned(),
        }
    }
}

impl Note {
    fn text(&self) -> &'static str {
        match self {
            Self::LargestWins => {
                "the largest token wins your ties. The task names no direction, so that is fine. \
                 The visualizer and the vectors let the smallest win."
            }
            Self::Utf16Units => {
                "your hash reads UTF-16 units, as charCodeAt and charAt do, instead of code \
                 points. That is fine here: it shows only on keys such as emoji."
            }
            Self::Utf8Bytes => {
                "your hash reads UTF-8 bytes instead of code points, so U+00E9 hashes to 533, not \
                 233. Keys beyond ASCII are not graded."
            }
            Self::NonAsciiDiffers => {
                "keys beyond ASCII got other answers, or none. They are not graded. The input is \
                 UTF-8; the exercise's hash reads code points, and md5 reads UTF-8 bytes."
            }
        }
    }
}

/// The shell command that opens the visualizer on a case's last lookup.
fn visualizer_command(hash: Hash, case: &Case) -> String {
    let mut changes = case.changes();
    if changes.is_empty() {
        // Without `--servers` the visualizer would show its opening scene.
        changes = vec![Step::Add("A"), Step::Remove("A")];
    }
    let servers: Vec<&str> = changes.iter().map_while(Step::added).collect();
    let commands = changes[servers.len()..].iter().map(Step::to_string);
    let commands = commands.chain([format!("explain {}", case.last_key())]);
    let quoted = |word: &str| shlex::try_quote(word).expect("our cases hold no NUL").into_owned();
    let flags: String = commands.map(|command| format!(" -e {}", quoted(&command))).collect();
    let servers: Vec<String> = servers.into_iter().map(quoted).collect();
    format!("ringscope --hash {hash} --servers {}{flags}", servers.join(","))
}
