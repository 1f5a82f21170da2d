//! The keys, as dots inside the band. Where a dot sits does not depend on what is inspected.

use ratatui::layout::{Position, Rect};

use super::geometry::Circle;
use crate::tui::draw::canvas::{Canvas, Target, cell};
use crate::tui::model::Model;
use crate::tui::window::fraction_of;

pub struct Dots {
    pub are_all_drawn: bool,
    /// The inspected key's rank and cell.
    pub inspected: Option<(usize, Position)>,
}

/// Draws the keys, or a fair sample of them, in `lanes` lanes and clear of the `headline`.
pub fn draw(
    canvas: &mut Canvas,
    model: &Model,
    circle: &Circle,
    lanes: usize,
    headline: Rect,
) -> Dots {
    let (keys, theme) = (&model.spread.keys, canvas.theme);
    let around = circle.lane(1).max(0.0) * std::f64::consts::TAU;
    // A sample is evenly spread and takes one lane. All the keys clump, and may need a spare one.
    let shows_all = keys.len() as f64 <= around * lanes as f64 * 0.8;
    let (most, lanes) =
        if shows_all { (keys.len(), lanes + 1) } else { ((around * 1.1) as usize, lanes) };
    let radii: Vec<f64> =
        (1..=lanes).map(|lane| circle.lane(lane)).filter(|&radius| radius > 1.5).collect();
    let turn_of = |rank: usize| fraction_of(model.span, model.position_of_rank(rank));

    let inspected = model
        .view
        .key
        .as_ref()
        .and_then(|key| model.spread.rank_of(key))
        .filter(|_| !radii.is_empty());
    let mut inspected = inspected.map(|rank| (rank, circle.cell_at(circle.lane(1), turn_of(rank))));
    let mut drawn = 0;
    for rank in model.sample(0..keys.len(), most) {
        let asides = [0.0, 0.5, -0.5].map(|rows| turn_of(rank) + rows / around);
        let mut spots = radii.chunks(2).flat_map(|pair| {
            asides
                .iter()
                .flat_map(|&turn| pair.iter().map(move |&radius| circle.cell_at(radius, turn)))
        });
        let Some(at) = spots.find(|&at| canvas.is_blank(at) && !headline.contains(at)) else {
            continue;
        };
        let (glyph, style) = model.dot(model.key_at(rank), &theme);
        canvas.glyph(at, glyph, style);
        canvas.target(cell(at), Target::Key(model.text_of_rank(rank)));
        inspected =
            inspected.map(|(wanted, place)| (wanted, if wanted == rank { at } else { place }));
        drawn += 1;
    }
    Dots { are_all_drawn: drawn == keys.len(), inspected }
}
