//! What colour each arc and key is at one instant. The ring and the strip both paint from this.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::Style;

use crate::ring::Span;
use crate::scene::analysis::{Analysis, Movement, RankSet, Scan, Side};
use crate::scene::{Panel, View};
use crate::scheme::ServerId;
use crate::tui::Colours;
use crate::tui::animation::Progress;
use crate::tui::theme::{Theme, glyph};
use crate::tui::window::{fitted, fraction_of};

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

impl Emphasis {
    pub fn lit_if(is_lit: bool) -> Self {
        if is_lit { Self::Lit } else { Self::Unlit }
    }
}

impl Shade {
    pub const EMPTY: Self = Self { ink: Ink::Grey, emphasis: Emphasis::Unlit };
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

    /// A moving arc's new colour spreads back from its end. Without arcs, one sweep goes clockwise.
    pub fn arc_at(&self, position: u64) -> Shade {
        let Some(movement) = self.comparable() else { return self.arc_on(self.side, position) };
        let turn_comes_at = match movement.move_at(position) {
            Some(moved) => 1.0 - fraction_of(moved.span, position),
            None => fraction_of(self.span, position),
        };
        let has_switched = self.progress.change >= 1.0 || turn_comes_at < self.progress.change;
        self.arc_on(self.analysis.side(!has_switched), position)
    }

    /// The shade on one side of the change. Under modulo it differs from each position to the next.
    pub fn arc_on(&self, side: &Side, position: u64) -> Shade {
        let owner = |side: &Side| side.layout.server_at(position);
        match self.comparable() {
            _ if side.layout.row_count() == 0 && self.movement.is_none() => Shade::EMPTY,
            None => self.shade(owner(side), Emphasis::Plain),
            Some(movement) => self
                .shade(owner(side), Emphasis::lit_if(owner(&movement.before) != owner(&self.analysis.after))),
        }
    }

    /// Whether the ring shows only the occupied part of the circle.
    pub fn is_fitted(&self) -> bool {
        self.span != self.side.layout.circle
    }

    /// The change, if before and after lie on one circle and differ.
    pub fn comparable(&self) -> Option<&'a Movement> {
        self.movement.filter(|movement| {
            movement.before.layout.placer == self.analysis.after.layout.placer && movement.share != Some(0.0)
        })
    }

    pub fn key_at(&self, rank: usize) -> Shade {
        let position = self.side.keys.all()[rank].position;
        let owner = self.side.layout.server_at(position);
        match (self.movement, &self.scan) {
            (Some(_), _) if self.comparable().is_some() => self.arc_at(position),
            (Some(movement), _) => {
                let key = self.side.keys.text(rank);
                self.shade(
                    owner,
                    Emphasis::lit_if(movement.before.server_of(&key) != self.analysis.after.server_of(&key)),
                )
            }
            (_, Some(scan)) => self.shade(owner, Emphasis::lit_if(scan.found.contains(rank))),
            _ => self.shade(owner, Emphasis::Plain),
        }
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
            let due =
                ((lit.count_below(stratum.end) - lit.count_below(ranks.start)) * most).div_ceil(ranks.len());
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
            // Punctuation has too little ink to bear the faint grey of a block.
            Ink::Grey if theme.spells_arcs() => theme.quiet(),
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
        let needs_mark = theme.colours == Colours::None && self.side.layout.arcs.is_none();
        let glyph = match (shade.ink, shade.emphasis) {
            (Ink::Nobody, _) if self.side.layout.row_count() > 0 => glyph::KEY_UNSERVED,
            (Ink::Server(_), Emphasis::Plain | Emphasis::Lit) if needs_mark => self.spelling(shade.ink, 0),
            (_, Emphasis::Plain) => glyph::KEY,
            (_, Emphasis::Lit) => glyph::KEY_MOVED,
            (_, Emphasis::Unlit) if theme.ascii => glyph::KEY_FAINT,
            (_, Emphasis::Unlit) => glyph::KEY_SMALL,
        };
        let style = self.style(shade.ink, theme);
        (glyph, if shade.emphasis == Emphasis::Lit { style.bold() } else { style })
    }

    pub fn shade(&self, server: Option<ServerId>, emphasis: Emphasis) -> Shade {
        match self.focus {
            Some(focus) if server != Some(focus) => Shade::EMPTY,
            _ => Shade { ink: server.map_or(Ink::Nobody, Ink::Server), emphasis },
        }
    }

    fn lit_keys(&self) -> Option<&RankSet> {
        let lit =
            self.scan.as_ref().map(|scan| &scan.found).or(self.movement.map(|movement| &movement.moved));
        lit.filter(|_| self.side.layout.placer == self.analysis.after.layout.placer)
    }
}
