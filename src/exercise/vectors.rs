//! Cases with their answers, for a learner's own unit tests.

use std::fmt;

use serde_json::{Value, json};
use strum::VariantArray;

use super::evidence::Evidence;
use super::model::Model;
use super::program::Trial;
use super::protocol::{Answer, Case, Step};
use super::quirk::{Quirk, Quirks};
use super::shrink;
use super::topic::Topic;
use super::{advice, cases};
use crate::ring::{DEFAULT_VNODES, Hash, RingHash};

const HASHED: [&str; 7] = ["A", "A#0", "A#99", "user:1", "é", "café", "😀"];

pub struct Vectors {
    hash: Hash,
    cases: Vec<(Topic, Case)>,
}

impl Vectors {
    /// The smallest case that catches each known mistake.
    pub fn new(hash: Hash) -> Self {
        let model = Model::new(hash);
        let mut cases = vec![(Topic::OneServer, Case::asking(&[Step::Add("A")], "user:1"))];
        for &topic in Topic::VARIANTS {
            let answered =
                |case| Trial { answers: model.answers(Quirks::NONE, &case).collect(), case, crash: None };
            let right = Evidence {
                topic,
                trials: cases::groups(topic, hash).concat().into_iter().map(answered).collect(),
            };
            for mistake in
                Quirk::possible(hash).filter(|&it| advice::for_quirk(it).is_some_and(|it| it.topic == topic))
            {
                let quirks = Quirks::NONE.with(mistake);
                let shows = |case: &Case| shrink::shows(&model, quirks, mistake, case);
                if !cases.iter().any(|(of, case)| *of == topic && shows(case)) {
                    let failing =
                        right.surprises(&model, quirks).map(|(trial, at)| trial.case.first_questions(at));
                    let smallest =
                        shrink::smallest_showing(&model, quirks, mistake, &Vec::from_iter(failing));
                    cases.extend(smallest.map(|case| (topic, case)));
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
        json!({
            "hash": self.hash.name(),
            "vnodes": DEFAULT_VNODES,
            "positions": HASHED.map(|text| json!({ "text": text, "position": self.hash.position(text) })),
            "cases": Vec::from_iter(cases),
        })
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Positions under the {} hash", self.hash)?;
        for text in HASHED {
            writeln!(f, "hash {text} -> {}", self.hash.position(text))?;
        }
        writeln!(f, "\n# Each line starts from an empty ring, with {DEFAULT_VNODES} vnodes a server.")?;
        writeln!(f, "# The smallest token wins a tie. A long key is written as Python would build it.")?;
        for topic in self.cases.chunk_by(|a, b| a.0 == b.0) {
            writeln!(f, "\n# {}", topic[0].0)?;
            for (_, case) in topic {
                writeln!(f, "{case} -> {}", Answer::from(case.ring(self.hash).get_server(case.last_key())))?;
            }
        }
        Ok(())
    }
}
