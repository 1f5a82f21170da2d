//! What a view may read: the state, its report, and what colour each arc and key is right now.

use std::ops::Range;
use std::sync::Arc;

use ratatui::style::Style;

use super::animation::Progress;
use super::playing::Playing;
use super::theme::{Theme, glyph};
use super::window::{fitted, fraction_of};
use crate::keys::KeyId;
use crate::report::{self, Movement, Report, Scan};
use crate::ring::Span;
use crate::scene::Spread;
use crate::scheme::{Key, Scheme};
use crate::script::{State, ViewState};
use crate::servers::{Piece, ServerId};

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
    /// Who holds what at this instant of the change.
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
    /// A figure of true shapes, and not of cells.
    Shapes,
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
    /// The inspected key's way to its vnode.
    Walk,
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
    pub const BLANK: Self = Self { ink: Ink::Grey, emphasis: Emphasis::Plain };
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

    /// The same view of another report.
    pub fn of<'b>(&self, report: &'b Report) -> Model<'b>
    where
        'a: 'b,
    {
        Model {
            framing: self.framing,
            ..Model::new(self.state, report, self.lesson, self.progress, self.aspect)
        }
    }

    /// The same keys and change under `scheme`, unless that would pass a limit.
    pub fn report_under(&self, scheme: &'static Scheme) -> Option<Arc<Report>> {
        let under = || Some(Report::of(&report::translated(&self.report.scene, scheme).ok()?));
        (*self.report.extra(scheme.name, under)).clone()
    }

    /// Whether the question is about the inspected key, so that no arc or row may name its owner.
    pub fn hides_owners(&self) -> bool {
        self.is_asking() && self.view.key.is_some()
    }

    /// A sign for what the highlighted change did to a server, or for its being down.
    pub fn sign(&self, id: ServerId) -> Option<char> {
        let [was, is] = [self.report.before(), &self.report.after]
            .map(|it| it.cluster.servers.with_id(Some(id)));
        match (was, if self.view.before { was.or(is) } else { is }) {
            (_, None) => Some(glyph::CROSS),
            (_, Some(is)) if is.down => Some(glyph::CROSS),
            (None, _) => Some(glyph::GAINED),
            (Some(was), _) => was.down.then_some(glyph::GAINED),
        }
    }

    /// A server's badge, with its sign: `+D` has come, and `×C` has gone or is down.
    pub fn badge(&self, server: Option<ServerId>, theme: &Theme) -> ratatui::text::Span<'static> {
        let Some(id) = server else { return ratatui::text::Span::styled("none", theme.alarm()) };
        theme.tag(&self.signed(id, &self.report.server(id).look.mark), self.style_of(server, theme))
    }

    pub fn signed(&self, id: ServerId, name: &str) -> String {
        self.sign(id).into_iter().chain(name.chars()).collect()
    }

    /// The servers that the picture is about: the one in focus, or those that the title names.
    pub fn subjects(&self) -> Vec<ServerId> {
        let pieces = self.movement.and(self.report.title()).map_or(&[][..], |title| &title.0);
        let named = pieces.iter().filter_map(|piece| match piece {
            Piece::Server(server) => Some(server.id),
            Piece::Text(_) => None,
        });
        self.focus.map_or_else(|| named.collect(), |focus| vec![focus])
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
            _ if spread.cluster.servers.is_empty() && self.movement.is_none() => Shade::BLANK,
            _ if self.hides_owners() => Shade::BLANK,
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
            Some(_) => self.shade(owner, Emphasis::Plain),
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
            Ink::Walk => theme.text(),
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
            Ink::Grey | Ink::Walk => glyph::GREYED,
        }
    }

    pub fn dot(&self, shade: Shade, theme: &Theme) -> (char, Style) {
        let style = if shade == Shade::BLANK { theme.text() } else { self.style(shade.ink, theme) };
        match (shade.ink, shade.emphasis) {
            (Ink::Nobody, _) => (glyph::KEY_UNSERVED, style),
            (_, Emphasis::Plain) => (glyph::KEY, style),
            (_, Emphasis::Lit) => (glyph::KEY_MOVED, style.bold()),
            // Only what moved has colour, so it stands out even where a shared screen blurs its shape.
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
