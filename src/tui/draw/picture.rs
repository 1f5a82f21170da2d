//! What colour each arc and key is at one instant. The ring and the strip both paint from this.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::Style;

use crate::ring::{Move, Span};
use crate::scene::analysis::{Analysis, Movement, RankSet, Scan, Side};
use crate::scene::{Panel, View};
use crate::scheme::ServerId;
use crate::tui::animation::Progress;
use crate::tui::theme::{Theme, glyph};
use crate::tui::window::{fitted, fraction_of, position_at};

pub struct Picture<'a> {
    pub analysis: &'a Analysis,
    pub view: &'a View,
    pub movement: Option<&'a Movement>,
    /// The side whose keys and points are drawn.
    pub side: &'a Side,
    pub progress: Progress,
    /// The positions that the whole ring stands for.
    pub span: Span,
    pub focus: Option<ServerId>,
    scan: Option<Arc<Scan>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Emphasis {
    Plain,
    Lit,
    /// Something else is lit.
    Unlit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ink {
    Server(ServerId),
    /// No live server answers here.
    Nobody,
    Grey,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shade {
    pub ink: Ink,
    pub emphasis: Emphasis,
}

impl<'a> Picture<'a> {
    pub fn new(analysis: &'a Analysis, view: &'a View, mut progress: Progress) -> Self {
        let movement = analysis.movement.as_ref();
        if view.before {
            progress.change = 0.0;
        }
        // Under another hash the keys sit elsewhere, so the picture switches whole, half-way.
        let keys_stay =
            movement.is_some_and(|movement| movement.before.layout.placer == analysis.after.layout.placer);
        let side = analysis.side(progress.change == 0.0 || (!keys_stay && progress.change < 0.5));
        let focused = view
            .server
            .as_ref()
            .filter(|_| view.focus)
            .and_then(|name| analysis.after.cluster.servers.get(name));
        let scan =
            (view.panel == Panel::Scan && !view.before).then(|| analysis.scan(&view.scan.0, &view.scan.1));
        let (span, focus) = (fitted(analysis, side), focused.map(|server| server.id));
        Self {
            analysis,
            view,
            movement: movement.filter(|_| scan.is_none()),
            side,
            progress,
            span,
            focus,
            scan,
        }
    }

    pub fn arc_at(&self, position: u64) -> Shade {
        if self.side.layout.arcs.is_none() || self.side.layout.row_count() == 0 {
            return Shade { ink: Ink::Grey, emphasis: Emphasis::Unlit };
        }
        match self.movement.filter(|movement| movement.moves.as_ref().is_some_and(|moves| !moves.is_empty()))
        {
            None => self.shade(self.side.layout.server_at(position), Emphasis::Plain),
            Some(movement) => match movement.move_at(position) {
                Some(moved) => self.shade(self.holder(moved, position), Emphasis::Lit),
                None => self.shade(self.side.layout.server_at(position), Emphasis::Unlit),
            },
        }
    }

    pub fn key_at(&self, rank: usize) -> Shade {
        let position = self.side.keys.all()[rank].position;
        let owner = self.side.layout.server_at(position);
        let lit_if = |is_lit| if is_lit { Emphasis::Lit } else { Emphasis::Unlit };
        let Some(movement) = self.movement else {
            let found = self.lit_keys().map(|found| found.contains(rank));
            return self.shade(owner, found.map_or(Emphasis::Plain, lit_if));
        };
        if let Some(moved) = movement.move_at(position) {
            return self.shade(self.holder(moved, position), Emphasis::Lit);
        }
        let [old, new] = [&*movement.before, &*self.analysis.after].map(|side| match side.layout.placer {
            placer if placer == self.side.layout.placer => side.layout.server_at(position),
            _ => side.server_of(&self.side.keys.text(rank)),
        });
        // Without arcs to change hands, the keys switch in one clockwise sweep.
        let has_switched = fraction_of(self.span, position) <= self.progress.change;
        let is_sweeping = movement.before.layout.placer == self.analysis.after.layout.placer;
        self.shade(if is_sweeping && !has_switched { old } else { owner }, lit_if(old != new))
    }

    /// At most `most` of `ranks`, evenly spaced, and lit as often as the keys that they stand for.
    pub fn sample(&self, ranks: Range<usize>, most: usize) -> Vec<usize> {
        if ranks.len() <= most {
            return ranks.collect();
        }
        let edge = |stratum: usize| ranks.start + stratum * ranks.len() / most;
        let mut lit_so_far = 0;
        let pick = |stratum: usize| {
            let stratum = edge(stratum)..edge(stratum + 1);
            let middle = stratum.start.midpoint(stratum.end);
            let Some(lit) = self.lit_keys() else { return middle };
            let due = ((lit.count_below(stratum.end) - lit.count_below(ranks.start)) * most
                + ranks.len() / 2)
                / ranks.len();
            let lit_below = lit.count_below(middle);
            let nth = |n: usize| if lit_so_far < due { lit.nth(n) } else { Some(lit.nth_outside(n)) };
            let next = if lit_so_far < due { lit_below } else { middle - lit_below };
            let near = [Some(next), next.checked_sub(1)].into_iter().flatten().filter_map(nth);
            let rank = near.into_iter().find(|rank| stratum.contains(rank)).unwrap_or(middle);
            lit_so_far += usize::from(lit.contains(rank));
            rank
        };
        (0..most).map(pick).collect()
    }

    pub fn style(&self, ink: Ink, theme: &Theme) -> Style {
        match ink {
            Ink::Server(id) => theme.server(self.analysis.server(id)),
            Ink::Nobody => theme.alarm(),
            Ink::Grey => theme.grey(),
        }
    }

    pub fn style_of(&self, server: Option<ServerId>, theme: &Theme) -> Style {
        self.style(server.map_or(Ink::Nobody, Ink::Server), theme)
    }

    /// The character that spells `ink` at column `x` where there are no blocks or no colours.
    pub fn spelling(&self, ink: Ink, x: u16) -> char {
        match ink {
            Ink::Server(id) => {
                let mark = self.analysis.server(id).look.mark.as_bytes();
                mark[usize::from(x) % mark.len()].into()
            }
            Ink::Nobody => glyph::NOBODY,
            Ink::Grey => glyph::GREYED,
        }
    }

    pub fn dot(&self, shade: Shade, theme: &Theme) -> (char, Style) {
        // A dot's arc says whose it is. Without arcs or colour, only its server's mark can.
        let needs_mark = theme.colours == crate::tui::Colours::None && self.side.layout.arcs.is_none();
        let glyph = match (shade.ink, shade.emphasis) {
            (Ink::Nobody, _) if self.side.layout.row_count() > 0 => glyph::KEY_UNSERVED,
            (Ink::Server(_), Emphasis::Plain | Emphasis::Lit) if needs_mark => self.spelling(shade.ink, 0),
            (_, Emphasis::Plain) => glyph::KEY,
            (_, Emphasis::Lit) => glyph::KEY_MOVED,
            (_, Emphasis::Unlit) if theme.ascii => glyph::GREYED,
            (_, Emphasis::Unlit) => glyph::KEY_STAYED,
        };
        let style = self.style(shade.ink, theme);
        (glyph, if shade.emphasis == Emphasis::Lit { style.bold() } else { style })
    }

    pub fn shade(&self, server: Option<ServerId>, emphasis: Emphasis) -> Shade {
        match self.focus {
            Some(focus) if server != Some(focus) => Shade { ink: Ink::Grey, emphasis: Emphasis::Unlit },
            _ => Shade { ink: server.map_or(Ink::Nobody, Ink::Server), emphasis },
        }
    }

    /// A moving arc's new colour spreads back from its clockwise end.
    fn holder(&self, moved: &Move<ServerId>, position: u64) -> Option<ServerId> {
        let has_switched =
            self.progress.change >= 1.0 || 1.0 - fraction_of(moved.span, position) < self.progress.change;
        if has_switched { moved.to } else { moved.from }
    }

    fn lit_keys(&self) -> Option<&RankSet> {
        let lit =
            self.scan.as_ref().map(|scan| &scan.found).or(self.movement.map(|movement| &movement.moved));
        lit.filter(|_| self.side.layout.placer == self.analysis.after.layout.placer)
    }
}

/// Picks one shade for each stretch of a band that is too coarse to show every arc.
///
/// A majority vote would hide a newcomer's 10% altogether. So each shade is owed the ink that
/// it missed, and the stretch goes to the one most owed among those that are really in it.
#[derive(Default)]
pub struct Ledger {
    owed: foldhash::HashMap<Shade, f64>,
}

impl Ledger {
    pub const SAMPLES: usize = 24;

    pub fn sample(span: Span, fractions: &Range<f64>, sample: usize) -> u64 {
        position_at(
            span,
            fractions.start
                + (fractions.end - fractions.start) * (sample as f64 + 0.5) / Self::SAMPLES as f64,
        )
    }

    /// The stretch is `fractions` of `span`, and covers `size` of the screen.
    pub fn pick(
        &mut self,
        span: Span,
        fractions: Range<f64>,
        size: f64,
        shade_at: impl Fn(u64) -> Shade,
    ) -> Shade {
        let samples: [Shade; Self::SAMPLES] =
            std::array::from_fn(|sample| shade_at(Self::sample(span, &fractions, sample)));
        samples.iter().for_each(|&shade| *self.owed.entry(shade).or_default() += size / Self::SAMPLES as f64);
        let picked =
            samples.into_iter().max_by(|a, b| self.owed[a].total_cmp(&self.owed[b])).unwrap_or(samples[0]);
        *self.owed.entry(picked).or_default() -= size;
        picked
    }
}
