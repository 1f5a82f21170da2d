//! Starting the visualizer, in the look that the terminal can show.

use std::io::{IsTerminal, Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use ratatui::layout::Rect;

use super::flags::{LookFlags, SceneFlags, variable};
use super::output::{Out, Usage, with_progress};
use crate::lesson::{self, Played};
use crate::text::{did_you_mean, quoted};
use crate::tui::{self, Background, Colours, Theme};

const PRINTED: Rect = Rect::new(0, 0, 80, 24);

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    look: LookFlags,
    /// Show each change at once
    #[arg(long)]
    no_animation: bool,
}

pub fn open(
    file: Option<PathBuf>,
    mut flags: SceneFlags,
    show: &Flags,
    subcommands: fn() -> Vec<String>,
) -> Result<()> {
    let word = file.as_ref().filter(|path| !path.exists() && path.extension().is_none());
    if let Some(word) = word.and_then(|path| path.to_str()) {
        let hint = match lesson::text_of(word) {
            Ok(_) => format!("; did you mean `lesson {word}`?"),
            Err(_) => did_you_mean(word, subcommands()),
        };
        let word = quoted(word);
        bail!(Usage(format!("{word} is neither a file nor a subcommand, which comes first{hint}")));
    }
    flags.scene = file.or(flags.scene);
    let mut played = with_progress(|| flags.played())?;
    if played.lesson.is_none() {
        flags.notes(&mut played.session).into_iter().for_each(|note| played.session.note(note));
    }
    start(played, flags.scene, show)
}

pub fn start(played: Played, file: Option<PathBuf>, show: &Flags) -> Result<()> {
    let Flags { look, no_animation } = show;
    let colours = look.colours().unwrap_or_else(terminal_colours);
    let ascii = look.ascii || !has_blocks();
    let mut app = look.app(played, Theme { colours, background: Background::Dark, ascii })?;
    if let (None, Some(file)) = (&app.playing, file) {
        app.remember_file(file);
    }
    app.show_notes();
    ensure!(
        has_terminal(),
        "the visualizer needs a terminal; without one, use `ringscope render`, `ringscope \
         locate` or `ringscope diff`"
    );
    if colours != Colours::None {
        app.theme.background = look.theme.unwrap_or_else(tui::background);
    }
    if *no_animation {
        app.speed = 0.0;
    }
    tui::run(app)
}

/// Without a terminal, prints the lesson's steps as text: all, or the one that `--step` names.
pub fn start_or_print(played: Played, show: &Flags, out: &mut Out) -> Result<()> {
    if has_terminal() {
        return start(played, None, show);
    }
    let pages = played.lesson.as_ref().map_or(0, |lesson| lesson.pages.len());
    let ascii = show.look.ascii;
    let theme = Theme { colours: Colours::None, background: Background::Dark, ascii };
    let mut app = show.look.app(played, theme)?;
    for index in 0..if show.look.step.is_some() { 1 } else { pages } {
        if index > 0 {
            app.turn_to(index);
        }
        let frame = tui::export::text(&app.still(PRINTED));
        // The last row lists keys, and there are none to press.
        let rows = frame.lines().take(usize::from(PRINTED.height) - 1);
        rows.chain([""]).try_for_each(|row| writeln!(out, "{row}"))?;
    }
    Ok(())
}

pub fn has_terminal() -> bool {
    stdout().is_terminal() && variable("TERM").is_none_or(|term| term != "dumb")
}

fn terminal_colours() -> Colours {
    let signs = ["256", "direct", "kitty", "alacritty", "ghostty", "foot", "wezterm"];
    let has_sign = |term: String| signs.iter().any(|sign| term.contains(sign));
    let has_many = variable("COLORTERM").is_some() || variable("TERM").is_none_or(has_sign);
    if has_many { Colours::Many } else { Colours::Sixteen }
}

/// The Linux console's font lacks the eighth blocks.
fn has_blocks() -> bool {
    locale_is_utf8() && !variable("TERM").is_some_and(|term| term.starts_with("linux"))
}

fn locale_is_utf8() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    locale.map_or(cfg!(windows), |locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}
