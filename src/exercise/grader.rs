//! From a diagnosis to a grade: a score for each topic, and a small case for each mistake.

use super::evidence::Evidence;
use super::grade::{Culprit, Finding, Grade, TopicScore};
use super::predictor::Predictor;
use super::program::{Program, Trial};
use super::protocol::Case;
use super::quirk::{Quirk, Quirks, WIDTHS};
use super::symptom::Symptom;
use super::topic::Topic;
use super::{advice, cases, shrink};

pub struct Grader<'a> {
    pub predictor: &'a Predictor,
    pub quirks: Quirks,
    pub evidence: &'a [Evidence],
}

/// A finding as it first showed, and smaller cases that may show it too.
struct DraftFinding {
    finding: Finding,
    smaller: Vec<Case>,
}

impl Grader<'_> {
    pub fn grade(&self, program: &mut Program) -> Grade {
        let findings = self.findings(program);
        let scores = self.evidence.iter().map(|topic| self.score(topic, &findings)).collect();
        let is_reversed = self.quirks.has(Quirk::LargestWins);
        let mut notes = Vec::from_iter(is_reversed.then_some(advice::ON_LARGEST_WINS));
        let all_explained =
            self.evidence.iter().all(|topic| topic.fits(self.predictor, self.quirks));
        if all_explained && !self.blames_hash_range() {
            notes.extend(self.non_ascii_note(program));
        }
        let fair_quirks = self.quirks.fair();
        Grade { hash: self.predictor.hash, fair_quirks, scores, findings, notes, command: None }
    }

    fn score(&self, evidence: &Evidence, findings: &[Finding]) -> TopicScore {
        let mut wrong = 0;
        for trial in &evidence.trials {
            let right = self.predictor.answers(self.quirks.fair(), &trial.case);
            wrong += right.zip(&trial.answers).filter(|(right, given)| right != *given).count();
        }
        let is_reported = |trial: &Trial| {
            let cause = self.visible_cause(trial);
            cause != Culprit::Unknown && findings.iter().any(|finding| finding.cause == cause)
        };
        TopicScore {
            topic: evidence.topic,
            answers: evidence.answers(),
            wrong,
            crashed: evidence.trials.iter().any(|trial| trial.crash.is_some()),
            explained: self.failures(evidence, self.quirks).iter().all(is_reported),
        }
    }

    /// A finding for each mistake, for a wrong form of answer, and for the first other failure.
    fn findings(&self, program: &mut Program) -> Vec<Finding> {
        let known = self.quirks.iter().filter_map(|quirk| self.known_mistake(quirk));
        let drafts: Vec<DraftFinding> =
            self.wrong_form().into_iter().chain(known).chain(self.unexplained_failure()).collect();
        let smaller: Vec<Vec<Case>> = drafts.iter().map(|draft| draft.smaller.clone()).collect();
        // If the program misbehaves now, the cases as they first failed will do.
        let mut retried = program.ask(&smaller).unwrap_or_default().into_iter();
        let mut findings = Vec::new();
        for DraftFinding { finding, .. } in drafts {
            let trials = retried.next().unwrap_or_default();
            findings.push(self.shrunk(finding, trials));
        }
        // Among answers that are no ids at all, one that mentions a server does so by chance.
        if findings.iter().any(|finding| finding.cause == Culprit::Symptom(Symptom::NotAnId)) {
            findings.retain(|finding| {
                !matches!(finding.cause, Culprit::Symptom(Symptom::Token | Symptom::MoreThanId))
            });
        }
        findings.sort_by_key(|finding| finding.topic);
        findings
    }

    /// The finding with the first of these trials that fails as it does.
    fn shrunk(&self, finding: Finding, trials: Vec<Trial>) -> Finding {
        let fails_alike = |trial: &Trial| match finding.cause {
            Culprit::Mistake(_) => self.is_wrong(trial),
            Culprit::Symptom(_) => trial.last_answer().is_mention() && !self.is_wrong(trial),
            Culprit::Unknown => {
                self.is_wrong(trial) && trial.crash.is_some() == finding.trial.crash.is_some()
            }
        };
        let trial = trials.into_iter().find(fails_alike).unwrap_or(finding.trial);
        // Only in a smallest case is every step sure to have a part in the failure.
        let cause = match finding.cause {
            Culprit::Unknown => match Symptom::of_history(finding.topic, &trial.case) {
                Some(symptom) => Culprit::Symptom(symptom),
                None => self.visible_cause(&trial),
            },
            known => known,
        };
        self.finding(finding.topic, cause, trial)
    }

    /// A mistake's first failure, and the smallest case that should show it too.
    fn known_mistake(&self, mistake: Quirk) -> Option<DraftFinding> {
        let advice = advice::for_quirk(mistake)?;
        let evidence = self.evidence.iter().find(|evidence| evidence.topic == advice.topic)?;
        let failures = self.failures(evidence, self.quirks.without(mistake));
        let cases: Vec<Case> = failures.iter().map(|trial| trial.case.clone()).collect();
        let finding =
            self.finding(advice.topic, Culprit::Mistake(mistake), failures.into_iter().next()?);
        let smallest = shrink::smallest_showing(self.predictor, self.quirks, mistake, &cases)
            .unwrap_or_else(|| cases[0].last_question());
        let smaller = if smallest == cases[0] { Vec::new() } else { vec![smallest] };
        Some(DraftFinding { finding, smaller })
    }

    /// The first answer that holds more than a server's id.
    fn wrong_form(&self) -> Option<DraftFinding> {
        self.evidence.iter().find_map(|evidence| {
            let trial = evidence.first_mention()?;
            let cases = std::slice::from_ref(&trial.case);
            let smaller = shrink::unexplained_cases(self.predictor, self.quirks, cases);
            let cause = Culprit::Symptom(Symptom::of_form(trial.last_answer()));
            Some(DraftFinding { finding: self.finding(evidence.topic, cause, trial), smaller })
        })
    }

    /// The first failure that the quirks do not explain.
    fn unexplained_failure(&self) -> Option<DraftFinding> {
        let last_topic = if self.blames_hash_range() { Topic::HashRange } else { Topic::Empty };
        let topics = self.evidence.iter().take_while(|evidence| evidence.topic <= last_topic);
        let mut failures = topics.map(|it| (it.topic, self.failures(it, self.quirks)));
        let (topic, mut failures) = failures.find(|(_, failures)| !failures.is_empty())?;
        // Failures with a symptom make the better example.
        let has_symptom = |trial: &Trial| self.visible_cause(trial) != Culprit::Unknown;
        if failures.iter().any(has_symptom) {
            failures.retain(has_symptom);
        }
        let cases: Vec<Case> = failures.iter().map(|trial| trial.case.clone()).collect();
        let smaller = shrink::unexplained_cases(self.predictor, self.quirks, &cases);
        Some(DraftFinding {
            finding: self.finding(topic, Culprit::Unknown, failures.remove(0)),
            smaller,
        })
    }

    /// The predictor knows only a few widths. Another can fit this topic, yet upset later ones.
    fn blames_hash_range(&self) -> bool {
        self.quirks.among(WIDTHS).is_some()
    }

    /// The trials up to each wrong answer that a ring with `quirks` would not give.
    fn failures(&self, evidence: &Evidence, quirks: Quirks) -> Vec<Trial> {
        let mismatches = evidence
            .mismatches(self.predictor, quirks)
            .map(|(trial, at)| trial.first_questions(at));
        mismatches.filter(|trial| self.is_wrong(trial)).collect()
    }

    /// Whether the last answer is wrong in more than its form.
    fn is_wrong(&self, trial: &Trial) -> bool {
        !trial.last_answer().means(&self.predictor.last_answer(self.quirks.fair(), &trial.case))
    }

    fn visible_cause(&self, trial: &Trial) -> Culprit {
        Symptom::of(trial, self.predictor, self.quirks.fair())
            .map_or(Culprit::Unknown, Culprit::Symptom)
    }

    fn finding(&self, topic: Topic, cause: Culprit, trial: Trial) -> Finding {
        let expected = self.predictor.last_answer(self.quirks.fair(), &trial.case);
        Finding { topic, cause, expected, trial }
    }

    /// These keys get a start of their own, so that choking on them cannot spoil the grade.
    fn non_ascii_note(&self, program: &mut Program) -> Option<&'static str> {
        let Ok(mut groups) = program.ask(&[cases::non_ascii()]) else {
            return Some(advice::ON_NON_ASCII);
        };
        let evidence = Evidence { topic: Topic::Lookup, trials: groups.remove(0) };
        if evidence.fits(self.predictor, self.quirks) {
            return None;
        }
        let fits_with = |quirk| evidence.fits(self.predictor, self.quirks.with(quirk));
        if fits_with(Quirk::Utf16Units) {
            Some(advice::ON_UTF16_UNITS)
        } else if fits_with(Quirk::Utf8Bytes) {
            Some(advice::ON_UTF8_BYTES)
        } else {
            Some(advice::ON_NON_ASCII)
        }
    }
}
