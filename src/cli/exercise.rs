//! `ringscope exercise`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{Out, with_progress};
use super::visualizer;
use crate::exercise::{self, CheckError, Grade, Language, Run, Vectors};
use crate::lesson::Played;
use crate::ring::Hash;
use crate::text::{counted, escape};

const EXAMPLES: &str = "\
Examples:
  ringscope exercise init python
  ringscope exercise check -- python3 ring.py
  ringscope exercise show -- python3 ring.py
  ringscope exercise vectors --json";

const CHECK_HELP: &str = "\
Your program reads these lines from stdin until it ends:
  reset      start a new, empty ring
  add ID     add a server, and print nothing
  remove ID  remove a server, and print nothing
  get KEY    print the id of the key's server, or null, on one line

A line can be 9,000 bytes long. The exit status is 0 for a pass, and 1 otherwise.

Examples:
  ringscope exercise check -- python3 ring.py
  ringscope exercise check --hash md5 -- java Ring.java --md5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: ExerciseCommand,
}

#[derive(clap::Subcommand)]
enum ExerciseCommand {
    /// Write a starter file with the task into this folder; no file is replaced
    #[command(after_help = "Example:\n  ringscope exercise init python")]
    Init { language: Language },
    /// Grade your ring, in any language, and name its likely mistakes
    #[command(after_help = CHECK_HELP)]
    Check(ProgramFlags),
    /// Draw your ring's answers beside the right ones, and step through those that differ
    #[command(after_help = "Example:\n  ringscope exercise show -- python3 ring.py")]
    Show {
        /// Only the mistake that has this number in the check's report
        #[arg(long, value_name = "N")]
        mistake: Option<NonZeroUsize>,
        #[command(flatten)]
        program: ProgramFlags,
        #[command(flatten)]
        show: visualizer::Flags,
    },
    /// Print cases with their answers, for your own unit tests
    #[command(after_help = "Examples:\n  ringscope exercise vectors\n  \
         ringscope exercise vectors --hash md5 --json")]
    Vectors {
        #[command(flatten)]
        hash: HashFlag,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
struct ProgramFlags {
    #[command(flatten)]
    hash: HashFlag,
    /// How long one run of your program may take
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// The command that runs your program
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

impl ProgramFlags {
    fn run(&self, input: &str) -> io::Result<Run> {
        exercise::run(&self.command, input, Duration::from_secs(self.timeout))
    }

    fn check(&self) -> Result<Grade, CheckError> {
        let mut grade = exercise::check(self.hash.hash, &mut |input| self.run(input))?;
        let words = self.words();
        let quoted = shlex::try_join(words.iter().map(|word| &**word));
        grade.command = quoted.ok().map(|command| escape(&command).into_owned());
        Ok(grade)
    }

    fn words(&self) -> Vec<Cow<'_, str>> {
        self.command.iter().map(|word| word.to_string_lossy()).collect()
    }
}

#[derive(clap::Args)]
struct HashFlag {
    /// The hash that your ring uses
    #[arg(long, default_value = "exercise")]
    #[arg(value_parser = PossibleValuesParser::new(["exercise", "md5"])
        .try_map(|name| name.parse::<Hash>()))]
    hash: Hash,
}

pub fn run(args: Args, out: &mut Out) -> Result<ExitCode> {
    match args.action {
        ExerciseCommand::Init { language } => init(language, out)?,
        ExerciseCommand::Check(program) => return check(&program, out),
        ExerciseCommand::Show { mistake, program, show: flags } => {
            return show(&program, mistake.map(NonZeroUsize::get), &flags, out);
        }
        ExerciseCommand::Vectors { hash, json: true } => {
            writeln!(out, "{:#}", Vectors::new(hash.hash).to_json())?
        }
        ExerciseCommand::Vectors { hash, json: false } => {
            write!(out, "{}", Vectors::new(hash.hash))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn init(language: Language, out: &mut Out) -> Result<()> {
    let file = language.file_name();
    match language.write_starter() {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!(
                "{file} exists already, and was left as it is; move it away, or use another folder"
            )
        }
        written => written.with_context(|| format!("cannot write {file}"))?,
    }
    write!(out, "Wrote {file}, with the task at its top. ")?;
    Ok(writeln!(out, "Fill in its three methods, then run:\n\n  {}", language.check_command(""))?)
}

fn check(program: &ProgramFlags, out: &mut Out) -> Result<ExitCode> {
    let command = exercise::printable(&program.words().join(" "));
    writeln!(out, "Checking `{command}` under the {} hash\n", program.hash.hash)?;
    // The status matters even if nobody reads the report. A lasting error shows at the last flush.
    let _ = out.flush();
    let outcome = program.check();
    match &outcome {
        Ok(grade) => write!(out, "{grade}")?,
        Err(trouble) => write!(out, "{trouble}")?,
    }
    let has_passed = outcome.is_ok_and(|grade| grade.passed());
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn show(
    program: &ProgramFlags,
    mistake: Option<usize>,
    flags: &visualizer::Flags,
    out: &mut Out,
) -> Result<ExitCode> {
    let grade = match with_progress(|| program.check()) {
        Ok(grade) => grade,
        Err(trouble) => {
            write!(out, "{trouble}")?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let found = grade.finding_count();
    ensure!(
        grade.passed() || mistake.is_none_or(|number| number <= found),
        "the check now finds only {}; leave out --mistake to see all",
        counted(found, "mistake")
    );
    let lesson = with_progress(|| exercise::lesson(&grade, mistake, &mut |it| program.run(it)))?;
    let played = Played { session: Default::default(), lesson: Some(lesson) };
    visualizer::start_or_print(played, flags, out)?;
    Ok(ExitCode::SUCCESS)
}
