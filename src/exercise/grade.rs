//! The outcome of a check, and its text.

use std::fmt;

use super::advice::{self, Advice};
use super::printing::wrapped;
use super::process::Run;
use super::program::Trial;
use super::protocol::{Answer, Case};
use super::quirk::{Quirk, Quirks};
use super::symptom::Symptom;
use super::topic::Topic;
use crate::ring::{Hash, RingHash};

/// Each question comes with the lesson that answers it.
const NEXT: &str = "\
Next, interviewers ask these. Answer aloud, then see `ringscope lesson NAME`.
  movement   How many keys move when a server joins, and from whom?
  vnodes     Why 100 vnodes, and how would a bigger server get more keys?
  ring       What does a lookup cost, and what does adding a server cost?
  replicas   How would you keep three copies, and what if a server dies?
  hot-keys   One key gets half of the traffic. Does the ring help?
  exercise   Why does this hash spread keys badly, and what would you use?

Then practise: ringscope quiz";

/// The outcome of a check. It prints as the text that the learner reads.
pub struct Grade {
    pub(super) hash: Hash,
    /// The choices of the program's that the task leaves open.
    pub(super) fair_quirks: Quirks,
    pub(super) scores: Vec<TopicScore>,
    pub(super) findings: Vec<Finding>,
    /// Worth knowing, but never a reason to fail.
    pub(super) notes: Vec<&'static str>,
    /// How the program is run, as a shell would take it.
    pub command: Option<String>,
}

impl Grade {
    pub fn passed(&self) -> bool {
        self.scores.iter().all(|score| score.wrong == 0)
    }

    pub fn finding_count(&self) -> usize {
        self.findings.len()
    }
}

pub struct TopicScore {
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
    pub cause: Culprit,
    pub trial: Trial,
    pub expected: Answer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Culprit {
    /// A ring with this mistake gives exactly the program's answers.
    Mistake(Quirk),
    Symptom(Symptom),
    Unknown,
}

impl Finding {
    pub fn advice(&self) -> Option<Advice> {
        match self.cause {
            Culprit::Mistake(quirk) => advice::for_quirk(quirk),
            Culprit::Symptom(symptom) => Some(symptom.advice(self.topic)),
            Culprit::Unknown => None,
        }
    }

    pub fn title(&self) -> String {
        match self.advice() {
            Some(advice) => format!("Likely mistake: {}", advice.name),
            None => "No known mistake fits these answers".into(),
        }
    }

    pub fn hint(&self) -> &'static str {
        match (self.advice(), self.trial.last_answer()) {
            (Some(advice), _) => advice.hint,
            (None, Answer::Crash) => "Run this case alone, and start from its error.",
            (None, _) => advice::for_topic(self.topic, &self.trial.case),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for score in &self.scores {
            writeln!(f, "{}", self.topic_line(score))?;
        }
        for (finding, number) in self.findings.iter().zip(1..) {
            writeln!(f, "\n{number}. {}", finding.title())?;
            write!(f, "{}", textwrap::indent(&self.details(finding, number), "   "))?;
        }
        for note in &self.notes {
            writeln!(f, "\n{}", wrapped(note, "Note: "))?;
        }
        let topics = self.scores.len();
        match self.scores.iter().filter(|score| score.wrong > 0).count() {
            0 => writeln!(f, "\nPassed: all {topics} topics are right.\n\n{NEXT}"),
            failed => writeln!(f, "\nFailed: wrong answers in {failed} of {topics} topics."),
        }
    }
}

impl Grade {
    fn topic_line(&self, score: &TopicScore) -> String {
        let TopicScore { topic, answers, wrong, crashed, explained } = *score;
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

    fn details(&self, finding: &Finding, number: usize) -> String {
        let Finding { trial, expected, .. } = finding;
        let case = &trial.case;
        let got = trial.last_answer();
        let lines = [
            wrapped(&case.to_string(), "Case:      "),
            wrapped(&format!("{expected}{}", self.reason(case, expected)), "Expected:  "),
            format!("Got:       {got}"),
            wrapped(finding.hint(), "Hint:      "),
            format!("See it:    {}", self.show_command(number)),
            trial.crash.as_ref().map(Run::details).unwrap_or_default(),
        ];
        lines.join("\n")
    }

    fn show_command(&self, number: usize) -> String {
        let hash = match self.hash {
            Hash::Exercise => String::new(),
            other => format!(" --hash {other}"),
        };
        let command = self.command.as_deref().unwrap_or("COMMAND");
        format!("ringscope exercise show{hash} --mistake {number} -- {command}")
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
