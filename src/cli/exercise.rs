//! `ringscope exercise`.

use std::io::Write;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut dyn Write) -> anyhow::Result<ExitCode> {
    anyhow::bail!("the exercise is not built yet")
}
