//! Finding the fewest quirks that account for a program's answers.

use std::collections::HashSet;

use super::advice;
use super::evidence::Evidence;
use super::predictor::Predictor;
use super::quirk::{Quirk, Quirks};
use super::topic::Topic;

/// Answers that change less often than this, from one to the next, can fit some quirks by luck.
const CONVINCING_CHANGES: usize = 10;

/// Answers that fit nothing still improve by luck, round after round. This ends such a search.
const MOST_CANDIDATES: usize = 3000;

/// A mistake is named only if it shows in its own topic, and the quirks predict every answer there.
pub fn diagnose(predictor: &Predictor, evidence: &[Evidence]) -> Quirks {
    let on =
        |topic: Topic| evidence.iter().find(|it| it.topic == topic).expect("every topic is asked");
    // The other topics build on plain lookups. Until those are explained, a match is chance.
    let lookups = on(Topic::Lookup);
    let crashes_when_empty = Quirks::NONE.with(Quirk::EmptyCrashes);
    let does_crash = on(Topic::Empty).fits(predictor, crashes_when_empty);
    let without_lookups = if does_crash { crashes_when_empty } else { Quirks::NONE };
    if !lookups
        .fits(predictor, closest_fit(predictor, std::slice::from_ref(lookups), Effort::Thorough))
    {
        return without_lookups;
    }

    let is_convincing = lookups.changes_of_answer() >= CONVINCING_CHANGES;
    let effort = if is_convincing { Effort::Thorough } else { Effort::Quick };
    let mut quirks = closest_fit(predictor, evidence, effort);
    let is_unproven = |quirks: Quirks, quirk: Quirk| {
        let Some(advice) = advice::for_quirk(quirk) else { return false };
        let home = on(advice.topic);
        // A second add proves nothing while the removal before it is unexplained.
        let lacks_removal =
            advice.topic == Topic::AddingAgain && !on(Topic::Removal).fits(predictor, quirks);
        lacks_removal
            || !home.fits(predictor, quirks)
            || home.fits(predictor, quirks.without(quirk))
    };
    while let Some(quirk) = quirks.iter().find(|&quirk| is_unproven(quirks, quirk)) {
        quirks = quirks.without(quirk);
    }
    let explained: Vec<&Evidence> =
        evidence.iter().filter(|topic| topic.fits(predictor, quirks)).collect();
    let knows_lookups = lookups.fits(predictor, quirks) && is_convincing;
    if !knows_lookups && explained.len() < evidence.len() {
        return without_lookups;
    }
    for quirk in quirks.iter() {
        if explained.iter().all(|topic| topic.fits(predictor, quirks.without(quirk))) {
            quirks = quirks.without(quirk);
        }
    }
    quirks
}

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    /// One change at a time. Where lookups fit by luck, a wider search is long and finds nothing.
    Quick,
    Thorough,
}

fn closest_fit(predictor: &Predictor, evidence: &[Evidence], effort: Effort) -> Quirks {
    let possible: Vec<Quirk> = Quirk::possible(predictor.hash).collect();
    let fit = Search::climb(predictor, evidence, &possible, effort);
    let one_quirk_explains_all = fit.mismatches == 0 && fit.quirks.count() == 1;
    if !fit.quirks.has(Quirk::LargestWins) || one_quirk_explains_all {
        return fit.quirks;
    }
    // Several mistakes happen to pick the last of a tie, which looks like this choice at first.
    let others: Vec<Quirk> =
        possible.into_iter().filter(|&quirk| quirk != Quirk::LargestWins).collect();
    std::cmp::min_by_key(Search::climb(predictor, evidence, &others, effort), fit, Fit::cost).quirks
}

#[derive(Clone, Copy)]
struct Fit {
    quirks: Quirks,
    mismatches: usize,
}

impl Fit {
    /// Between equally good fits, the one with fewer quirks is likelier.
    fn cost(&self) -> (usize, u32) {
        (self.mismatches, self.quirks.count())
    }
}

struct Search<'a> {
    predictor: &'a Predictor,
    evidence: &'a [Evidence],
    tried: HashSet<Quirks>,
    best: Fit,
}

impl<'a> Search<'a> {
    /// Moves towards fewer mismatches by one change at a time, or by more where one does not help.
    fn climb(
        predictor: &'a Predictor,
        evidence: &'a [Evidence],
        possible: &[Quirk],
        effort: Effort,
    ) -> Fit {
        let best = Fit { quirks: Quirks::NONE, mismatches: usize::MAX };
        let mut search = Self { predictor, evidence, tried: HashSet::new(), best };
        search.improve([Quirks::NONE]);
        let suspects = search.suspects(possible);
        while search.tried.len() < MOST_CANDIDATES {
            let best = search.best.quirks;
            let two_changes =
                toggled(best, &suspects).flat_map(|quirks| toggled(quirks, &suspects));
            let two_for_one =
                one_fewer(best).flat_map(one_fewer).flat_map(|quirks| toggled(quirks, possible));
            let mut has_improved = search.improve(toggled(best, possible));
            if !has_improved && effort == Effort::Thorough {
                has_improved = search.improve(two_changes) || search.improve(two_for_one);
            }
            if !has_improved {
                break;
            }
        }
        search.best
    }

    /// These quirks, less the mistakes of the topics in which nothing is wrong.
    fn suspects(&self, possible: &[Quirk]) -> Vec<Quirk> {
        let mut suspects = possible.to_vec();
        for evidence in self.evidence {
            if evidence.fits(self.predictor, Quirks::NONE) {
                suspects.retain(|&quirk| !advice::is_mistake_in(evidence.topic, quirk));
            }
        }
        suspects
    }

    fn improve(&mut self, candidates: impl IntoIterator<Item = Quirks>) -> bool {
        let before = self.best.cost();
        for quirks in candidates.into_iter().filter(|&quirks| self.tried.insert(quirks)) {
            // Most candidates lose early, so counting stops as soon as they have.
            let losing =
                self.best.mismatches + usize::from(quirks.count() < self.best.quirks.count());
            let all =
                self.evidence.iter().flat_map(|topic| topic.mismatches(self.predictor, quirks));
            let fit = Fit { quirks, mismatches: all.take(losing).count() };
            if fit.mismatches < losing {
                self.best = fit;
            }
        }
        self.best.cost() < before
    }
}

/// The sets that differ from `quirks` by having, or lacking, one of `choices`.
fn toggled(quirks: Quirks, choices: &[Quirk]) -> impl Iterator<Item = Quirks> {
    choices.iter().map(move |&it| if quirks.has(it) { quirks.without(it) } else { quirks.with(it) })
}

fn one_fewer(quirks: Quirks) -> impl Iterator<Item = Quirks> {
    quirks.iter().map(move |quirk| quirks.without(quirk))
}
