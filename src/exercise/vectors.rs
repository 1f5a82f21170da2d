//! Cases with their answers, for a learner's own unit tests.

use std::fmt;

use serde_json::{Value, json};
use strum::VariantArray;

use super::evidence::Evidence;
use super::predictor::Predictor;
use super::program::Trial;
use super::protocol::{Answer, Case, Step};
use super::quirk::{Quirk, Quirks};
use super::shrink;
use super::topic::Topic;
use super::{advice, cases};
use crate::ring::{DEFAULT_VNODES, Hash, RingHash};

const SAMPLE_TEXTS: [&str; 7] = ["A", "A#0", "A#99", "user:1", "é", "café", "😀"];

pub struct Vectors {
    hash: Hash,
    cases: Vec<(Topic, Case)>,
}

impl Vectors {
    /// The smallest case that catches each known mistake.
    pub fn new(hash: Hash) -> Self {
        let predictor = Predictor::new(hash);
        let mut cases = vec![(Topic::OneServer, Case::asking(&[Step::Add("A")], "user:1"))];
        for &topic in Topic::VARIANTS {
            let right = right_answers(&predictor, topic);
            for mistake in Quirk::possible(hash).filter(|&it| advice::is_mistake_in(topic, it)) {
                let quirks = Quirks::NONE.with(mistake);
                let shows = |case: &Case| shrink::shows(&predictor, quirks, mistake, case);
                if cases.iter().any(|(of, case)| *of == topic && shows(case)) {
                    continue;
                }
                let mismatches = right.mismatches(&predictor, quirks);
                let failing: Vec<Case> =
                    mismatches.map(|(trial, at)| trial.case.first_questions(at)).collect();
                if let Some(case) = shrink::smallest_showing(&predictor, quirks, mistake, &failing)
                {
                    cases.push((topic, case));
                }
            }
        }
        Self { hash, cases }
    }

    pub fn to_json(&self) -> Value {
        let step = |step: &Step| match step {
            Step::Add(server) => json!(["add", server]),
            Step::Remove(server) => json!(["remove", server]),
            Step::Get(key) => json!(["get", key]),
        };
        let cases = self.cases.iter().map(|(topic, case)| {
            json!({
                "topic": topic.to_string(),
                "changes": Vec::from_iter(case.changes().iter().map(step)),
                "key": case.last_key(),
                "server": case.ring(self.hash).get_server(case.last_key()),
            })
        });
        let positions =
            SAMPLE_TEXTS.map(|text| json!({ "text": text, "position": self.hash.position(text) }));
        json!({
            "hash": self.hash.name(),
            "vnodes": DEFAULT_VNODES,
            "positions": positions,
            "cases": Vec::from_iter(cases),
        })
    }
}

fn right_answers(predictor: &Predictor, topic: Topic) -> Evidence {
    let mut trials = Vec::new();
    for case in cases::groups(topic, predictor.hash).concat() {
        let answers = predictor.answers(Quirks::NONE, &case).collect();
        trials.push(Trial { case, answers, crash: None });
    }
    Evidence { topic, trials }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Positions under the {} hash", self.hash)?;
        for text in SAMPLE_TEXTS {
            writeln!(f, "hash {text} -> {}", self.hash.position(text))?;
        }
        writeln!(
            f,
            "\n# Each line starts from an empty ring, with {DEFAULT_VNODES} vnodes a server.\n\
             # The smallest token wins a tie. A long key is written as Python would build it."
        )?;
        for topic in self.cases.chunk_by(|a, b| a.0 == b.0) {
            writeln!(f, "\n# {}", topic[0].0)?;
            for (_, case) in topic {
                let answer = Answer::from(case.ring(self.hash).get_server(case.last_key()));
                writeln!(f, "{case} -> {answer}")?;
            }
        }
        Ok(())
    }
}
