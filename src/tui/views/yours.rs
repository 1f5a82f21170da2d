//! A learner's ring beside the right one, and the vnodes that decide one key.
//!
//! ```text
//!    The right ring         Your ring         position  vnode
//!       A  A  B              A  A  B               281  C#0
//!     B   key   A          B   key  ×D           ▶ 282  the key
//!       A  B  A              A  B  A               282  A#1  wins
//! ```

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Position, Rect};
use ratatui::style::Style;

use super::view::View;
use crate::lesson::{Answered, Nearby, PageKind, SideBySide};
use crate::ring::Span;
use crate::text::grouped;
use crate::tui::draw::{Canvas, Dial, Panel, blocks, plain, span, strong};
use crate::tui::model::{Model, letter_of};
use crate::tui::theme::{Theme, glyph};

pub static VIEW: View = View::new("Your ring's answers beside the right ones", draw);

const TABLE_WIDTH: u16 = 28;
const TALLEST: u16 = 22;
/// In rows.
const HALF_WIDTH: f64 = 0.7;

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let Some(PageKind::SideBySide(comparison)) = model.lesson.map(|it| &it.page().kind) else {
        return;
    };
    let theme = canvas.theme;
    let rows = Layout::vertical([Max(TALLEST), Length(2)]).flex(Flex::Center);
    let [body, legend] = rows.areas(stage.inner(Margin::new(1, 0)));
    let table_width = TABLE_WIDTH.max(body.width / 3);
    let [right, yours, table] =
        Layout::horizontal([Fill(1), Fill(1), Length(table_width)]).spacing(2).areas(body);
    ring(canvas, comparison, dial(right, model.aspect), Whose::Right);
    ring(canvas, comparison, dial(yours, model.aspect), Whose::Yours);
    vnodes(&mut Panel::new(canvas, table), comparison);

    let mut panel = Panel::new(canvas, legend);
    let entry = |symbol, meaning: &str| [symbol, plain(format!(" {meaning}  "))];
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
enum Whose {
    Right,
    Yours,
}

impl Whose {
    fn answer(self, key: &Answered) -> &str {
        if self == Self::Right { &key.right } else { &key.yours }
    }
}

/// The largest ring under a title. It has no labels round it, so it can fill its area.
fn dial(area: Rect, aspect: f64) -> Dial {
    let rows = area.height.saturating_sub(2).min((f64::from(area.width) * aspect).round() as u16);
    let half_height = f64::from(rows.saturating_sub(1) / 2) + 0.5;
    let centre = (f64::from(area.x + area.width / 2) + 0.5, f64::from(area.y + 2) + half_height);
    let span = Span { first: 0, last: 0 };
    Dial { area, span, centre, aspect, radius: half_height - HALF_WIDTH, half_width: HALF_WIDTH }
}

/// The keys get equal slices, since the exercise's hash would put them all in one cell.
fn ring(canvas: &mut Canvas, comparison: &SideBySide, dial: Dial, whose: Whose) {
    let theme = canvas.theme;
    let name = if whose == Whose::Right { "The right ring" } else { "Your ring" };
    canvas.centred(dial.area, &[strong(name)]);
    if dial.radius < 2.5 {
        return;
    }
    let slices = comparison.keys.len() as f64;
    let radii = dial.radius - HALF_WIDTH..dial.radius + HALF_WIDTH;
    for at in dial.area.positions() {
        let key = &comparison.keys[(dial.turn_of(at) * slices) as usize % comparison.keys.len()];
        let (mark, style) = look(comparison, whose.answer(key), &theme);
        if !theme.spells_arcs() {
            blocks::paint(canvas, at, blocks::coverage(&dial, at, &radii), style, None);
        } else if radii.contains(&dial.radius_of(at, (0.5, 0.5))) {
            canvas.glyph(at, letter_of(mark, at.x), style);
        }
    }
    for (index, key) in comparison.keys.iter().enumerate() {
        let turn = (index as f64 + 0.5) / slices;
        let (mark, style) = look(comparison, whose.answer(key), &theme);
        let Position { x, y } = dial.cell_at(dial.radius, turn);
        if !theme.spells_arcs() {
            let cells = Rect::new(x, y, mark.len() as u16, 1);
            canvas.fill(cells, theme.text());
            canvas.line(cells, &[span(mark, theme.filled(style))]);
        }
        let is_wrong = key.differs && whose == Whose::Yours;
        let style = if is_wrong { theme.filled(theme.alarm()) } else { theme.chip() };
        let inside = dial.cell_at(radii.start - 0.7, turn);
        if index == comparison.current {
            canvas.glyph(inside, glyph::INSPECTED, style);
        } else if is_wrong {
            canvas.glyph(inside, glyph::SKIPPED, style);
        }
    }

    let key = &comparison.keys[comparison.current];
    let centre = dial.cell_at(0.0, 0.0);
    let width = ((radii.start - 1.2) * 2.0 / dial.aspect) as u16 | 1;
    let middle = |y| Rect::new(centre.x - width / 2, y, width, 1);
    let answer = whose.answer(key);
    let verdict = match (whose, key.differs) {
        (Whose::Right, _) => plain(""),
        (Whose::Yours, true) => span(" wrong ", theme.filled(theme.alarm())),
        (Whose::Yours, false) => span(" right ", theme.filled(theme.praise())),
    };
    let answer = span(format!("→ {answer}"), style_of(comparison, answer, &theme));
    canvas.centred(middle(centre.y - 1), &[strong(&key.key)]);
    canvas.centred(middle(centre.y), &[answer]);
    canvas.centred(middle(centre.y + 1), &[verdict]);
}

/// The mark and the colour of an answer, which may be no server at all.
fn look<'a>(comparison: &'a SideBySide, answer: &str, theme: &Theme) -> (&'a str, Style) {
    match comparison.servers.get(answer) {
        Some(server) => (&server.look.mark, theme.server(server)),
        None if answer == "null" => ("-", theme.grey()),
        None => ("?", theme.alarm()),
    }
}

fn style_of(comparison: &SideBySide, name: &str, theme: &Theme) -> Style {
    comparison.servers.get(name).map_or(theme.strong(), |server| theme.server(server).bold())
}

fn vnodes(panel: &mut Panel, comparison: &SideBySide) {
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
                let token =
                    span(theme.clip_start(token, room), style_of(comparison, server, &theme));
                panel.row(&[span(place, emphasis), token, span(format!(" {note}"), emphasis)]);
            }
        }
    }
}
