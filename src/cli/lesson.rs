//! `ringscope lesson`: list the lessons, or start or print one.

use std::io::Write;

use anyhow::Result;

use super::output::{Out, with_progress};
use super::visualizer;
use crate::lesson::{Played, catalogue, quiz, text_of};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in lesson or a file
    name: Option<String>,
    /// Print a built-in lesson's text, to edit a copy
    #[arg(long, requires = "name")]
    print: bool,
    #[command(flatten)]
    show: visualizer::Flags,
}

pub fn run(Args { name, print, show }: &Args, out: &mut Out) -> Result<()> {
    let Some(name) = name else {
        catalogue().try_for_each(|(name, title)| writeln!(out, "{name:14}{title}"))?;
        writeln!(out, "\nStart one with: ringscope lesson NAME")?;
        return Ok(writeln!(out, "Then practise: ringscope quiz")?);
    };
    if !print {
        return visualizer::start(with_progress(|| Played::lesson(name))?, None, show);
    }
    let text = if quiz::is_named(name) { &quiz::text(None, None) } else { text_of(name)? };
    Ok(out.write_all(text.as_bytes())?)
}
