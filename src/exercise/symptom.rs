//! What a wrong answer shows by itself, when no known mistake predicts it.

use super::advice::Advice;
use super::predictor::Predictor;
use super::program::Trial;
use super::protocol::{Answer, Case, Step};
use super::quirk::Quirks;
use super::topic::Topic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    Token,
    MoreThanId,
    NotAnId,
    EmptyIsNotNull,
    RemovedServerAnswers,
    RemovalMovesOtherKeys,
    StaleAnswer,
    RemembersFirstStay,
}

impl Symptom {
    /// What a smallest failing case shows by needing an earlier lookup, or a server's return.
    pub fn of_history(topic: Topic, case: &Case) -> Option<Self> {
        match topic {
            Topic::Freshness if case.keys().count() > 1 => Some(Self::StaleAnswer),
            Topic::AddingAgain if case.adds_again() => Some(Self::RemembersFirstStay),
            _ => None,
        }
    }

    /// The symptom of a trial's last answer, which must be wrong for a ring with the `fair` quirks.
    pub fn of(trial: &Trial, predictor: &Predictor, fair: Quirks) -> Option<Self> {
        let case = &trial.case;
        let expected = predictor.last_answer(fair, case);
        let given = match trial.last_answer() {
            Answer::Crash => return None,
            Answer::Nothing => None,
            Answer::Server(text) | Answer::Mention { server: text, .. } => Some(text),
        };
        match given {
            Some(server) if case.keeps(server) => {}
            Some(server) if case.adds(server) => return Some(Self::RemovedServerAnswers),
            Some(_) if expected == Answer::Nothing => return Some(Self::EmptyIsNotNull),
            Some(_) => return Some(Self::NotAnId),
            None => {}
        }
        let mut adds = case.changes();
        adds.retain(|change| matches!(change, Step::Add(_)));
        let owner_before = predictor.last_answer(fair, &Case::asking(&adds, case.last_key()));
        (case.removes() && owner_before == expected).then_some(Self::RemovalMovesOtherKeys)
    }

    /// The symptom of an answer that only mentions its server.
    pub fn of_form(answer: &Answer) -> Self {
        match answer {
            Answer::Mention { server, line } if is_token(line, server) => Self::Token,
            _ => Self::MoreThanId,
        }
    }

    /// `topic` is where the symptom was seen.
    pub fn advice(self, topic: Topic) -> Advice {
        let (name, hint) = match self {
            Self::Token => (
                "the answer is the token, not the server's id",
                "You have found a vnode. Which server does it belong to?",
            ),
            Self::MoreThanId => (
                "the answer holds more than the server's id",
                "Print the bare id, without quotes, a wrapper or the rest of the entry.",
            ),
            Self::NotAnId => (
                "the answer is not a server's id",
                "Print the id exactly as it was added: not a position, an index or a part of it.",
            ),
            Self::EmptyIsNotNull => (
                "an empty ring answers something other than null",
                "With no servers, return your language's None or null, so that `null` is printed.",
            ),
            Self::RemovedServerAnswers => (
                "removal leaves vnodes behind",
                "This server has left. Count its vnodes after the removal. Does your loop reach \
                 them all, even while it deletes? Is one of them also stored elsewhere?",
            ),
            Self::RemovalMovesOtherKeys => (
                "removal moves a key of a server that stays",
                "This key never belonged to the server that left. Are all the other vnodes still \
                 there, and still in order?",
            ),
            Self::StaleAnswer => (
                "a lookup answers from before the last change",
                "The earlier lookup has stored something, such as an answer or a sorted list. Does \
                 every add and every removal discard it?",
            ),
            Self::RemembersFirstStay => (
                "a server that is added again does not start afresh",
                "This server left and came back. What still remembers it after the removal?",
            ),
        };
        Advice { topic, name, hint }
    }
}

fn is_token(line: &str, server: &str) -> bool {
    line.split_once('#').is_some_and(|(id, index)| id == server && index.parse::<u32>().is_ok())
}
