//! A learner's ring beside the right one, and the vnodes that decide one key.
//!
//! ```text
//!    The right ring         Your ring         position  vnode
//!       A  A  B              A  A  B               281  C#0
//!     B   key   A          B   key  ×D           ▶ 282  the key
//!       A  B  A              A  B  A               282  A#1  wins
//! ```

use std::f64::consts::TAU;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect};
use ratatui::style::Style;

use super::view::View;
use crate::lesson::{Answered, Comparison, Nearby, PageKind};
use crate::text::grouped;
use crate::tui::draw::{Canvas, Panel, span};
use crate::tui::model::Model;
use crate::tui::theme::{Theme, glyph};

pub static VIEW: View = View::new("Your ring's answers beside the right ones", draw);

const TABLE_WIDTH: u16 = 28;
/// In columns, each of which is as wide as half a row is high.
const LARGEST_RADIUS: u16 = 18;
const THICKNESS: f64 = 3.0;

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let Some(PageKind::Comparison(comparison)) = model.lesson.map(|it| &it.page().kind) else {
        return;
    };
    let theme = canvas.theme;
    let rows = Layout::vertical([Max(LARGEST_RADIUS + 4), Length(2)]).flex(Flex::Center);
    let [body, legend] = rows.areas(stage.inner(Margin::new(1, 0)));
    let table_width = TABLE_WIDTH.max(body.width / 3);
    let [right, yours, table] =
        Layout::horizontal([Fill(1), Fill(1), Length(table_width)]).spacing(2).areas(body);
    ring(canvas, comparison, right, Side::Right);
    ring(canvas, comparison, yours, Side::Yours);
    vnodes(&mut Panel::new(canvas, table), comparison);

    let mut panel = Panel::new(canvas, legend);
    let entry = |symbol, meaning: &str| [symbol, span(format!(" {meaning}  "), theme.text())];
    let mut entries = vec![
        entry(span(glyph::INSPECTED, theme.chip()), "this key"),
        entry(span(glyph::SKIPPED, theme.filled(theme.alarm())), "differs"),
    ];
    let renamed = comparison.servers.iter().filter(|server| server.name != server.look.mark);
    entries.extend(renamed.map(|server| entry(theme.badge(server), &server.name)));
    panel.row(entries.as_flattened());
    let rule = "A slice is one key, marked with its server. They go clockwise in hash order.";
    panel.row(&[span(rule, theme.quiet())]);
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Right,
    Yours,
}

impl Side {
    fn answer(self, key: &Answered) -> &str {
        if self == Self::Right { &key.right } else { &key.yours }
    }
}

/// The keys get equal slices, since the exercise's hash would put them all in one cell.
fn ring(canvas: &mut Canvas, comparison: &Comparison, area: Rect, side: Side) {
    let theme = canvas.theme;
    let radius = area.height.saturating_sub(2).min(area.width.saturating_sub(1) / 2);
    let radius = radius.min(LARGEST_RADIUS) & !1;
    let [title, area] = Layout::vertical([Max(2), Length(radius + 1)]).areas(area);
    let name = if side == Side::Right { "The right ring" } else { "Your ring" };
    canvas.centred(title, &[span(name, theme.strong())]);
    if radius < 6 {
        return;
    }
    let centre = Position::new(area.x + area.width / 2, area.y + radius / 2);
    let outer = f64::from(radius) + 0.9;
    band(canvas, comparison, side, area, centre, outer);

    for (index, key) in comparison.keys.iter().enumerate() {
        let (across, up) = ((index as f64 + 0.5) / comparison.keys.len() as f64 * TAU).sin_cos();
        let at = |radius: f64| {
            let x = f64::from(centre.x) + across * radius;
            Position::new(
                x.round() as u16,
                (f64::from(centre.y) - up * radius / 2.0).round() as u16,
            )
        };
        let (mark, style) = look(comparison, side.answer(key), &theme);
        let Position { x, y } = at(outer - THICKNESS / 2.0);
        if !theme.spells_arcs() {
            canvas.line(Rect::new(x, y, 3, 1), &[span(mark, theme.filled(style))]);
        }
        let is_wrong = key.differs && side == Side::Yours;
        let style = if is_wrong { theme.filled(theme.alarm()) } else { theme.chip() };
        if index == comparison.current {
            canvas.glyph(at(outer - THICKNESS - 1.4), glyph::INSPECTED, style);
        } else if is_wrong {
            canvas.glyph(at(outer - THICKNESS - 1.4), glyph::SKIPPED, style);
        }
    }

    let key = &comparison.keys[comparison.current];
    let width = radius * 2 - 9;
    let middle = |y| Rect::new(centre.x - width / 2, y, width, 1);
    let answer = side.answer(key);
    let verdict = match (side, key.differs) {
        (Side::Right, _) => span("", theme.text()),
        (Side::Yours, true) => span(" wrong ", theme.filled(theme.alarm())),
        (Side::Yours, false) => span(" right ", theme.filled(theme.praise())),
    };
    let answer = span(format!("→ {answer}"), style_of(comparison, answer, &theme));
    canvas.centred(middle(centre.y - 1), &[span(&key.key, theme.strong())]);
    canvas.centred(middle(centre.y), &[answer]);
    canvas.centred(middle(centre.y + 1), &[verdict]);
}

