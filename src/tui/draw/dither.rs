//! Picks one shade for each stretch of a band that is too coarse to show every arc.
//!
//! A majority vote would hide a newcomer's 10% altogether. So each shade is owed the ink that
//! it missed, and a stretch goes to the one most owed among those that are really in it.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;

use crate::ring::Span;
use crate::tui::model::{Emphasis, Shade};
use crate::tui::window::position_at;

const SAMPLES: usize = 24;

#[derive(Default)]
pub struct Dither {
    emphases: HashMap<Emphasis, f64>,
    shades: HashMap<Shade, f64>,
}

impl Dither {
    /// The stretch is `fractions` of `span`, and covers `size` of the screen.
    pub fn pick(
        &mut self,
        span: Span,
        fractions: Range<f64>,
        size: f64,
        shade_at: impl Fn(u64) -> Shade,
    ) -> Shade {
        let step = (fractions.end - fractions.start) / SAMPLES as f64;
        let sample = |index: usize| {
            shade_at(position_at(span, fractions.start + (index as f64 + 0.5) * step))
        };
        let mut samples: Vec<Shade> = (0..SAMPLES).map(sample).collect();
        // The highlight is settled first, since it may be split among many servers.
        // Its head start rounds it up, so that a small change still shows.
        self.emphases.entry(Emphasis::Lit).or_insert(size * 0.9);
        let emphasis = settle(&mut self.emphases, &samples, size, |shade| shade.emphasis).emphasis;
        samples.retain(|shade| shade.emphasis == emphasis);
        settle(&mut self.shades, &samples, size, |shade| shade)
    }
}

fn settle<K: Eq + Hash>(
    owed: &mut HashMap<K, f64>,
    samples: &[Shade],
    size: f64,
    account: impl Fn(Shade) -> K,
) -> Shade {
    samples
        .iter()
        .for_each(|&shade| *owed.entry(account(shade)).or_default() += size / samples.len() as f64);
    let most_owed =
        samples.iter().copied().max_by(|&a, &b| owed[&account(a)].total_cmp(&owed[&account(b)]));
    let picked = most_owed.unwrap_or(Shade::EMPTY);
    *owed.entry(account(picked)).or_default() -= size;
    picked
}
