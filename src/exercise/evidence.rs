//! A program's answers on one topic, and how they compare with those that are predicted.

use super::predictor::Predictor;
use super::program::Trial;
use super::protocol::Answer;
use super::quirk::Quirks;
use super::topic::Topic;

pub struct Evidence {
    pub topic: Topic,
    pub trials: Vec<Trial>,
}

impl Evidence {
    pub fn answers(&self) -> usize {
        self.trials.iter().map(|trial| trial.answers.len()).sum()
    }

    pub fn changes_of_answer(&self) -> usize {
        let pairs = self.trials.iter().flat_map(|trial| trial.answers.windows(2));
        pairs.filter(|pair| pair[0] != pair[1]).count()
    }

    /// The answers that a ring with these quirks would not give, numbered from 1 in their trial.
    pub fn mismatches(
        &self,
        predictor: &Predictor,
        quirks: Quirks,
    ) -> impl Iterator<Item = (&Trial, usize)> {
        self.trials.iter().flat_map(move |trial| {
            let pairs = predictor.answers(quirks, &trial.case).zip(&trial.answers).zip(1..);
            let others = pairs.filter(|((predicted, given), _)| !given.means(predicted));
            others.map(move |(_, number)| (trial, number))
        })
    }

    /// The trial up to the first answer that only mentions a server.
    pub fn first_mention(&self) -> Option<Trial> {
        self.trials.iter().find_map(|trial| {
            Some(trial.first_questions(trial.answers.iter().position(Answer::is_mention)? + 1))
        })
    }

    pub fn fits(&self, predictor: &Predictor, quirks: Quirks) -> bool {
        self.mismatches(predictor, quirks).next().is_none()
    }
}
