//! A column of keys for each server, under any scheme. On a change the keys fly across.
//!
//! ```text
//!  ○ ○
//!  ● ●    ● ●    ◆
//!  ● ●    ● ●    ◆ ◆
//!  [ A ]  [ B ]  [+C ]
//!  6 → 4  5 → 4  0 → 3
//! ```

mod grid;
mod stacks;

use grid::Grid;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use stacks::Dot;

use super::canvas::{Canvas, Target, span, strong};
use super::headline;
use crate::report::Report;
use crate::text::{counted, grouped};
use crate::tui::model::{Ink, Model};
use crate::tui::theme::{Colours, glyph};

/// The most keys that any bin holds, before or after.
pub fn tallest(report: &Report) -> usize {
    let bins = report.roster.iter().map(|server| Some(server.id)).chain([None]);
    bins.flat_map(|bin| report.sides().map(|side| side.load(bin).keys)).max().unwrap_or(0) as usize
}

pub fn draw_with_headline(canvas: &mut Canvas, model: &Model, area: Rect) {
    let below = headline::above(canvas, model, area);
    draw_with_legend(canvas, model, below);
}

pub fn draw_with_legend(canvas: &mut Canvas, model: &Model, area: Rect) {
    let [bins, last_row] = Layout::vertical([Fill(1), Length(1)]).areas(area);
    let legend = draw(canvas, model, bins, tallest(model.report), area.width);
    canvas.centred(last_row, &legend);
}

/// Scales the dots so that a bin of `tallest` keys fits. Returns a line of legend.
pub fn draw(
    canvas: &mut Canvas,
    model: &Model,
    area: Rect,
    tallest: usize,
    legend_width: u16,
) -> Vec<Span<'static>> {
    let theme = canvas.theme;
    let Some(grid) = Grid::fit(model, area, tallest) else {
        let is_hint = model.report.roster.is_empty() && model.gives_hints();
        return Vec::from_iter(is_hint.then(|| strong("No servers. Press a to add one.")));
    };
    (0..grid.bins.len()).for_each(|index| base(canvas, model, &grid, index));
    let dots = stacks::dots(model, grid.unit);
    // Where a bin has shrunk, outlines keep its old height.
    for dot in dots.iter().filter(|dot| dot.from.0 != dot.to.0 && model.progress.change > 0.0) {
        if let Some(at) = grid.cell(dot.from) {
            canvas.glyph(at, glyph::GHOST, model.style_of(dot.from.0));
        }
    }
    let hot = model.hot_keys();
    for dot in &dots {
        let Some(at) = grid.in_flight(dot, model.progress.change) else { continue };
        let is_hot = dot.key.is_some_and(|key| hot.contains(&key));
        let look = look(model, dot, is_hot, grid.names_keys);
        let width = if grid.names_keys { grid.width } else { 1 };
        let cells = Rect::new(at.x, at.y, width, 1).intersection(area);
        canvas.fill(cells, theme.text());
        canvas.line(cells, &[look]);
        if let Some(key) = dot.key {
            canvas.target(cells, Target::Key(model.spread.keys.text(key)));
        }
    }
    legend(model, &grid, legend_width.into())
}

/// A bin's name, and its figures.
fn base(canvas: &mut Canvas, model: &Model, grid: &Grid, index: usize) {
    let theme = canvas.theme;
    let bin = grid.bins[index];
    let Some(x) = grid.column(bin) else { return };
    let row = |below: u16| Rect::new(x, grid.floor + below, grid.width, 1);
    let width = usize::from(grid.width);
    let ink = model.style_of(bin);
    let name = bin.map_or("none".into(), |id| {
        let server = model.report.server(id);
        canvas.target(row(0), Target::Server(server.name.to_string()));
        model.signed(id, server.name_within(width.saturating_sub(3)))
    });
    let has_gone = bin.is_some_and(|id| matches!(model.sign(id), Some(glyph::CROSS | glyph::DOWN)));
    let style = if has_gone { ink.bold() } else { theme.filled(ink) };
    let filler = if has_gone || theme.colours == Colours::None { glyph::RULE } else { ' ' };
    row(0).positions().for_each(|at| canvas.glyph(at, filler, style));
    let spaced = if theme.width(&name) + 2 <= width { format!(" {name} ") } else { name };
    canvas.centred(row(0), &[span(spaced, style)]);
    if model.hides_owners() {
        return;
    }

    let margin = (grid.pitch - grid.width) / 2;
    for (figures, below) in grid.figures.iter().zip(1..) {
        let cells = Rect { x: x.saturating_sub(margin), width: grid.pitch - 1, ..row(below) };
        let style =
            if figures[index].starts_with(['+', '−']) { ink.bold() } else { theme.text() };
        canvas.centred(cells, &[span(&figures[index], style)]);
    }
}

fn look(model: &Model, dot: &Dot, is_hot: bool, is_named: bool) -> Span<'static> {
    let theme = model.theme;
    let text = dot.key.map(|key| model.spread.keys.text(key));
    let is_inspected = text.is_some() && text == model.view.key;
    let from = dot.from.0;
    let ink = model.style_of(from);
    let is_lit = match dot.key {
        Some(key) => model.is_lit(key),
        None => model.movement.map(|_| from != dot.to.0),
    };
    let is_dimmed =
        is_lit == Some(false) || model.focus.is_some_and(|focus| dot.to.0 != Some(focus));
    let (glyph, style) = match is_lit {
        _ if is_inspected && model.hides_owners() => (glyph::KEY, ink),
        _ if is_hot => (glyph::HOT, theme.filled(theme.alarm())),
        _ if is_dimmed && theme.spells_arcs() => (glyph::KEY_FAINT, theme.quiet()),
        _ if is_dimmed => (glyph::KEY, if is_named { theme.quiet() } else { theme.grey() }),
        Some(true) if theme.spells_arcs() => {
            (model.spelling(from.map_or(Ink::Nobody, Ink::Server), 0), ink.bold())
        }
        Some(true) => (glyph::KEY_MOVED, if is_named { theme.filled(ink) } else { ink.bold() }),
        _ => (glyph::KEY, ink),
    };
    let style = if is_inspected && !model.hides_owners() { theme.chip() } else { style };
    match text {
        Some(name) if is_named && !model.hides_owners() => span(format!("{glyph} {name} "), style),
        _ => span(glyph, style),
    }
}

fn legend(model: &Model, grid: &Grid, width: usize) -> Vec<Span<'static>> {
    let theme = model.theme;
    let mut parts = Vec::new();
    let hidden = model.report.roster.len() - grid.bins.iter().flatten().count();
    parts.extend((hidden > 0).then(|| format!("{} not shown", counted(hidden, "server"))));
    parts.extend((grid.unit > 1).then(|| format!("a dot is {} keys", grouped(grid.unit))));
    if model.movement.is_some_and(|movement| !movement.changed.is_empty()) && model.shows("legend")
    {
        parts.push(match theme.spells_arcs() {
            true => "a letter came from that server".into(),
            false => format!("{} came from the server of its colour", glyph::KEY_MOVED),
        });
        // A server that is down still holds its keys.
        let is_failure = model.movement.is_some_and(|movement| movement.is_failure());
        parts.push(format!(
            "{} {}",
            glyph::GHOST,
            if is_failure { "was served here" } else { "gone" }
        ));
    }
    while parts.len() > 1 && theme.width(&parts.join("   ")) > width {
        parts.pop();
    }
    vec![span(parts.join("   "), theme.quiet())]
}
