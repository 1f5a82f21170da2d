//! A dense ring's vnodes: a tick outside the band at the true place of each one that matters.

use ratatui::text::Span;

use crate::scene::Spread;
use crate::servers::ServerId;
use crate::text::counted;
use crate::tui::draw::canvas::{Canvas, Sector, plain, span};
use crate::tui::draw::dial::Dial;
use crate::tui::model::{Ink, Model};
use crate::tui::theme::glyph;

/// Returns the lines of a legend.
pub fn draw(canvas: &mut Canvas, model: &Model, dial: &Dial) -> Vec<Vec<Span<'static>>> {
    let theme = canvas.theme;
    let mut legend = Vec::new();
    for server in model.subjects() {
        let style = model.style_of(server).bold();
        let count = ticks(canvas, model, dial, |it| it == server);
        let what = counted(count, model.spread.cluster.scheme.words.row);
        let mark = model.mark(server);
        legend.push(vec![span(glyph::TICKS[0], style), plain(format!(" {mark}'s {what}"))]);
    }
    // Under a weak hash, where they all huddle is the point.
    if legend.is_empty() && model.is_fitted() {
        ticks(canvas, model, dial, |_| true);
        legend.push(vec![plain(format!("{} vnodes", glyph::TICKS[0]))]);
    }
    if model.comparable().is_some() {
        let grey = if theme.spells_arcs() { ":::".into() } else { glyph::BAR.to_string() };
        legend.push(vec![span(grey, model.style(Ink::Grey)), plain(" did not move")]);
    }
    legend
}

/// Returns how many vnodes they stand for.
fn ticks(
    canvas: &mut Canvas,
    model: &Model,
    dial: &Dial,
    is_wanted: impl Fn(ServerId) -> bool,
) -> usize {
    let has_them = |spread: &&Spread| spread.cluster.servers.ids().iter().any(|&id| is_wanted(id));
    let spread = [model.spread, model.report.before()].into_iter().find(has_them);
    let Some(map) = spread.and_then(|spread| spread.layout.arcs()) else { return 0 };
    let radius = dial.radius + dial.half_width + 0.9;
    let mut count = 0;
    let mut last_cell = None;
    for (&position, end) in map.arcs.ends().iter().zip(map.arcs.owners()) {
        let Some(server) = end.server.filter(|&id| is_wanted(id)) else { continue };
        count += 1;
        let turn = dial.turn_of_position(position);
        let style = model.style_of(server).bold();
        let at = dial.cell_at(radius, turn);
        if last_cell.replace(at) != Some(at) && canvas.is_blank(at) {
            canvas.trace(at, glyph::TICKS[(turn * 8.0).round() as usize % 4], style);
        }
        if let Some(sectors) = canvas.drawn.sectors.as_mut().filter(|all| all.len() < 8000) {
            sectors.push(Sector {
                centre: dial.centre,
                turns: turn..turn + 0.08 / dial.circumference(),
                radii: radius - 0.6..radius + 0.2,
                style,
            });
        }
    }
    count
}
