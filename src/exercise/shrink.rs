//! Cutting a failing case down to its fewest steps.
//!
//! The predictor sorts through the candidates, so the program only confirms them, in one batch.

use std::collections::HashSet;

use super::predictor::Predictor;
use super::protocol::{Answer, Case, Step};
use super::quirk::{Quirk, Quirks};

/// How many of the failing questions on each ring are worth shrinking.
const KEYS_PER_RING: usize = 6;

/// Whether the last answer of a ring with `quirks` is wrong, and `mistake` alone is to blame.
pub fn shows(predictor: &Predictor, quirks: Quirks, mistake: Quirk, case: &Case) -> bool {
    let right = predictor.last_answer(quirks.fair(), case);
    predictor.last_answer(quirks, case) != right
        && predictor.last_answer(quirks.without(mistake), case) == right
}

/// The smallest case that shows `mistake`, if possible one that the other quirks have no part in.
pub fn smallest_showing(
    predictor: &Predictor,
    quirks: Quirks,
    mistake: Quirk,
    failing: &[Case],
) -> Option<Case> {
    let candidates = smaller_cases(failing);
    let mut showing =
        candidates.into_iter().filter(|case| shows(predictor, quirks, mistake, case)).peekable();
    let smallest = showing.peek().cloned();
    let alone = quirks.fair().with(mistake);
    let is_alone =
        |case: &Case| predictor.last_answer(alone, case) == predictor.last_answer(quirks, case);
    showing.find(is_alone).or(smallest)
}

/// The last question of each failing case, after every choice of its changes. Smallest first.
fn smaller_cases(failing: &[Case]) -> Vec<Case> {
    let mut candidates = Vec::new();
    for same_ring in by_ring(failing) {
        let mut keys: Vec<&str> = same_ring.iter().map(Case::last_key).collect();
        keys.sort_by_key(|key| key.len());
        for changes in selections(&same_ring[0].changes()) {
            candidates
                .extend(keys.iter().take(KEYS_PER_RING).map(|key| Case::asking(&changes, key)));
        }
    }
    let mut seen = HashSet::new();
    candidates.retain(|case| seen.insert(case.to_string()));
    candidates.sort_by_cached_key(|case| (case.0.len(), case.to_string().len()));
    candidates
}

/// Candidates for a failure that no quirk explains, which may depend on the earlier `get`s.
pub fn unexplained_cases(predictor: &Predictor, quirks: Quirks, failing: &[Case]) -> Vec<Case> {
    // Only the program can judge these, so they come from one ring and stay few.
    let mut candidates = smaller_cases(by_ring(failing).next().unwrap_or_default());
    let mut asked_twice = Vec::new();
    for case in &candidates {
        for gap in 1..case.0.len() {
            let mut steps = case.0.clone();
            steps.insert(gap, Step::Get(case.last_key().to_owned()));
            asked_twice.push(Case(steps));
        }
    }
    candidates.extend(asked_twice);
    // A known mistake must neither pass for this one nor end the batch with its crash.
    candidates.retain(|case| {
        predictor.answers(quirks, case).all(|answer| answer != Answer::Crash)
            && predictor.last_answer(quirks, case) == predictor.last_answer(quirks.fair(), case)
    });
    candidates
}

fn by_ring(cases: &[Case]) -> impl Iterator<Item = &[Case]> {
    cases.chunk_by(|a, b| a.changes() == b.changes())
}

/// Every subset of the changes that adds only absent servers and removes only present ones.
fn selections(changes: &[Step]) -> Vec<Vec<Step>> {
    let mut selections: Vec<Vec<Step>> = vec![Vec::new()];
    for change in changes {
        let (Step::Add(server) | Step::Remove(server)) = change else { continue };
        let may_follow = |earlier: &&Vec<Step>| {
            let times = |step: Step| earlier.iter().filter(|&other| *other == step).count();
            let is_present = times(Step::Add(server)) > times(Step::Remove(server));
            is_present == matches!(change, Step::Remove(_))
        };
        let mut longer: Vec<Vec<Step>> = selections.iter().filter(may_follow).cloned().collect();
        longer.iter_mut().for_each(|steps| steps.push(change.clone()));
        selections.extend(longer);
    }
    selections
}
