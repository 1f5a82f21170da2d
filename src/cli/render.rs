//! `ringscope render`: the screen as text, ANSI or SVG.

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use ratatui::layout::Rect;

use super::flags::{LookFlags, SceneFlags};
use super::output::{Out, Usage, tell, with_progress};
use crate::lesson::Played;
use crate::tui::{Background, Colours, Theme, export};

const LARGEST: (u16, u16) = (1000, 500);

#[derive(clap::Args)]
pub struct Args {
    /// Columns and rows
    #[arg(long, default_value = "80x24", value_parser = size)]
    size: Rect,
    /// [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// Play each -e command, or the whole lesson, into a looping SVG
    #[arg(long)]
    animate: bool,
    /// The picture alone, without header, footer or hints
    #[arg(long, conflicts_with = "animate")]
    figure: bool,
    /// Show the answer to a step's question
    #[arg(long, conflicts_with = "animate")]
    reveal: bool,
    /// Draw a lesson instead of a scene
    #[arg(long, value_name = "NAME", conflicts_with = "SceneFlags")]
    lesson: Option<String>,
    #[command(flatten)]
    flags: SceneFlags,
    #[command(flatten)]
    look: LookFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Ansi,
    Svg,
}

pub fn run(args: &Args, out: &mut Out) -> Result<()> {
    let format = args.format.unwrap_or(if args.animate { Format::Svg } else { Format::Text });
    ensure!(format == Format::Svg || !args.animate, Usage("--animate needs --format svg".into()));
    let colours = if format == Format::Text { Some(Colours::None) } else { args.look.colours() };
    let colours = colours.unwrap_or(Colours::Many);
    let background = args.look.theme.unwrap_or(Background::Dark);
    let theme = Theme { colours, background, ascii: args.look.ascii };
    let picture = with_progress(|| -> Result<String> {
        let mut played =
            args.lesson.as_deref().map_or_else(|| args.flags.played(), Played::lesson)?;
        if played.lesson.is_none() {
            tell(args.flags.notes(&mut played.session));
        }
        let mut app = args.look.app(played, theme)?;
        if args.reveal {
            app.reveal()?;
        }
        if args.animate {
            return Ok(export::animated_svg(&app, args.size));
        }
        if args.figure && format == Format::Svg {
            return Ok(export::figure_svg(&mut app, args.size));
        }
        let frame = if args.figure { app.figure(args.size) } else { app.still(args.size) };
        Ok(match format {
            Format::Text => export::text(&frame),
            Format::Ansi => export::ansi(&frame),
            Format::Svg => export::svg(&frame, &theme),
        })
    })?;
    Ok(out.write_all(picture.as_bytes())?)
}

fn size(text: &str) -> Result<Rect> {
    let (columns, rows) =
        text.split_once(['x', 'X']).context("write columns and rows, such as 80x24")?;
    let side = |text: &str, most: u16| text.parse().ok().filter(|side| (1..=most).contains(side));
    match (side(columns, LARGEST.0), side(rows, LARGEST.1)) {
        (Some(columns), Some(rows)) => Ok(Rect::new(0, 0, columns, rows)),
        _ => bail!("the size is from 1x1 to the limit of {}x{}", LARGEST.0, LARGEST.1),
    }
}
