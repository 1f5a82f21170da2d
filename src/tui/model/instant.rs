//! The state, its report and the time: all that a view may read.

use std::sync::Arc;

use crate::report::{self, Movement, Report, Scan};
use crate::ring::Span;
use crate::scene::Spread;
use crate::scheme::{Key, Scheme};
use crate::script::{State, ViewState};
use crate::servers::ServerId;
use crate::tui::animation::Progress;
use crate::tui::playing::Playing;
use crate::tui::theme::Theme;
use crate::tui::window::fitted;

#[derive(Clone)]
pub struct Model<'a> {
    pub state: &'a State,
    pub report: &'a Report,
    pub view: &'a ViewState,
    pub lesson: Option<&'a Playing>,
    pub theme: Theme,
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
    pub scan: Option<Arc<Scan>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    Screen,
    /// For a slide or a page, where there are no keys to press and the words stand apart.
    Figure,
    /// A figure of true shapes, and not of cells.
    Shapes,
}

impl<'a> Model<'a> {
    pub fn new(
        state: &'a State,
        report: &'a Report,
        lesson: Option<&'a Playing>,
        mut progress: Progress,
        theme: Theme,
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
            theme,
            aspect,
            framing: Framing::Screen,
            movement: if is_scanning { None } else { report.movement.as_ref() },
            spread,
            progress,
            span: fitted(report, spread),
            focus: if view.focus { state.selected_server().map(|server| server.id) } else { None },
            scan: is_scanning.then(|| report::scan(report, &view.scan.0, &view.scan.1)),
        }
    }

    /// The same view of another report.
    pub fn of<'b>(&self, report: &'b Report) -> Model<'b>
    where
        'a: 'b,
    {
        let Self { state, lesson, progress, theme, aspect, framing, .. } = *self;
        Model { framing, ..Model::new(state, report, lesson, progress, theme, aspect) }
    }

    /// The same keys and change under `scheme`, unless that would pass a limit.
    pub fn report_under(&self, scheme: &'static Scheme) -> Option<Arc<Report>> {
        let under = || Some(Report::of(&report::translated(&self.report.scene, scheme).ok()?));
        (*self.report.extra(scheme.name, under)).clone()
    }

    /// Whether the question is about the inspected key, or is marked and may be about any placed
    /// key, so that no arc or row may name an owner.
    pub fn hides_owners(&self) -> bool {
        let is_marked = self.lesson.is_some_and(|lesson| lesson.marking().is_some());
        let has_placed_keys = !self.spread.keys.placed.is_empty();
        self.is_asking() && (self.view.key.is_some() || (is_marked && has_placed_keys))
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

    /// Words about a key to press, which mean nothing away from the screen.
    pub fn on_screen(&self, hint: &'static str) -> &'static str {
        if self.framing == Framing::Screen { hint } else { "" }
    }

    pub fn inspected(&self) -> Option<Key<'a>> {
        self.view.key.as_ref().map(|key| self.spread.key_named(key))
    }

    pub fn inspected_rank(&self) -> Option<usize> {
        self.spread.rank_of(self.view.key.as_ref()?)
    }

    pub fn selected(&self) -> Option<ServerId> {
        self.state.selected_server().map(|server| server.id)
    }

    pub fn position_of_rank(&self, rank: usize) -> u64 {
        self.spread.key(self.spread.order()[rank]).position
    }

    pub fn text_of_rank(&self, rank: usize) -> String {
        self.spread.keys.text(self.spread.order()[rank])
    }
}
