//! A check from start to end: ask, diagnose, shrink.

use strum::VariantArray;

use super::diagnosis::{Evidence, diagnose};
use super::model::Model;
use super::program::{Program, Start, Trial};
use super::protocol::{Answer, Case};
use super::quirk::{Quirk, Quirks, WIDTHS};
use super::report::{Cause, Finding, Note, Report, Score};
use super::shrink;
use super::symptom::Symptom;
use super::topic::Topic;
use super::trouble::{Problem, Trouble};
use super::{advice, cases};
use crate::ring::Hash;

/// Grades the program that `start` runs. `hash` is the exercise's, or md5.
pub fn check(hash: Hash, start: Start) -> Result<Report, Trouble> {
    let mut program = Program::new(start);
    let model = Model::new(hash);
    let evidence = gather(&mut program, hash)?;
    if let Some(problem) = not_yet_a_ring(&mut program, &evidence) {
        return Err(problem.into());
    }

    let quirks = diagnose(&model, &evidence);
    let grader = Grader { model: &model, quirks, evidence: &evidence };
    let findings = grader.findings(&mut program);
    let scores: Vec<Score> = evidence.iter().map(|topic| grader.score(topic, &findings)).collect();
    let mut notes = Vec::from_iter(quirks.has(Quirk::LargestWins).then_some(Note::LargestWins));
    if !grader.blames_hash_range() && evidence.iter().all(|topic| topic.fits(&model, quirks)) {
        notes.extend(grader.non_ascii_note(&mut program));
    }
    Ok(Report { hash, scores, findings, notes })
}

fn gather(program: &mut Program, hash: Hash) -> Result<Vec<Evidence>, Trouble> {
    let groups: Vec<Vec<Vec<Case>>> =
        Topic::VARIANTS.iter().map(|&topic| cases::groups(topic, hash)).collect();
    let mut asked = program.ask(&groups.concat())?.into_iter();
    let evidence = Topic::VARIANTS.iter().zip(groups).map(|(&topic, groups)| Evidence {
        topic,
        trials: asked.by_ref().take(groups.len()).flatten().collect(),
    });
    Ok(evidence.collect())
}

fn not_yet_a_ring(program: &mut Program, evidence: &[Evidence]) -> Option<Problem> {
    let trials: Vec<&Trial> = evidence.iter().flat_map(|topic| &topic.trials).collect();
    if trials.iter().flat_map(|trial| &trial.answers).all(|answer| *answer == Answer::Nothing) {
        return Some(Problem::Unfilled);
    }
    let (server, case) = server_from_an_earlier_case(&trials)?;
    // A garbled id can be an earlier server's by chance. Then a fresh start gives it too.
    let afresh = program.ask(&[vec![case.clone()]]).ok()?.concat();
    if *afresh[0].last_answer() == Answer::Server(server.clone()) {
        return None;
    }
    Some(Problem::SurvivesReset { server, case: Case::asking(&case.changes(), case.last_key()) })
}

/// The first answer that names a server which only an earlier case added, with its own case.
fn server_from_an_earlier_case(trials: &[&Trial]) -> Option<(String, Case)> {
    for (index, trial) in trials.iter().enumerate() {
        for (answer, number) in trial.answers.iter().zip(1..) {
            if let Answer::Server(server) = answer
                && !trial.case.adds(server)
                && trials[..index].iter().any(|earlier| earlier.case.adds(server))
            {
                return Some((server.clone(), trial.case.first_questions(number)));
            }
        }
    }
    None
}

struct Grader<'a> {
    model: &'a Model,
    quirks: Quirks,
    evidence: &'a [Evidence],
}

/// A finding as it first showed, and smaller cases that may show it too.
struct Lead {
    finding: Finding,
    smaller: Vec<Case>,
}

