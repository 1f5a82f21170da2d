//! `ringscope quiz`.

use std::io::Write;

use anyhow::{Result, ensure};

use super::flags::counter;
use super::output::Out;
use super::visualizer;
use crate::lesson::{Played, quiz};
use crate::limits;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    quiz: QuizFlags,
    /// Print the quiz as a .ring file
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    show: visualizer::Flags,
}

#[derive(clap::Args)]
pub struct QuizFlags {
    /// The same seed gives the same quiz [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many questions [default: 10]
    #[arg(long, value_name = "N", value_parser = counter(1, &limits::QUESTIONS))]
    pub count: Option<u32>,
}

pub fn run(Args { quiz: flags, print, show }: &Args, out: &mut Out) -> Result<()> {
    if *print {
        return Ok(out.write_all(quiz::text(flags.seed, flags.count).as_bytes())?);
    }
    ensure!(
        visualizer::has_terminal(),
        "a quiz needs a terminal; without one, use `--print` or `ringscope handout quiz`"
    );
    visualizer::start(Played::quiz(flags.seed, flags.count)?, None, show)
}
