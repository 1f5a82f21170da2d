//! What a view may read: the state, its report, and what colour each arc and key is right now.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::Style;

use super::animation::Progress;
use super::playing::Playing;
use super::theme::{Colours, Theme, glyph};
use super::window::{fitted, fraction_of};
use crate::keys::KeyId;
use crate::report::{self, Movement, Report, Scan};
use crate::ring::Span;
use crate::scene::Spread;
use crate::scheme::Key;
use crate::script::{State, ViewState};
use crate::servers::ServerId;

#[derive(Clone)]
pub struct Model<'a> {
    pub state: &'a State,
    pub report: &'a Report,
    pub view: &'a ViewState,
    pub lesson: Option<&'a Playing>,
    /// A cell's width over its height.
    pub aspect: f64,
    pub framing: Framing,
    pub movement: Option<&'a Movement>,
    /// The side whose keys and points are drawn.
    pub spread: &'a Spread,
    pub progress: Progress,
    /// The positions that the whole ring stands for.
    pub span: Span,
    pub focus: Option<ServerId>,
    scan: Option<Arc<Scan>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    Screen,
    /// For a slide or a page, where there are no keys to press and the words stand apart.
    Figure,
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

impl<'a> Model<'a> {
    pub fn new(
        state: &'a State,
        report: &'a Report,
        lesson: Option<&'a Playing>,
        mut progress: Progress,
        aspect: f64,
    ) -> Self {
        let view = &state.view;
        if view.before {
            progress.change = 0.0;
        }
        if lesson.is_some_and(|lesson| lesson.is_asking(state)) {
            progress.walk = 0.0;
        }
        // Under another hash the keys sit elsewhere, so the picture switches whole, half-way.
        let keys_stay = report.before().layout.shares_space_with(&report.after.layout);
        let spread = report.spread(progress.change == 0.0 || (!keys_stay && progress.change < 0.5));
        let is_scanning = view.name == "scan" && !view.before;
        Self {
            state,
            report,
            view,
            lesson,
            aspect,
            framing: Framing::Screen,
            movement: report.movement.as_ref().filter(|_| !is_scanning),
            spread,
            progress,
            span: fitted(report, spread),
            focus: state.selected_server().filter(|_| view.focus).map(|server| server.id),
            scan: is_scanning.then(|| report::scan(report, &view.scan.0, &view.scan.1)),
        }
    }

    /// Whether a question is open, so that the picture must not give its answer away.
    pub fn is_asking(&self) -> bool {
        self.lesson.is_some_and(|lesson| lesson.is_asking(self.state))
    }

    /// The lesson's step, unless the user has gone off script.
    pub fn script(&self) -> Option<&'a Playing> {
        self.lesson.filter(|lesson| !lesson.is_off_script(self.state))
    }

    /// Whether one of the parts that `show` chooses from is wanted.
    pub fn shows(&self, part: &str) -> bool {
        self.view.parts.contains(&part) || (self.lesson.is_some() && self.script().is_none())
    }

    /// Whether to say which keys to press.
    pub fn gives_hints(&self) -> bool {
        self.framing == Framing::Screen && self.script().is_none()
    }

    pub fn selected(&self) -> Option<ServerId> {
        self.state.selected_server().map(|server| server.id)
    }

    /// A server's name in its colour, or `-` for none. A name wider than `width` gives way to the
    /// mark, which says more than a start that its fellows share.
    pub fn server_span(
        &self,
        server: Option<ServerId>,
        theme: &Theme,
        width: usize,
    ) -> ratatui::text::Span<'static> {
        let name = self.report.name(server);
        let shown = match server {
            Some(id) if theme.width(name) > width => &self.report.server(id).look.mark,
            _ => name,
        };
        ratatui::text::Span::styled(shown.to_owned(), self.style_of(server, theme).bold())
    }

    pub fn position_of_rank(&self, rank: usize) -> u64 {
        self.spread.key(self.spread.order()[rank]).position
    }

    pub fn text_of_rank(&self, rank: usize) -> String {
        self.spread.keys.text(self.spread.order()[rank])
    }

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
            _ if spread.layout.placement.row_count() == 0 && self.movement.is_none() => {
                Shade::EMPTY
            }
            None => self.shade(owner(spread), Emphasis::Plain),
            Some(movement) => self.shade(
                owner(spread),
                Emphasis::lit_if(owner(&movement.before) != owner(&self.report.after)),
            ),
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
        })
    }

    pub fn key_at(&self, rank: usize) -> Shade {
        let id = self.spread.order()[rank];
        let owner = self.spread.servers[id as usize];
        match self.is_lit(id) {
            _ if self.comparable().is_some() => self.arc_at(self.position_of_rank(rank)),
            Some(is_lit) => self.shade(owner, Emphasis::lit_if(is_lit)),
            None => self.shade(owner, Emphasis::Plain),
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

    pub fn style(&self, ink: Ink, theme: &Theme) -> Style {
        match ink {
            Ink::Server(id) => theme.server(self.report.server(id)),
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
                let mark = self.report.server(id).look.mark.as_bytes();
                mark[usize::from(x) % mark.len()].into()
            }
            Ink::Nobody => glyph::NOBODY,
            Ink::Grey => glyph::GREYED,
        }
    }

    pub fn dot(&self, shade: Shade, theme: &Theme) -> (char, Style) {
        // A dot's arc says whose it is. Without arcs or colour, only its server's mark can.
        let needs_mark = theme.colours == Colours::None && self.spread.layout.arcs().is_none();
        let glyph = match (shade.ink, shade.emphasis) {
            (Ink::Nobody, _) if self.spread.layout.placement.row_count() > 0 => glyph::KEY_UNSERVED,
            (Ink::Server(_), Emphasis::Plain | Emphasis::Lit) if needs_mark => {
                self.spelling(shade.ink, 0)
            }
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

    /// Nothing if no key is singled out.
    fn is_lit(&self, key: KeyId) -> Option<bool> {
        let found = self.scan.as_ref().map(|scan| scan.matches[key as usize]);
        found.or(self.movement.map(|movement| movement.has_changed(key)))
    }
}