/// Each cell is two square dots, one above the other.
fn band(
    canvas: &mut Canvas,
    comparison: &Comparison,
    side: Side,
    area: Rect,
    centre: Position,
    outer: f64,
) {
    let theme = canvas.theme;
    for at in area.positions() {
        let across = f64::from(at.x) - f64::from(centre.x);
        let dot = |shift: f64| {
            let up = (f64::from(centre.y) - f64::from(at.y)) * 2.0 + shift;
            let turn = (across.atan2(up) / TAU).rem_euclid(1.0);
            let key = comparison.keys.get((turn * comparison.keys.len() as f64) as usize)?;
            let is_on_band = (outer - THICKNESS..outer).contains(&across.hypot(up));
            is_on_band.then(|| look(comparison, side.answer(key), &theme))
        };
        if theme.spells_arcs() {
            if let Some((mark, style)) = dot(0.0) {
                canvas.glyph(at, mark.as_bytes()[usize::from(at.x) % mark.len()].into(), style);
            }
            continue;
        }
        match [0.5, -0.5].map(|shift| dot(shift).map(|(_, style)| style)) {
            [None, None] => {}
            [None, Some(lower)] => canvas.glyph(at, glyph::LOWER_HALF, lower),
            [Some(upper), None] => canvas.glyph(at, glyph::LOWER_HALF, theme.negative(upper)),
            [Some(upper), Some(lower)] => {
                canvas.glyph(at, glyph::LOWER_HALF, Style { bg: upper.fg, ..lower })
            }
        }
    }
}

/// The mark and the colour of an answer, which may be no server at all.
fn look<'a>(comparison: &'a Comparison, answer: &str, theme: &Theme) -> (&'a str, Style) {
    match comparison.servers.get(answer) {
        Some(server) => (&server.look.mark, theme.server(server)),
        None if answer == "null" => ("-", theme.grey()),
        None => ("?", theme.alarm()),
    }
}

fn style_of(comparison: &Comparison, name: &str, theme: &Theme) -> Style {
    comparison.servers.get(name).map_or(theme.strong(), |server| theme.server(server).bold())
}

fn vnodes(panel: &mut Panel, comparison: &Comparison) {
    let theme = panel.theme;
    let key = &comparison.keys[comparison.current];
    let position_of = |row: &Nearby| match row {
        Nearby::Vnode { position, .. } => grouped(*position),
        Nearby::Key => grouped(key.position),
        Nearby::Aside(_) => String::new(),
    };
    let width = comparison.nearby.iter().map(|row| position_of(row).len()).max().unwrap_or(0);
    panel.heading("Sorted vnodes nearby", "");
    panel.gap();
    for row in &comparison.nearby {
        let place = format!("{:>width$} ", position_of(row));
        match row {
            Nearby::Key => {
                panel.row(&[span(format!("{place}{} the key ", glyph::INSPECTED), theme.chip())])
            }
            Nearby::Aside(text) => panel.row(&[span(place + text, theme.quiet())]),
            Nearby::Vnode { server, token, note, .. } => {
                let emphasis = if note.is_empty() { theme.quiet() } else { theme.strong() };
                // The index at a token's end says more than the start of a long name.
                let room = panel.width().saturating_sub(place.len() + note.len() + 1);
                let token = match theme.width(token) > room {
                    true => format!("…{}", theme.ending(token, room.saturating_sub(1))),
                    false => token.clone(),
                };
                let token = span(token, style_of(comparison, server, &theme));
                panel.row(&[span(place, emphasis), token, span(format!(" {note}"), emphasis)]);
            }
        }
    }
}
