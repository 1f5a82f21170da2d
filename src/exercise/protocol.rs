//! The lines that go to the learner's program, and the ones that come back.

use std::fmt;

use super::printing::printable;
use crate::ring::{ConsistentHashRing, Hash};

/// A case abbreviates a longer key when it is shown.
const LONGEST_KEY_SHOWN: usize = 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    Add(&'static str),
    Remove(&'static str),
    Get(String),
}

impl Step {
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Get(key) => Some(key),
            Self::Add(_) | Self::Remove(_) => None,
        }
    }

    pub fn added(&self) -> Option<&'static str> {
        match self {
            Self::Add(server) => Some(server),
            Self::Remove(_) | Self::Get(_) => None,
        }
    }

    pub fn apply(&self, ring: &mut ConsistentHashRing) {
        match self {
            Self::Add(server) => _ = ring.add_server(server),
            Self::Remove(server) => _ = ring.remove_server(server),
            Self::Get(_) => {}
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(server) => write!(f, "add {server}"),
            Self::Remove(server) => write!(f, "remove {server}"),
            Self::Get(key) => write!(f, "get {key}"),
        }
    }
}

/// Steps that start from an empty ring and end in a `get`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case(pub Vec<Step>);

impl Case {
    pub fn asking(changes: &[Step], key: &str) -> Self {
        Self([changes, &[Step::Get(key.to_owned())]].concat())
    }

    /// The same changes, with only the last `get`.
    pub fn last_question(&self) -> Self {
        Self::asking(&self.changes(), self.last_key())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(Step::key)
    }

    pub fn last_key(&self) -> &str {
        self.0.iter().rev().find_map(Step::key).expect("a case ends in a get")
    }

    pub fn changes(&self) -> Vec<Step> {
        self.0.iter().filter(|step| step.key().is_none()).cloned().collect()
    }

    pub fn adds(&self, name: &str) -> bool {
        self.0.iter().any(|step| step.added() == Some(name))
    }

    pub fn removes(&self) -> bool {
        self.0.iter().any(|step| matches!(step, Step::Remove(_)))
    }

    /// Whether a server comes back after its removal.
    pub fn adds_again(&self) -> bool {
        let mut steps = self.0.iter().enumerate();
        steps.any(|(index, step)| matches!(step, Step::Add(_)) && self.0[..index].contains(step))
    }

    /// Whether this server is on the ring at the end of the case.
    pub fn keeps(&self, name: &str) -> bool {
        let last_change = self.0.iter().rfind(|step| match step {
            Step::Add(server) | Step::Remove(server) => *server == name,
            Step::Get(_) => false,
        });
        matches!(last_change, Some(Step::Add(_)))
    }

    /// Turns an answer that only mentions one of this case's servers into an [`Answer::Mention`].
    pub fn interpret(&self, key: &str, answer: Answer) -> Answer {
        let line = match answer {
            Answer::Server(line) if !self.adds(&line) => line,
            other => return other,
        };
        let server_in = |text: &str| {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
            words.find(|word| self.adds(word)).map(str::to_owned)
        };
        // The line may repeat the key, and a key may be another server's token.
        match server_in(&line.replacen(key, "", 1)).or_else(|| server_in(&line)) {
            Some(server) => Answer::Mention { server, line },
            None => Answer::Server(line),
        }
    }

    /// The case cut short after this many `get`s.
    pub fn first_questions(&self, count: usize) -> Self {
        let steps = self.0.split_inclusive(|step| step.key().is_some());
        Self(steps.take(count).flatten().cloned().collect())
    }

    /// The right ring at the end of the case.
    pub fn ring(&self, hash: Hash) -> ConsistentHashRing {
        let mut ring = ConsistentHashRing::new(hash);
        self.0.iter().for_each(|step| step.apply(&mut ring));
        ring
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |step: &Step| match step {
            Step::Get(key) => format!("get {}", shown(key)),
            _ => step.to_string(),
        };
        f.write_str(&self.0.iter().map(line).collect::<Vec<_>>().join("; "))
    }
}

