//! Picks the block character that best matches the part of a cell that the band covers.

use std::sync::LazyLock;

use crate::tui::theme::glyph;

/// A cell as 8 by 8 dots, row by row from the top left.
pub type Mask = u64;

#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub glyph: char,
    /// The ink is where the glyph is not. Most blocks that hang from the top exist only so.
    pub negative: bool,
    pub mask: Mask,
}

/// `covers` takes a dot's centre, from 0 to 1 each way.
pub fn mask(covers: impl Fn(f64, f64) -> bool) -> Mask {
    let centre = |dot: u32| (f64::from(dot) + 0.5) / 8.0;
    (0..64)
        .filter(|dot| covers(centre(dot % 8), centre(dot / 8)))
        .fold(0, |mask, dot| mask | 1 << dot)
}

pub fn nearest(wanted: Mask) -> Block {
    *BLOCKS.iter().min_by_key(|block| (block.mask ^ wanted).count_ones()).expect("there are blocks")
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
        blocks.push(Block {
            glyph: glyph::FROM_LEFT[eighths - 1],
            negative: false,
            mask: mask(|x, _| x < size),
        });
    }
    for (glyph, size) in glyph::FROM_RIGHT {
        blocks.push(Block { glyph, negative: false, mask: mask(|x, _| x > 1.0 - size) });
    }
    blocks
});
