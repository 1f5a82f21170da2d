//! `ringscope handout`.

use std::io::Write;

use anyhow::{Result, ensure};

use super::output::{Out, Usage, with_progress};
use super::quiz::QuizFlags;
use crate::lesson::{Lesson, Played, quiz};
use crate::tui::export;

pub const EXAMPLES: &str = "\
Examples:
  ringscope handout ring > ring.html
  ringscope handout quiz --seed 7 > quiz.html
  ringscope handout quiz --seed 7 --answers > key.html";

#[derive(clap::Args)]
pub struct Args {
    /// A built-in lesson, a file, or `quiz`
    lesson: String,
    /// Fill in the answers, and say why
    #[arg(long)]
    answers: bool,
    #[command(flatten, next_help_heading = "Quiz")]
    quiz: QuizFlags,
}

pub fn run(args: &Args, out: &mut Out) -> Result<()> {
    let QuizFlags { seed, count } = args.quiz;
    let is_quiz = quiz::is_named(&args.lesson);
    ensure!(
        is_quiz || (seed.is_none() && count.is_none()),
        Usage("--seed and --count go only with `handout quiz`".into())
    );
    ensure!(
        !(is_quiz && args.answers && seed.is_none()),
        Usage("the key to a quiz needs its --seed, which is in the handout's title".into())
    );
    let page = with_progress(|| -> Result<String> {
        let Played { session, lesson } =
            if is_quiz { Played::quiz(seed, count) } else { Played::lesson(&args.lesson) }?;
        let mut lesson = lesson.unwrap_or_else(|| Lesson::of_scene(session.state()));
        if lesson.title.is_empty() {
            lesson.title = args.lesson.rsplit(['/', '\\']).next().unwrap_or_default().into();
        }
        export::handout(lesson, args.answers)
    })?;
    Ok(out.write_all(page.as_bytes())?)
}
