//! The band of arcs. A cell shows whoever owns the position at its middle, so nothing is drawn
//! where it is not. An arc that moved is thick, with a rim in its old owner's colour.

use std::ops::Range;

use ratatui::layout::Position;
use ratatui::style::Style;

use super::blocks::{self};
use super::walk::Walk;
use crate::ring::Span;
use crate::scheme::Key;
use crate::tui::draw::canvas::{Canvas, Sector, Target, cell};
use crate::tui::draw::dial::Dial;
use crate::tui::model::{Emphasis, Ink, Model, Shade};
use crate::tui::theme::{Colours, glyph};

/// More arcs than this are finer than any page can show.
const MOST_SECTORS: usize = 4000;

/// A cut across the band: its ink, and how far from the centre that lies.
#[derive(Clone, PartialEq)]
struct Layer {
    shade: Shade,
    radii: Range<f64>,
}

/// The band at one position, and the rim if it has one.
type Layers = (Layer, Option<Layer>);

fn layers(model: &Model, dial: &Dial, position: u64, is_dense: bool) -> Layers {
    let mut shade = model.arc_at(position);
    // Thickening would exaggerate slivers, so a dense band keeps one width and the rest goes grey.
    if is_dense && shade.emphasis == Emphasis::Unlit {
        shade = Shade::BLANK;
    }
    let half_width = dial.half_width
        * match shade.emphasis {
            Emphasis::Lit if !is_dense => Dial::THICK,
            Emphasis::Unlit => 0.6,
            _ => 1.0,
        };
    let band = Layer { shade, radii: dial.radius - half_width..dial.radius + half_width };
    let old_owner = model.report.before().layout.server(Key::at(position)).map(Ink::Server);
    if shade.emphasis != Emphasis::Lit || is_dense || old_owner == Some(shade.ink) {
        return (band, None);
    }
    let rim = old_owner.map(|ink| Layer {
        shade: Shade { ink, emphasis: Emphasis::Unlit },
        radii: band.radii.end..dial.rim_radius(),
    });
    (band, rim)
}

pub fn draw(canvas: &mut Canvas, model: &Model, dial: &Dial, walk: &Walk, is_dense: bool) {
    let reach = dial.rim_radius() - dial.radius + 0.6;
    let sweep = 0.4 / dial.circumference();
    for at in dial.area.positions() {
        let offset = (dial.radius_of(at, (0.5, 0.5)) - dial.radius).abs();
        if offset > reach {
            continue;
        }
        let turn = dial.turn_of(at);
        let (mut band, rim) = layers(model, dial, dial.position_at(turn), is_dense);
        // An arc that moved keeps its colour under the walk's arrows.
        if walk.covers(turn) && band.shade.emphasis != Emphasis::Lit {
            band = Layer {
                shade: Shade { ink: Ink::Walk, ..band.shade },
                radii: dial.radius - dial.half_width..dial.radius + dial.half_width,
            };
        }
        if canvas.theme.spells_arcs() || band.shade.ink == Ink::Nobody {
            spell(canvas, model, dial, at, (band, rim));
        } else {
            paint(canvas, model, dial, at, (band, rim));
        }
        if offset < dial.half_width + 0.6 {
            let [first, last] = [(turn - sweep).max(0.0), (turn + sweep).min(0.999_999)]
                .map(|turn| dial.position_at(turn));
            let last = if last < first { dial.span.last } else { last };
            canvas.target(cell(at), Target::Positions(Span { first, last }));
        }
    }
    if let Some(all) = &mut canvas.drawn.sectors {
        all.extend(sectors(model, dial, is_dense));
    }
}

/// A cell has two colours. Where the band, the rim and the ground meet, the least gives way.
fn paint(canvas: &mut Canvas, model: &Model, dial: &Dial, at: Position, (band, rim): Layers) {
    let inked =
        |layer: &Layer| (blocks::coverage(dial, at, &layer.radii), model.style(layer.shade.ink));
    let band = inked(&band);
    let rim = rim.as_ref().map_or((0, Style::new()), inked);
    let bare = (!(band.0 | rim.0)).count_ones();
    let (ink, ground) = match (band.0.count_ones(), rim.0.count_ones()) {
        (in_band, in_rim) if in_band.min(in_rim) > bare => (band, rim.1.fg),
        (in_band, in_rim) if in_rim > in_band => ((rim.0 | band.0, rim.1), None),
        _ => (band, None),
    };
    blocks::paint(canvas, at, ink.0, ink.1, ground);
}

/// Without blocks or colours, an arc is spelled with its server's mark: in capitals if it moved.
fn spell(canvas: &mut Canvas, model: &Model, dial: &Dial, at: Position, (band, rim): Layers) {
    let theme = canvas.theme;
    let radius = dial.radius_of(at, (0.5, 0.5));

    // A letter is all or nothing, so a thin layer is widened until it has no gaps.
    let is_rim = !band.radii.contains(&radius) && (radius - dial.radius).abs() >= 0.5;
    let rim = rim.filter(|it| (it.radii.start..it.radii.start + 1.0).contains(&radius));
    let Some(Layer { shade, .. }) = (if is_rim { rim } else { Some(band) }) else { return };
    let style = model.style(shade.ink);
    let letter = model.spelling(shade.ink, at.x);
    match (shade.ink, shade.emphasis) {
        (Ink::Nobody, _) if !theme.spells_arcs() => canvas.trace(at, glyph::LOST, style),
        _ if !theme.spells_arcs() => canvas.trace(at, glyph::BAR, style),
        (_, Emphasis::Lit) if theme.colours == Colours::None => {
            canvas.trace(at, letter, style.bold())
        }
        (_, Emphasis::Lit) => canvas.trace(at, letter, theme.filled(style)),
        (_, Emphasis::Unlit) if !is_rim => canvas.trace(at, glyph::GREYED, style),
        _ => canvas.trace(at, letter.to_ascii_lowercase(), style),
    }
}

/// The same layers as curves, cut wherever an arc ends before or after the change.
fn sectors(model: &Model, dial: &Dial, is_dense: bool) -> Vec<Sector> {
    let maps = model.report.sides().map(|spread| spread.layout.arcs());
    let ends = maps.iter().flatten().flat_map(|map| map.arcs.ends());
    let mut cuts: Vec<f64> =
        ends.take(MOST_SECTORS).map(|&end| dial.turn_of_position(end)).collect();
    if cuts.len() == MOST_SECTORS {
        cuts = (0..MOST_SECTORS).map(|step| step as f64 / MOST_SECTORS as f64).collect();
    }
    cuts.extend([0.0, 1.0]);
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let cut = |pair: &[f64]| {
        let middle = dial.position_at(pair[0].midpoint(pair[1]));
        (pair[0]..pair[1], layers(model, dial, middle, is_dense))
    };
    let stretches: Vec<_> = cuts.windows(2).map(cut).collect();
    let mut sectors = Vec::new();
    for run in stretches.chunk_by(|a, b| a.1 == b.1) {
        let (band, rim) = run[0].1.clone();
        // Curves are fine enough for a gap between the two.
        let rim = rim.map(|rim| Layer { radii: rim.radii.start + 0.15..rim.radii.end, ..rim });
        sectors.extend([band].into_iter().chain(rim).map(|Layer { shade, radii }| Sector {
            centre: dial.centre,
            turns: run[0].0.start..run[run.len() - 1].0.end,
            radii,
            style: model.style(shade.ink),
        }));
    }
    sectors
}
