//! The command line: arguments in, and the visualizer or a report out.

mod compare;
mod diff;
mod exercise;
mod explain;
mod flags;
mod handout;
mod lesson;
mod locate;
mod output;
mod quiz;
mod render;
mod scan;
mod simulate;
mod top;
mod visualizer;
mod vnodes;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use flags::{ChangeFlags, SceneFlags};
use output::{Out, Usage};

use crate::text::escape;

const MOST_THREADS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  ringscope                                      open the visualizer
  ringscope lesson tour                          take the five-minute tour
  ringscope quiz                                 practise on fresh questions
  ringscope --servers A,B,C=2 --keys 1000        start from a scene of your own
  ringscope locate --servers A,B,C user:1        say who owns a key
  ringscope diff --servers A,B,C --keys 1000 --add D
  ringscope render --format svg -e 'add D' > ring.svg
  ringscope exercise init python                 code a ring yourself";

/// Consistent hashing that you can see, in a terminal
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A scene or a lesson to open
    #[arg(value_name = "FILE.ring", conflicts_with = "scene")]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: SceneFlags,
    #[command(flatten)]
    show: visualizer::Flags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Print each key with its position and its server
    #[command(after_help = "Examples:\n  ringscope locate --servers A,B,C user:1 user:2\n  \
         ringscope locate --scheme redis --cluster nodes.txt < keys.txt")]
    Locate(locate::Args),
    /// Report what a change of servers moves
    #[command(after_help = "Example:\n  ringscope diff --servers A,B,C --keys 1000 --add D")]
    Diff(diff::Args),
    /// Report what the same change moves under every scheme
    #[command(after_help = "Example:\n  ringscope compare --servers A,B,C --keys 1000 --add D")]
    Compare(ChangeFlags),
    /// Show one key's lookup, step by step
    #[command(after_help = "Example:\n  ringscope explain --servers A,B,C --vnodes 4 user:1")]
    Explain(explain::Args),
    /// List the hottest keys, the busiest servers and the widest arcs
    #[command(after_help = "Example:\n  ringscope top 5 --servers A,B,C --keys 1000 -e 'skew 1'")]
    Top(top::Args),
    /// Count the servers that a range query touches
    #[command(
        after_help = "Example:\n  ringscope scan --scheme range --servers A,B,C --keys 1000 \
         user:10 user:19"
    )]
    Scan(scan::Args),
    /// Play the scene's traffic, and print the hits and misses of each second
    #[command(after_help = "Example:\n  ringscope simulate --servers A,B,C --keys 1000 \
                            -e 'run 2' -e 'add D' -e 'run 5'")]
    Simulate(simulate::Args),
    /// Measure on many rings how many vnodes are enough
    #[command(after_help = "Example:\n  ringscope vnodes --servers A,B,C,D --within 15")]
    Vnodes(vnodes::Args),
    /// Draw the screen without a terminal
    #[command(after_help = "Examples:\n  ringscope render -e 'add D'\n  \
         ringscope render --lesson tour --animate > tour.svg")]
    Render(render::Args),
    /// List the lessons, or start one
    #[command(
        after_help = "Examples:\n  ringscope lesson tour\n  ringscope lesson my-class.ring --step 4"
    )]
    Lesson(lesson::Args),
    /// Practise on fresh questions, which are marked and explained
    #[command(after_help = "Examples:\n  ringscope quiz\n  ringscope quiz --seed 7 --count 5")]
    Quiz(quiz::Args),
    /// Print a lesson or a quiz as one HTML page
    #[command(after_help = handout::EXAMPLES)]
    Handout(handout::Args),
    /// Code a ring yourself: starter files, a checker and test vectors
    Exercise(exercise::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(ringscope completions bash)")]
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = run(Cli::parse(), &mut out);
    // A reader that has left is no error, and no reason to change a verdict either.
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let flushed = out.flush().or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) });
    match outcome.and_then(|status| Ok(flushed.map(|()| status)?)) {
        Ok(status) => status,
        Err(error) if error.downcast_ref().is_some_and(is_closed) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "ringscope: {}", escape(&format!("{error:#}")));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli, out: &mut Out) -> Result<ExitCode> {
    // A thread for each core of a large machine would not fit under a cap on memory.
    let threads =
        std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build_global().context("cannot start threads")?;
    match cli.command {
        None => {
            let subcommands =
                || Cli::command().get_subcommands().map(|it| it.get_name().into()).collect();
            visualizer::open(cli.file, cli.flags, &cli.show, subcommands)?
        }
        Some(Command::Locate(args)) => locate::run(args, out)?,
        Some(Command::Diff(args)) => diff::run(&args, out)?,
        Some(Command::Compare(flags)) => compare::run(&flags, out)?,
        Some(Command::Explain(args)) => explain::run(&args, out)?,
        Some(Command::Top(args)) => top::run(&args, out)?,
        Some(Command::Scan(args)) => scan::run(&args, out)?,
        Some(Command::Simulate(args)) => simulate::run(&args, out)?,
        Some(Command::Vnodes(args)) => vnodes::run(&args, out)?,
        Some(Command::Render(args)) => render::run(&args, out)?,
        Some(Command::Lesson(args)) => lesson::run(&args, out)?,
        Some(Command::Quiz(args)) => quiz::run(&args, out)?,
        Some(Command::Handout(args)) => handout::run(&args, out)?,
        Some(Command::Exercise(args)) => return exercise::run(args, out),
        Some(Command::Completions { shell }) => {
            // Through a buffer, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ringscope", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