/// A key as a learner reads it.
pub fn shown(key: &str) -> String {
    if key.len() > LONGEST_KEY_SHOWN { abbreviated(key) } else { key.to_owned() }
}

/// A long ASCII key as Python would build it, such as `"z"*300+"yes"`.
fn abbreviated(key: &str) -> String {
    const LONG_RUN: usize = 10;
    let runs: Vec<&[u8]> = key.as_bytes().chunk_by(u8::eq).collect();
    let parts =
        runs.chunk_by(|a, b| a.len() < LONG_RUN && b.len() < LONG_RUN).map(|part| match part {
            [run] if run.len() >= LONG_RUN => format!("\"{}\"*{}", char::from(run[0]), run.len()),
            short_runs => format!("\"{}\"", String::from_utf8_lossy(&short_runs.concat())),
        });
    parts.collect::<Vec<_>>().join("+")
}

/// The input that asks the first `questions` questions of these cases.
pub fn script(cases: &[Case], mut questions: usize) -> String {
    let mut script = String::new();
    for case in cases {
        if questions == 0 {
            break;
        }
        let case = case.first_questions(questions);
        questions -= case.keys().count();
        script.push_str("reset\n");
        script.extend(case.0.iter().map(|step| format!("{step}\n")));
    }
    script
}

/// Each question of these cases: its case, and its number there from 1.
pub fn questions(cases: &[Case]) -> impl Iterator<Item = (&Case, usize)> {
    cases.iter().flat_map(|case| (1..=case.keys().count()).map(move |number| (case, number)))
}

/// What came of one `get`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Server(String),
    /// A line that holds a server's id among other things, such as `A#0` or `Some("A")`.
    Mention {
        server: String,
        line: String,
    },
    Nothing,
    /// The program ended at this `get`, or at a change just before it.
    Crash,
}

impl Answer {
    /// Whether this is `other`, in whatever form.
    pub fn means(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mention { server, .. }, Self::Server(other)) => server == other,
            _ => self == other,
        }
    }

    pub fn is_mention(&self) -> bool {
        matches!(self, Self::Mention { .. })
    }
}

impl From<Option<&str>> for Answer {
    fn from(server: Option<&str>) -> Self {
        server.map_or(Self::Nothing, |server| Self::Server(server.to_owned()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(text) if text.is_empty() => f.write_str("an empty line"),
            Self::Server(text) | Self::Mention { line: text, .. } => f.write_str(&printable(text)),
            Self::Nothing => f.write_str("null"),
            Self::Crash => f.write_str("a crash"),
        }
    }
}

/// One answer for each line of a program's output, less any blank lines at its end.
pub fn parse_answers(output: &str) -> Vec<Answer> {
    let lines = output.trim_start_matches('\u{feff}').trim_end().lines();
    let answer = |line| match line {
        "null" | "None" | "nil" | "undefined" => Answer::Nothing,
        server => Some(server).into(),
    };
    lines.map(str::trim).map(answer).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_long_key_is_shown_short_and_sent_whole() {
        let key = format!("{}y{}maa", "z".repeat(300), "z".repeat(20));
        let case = Case::asking(&[], &key);
        assert_eq!(case.to_string(), r#"get "z"*300+"y"+"z"*20+"maa""#);
        assert_eq!(script(&[case], 1), format!("reset\nget {key}\n"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_output_gives_printable_answers(
            output in "(\\PC|[\\x00-\\x1f\\x7f-\\x9f]|\r?\n|null){0,400}",
        ) {
            let answers = parse_answers(&output);
            prop_assert!(answers.len() <= output.lines().count());
            for answer in answers {
                prop_assert!(!answer.to_string().contains(char::is_control));
            }
        }

        #[test]
        fn answers_survive_either_line_end(
            servers in prop::collection::vec(prop::option::of("[A-M][a-z0-9-]{0,8}"), 0..20),
            line_end in "\r?\n",
        ) {
            let answers: Vec<Answer> =
                servers.iter().map(|server| server.as_deref().into()).collect();
            let output: String =
                answers.iter().map(|answer| format!("{answer}{line_end}")).collect();
            prop_assert_eq!(parse_answers(&output), answers);
        }
    }
}
