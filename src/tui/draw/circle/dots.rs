//! The keys, as dots inside the band.

use ratatui::layout::Position;

use super::geometry::Circle;
use crate::tui::draw::Target;
use crate::tui::draw::canvas::{Canvas, cell};
use crate::tui::draw::picture::Picture;
use crate::tui::window::fraction_of;

/// Draws the keys in `lanes`, or a fair sample of them, and says how many it drew.
pub fn draw(
    canvas: &mut Canvas,
    picture: &Picture,
    circle: &Circle,
    lanes: &[f64],
    spare: f64,
    occupied: &[Position],
) -> usize {
    let keys = &picture.side.keys;
    let around = lanes.first().map_or(0.0, |radius| radius * std::f64::consts::TAU);
    // A sample is evenly spread and takes one lane. All the keys clump, and need the others too.
    let most = if keys.len() as f64 <= around * lanes.len() as f64 * 0.8 {
        keys.len()
    } else {
        (around * 1.1) as usize
    };
    let inspected = picture.view.key.as_ref().and_then(|key| keys.rank_of(key));

    let mut drawn = usize::from(inspected.is_some());

    for rank in picture.sample(0..keys.len(), most).into_iter().filter(|&rank| Some(rank) != inspected) {
        let turn = fraction_of(picture.span, keys.all()[rank].position);
        let asides = [0.0, 0.5, -0.5].map(|rows| rows / around);
        let last_resort = (spare > 1.5 && most == keys.len())
            .then(|| asides.map(|aside| circle.cell_at(spare, turn + aside)));
        let spots = asides
            .iter()
            .flat_map(|aside| lanes.iter().map(move |&radius| circle.cell_at(radius, turn + aside)));
        let Some(at) = spots
            .chain(last_resort.into_iter().flatten())
            .find(|&at| canvas.is_blank(at) && !occupied.contains(&at))
        else {
            continue;
        };
        let (shade, theme) = (picture.key_at(rank), canvas.theme);
        let (glyph, style) = picture.dot(shade, &theme);
        canvas.glyph(at, glyph, style);
        canvas.target(cell(at), Target::Key(keys.text(rank)));
        drawn += 1;
    }
    drawn
}
