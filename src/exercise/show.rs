//! A check's findings as a lesson: for each, a ring of keys, and a step for each that differs.

use anyhow::Result;

use super::grade::{Finding, Grade};
use super::keys::keys;
use super::nearby::nearby;
use super::predictor::Predictor;
use super::program::{Program, RunProgram};
use super::protocol::{Answer, Case, Step, shown};
use crate::lesson::{Answered, Lesson, Page, PageKind, SideBySide};
use crate::ring::RingHash;
use crate::script::{Session, State};
use crate::text::words::quote;

/// As many as stand round a ring at 80x24.
const KEYS_SHOWN: usize = 12;

/// The lesson on one finding, by its number from 1, or on all. A pass gets one page.
pub fn lesson(grade: &Grade, only: Option<usize>, start: RunProgram) -> Result<Lesson> {
    let mut program = Program::new(start);
    let mut pages = Vec::new();
    for (finding, number) in grade.findings.iter().zip(1..) {
        if only.is_none_or(|only| only == number) {
            pages.extend(pages_of(grade, finding, number, &mut program)?);
        }
    }
    if grade.findings.is_empty() {
        pages.push(page_of_pass(grade, &mut program)?);
    }
    pages.iter_mut().zip(1..).for_each(|(page, step)| page.step = step);
    Ok(Lesson { title: format!("Your ring, under the {} hash", grade.hash), pages })
}

fn pages_of(
    grade: &Grade,
    finding: &Finding,
    number: usize,
    program: &mut Program,
) -> Result<Vec<Page>> {
    let case = &finding.trial.case;
    let found = answered(grade, case.last_key(), &finding.expected, finding.trial.last_answer());
    let mut keys = sample(grade, &case.changes(), program);
    keys.retain(|other| other.0 != found.0);
    if keys.len() == KEYS_SHOWN {
        keys.remove(KEYS_SHOWN / 2);
    }
    let first = keys.partition_point(|other| other.1.position < found.1.position);
    keys.insert(first, found);

    let onwards = (first..keys.len()).chain(0..first);
    let differing: Vec<usize> = onwards.filter(|&index| keys[index].1.differs).collect();
    let count = differing.len();
    let page = |(&current, place): (&usize, usize)| {
        let asked = Case::asking(&case.changes(), &keys[current].0);
        let asked = if current == first { case } else { &asked };
        let Answered { right, yours, .. } = &keys[current].1;
        let mut narration = vec![
            format!("Case: {asked}"),
            format!("Expected {right}, got {yours}. Difference {place} of {count} on this ring."),
        ];
        // The hint speaks of the key that the checker found. Others may show another mistake.
        narration.extend((current == first).then(|| finding.hint().to_owned()));
        let heading = match current == first {
            true => format!("{number}. {}", finding.title()),
            false => format!("{number}. Another key in the same case"),
        };
        page(grade, asked, &keys, current, heading, narration)
    };
    differing.iter().zip(1..).map(page).collect()
}

fn page_of_pass(grade: &Grade, program: &mut Program) -> Result<Page> {
    let changes = ["A", "B", "C"].map(Step::Add);
    let keys = sample(grade, &changes, program);
    anyhow::ensure!(!keys.is_empty(), "your program passed, but did not answer when run again");
    let narration = vec![
        format!("Your ring gave the right answers in all {} topics.", grade.scores.len()),
        "Next, type :quiz. `ringscope exercise check` lists what interviewers ask then.".into(),
    ];
    let current = keys.len() / 3;
    let case = Case::asking(&changes, &keys[current].0);
    page(grade, &case, &keys, current, "Passed".into(), narration)
}

/// The program's answers to keys from all round the ring, each with its whole text.
fn sample(grade: &Grade, changes: &[Step], program: &mut Program) -> Vec<(String, Answered)> {
    if Case(changes.to_vec()).ring(grade.hash).is_empty() {
        return Vec::new();
    }
    // Under the exercise's hash most keys wrap, and one of those says as much as all.
    let inside = keys(grade.hash, changes, |key| !key.wraps);
    let wrapping = keys(grade.hash, changes, |key| key.wraps).pop();
    let count = inside.len().min(KEYS_SHOWN - usize::from(wrapping.is_some()));
    let gets = (0..count).map(|index| &inside[index * inside.len() / count]).chain(&wrapping);
    // Each key has a ring of its own, so that its case, as the page gives it, is the whole story.
    let cases = gets.filter_map(Step::key).map(|key| vec![Case::asking(changes, key)]);
    // If the program misbehaves now, the key that the checker found will do.
    let trials = program.ask(&cases.collect::<Vec<_>>()).unwrap_or_default().concat();
    let predictor = Predictor::new(grade.hash);
    let compared = trials.iter().map(|trial| {
        let right = predictor.last_answer(grade.fair_quirks, &trial.case);
        answered(grade, trial.case.last_key(), &right, trial.last_answer())
    });
    compared.collect()
}

fn answered(grade: &Grade, key: &str, right: &Answer, yours: &Answer) -> (String, Answered) {
    let answered = Answered {
        key: shown(key),
        position: grade.hash.position(key),
        right: right.to_string(),
        yours: yours.to_string(),
        differs: right != yours,
    };
    (key.to_owned(), answered)
}

fn page(
    grade: &Grade,
    case: &Case,
    keys: &[(String, Answered)],
    current: usize,
    heading: String,
    narration: Vec<String>,
) -> Result<Page> {
    let mut everyone = case.changes();
    everyone.retain(|step| step.added().is_some());
    let comparison = SideBySide {
        servers: state(grade, &everyone, None)?.scene.cluster.servers,
        keys: keys.iter().map(|(_, answered)| answered.clone()).collect(),
        current,
        nearby: nearby(grade.hash, case, &keys[current].1),
    };
    let state = state(grade, &case.changes(), Some(case.last_key()))?;
    let kind = PageKind::SideBySide(comparison.into());
    Ok(Page { step: 0, heading, narration, kind, state, is_retry: false })
}

/// The right ring as a scene, so that every other view of it is a key press away.
fn state(grade: &Grade, changes: &[Step], key: Option<&str>) -> Result<State> {
    let mut session = Session::default();
    session.apply(&format!("hash {}", grade.hash))?;
    for step in changes {
        let servers = &session.scene().cluster.servers;
        if step.added().is_none_or(|name| servers.get(name).is_none()) {
            session.apply(&step.to_string())?;
        }
    }
    session.apply("dismiss")?;
    session.apply("show nothing")?;
    session.apply(&format!("inspect {}", key.map(quote).unwrap_or_default()))?;
    Ok(session.state().clone())
}
