//! Finding the fewest quirks that account for a program's answers.

use std::collections::HashSet;

use super::cases::Topic;
use super::model::Model;
use super::program::Trial;
use super::quirk::{Quirk, Quirks};

/// Answers that change less often than this, from one to the next, can match a model by luck.
const CONVINCING: usize = 10;

/// A program's answers on one topic.
pub struct Evidence {
    pub topic: Topic,
    pub trials: Vec<Trial>,
}

impl Evidence {
    pub fn answers(&self) -> usize {
        self.trials.iter().map(|trial| trial.answers.len()).sum()
    }

    pub fn changes_of_answer(&self) -> usize {
        self.trials
            .iter()
            .flat_map(|trial| trial.answers.windows(2))
            .filter(|pair| pair[0] != pair[1])
            .count()
    }

    /// The answers that a ring with these quirks would not give: a trial, and a question's number from 1.
    pub fn surprises(&self, model: &Model, quirks: Quirks) -> impl Iterator<Item = (&Trial, usize)> {
        self.trials.iter().flat_map(move |trial| {
            let pairs = model.answers(quirks, &trial.case).zip(&trial.answers).zip(1..);
            pairs
                .filter(|((predicted, given), _)| !given.means(predicted))
                .map(move |(_, number)| (trial, number))
        })
    }

    /// The trials up to each answer that only mentions a server.
    pub fn mentions(&self) -> impl Iterator<Item = Trial> {
        self.trials.iter().flat_map(|trial| {
            let numbered = trial.answers.iter().zip(1..);
            numbered.filter(|(answer, _)| answer.is_mention()).map(|(_, at)| trial.first_questions(at))
        })
    }

    pub fn fits(&self, model: &Model, quirks: Quirks) -> bool {
        self.surprises(model, quirks).next().is_none()
    }
}

/// A mistake is named only if the quirks predict every single answer in its own topic.
pub fn diagnose(model: &Model, evidence: &[Evidence]) -> Quirks {
    let fit = closest_fit(model, evidence);
    let is_unproven = |quirk: &Quirk| {
        let home = quirk.advice().map(|advice| advice.topic);
        evidence.iter().any(|it| Some(it.topic) == home && !it.fits(model, fit))
    };
    let closest = fit.iter().filter(is_unproven).fold(fit, Quirks::without);
    let explained: Vec<&Evidence> = evidence.iter().filter(|topic| topic.fits(model, closest)).collect();
    // The other topics build on plain lookups. While those are a mystery, a match there is chance.
    let knows_lookups =
        explained.iter().any(|it| it.topic == Topic::Lookup && it.changes_of_answer() >= CONVINCING);
    if !knows_lookups && explained.len() < evidence.len() {
        let knows_empty = explained.iter().any(|it| it.topic == Topic::Empty);
        return if knows_empty { closest.only(&[Quirk::EmptyCrashes]) } else { Quirks::NONE };
    }
    closest.iter().fold(closest, |quirks, quirk| {
        let fewer = quirks.without(quirk);
        if explained.iter().all(|topic| topic.fits(model, fewer)) { fewer } else { quirks }
    })
}

fn closest_fit(model: &Model, evidence: &[Evidence]) -> Quirks {
    let possible: Vec<Quirk> = Quirk::possible(model.hash).collect();
    let fit = Search::climb(model, evidence, &possible);
    if !fit.quirks.has(Quirk::LargestWins) || (fit.surprises, fit.quirks.count()) == (0, 1) {
        return fit.quirks;
    }
    // Several mistakes happen to pick the last of a tie, which looks like this choice at first.
    let others: Vec<Quirk> = possible.into_iter().filter(|&quirk| quirk != Quirk::LargestWins).collect();
    std::cmp::min_by_key(Search::climb(model, evidence, &others), fit, Fit::cost).quirks
}

#[derive(Clone, Copy)]
struct Fit {
    quirks: Quirks,
    surprises: usize,
}

impl Fit {
    /// At a draw the simpler story wins.
    fn cost(&self) -> (usize, u32) {
        (self.surprises, self.quirks.count())
    }
}

struct Search<'a> {
    model: &'a Model,
    evidence: &'a [Evidence],
    tried: HashSet<Quirks>,
    best: Fit,
}

impl<'a> Search<'a> {
    /// Moves towards fewer surprises by one change at a time, or by more where one does not help.
    fn climb(model: &'a Model, evidence: &'a [Evidence], possible: &[Quirk]) -> Fit {
        let neighbours = |quirks: Quirks| {
            possible.iter().map(move |&it| if quirks.has(it) { quirks.without(it) } else { quirks.with(it) })
        };
        let one_fewer = |quirks: Quirks| quirks.iter().map(move |it| quirks.without(it));
        let best = Fit { quirks: Quirks::NONE, surprises: usize::MAX };
        let mut search = Self { model, evidence, tried: HashSet::new(), best };
        search.improve([Quirks::NONE]);
        while search.improve(neighbours(search.best.quirks))
            || search.improve(neighbours(search.best.quirks).flat_map(neighbours))
            || search.improve(one_fewer(search.best.quirks).flat_map(one_fewer).flat_map(neighbours))
        {
        }
        search.best
    }

    fn improve(&mut self, candidates: impl IntoIterator<Item = Quirks>) -> bool {
        let before = self.best.cost();
        for quirks in candidates.into_iter().filter(|&quirks| self.tried.insert(quirks)) {
            // Most candidates lose early, so counting stops as soon as they have.
            let losing = self.best.surprises + usize::from(quirks.count() < self.best.quirks.count());
            let all = self.evidence.iter().flat_map(|topic| topic.surprises(self.model, quirks));
            let fit = Fit { quirks, surprises: all.take(losing).count() };
            if fit.surprises < losing {
                self.best = fit;
            }
        }
        self.best.cost() < before
    }
}
