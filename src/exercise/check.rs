//! A check from start to end: ask, diagnose, grade.

use strum::VariantArray;

use super::cases;
use super::diagnosis::diagnose;
use super::error::{CheckError, Problem};
use super::evidence::Evidence;
use super::grade::Grade;
use super::grader::Grader;
use super::predictor::Predictor;
use super::program::{Program, RunProgram, Trial};
use super::protocol::{Answer, Case};
use super::topic::Topic;
use crate::ring::Hash;

/// Grades the program that `start` runs. `hash` is the exercise's, or md5.
pub fn check(hash: Hash, start: RunProgram) -> Result<Grade, CheckError> {
    let mut program = Program::new(start);
    let predictor = Predictor::new(hash);
    let evidence = ask_all_topics(&mut program, hash)?;
    if let Some(problem) = reason_not_to_grade(&mut program, &evidence) {
        return Err(problem.into());
    }

    let quirks = diagnose(&predictor, &evidence);
    Ok(Grader { predictor: &predictor, quirks, evidence: &evidence }.grade(&mut program))
}

fn ask_all_topics(program: &mut Program, hash: Hash) -> Result<Vec<Evidence>, CheckError> {
    let groups: Vec<Vec<Vec<Case>>> =
        Topic::VARIANTS.iter().map(|&topic| cases::groups(topic, hash)).collect();
    let mut asked = program.ask(&groups.concat())?.into_iter();
    let evidence = Topic::VARIANTS.iter().zip(groups).map(|(&topic, groups)| Evidence {
        topic,
        trials: asked.by_ref().take(groups.len()).flatten().collect(),
    });
    Ok(evidence.collect())
}

fn reason_not_to_grade(program: &mut Program, evidence: &[Evidence]) -> Option<Problem> {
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
    Some(Problem::SurvivesReset { server, case: case.last_question() })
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
