//! The keys, as dots against the inside of the band. A dot never travels, since its hash is fixed.

use ratatui::layout::{Position, Rect};

use crate::tui::draw::canvas::{Canvas, Target, cell, span};
use crate::tui::draw::dial::Dial;
use crate::tui::model::{Emphasis, Model, Shade};
use crate::tui::theme::glyph;

/// Up to this many keys are named, and more on a large ring.
const MOST_NAMED: usize = 12;

/// Draws the keys clear of the `hub`. Returns `false` if the dots are only a sample.
pub fn draw(canvas: &mut Canvas, model: &Model, dial: &Dial, hub: Rect, is_dense: bool) -> bool {
    let theme = canvas.theme;
    let spread = model.spread;
    let count = spread.keys.len();
    let around = dial.key_radius().max(0.1) * std::f64::consts::TAU;
    let has_room_for_all = count as f64 <= around * 1.8;
    // Under slivers a sample would say nothing about whose a key is.
    let sampled = if is_dense && !model.is_fitted() { 0 } else { around as usize };
    let most = if has_room_for_all { count } else { sampled };
    let inspected = model.inspected_rank();
    let rank_of = |id| spread.rank_of(&spread.keys.text(id));
    let hot: Vec<usize> = model.hot_keys().into_iter().filter_map(rank_of).collect();
    let mut ranks = model.sample(0..count, most);
    let singled_out: Vec<usize> = inspected.into_iter().chain(hot.iter().copied()).collect();
    if !has_room_for_all {
        ranks.retain(|rank| !singled_out.contains(rank));
        ranks.splice(0..0, singled_out.iter().copied());
        ranks.dedup();
    }

    let mut dots = Vec::new();
    for rank in ranks {
        let turn = dial.turn_of_position(model.position_of_rank(rank));
        let lanes = (0..9).map(|half| dial.key_radius() - f64::from(half) * 0.45);

        let is_free = |&radius: &f64| {
            let at = dial.cell_at(radius, turn);
            dial.radius_of(at, (0.5, 0.5)) < dial.key_radius() + 0.25
                && !hub.contains(at)
                && !dots.iter().any(|&(_, other)| other == at)
                && !canvas.drawn.marks.iter().any(|(_, cells)| cells.contains(at))
        };
        let Some(radius) = lanes.filter(|&radius| radius > 1.0).find(is_free) else { continue };
        let at = dial.cell_at(radius, turn);
        let (glyph, style) = match model.dot(model.key_at(rank)) {
            _ if hot.contains(&rank) => (glyph::HOT, theme.filled(theme.alarm())),
            _ if Some(rank) == inspected && canvas.drawn.sectors.is_some() => {
                (glyph::KEY, theme.strong())
            }
            _ if Some(rank) == inspected => {
                (if theme.spells_arcs() { glyph::INSPECTED } else { glyph::KEY }, theme.chip())
            }
            dot => dot,
        };
        canvas.glyph(at, glyph, style);
        canvas.drawn.anchors.push((cell(at), dial.point_at(radius, turn)));
        canvas.target(cell(at), Target::Key(model.text_of_rank(rank)));
        dots.push((rank, at));
    }

    let has_all = dots.len() == count || most == 0;
    let names_all = count <= MOST_NAMED.max(dial.radius as usize * 3 / 2);
    dots.retain(|(rank, _)| names_all || singled_out.contains(rank));
    dots.sort_by_key(|(rank, _)| {
        (!singled_out.contains(rank), model.key_at(*rank).emphasis != Emphasis::Lit)
    });
    for (rank, at) in dots {
        name(canvas, model, dial, hub, (rank, at), hot.contains(&rank));
    }
    has_all
}

/// Writes a key's name beside its dot, towards the middle.
fn name(
    canvas: &mut Canvas,
    model: &Model,
    dial: &Dial,
    hub: Rect,
    (rank, at): (usize, Position),
    is_hot: bool,
) {
    let theme = canvas.theme;
    let key = model.text_of_rank(rank);
    let text = theme.clip(&key, (dial.radius * 1.3) as usize);
    let width = theme.width(&text) as u16;
    let centre = dial.cell_at(0.0, 0.0);
    let [left, right] = [at.x.saturating_sub(width), at.x + 1];
    let [inward, outward] = if at.x > centre.x { [left, right] } else { [right, left] };
    let next_row = if at.y > centre.y { at.y - 1 } else { at.y + 1 };
    let middle = at.x.saturating_sub(width / 2);
    let under = if at.x > centre.x { left + 1 } else { at.x };
    let beside = [inward, outward].map(|x| Rect::new(x, at.y, width, 1));
    let nearby = [middle, under, inward].map(|x| Rect::new(x, next_row, width, 1));
    let is_free = |cells: &Rect| {
        let spaced = Rect { x: cells.x.saturating_sub(1), width: width + 2, ..*cells };
        let is_inside = |spot| dial.radius_of(spot, (0.5, 0.5)) < dial.radius;
        let words = hub.inner(ratatui::layout::Margin::new(hub.width.saturating_sub(15) / 2, 0));
        !cells.intersects(words)
            && cells.positions().all(|spot| is_inside(spot) && spot != at)
            && spaced.positions().all(|spot| spot == at || canvas.is_blank(spot))
    };
    let Some(cells) = beside.into_iter().chain(nearby).find(is_free) else {
        return;
    };
    let shade = model.key_at(rank);
    let ink = model.style(shade.ink);
    let style = match shade.emphasis {
        _ if is_hot => theme.alarm(),
        _ if model.view.key.as_ref() == Some(&key) => theme.chip(),
        _ if shade == Shade::BLANK => theme.text(),
        Emphasis::Lit | Emphasis::Plain => ink.bold(),
        Emphasis::Unlit => theme.quiet(),
    };
    canvas.line(cells, &[span(text, style)]);
    // A named dot stays in its cell, beside its name.
    canvas.drawn.anchors.retain(|&(cells, _)| cells != cell(at));
    canvas.target(cells, Target::Key(key));
}
