//! A few slivers of a dense ring, enlarged until each is an arc again.

use ratatui::layout::{Position, Rect};

use super::canvas::{Canvas, span, strong};

use super::panel::Panel;
use super::ribbon::Ribbon;
use crate::ring::Span;
use crate::scheme::Visit;
use crate::text::grouped;
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// About how many arcs it shows.
const ARCS: u128 = 8;

/// The stretch round the inspected key's walk, or else round a moved arc at three o'clock.
fn window(model: &Model) -> Span {
    let Model { spread, span: whole, .. } = model;
    let arcs = spread.layout.placement.row_count().max(1) as u128;
    let width = ((whole.width() * ARCS / arcs).clamp(1, whole.width()) - 1) as u64;
    let three_o_clock = whole.first + (whole.width() / 4) as u64;
    let moves = model.comparable().and_then(|movement| movement.moves.as_ref());
    let is_fair_sized =
        |moved: &&crate::ring::Move<_>| moved.span.width() * arcs * 2 >= whole.width();
    let moved = moves.and_then(|moves| {
        let from = moves.partition_point(|moved| moved.span.last < three_o_clock);
        moves[from..].iter().chain(moves).find(is_fair_sized).or(moves.first())
    });
    let first = match (&model.view.key, moved) {
        (Some(key), _) if moved.is_none() || spread.cluster.copies() > 1 => {
            spread.key_named(key).position.saturating_sub(width / 6)
        }
        (_, Some(moved)) => moved.span.first.midpoint(moved.span.last).saturating_sub(width / 2),
        _ => three_o_clock.saturating_sub(width / 2),
    };
    let first = first.clamp(whole.first, whole.last - width);
    Span { first, last: first + width }
}

/// Marks the enlarged stretch on the ring.
fn bracket(canvas: &mut Canvas, Span { first, last }: Span) {
    let Some(dial) = canvas.drawn.dial else { return };
    let at = dial.cell_at(dial.radius, dial.turn_of_position(first.midpoint(last)));
    for (glyph, x) in [('[', at.x.saturating_sub(2)), (']', at.x + 2)] {
        let at = Position { x, ..at };
        if !canvas.drawn.marks.iter().any(|(_, cells)| cells.contains(at)) {
            canvas.glyph(at, glyph, canvas.theme.strong());
        }
    }
}

pub fn draw(panel: &mut Panel, model: &Model) {
    let theme = panel.theme;
    let window = window(model);
    let key = model.inspected().filter(|key| window.contains(key.position));
    let rows = 1 + usize::from(model.comparable().is_some()) + usize::from(key.is_some());
    if panel.room() <= rows {
        return;
    }
    panel.heading("[   ] enlarged", &format!("{}×", grouped(model.span.width() / window.width())));
    panel.inset(rows, |canvas, area| {
        let Some(ribbon) = Ribbon::across(area, window) else { return };
        bracket(canvas, window);
        let y = ribbon.owners(canvas, model, area.y, 1);
        let (Some(key), Some(map)) = (key, model.spread.layout.arcs()) else { return };
        ribbon.label(canvas, y, "walk");
        let has_arrived = model.progress.walk >= 1.0;
        let walk = if has_arrived { model.spread.layout.explain(key).walk } else { Vec::new() };
        let place = |arc: usize| map.arcs.ends()[arc];
        let column = |position: u64| {
            ribbon.column_of(if position < key.position { window.last } else { position })
        };
        let start = column(key.position);
        for x in start..=walk.last().map_or(start, |stop| column(place(stop.arc))) {
            canvas.glyph(Position { x, y }, glyph::RULE, theme.strong());
        }
        canvas.glyph(Position { x: start, y }, glyph::KEY, theme.strong());
        for stop in walk.iter().filter(|stop| window.contains(place(stop.arc))) {
            let server = map.arcs.owners()[stop.arc].server;
            let sign = match stop.visit {
                Visit::Copy => span(model.mark(server), theme.filled(model.style_of(server))),
                Visit::Skipped(_) => strong(glyph::SKIPPED),
            };
            let x = column(place(stop.arc));
            canvas.line(Rect { x, width: area.right() - x, ..ribbon.row(y) }, &[sign]);
        }
    });
    panel.gap();
}
