//! A lesson's marks: the total, how each kind of question went, and what to read again.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::view::View;
use crate::lesson::Marks;
use crate::tui::draw::{Canvas, Panel, blank, large, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::Theme;

pub static VIEW: View = View::new("The marks so far", draw);

const WIDTH: u16 = 72;
const HEADING_WIDTH: usize = 25;
const MARKS_WIDTH: usize = 17;
/// The rows of the large figures.
const TOTAL_HEIGHT: usize = 4;

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let Some(playing) = model.lesson else { return };
    let theme = canvas.theme;
    let tallies = playing.attempt.tallies(&playing.lesson);
    let marks: Vec<Option<bool>> = tallies.iter().flat_map(|it| it.marks.clone()).collect();
    let right = count_right(&marks);
    let height = (TOTAL_HEIGHT + tallies.len() + 5) as u16;
    let mut panel = Panel::new(canvas, stage.centered(Length(WIDTH), Length(height)));

    let style = if right == marks.len() { theme.praise() } else { theme.strong() };
    let spare = panel.room().saturating_sub(TOTAL_HEIGHT).max(tallies.len() + 4);
    let mut total = large(&format!("{right}/{}", marks.len()), style, &panel, spare);
    let words = format!(" {right} of {} right", marks.len());
    match total.last_mut() {
        Some(row) if row.len() + words.len() < panel.width() => row.push(span(words, style)),
        _ => total.push(vec![span(words, style)]),
    }
    total.iter().for_each(|row| panel.row(row));
    panel.gap();

    let titles = format!("{:HEADING_WIDTH$}{:MARKS_WIDTH$}Second try", "", "First try");
    panel.split_row(&[span(titles, theme.quiet())], &[span("Revisit", theme.quiet())]);
    for tally in &tallies {
        panel.split_row(&row(tally, &theme), &[strong(tally.revisit.join(", "))]);
    }
    panel.gap();
    panel.paragraph(&advice(&tallies, right == marks.len()), theme.strong());
}

fn count_right(marks: &[Option<bool>]) -> usize {
    marks.iter().filter(|mark| **mark == Some(true)).count()
}

fn row(tally: &Marks, theme: &Theme) -> Vec<Span<'static>> {
    let tile = |mark: Option<bool>| {
        let tile = match mark {
            Some(true) => span(" right ", theme.filled(theme.praise())),
            Some(false) => span(" wrong ", theme.filled(theme.alarm())),
            None => span("skipped", theme.quiet()),
        };
        [tile, plain(" ")]
    };
    let mut marks: Vec<Span> = tally.marks.iter().copied().flat_map(tile).collect();
    if theme.width_of(&marks) > MARKS_WIDTH {
        let right = count_right(&tally.marks);
        let style = if right == tally.marks.len() { theme.praise() } else { theme.alarm() };
        marks = vec![span(format!(" {right} of {} ", tally.marks.len()), theme.filled(style))];
    }
    let mut row = vec![plain(theme.padded(tally.heading, HEADING_WIDTH - 1) + " ")];
    let padding = blank(MARKS_WIDTH.saturating_sub(theme.width_of(&marks)));
    row.extend(marks.into_iter().chain([padding]));
    row.extend(tally.retries.iter().flat_map(|&mark| tile(Some(mark))));
    row
}

fn advice(tallies: &[Marks], is_perfect: bool) -> String {
    match tallies.iter().find_map(|tally| tally.revisit.first()) {
        Some(name) => format!("To revisit a lesson, press l, or type :lesson {name}"),
        None if is_perfect => {
            "Nothing to revisit. Now code one: ringscope exercise init python".into()
        }
        None => String::new(),
    }
}