impl Grader<'_> {
    fn score(&self, evidence: &Evidence, findings: &[Finding]) -> Score {
        let mut wrong = 0;
        for trial in &evidence.trials {
            let right = self.model.answers(self.quirks.fair(), &trial.case);
            wrong += right.zip(&trial.answers).filter(|(right, given)| right != *given).count();
        }
        let is_reported = |trial: &Trial| {
            let cause = self.visible_cause(trial);
            cause != Cause::Unknown && findings.iter().any(|finding| finding.cause == cause)
        };
        Score {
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
        let leads: Vec<Lead> = self.wrong_form().into_iter().chain(known).chain(self.mystery()).collect();
        let smaller: Vec<Vec<Case>> = leads.iter().map(|lead| lead.smaller.clone()).collect();
        // If the program misbehaves now, the cases as they first failed will do.
        let mut retried = program.ask(&smaller).unwrap_or_default().into_iter();
        let mut findings = Vec::new();
        for Lead { finding, .. } in leads {
            let trials = retried.next().unwrap_or_default();
            findings.push(self.shrunk(finding, trials));
        }
        // Among answers that are no ids at all, one that mentions a server does so by chance.
        if findings.iter().any(|finding| finding.cause == Cause::Symptom(Symptom::NotAnId)) {
            findings.retain(|finding| {
                !matches!(finding.cause, Cause::Symptom(Symptom::Token | Symptom::MoreThanId))
            });
        }
        findings.sort_by_key(|finding| finding.topic);
        findings
    }

    /// The finding with the first of these trials that fails as it does.
    fn shrunk(&self, finding: Finding, trials: Vec<Trial>) -> Finding {
        let fails_alike = |trial: &Trial| match finding.cause {
            Cause::Mistake(_) => self.is_wrong(trial),
            Cause::Symptom(_) => trial.last_answer().is_mention() && !self.is_wrong(trial),
            Cause::Unknown => self.is_wrong(trial) && trial.crash.is_some() == finding.trial.crash.is_some(),
        };
        let trial = trials.into_iter().find(fails_alike).unwrap_or(finding.trial);
        // Only in a smallest case is every step sure to have a part in the failure.
        let cause = match finding.cause {
            Cause::Unknown => match Symptom::of_history(finding.topic, &trial.case) {
                Some(symptom) => Cause::Symptom(symptom),
                None => self.visible_cause(&trial),
            },
            known => known,
        };
        self.finding(finding.topic, cause, trial)
    }

    /// A mistake's first failure, and the smallest case that should show it too.
    fn known_mistake(&self, mistake: Quirk) -> Option<Lead> {
        let advice = advice::for_quirk(mistake)?;
        let evidence = self.evidence.iter().find(|evidence| evidence.topic == advice.topic)?;
        let failures = self.failures(evidence, self.quirks.without(mistake));
        let cases: Vec<Case> = failures.iter().map(|trial| trial.case.clone()).collect();
        let finding = self.finding(advice.topic, Cause::Mistake(mistake), failures.into_iter().next()?);
        let smallest = shrink::smallest_showing(self.model, self.quirks, mistake, &cases)
            .unwrap_or_else(|| Case::asking(&cases[0].changes(), cases[0].last_key()));
        let smaller = if smallest == cases[0] { Vec::new() } else { vec![smallest] };
        Some(Lead { finding, smaller })
    }

    /// The first answer that holds more than a server's id.
    fn wrong_form(&self) -> Option<Lead> {
        self.evidence.iter().find_map(|evidence| {
            let trial = evidence.mentions().next()?;
            let smaller =
                shrink::unexplained_cases(self.model, self.quirks, std::slice::from_ref(&trial.case));
            let symptom = Symptom::of_form(trial.last_answer());
            Some(Lead { finding: self.finding(evidence.topic, Cause::Symptom(symptom), trial), smaller })
        })
    }

    /// The first failure that the quirks do not explain.
    fn mystery(&self) -> Option<Lead> {
        let last_topic = if self.blames_hash_range() { Topic::HashRange } else { Topic::Empty };
        self.evidence.iter().take_while(|evidence| evidence.topic <= last_topic).find_map(|evidence| {
            let mut failures = self.failures(evidence, self.quirks);
            // Failures with a symptom make the better example.
            let has_symptom = |trial: &Trial| self.visible_cause(trial) != Cause::Unknown;
            if failures.iter().any(has_symptom) {
                failures.retain(has_symptom);
            }
            let cases: Vec<Case> = failures.iter().map(|trial| trial.case.clone()).collect();
            let finding = self.finding(evidence.topic, Cause::Unknown, failures.into_iter().next()?);
            Some(Lead { finding, smaller: shrink::unexplained_cases(self.model, self.quirks, &cases) })
        })
    }

    /// The model knows only a few widths. Another one can fit that topic, and then upset later ones.
    fn blames_hash_range(&self) -> bool {
        self.quirks.among(WIDTHS).is_some()
    }

    /// The trials up to each wrong answer that a ring with `quirks` would not give.
    fn failures(&self, evidence: &Evidence, quirks: Quirks) -> Vec<Trial> {
        let surprises = evidence.surprises(self.model, quirks).map(|(trial, at)| trial.first_questions(at));
        surprises.filter(|trial| self.is_wrong(trial)).collect()
    }

    /// Whether the last answer is wrong in more than its form.
    fn is_wrong(&self, trial: &Trial) -> bool {
        !trial.last_answer().means(&self.model.last_answer(self.quirks.fair(), &trial.case))
    }

    fn visible_cause(&self, trial: &Trial) -> Cause {
        Symptom::of(trial, self.model, self.quirks.fair()).map_or(Cause::Unknown, Cause::Symptom)
    }

    fn finding(&self, topic: Topic, cause: Cause, trial: Trial) -> Finding {
        Finding { topic, cause, expected: self.model.last_answer(self.quirks.fair(), &trial.case), trial }
    }

    /// These keys get a start of their own, so that choking on them cannot spoil the grade.
    fn non_ascii_note(&self, program: &mut Program) -> Option<Note> {
        let Ok(mut groups) = program.ask(&[cases::non_ascii()]) else { return Some(Note::NonAsciiDiffers) };
        let evidence = Evidence { topic: Topic::Lookup, trials: groups.remove(0) };
        if evidence.fits(self.model, self.quirks) {
            return None;
        }
        let readings = [(Quirk::Utf16Units, Note::Utf16Units), (Quirk::Utf8Bytes, Note::Utf8Bytes)];
        let reading =
            readings.into_iter().find(|(quirk, _)| evidence.fits(self.model, self.quirks.with(*quirk)));
        Some(reading.map_or(Note::NonAsciiDiffers, |(_, note)| note))
    }
}
