//! The command line.

mod exercise;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
enum Cli {
    /// Code a ring yourself: starter files, a checker and test vectors
    Exercise(exercise::Args),
}

pub fn main() -> ExitCode {
    let Cli::Exercise(args) = Cli::parse();
    exercise::run(args, &mut std::io::stdout().lock()).unwrap_or_else(|error| {
        eprintln!("ringscope: {error:#}");
        ExitCode::FAILURE
    })
}
