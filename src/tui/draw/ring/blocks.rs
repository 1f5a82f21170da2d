//! Picks the block character that best matches the part of a cell that the band covers.

use std::ops::Range;
use std::sync::LazyLock;

use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use crate::tui::draw::canvas::Canvas;
use crate::tui::draw::dial::Dial;
use crate::tui::theme::glyph;

/// A cell as 8 by 8 dots, row by row from the top left.
pub type Mask = u64;

#[derive(Debug, Clone, Copy)]
struct Block {
    glyph: char,
    /// The ink is where the glyph is not. Most blocks that hang from the top exist only so.
    negative: bool,
    mask: Mask,
}

/// The part of a cell that lies within `radii` of the dial's centre.
pub fn coverage(dial: &Dial, at: Position, radii: &Range<f64>) -> Mask {
    mask(|x, y| radii.contains(&dial.radius_of(at, (x, y))))
}

/// Inks the `wanted` part of a cell as nearly as a block can, and gives the rest any `ground`.
pub fn paint(canvas: &mut Canvas, at: Position, wanted: Mask, ink: Style, ground: Option<Color>) {
    let theme = canvas.theme;
    let nearest = BLOCKS.iter().min_by_key(|block| (block.mask ^ wanted).count_ones());
    let block = nearest.expect("there are blocks");
    let style = ground.map_or(ink, |ground| ink.bg(ground));
    match block.mask {
        0 if ground.is_none() => {}
        // A background colour fills a cell without the hairlines that some fonts give a full block.
        Mask::MAX => canvas.trace(at, ' ', theme.filled(ink)),
        _ if block.negative => canvas.trace(at, block.glyph, theme.negative(style)),
        _ => canvas.trace(at, block.glyph, style),
    }
}

/// `covers` takes a dot's centre, from 0 to 1 each way.
fn mask(covers: impl Fn(f64, f64) -> bool) -> Mask {
    let centre = |dot: u32| (f64::from(dot) + 0.5) / 8.0;
    let covered = (0..64).filter(|dot| covers(centre(dot % 8), centre(dot / 8)));
    covered.fold(0, |mask, dot| mask | 1 << dot)
}

static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    let mut blocks = vec![
        Block { glyph: ' ', negative: false, mask: 0 },
        Block { glyph: ' ', negative: true, mask: !0 },
    ];
    for eighths in 1..8 {
        let size = eighths as f64 / 8.0;
        let glyph = glyph::FROM_BOTTOM[eighths - 1];
        let low = mask(|_, y| y > 1.0 - size);
        blocks.push(Block { glyph, negative: false, mask: low });
        blocks.extend((eighths < 7).then_some(Block { glyph, negative: true, mask: !low }));
        // The negative of a left block leaks a hairline along its top in many fonts.
        let glyph = glyph::FROM_LEFT[eighths - 1];
        blocks.push(Block { glyph, negative: false, mask: mask(|x, _| x < size) });
    }
    for (glyph, size) in glyph::FROM_RIGHT {
        blocks.push(Block { glyph, negative: false, mask: mask(|x, _| x > 1.0 - size) });
    }
    blocks
});
