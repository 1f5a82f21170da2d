//! What colour each arc and key is right now. All the pictures paint from this.

use std::ops::Range;

use ratatui::style::Style;

use super::instant::Model;
use crate::keys::KeyId;
use crate::report::{self, Movement};
use crate::scene::Spread;
use crate::scheme::Key;
use crate::servers::ServerId;
use crate::tui::theme::glyph;
use crate::tui::window::fraction_of;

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
    /// The inspected key's way to its vnode.
    Walk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shade {
    pub ink: Ink,
    pub emphasis: Emphasis,
}

impl Emphasis {
    fn lit_if(is_lit: bool) -> Self {
        if is_lit { Self::Lit } else { Self::Unlit }
    }
}

impl Shade {
    pub const EMPTY: Self = Self { ink: Ink::Grey, emphasis: Emphasis::Unlit };
    pub const BLANK: Self = Self { ink: Ink::Grey, emphasis: Emphasis::Plain };
}

/// A mark is repeated along a row, and this is its letter at column `x`.
pub fn letter_of(mark: &str, x: u16) -> char {
    mark.as_bytes()[usize::from(x) % mark.len()].into()
}

impl<'a> Model<'a> {
    /// A moving arc's new colour spreads back from its end. Without arcs, one sweep goes clockwise.
    pub fn arc_at(&self, position: u64) -> Shade {
        let Some(movement) = self.comparable() else { return self.arc_on(self.spread, position) };
        let turn_comes_at = match movement.move_at(position) {
            Some(moved) => 1.0 - fraction_of(moved.span, position),
            None => fraction_of(self.span, position),
        };
        let has_switched = self.progress.change >= 1.0 || turn_comes_at < self.progress.change;
        self.arc_on(self.report.spread(!has_switched), position)
    }

    /// The shade on one side of the change. Under modulo it differs from each position to the next.
    pub fn arc_on(&self, spread: &Spread, position: u64) -> Shade {
        let owner = |spread: &Spread| spread.layout.server(Key::at(position));
        match self.comparable() {
            _ if spread.cluster.servers.is_empty() && self.movement.is_none() => Shade::BLANK,
            _ if self.hides_owners() => Shade::BLANK,
            None => self.shade(owner(spread), Emphasis::Plain),
            Some(movement) => {
                let has_moved = owner(&movement.before) != owner(&self.report.after);
                self.shade(owner(spread), Emphasis::lit_if(has_moved))
            }
        }
    }

    /// Whether the ring shows only the occupied part of the circle.
    pub fn is_fitted(&self) -> bool {
        self.span != self.spread.layout.circle()
    }

    /// The change, if before and after lie on one circle and differ.
    pub fn comparable(&self) -> Option<&'a Movement> {
        self.movement.filter(|movement| {
            movement.before.layout.shares_space_with(&self.report.after.layout)
                && movement.share != Some(0.0)
                && !movement.before.cluster.servers.is_empty()
        })
    }

    pub fn key_at(&self, rank: usize) -> Shade {
        let id = self.spread.order()[rank];
        let owner = self.spread.servers[id as usize];
        match self.is_lit(id) {
            _ if self.hides_owners() || self.spread.cluster.servers.is_empty() => Shade::BLANK,
            _ if self.comparable().is_some() => self.arc_at(self.position_of_rank(rank)),
            Some(is_lit) if !self.report.before().cluster.servers.is_empty() => {
                self.shade(owner, Emphasis::lit_if(is_lit))
            }
            _ => self.shade(owner, Emphasis::Plain),
        }
    }

    /// At most `most` of `ranks`, evenly spaced, and lit as often as the keys that they stand for.
    pub fn sample(&self, ranks: Range<usize>, most: usize) -> Vec<usize> {
        if ranks.len() <= most {
            return ranks.collect();
        }
        let edge = |stratum: usize| ranks.start + stratum * ranks.len() / most;
        let is_lit = |rank: &usize| self.is_lit(self.spread.order()[*rank]) == Some(true);
        let has_lit = self.scan.is_some()
            || (self.movement.is_some()
                && self.spread.layout.shares_space_with(&self.report.after.layout));
        let mut lit_passed = 0;
        let mut lit_picked = 0;
        let pick = |stratum: usize| {
            let Range { start, end } = edge(stratum)..edge(stratum + 1);
            let middle = start.midpoint(end);
            if !has_lit {
                return middle;
            }
            lit_passed += (start..end).filter(is_lit).count();
            let wants_lit = lit_picked < (lit_passed * most).div_ceil(ranks.len());
            let mut outwards = (middle..end).chain((start..middle).rev());
            let rank = outwards.find(|rank| is_lit(rank) == wants_lit).unwrap_or(middle);
            lit_picked += usize::from(is_lit(&rank));
            rank
        };
        (0..most).map(pick).collect()
    }

    pub fn style(&self, ink: Ink) -> Style {
        let theme = self.theme;
        match ink {
            Ink::Server(id) => theme.server(self.report.server(id)),
            Ink::Nobody => theme.alarm(),
            Ink::Walk => theme.text(),
            // Punctuation has too little ink to bear the faint grey of a block.
            Ink::Grey if theme.spells_arcs() => theme.quiet(),
            Ink::Grey => theme.grey(),
        }
    }

    pub fn style_of(&self, server: impl Into<Option<ServerId>>) -> Style {
        self.style(server.into().map_or(Ink::Nobody, Ink::Server))
    }

    /// The character that spells `ink` at column `x` where there are no blocks or no colours.
    pub fn spelling(&self, ink: Ink, x: u16) -> char {
        match ink {
            Ink::Server(id) => letter_of(self.mark(id), x),
            Ink::Nobody => glyph::NOBODY,
            Ink::Grey | Ink::Walk => glyph::GREYED,
        }
    }

    pub fn dot(&self, shade: Shade) -> (char, Style) {
        let theme = self.theme;
        let style = if shade == Shade::BLANK { theme.text() } else { self.style(shade.ink) };
        match (shade.ink, shade.emphasis) {
            (Ink::Nobody, _) => (glyph::KEY_UNSERVED, style),
            (_, Emphasis::Plain) => (glyph::KEY, style),
            (_, Emphasis::Lit) => (glyph::KEY_MOVED, style.bold()),
            // Only what moved has colour, so it stands out even where a shared screen blurs
            // its shape.
            (_, Emphasis::Unlit) if theme.spells_arcs() => (glyph::KEY_FAINT, theme.quiet()),
            (_, Emphasis::Unlit) => (glyph::KEY_SMALL, theme.grey()),
        }
    }

    pub fn shade(&self, server: Option<ServerId>, emphasis: Emphasis) -> Shade {
        match self.focus {
            Some(focus) if server != Some(focus) => Shade::EMPTY,
            _ => Shade { ink: server.map_or(Ink::Nobody, Ink::Server), emphasis },
        }
    }

    /// The keys that get far more than their share of the hits, hottest first.
    pub fn hot_keys(&self) -> Vec<KeyId> {
        if !self.spread.keys.has_traffic() {
            return Vec::new();
        }
        let total = self.spread.total_hits();
        let least =
            (total / 20).max(4 * total / self.spread.keys.len() as u64).min(total / 2).max(2);
        let hottest = &report::top(self.report, 3).keys;
        hottest.iter().filter(|&&(hits, _)| hits >= least).map(|&(_, key)| key).collect()
    }

    /// Nothing if no key is singled out.
    pub fn is_lit(&self, key: KeyId) -> Option<bool> {
        let found = self.scan.as_ref().map(|scan| scan.matches[key as usize]);
        found.or(self.movement.map(|movement| movement.has_changed(key)))
    }
}
