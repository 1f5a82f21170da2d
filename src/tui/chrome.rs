//! The header, the caption and the footer or prompt.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::Span;

use super::binding::Situation;
use super::draw::{Canvas, plain, span, strong};
use super::mode::{Mode, Notice};
use super::model::Model;
use super::prompt::Prompt;
use super::theme::Theme;
use super::{keymap, views};
use crate::text::counted;

const SIDES: Margin = Margin::new(1, 0);

/// What the frame round a view needs to know beyond the model.
pub struct Chrome<'a> {
    pub mode: &'a Mode,
    pub notice: Option<&'a Notice>,
    pub echo: Option<&'a str>,
    pub situations: &'a [Situation],
}

pub fn header(canvas: &mut Canvas, chrome: &Chrome, model: &Model, area: Rect) {
    let theme = canvas.theme;
    let spread = model.report.spread(model.view.before);
    canvas.fill(area, theme.bar());
    let mut right = Vec::new();
    if let Some(echo) = chrome.echo {
        right.push(span(format!(" {} ", theme.clip(echo, 28)), theme.on_bar_chip()));
    }
    if let Some(playing) = model.lesson {
        let (step, count) = playing.progress();
        right.push(strong(format!(" step {step}/{count}")));
    }
    let mut parts = spread.summary();
    parts.push(counted(spread.keys.len(), "key"));
    if let Some(playing) = model.lesson
        && !model.shows("settings")
    {
        parts = vec![playing.lesson.title.clone()];
    }
    let dot = if theme.ascii { " | " } else { " · " };
    let mut left = vec![strong("ringscope  "), plain(parts.join(dot))];

    let area = area.inner(SIDES);
    let room = usize::from(area.width).saturating_sub(theme.width_of(&right));
    let unused = if model.lesson.is_none() { spread.unused_settings() } else { None };
    let unused = unused.map(|unused| plain(format!("{dot}n/a: {unused}")));
    let spare = room.saturating_sub(theme.width_of(&left[1..]));
    left.extend(unused.filter(|unused| theme.width(&unused.content) <= spare));
    // The program's name gives way first.
    let skipped = usize::from(theme.width_of(&left) > room);
    canvas.line(Rect { width: room as u16, ..area }, &left[skipped..]);
    canvas.right(area, &right);
}

pub fn caption(canvas: &mut Canvas, chrome: &Chrome, model: &Model, story: String, area: Rect) {
    let theme = canvas.theme;
    let area = area.rows().next_back().unwrap_or_default();
    let (text, style) = match (chrome.notice, chrome.mode) {
        (Some(Notice::Error(error)), _) => (error.clone(), theme.alarm()),
        (Some(Notice::Info(info)), _) => (info.clone(), theme.strong()),
        (_, Mode::Prompt(prompt)) => {
            let hint = span(prompt.hint(&model.state.scene), theme.quiet());
            return canvas.line(area.inner(SIDES), &[hint]);
        }
        (_, Mode::Help { .. } | Mode::Menu(_)) => return,
        _ if story.is_empty() => return,
        _ => (story, theme.text()),
    };
    // What is too long for its row grows upwards, over the picture.
    let mut lines = theme.wrap(&text, area.inner(SIDES).width.into());
    lines.truncate(usize::from(area.y).clamp(1, 4));
    for (line, above) in lines.iter().rev().zip(0..) {
        let row = Rect { y: area.y - above, ..area };
        canvas.fill(row, theme.text());
        canvas.line(row.inner(SIDES), &[span(line, style)]);
    }
}

/// The rows that the layout keeps for the caption. A passing message may take more.
pub fn caption_height(canvas: &Canvas, story: &str, screen: Rect) -> u16 {
    canvas.theme.wrap(story, screen.inner(SIDES).width.into()).len().clamp(1, 2) as u16
}

pub fn footer(canvas: &mut Canvas, chrome: &Chrome, model: &Model, area: Rect) {
    let theme = canvas.theme;
    canvas.fill(area, theme.bar());
    let area = area.inner(SIDES);
    let mut hints: Vec<(&str, &str)> = match chrome.mode {
        Mode::Prompt(prompt) => return prompt_line(canvas, prompt, area),
        Mode::Help { .. } => vec![("Space", "next page"), ("←", "previous"), ("Esc", "close")],
        Mode::Menu(_) => vec![("↑↓", "choose"), ("Enter", "open"), ("Esc", "close")],
        _ => {
            let view_keys = views::shown(model.state).keys;
            let bindings = keymap::footer(chrome.situations, view_keys, model.report.scheme());
            bindings.iter().map(|binding| (binding.label, binding.hint)).collect()
        }
    };
    let spans = |hints: &[(&str, &str)]| -> Vec<Span> {
        hints.iter().flat_map(|(key, hint)| [strong(key), plain(format!(" {hint}  "))]).collect()
    };
    // The last two are help and quit, which lead to everything else.
    while hints.len() > 2 && theme.width_of(&spans(&hints)) > usize::from(area.width) + 2 {
        hints.remove(hints.len() - 3);
    }
    canvas.line(Rect { width: area.width.saturating_add(2), ..area }, &spans(&hints));
}

fn prompt_line(canvas: &mut Canvas, prompt: &Prompt, area: Rect) {
    let theme = canvas.theme;
    let label = prompt.purpose.label();
    let text = prompt.input.value();
    let room = usize::from(area.width).saturating_sub(label.len() + 1);
    let cursor = text.char_indices().nth(prompt.input.cursor()).map_or(text.len(), |(at, _)| at);
    // A long line scrolls, so that the cursor stays in view.
    let start = cursor - theme.ending(&text[..cursor], room).len();
    canvas.line(area, &[strong(label), plain(&text[start..])]);
    let x = area.x + (label.len() + theme.width(&text[start..cursor])) as u16;
    canvas.drawn.cursor = Some(Position::new(x, area.y)).filter(|&at| area.contains(at));
}

/// Turns the footer of a finished frame into a sign that work is under way.
pub fn busy(buffer: &mut Buffer, theme: &Theme, waited: Duration) {
    let footer = buffer.area.rows().next_back().unwrap_or_default();
    let mut canvas = Canvas::new(buffer, *theme);
    canvas.fill(footer, theme.bar());
    let text = format!("Working… {:.1} s  ", waited.as_secs_f64());
    canvas.line(footer.inner(SIDES), &[strong(text), plain("Ctrl-C quits")]);
}
