//! What the pictures of rendezvous, jump, Maglev and bounded loads share.
//!
//! ```text
//! what the change moved, or what happens in this turn
//! the picture
//! the scheme's price
//! ```

use std::any::Any;

use crossterm::event::KeyCode::{Char, Down, Left, Right, Up};
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Span;

use crate::keys::KeyId;
use crate::report::Movement;
use crate::scene::Spread;
use crate::scheme::Scheme;
use crate::servers::{Server, ServerId};
use crate::text::grouped;
use crate::tui::binding::Action::{Flip, RemoveServer, Run, SelectServer};
use crate::tui::binding::Way::{Back, On};
use crate::tui::binding::{Binding, view_key};
use crate::tui::draw::{Canvas, Panel, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::{Theme, glyph};

pub const STEP: Binding =
    view_key("←→", "step", &[(Left, Run("turn back")), (Right, Run("turn next"))]);
pub const SELECT: Binding =
    view_key("↑↓", "select", &[(Up, SelectServer(Back)), (Down, SelectServer(On))]);
pub const REMOVE: Binding = view_key("x", "remove", &[(Char('x'), RemoveServer)]);
pub const FLIP: Binding = view_key("b", "before", &[(Char('b'), Flip)]);

const WIDEST: u16 = 124;
/// From this many rows, blank ones set the parts apart.
const ROOMY: u16 = 15;

pub struct Mechanism {
    pub scheme: &'static Scheme,
    pub picture: fn(&mut Panel, &Shown),
    /// What happens in a turn, counted from 1.
    pub turn: fn(&Shown, usize) -> String,
    pub price: fn(&Shown) -> String,
}

/// What is on the stage at this moment.
pub struct Shown<'a> {
    pub model: &'a Model<'a>,
    pub spread: &'a Spread,
    /// The highlighted change, if it is one within this scheme.
    pub movement: Option<&'a Movement>,
    /// How many turns have been taken, unless all have.
    pub turn: Option<usize>,
    pub is_after: bool,
}

impl Mechanism {
    pub fn draw(&self, canvas: &mut Canvas, model: &Model, stage: Rect) {
        let stage = stage.inner(Margin::new(1, 0)).centered_horizontally(Max(WIDEST));
        let shown = Shown::new(model);
        if let Some(lack) = self.lack(&shown) {
            return canvas.centred(stage.centered_vertically(Length(1)), &[plain(lack)]);
        }
        let gap = u16::from(stage.height >= ROOMY);
        let price = model.shows("legend").then(|| (self.price)(&shown));
        let heights = [gap, 1, gap].map(Length).into_iter();
        let heights = heights.chain([Fill(1), Length(price.is_some().into())]);
        let [_, top, _, middle, bottom] = Layout::vertical(heights).areas(stage);
        canvas.line(top, &self.headline(&shown));
        (self.picture)(&mut Panel::new(canvas, middle), &shown);
        let price = plain(price.unwrap_or_default());
        canvas.line(bottom, &[strong("Price: "), price]);
    }

    fn lack(&self, shown: &Shown) -> Option<String> {
        let cluster = &shown.spread.cluster;
        if cluster.scheme != self.scheme {
            return Some(format!("This picture is of the scheme {}.", self.scheme));
        }
        cluster.servers.is_empty().then(|| "There are no servers.".into())
    }

    fn headline(&self, shown: &Shown) -> Vec<Span<'static>> {
        let report = shown.model.report;
        let [lead, rest] = match (shown.turn, report.title().zip(report.headline())) {
            (Some(0), _) => ["Turn 0".into(), "Nothing has happened yet.".into()],
            (Some(turn), _) => [format!("Turn {}", grouped(turn)), (self.turn)(shown, turn)],
            (None, Some((title, _))) if !shown.is_after => ["Before".into(), title.short()],
            (None, Some((title, [count, detail]))) => {
                [format!("{}: {count}", title.short()), detail]
            }
            (None, None) => [self.scheme.brief.into(), String::new()],
        };
        vec![strong(lead), plain(format!("  {rest}"))]
    }
}

pub fn caption(model: &Model) -> String {
    if model.view.before || model.view.turn.is_some() {
        model.report.scheme().rule.into()
    } else {
        model.report.caption().short()
    }
}

impl<'a> Shown<'a> {
    fn new(model: &'a Model<'a>) -> Self {
        let report = model.report;
        let is_comparable = report.before().cluster.scheme == report.scheme();
        let is_after = !model.view.before && (model.progress.change >= 0.6 || !is_comparable);
        let spread = report.spread(!is_after);
        let turn = model.view.turn.filter(|&turn| turn <= spread.cluster.turns(&spread.keys));
        let movement =
            if is_comparable && turn.is_none() { report.movement.as_ref() } else { None };
        Self { model, spread, movement, turn, is_after }
    }

    /// The scheme's own type, for what only it can tell.
    pub fn placement<P: Any>(&self) -> &'a P {
        let placement: &dyn Any = &*self.spread.layout.placement;
        placement.downcast_ref().expect("the scheme was checked")
    }

    /// Tells apart the figures that are worth keeping from one frame to the next.
    pub fn cache_name(&self, view: &str) -> String {
        format!("{view} {} {:?}", self.is_after, self.turn)
    }

    pub fn inspected(&self) -> Option<KeyId> {
        self.spread.keys.id_of(self.model.view.key.as_ref()?)
    }

    /// The first keys, with the inspected one among them, and their names padded alike.
    pub fn first_keys(&self, most: usize) -> Vec<(KeyId, Span<'static>)> {
        let theme = self.model.theme;
        let mut ids: Vec<KeyId> = (0..self.spread.keys.len().min(most) as KeyId).collect();
        if let Some((last, inspected)) = ids.last_mut().zip(self.inspected()) {
            *last = inspected.max(*last);
        }
        let text = |id| self.spread.keys.text(id);
        let width = ids.iter().map(|&id| theme.width(&text(id))).max().unwrap_or(0).clamp(6, 12);
        let label = |id| {
            let style = match self.inspected() {
                Some(inspected) if inspected == id => theme.chip(),
                _ if self.has_moved(id) => theme.strong(),
                _ => theme.text(),
            };
            (id, span(theme.padded(&text(id), width), style))
        };
        ids.into_iter().map(label).collect()
    }

    /// Where a key ends up, and where it came from if it moved.
    pub fn outcome(&self, key: KeyId, server: Option<ServerId>) -> Vec<Span<'static>> {
        let theme = self.model.theme;
        let badge = |server: Option<ServerId>| match server {
            Some(id) => theme.badge(self.model.report.server(id)),
            None => span(format!(" {} ", glyph::KEY_UNSERVED), theme.alarm()),
        };
        if !self.has_moved(key) {
            return vec![badge(server)];
        }
        let was = self.model.report.before().servers[key as usize];
        let moved = strong(format!("{} ", glyph::KEY_MOVED));
        vec![moved, badge(was), strong(" → "), badge(server)]
    }

    /// The columns to keep for [`Shown::outcome`].
    pub fn outcome_width(&self) -> usize {
        let marks = self.model.report.roster.iter().map(|server| server.look.mark.len());
        2 * marks.max().unwrap_or(1) + 10
    }

    /// An arrow for the server that `x` would remove, and a space for the others.
    pub fn pointer(&self, server: &Server) -> char {
        let is_selected = self.model.gives_hints() && self.model.selected() == Some(server.id);
        if is_selected && self.turn.is_none() { glyph::SELECTED } else { ' ' }
    }

    fn has_moved(&self, key: KeyId) -> bool {
        self.is_after && self.movement.is_some_and(|movement| movement.has_changed(key))
    }
}

/// A server's name, or its mark, in the middle of a block of its colour.
pub fn block(server: &Server, width: usize, theme: &Theme) -> Span<'static> {
    let fits = theme.width(&server.name) <= width;
    let name = if fits { &server.name } else { &server.look.mark };
    let margin = " ".repeat(width.saturating_sub(theme.width(name)) / 2);
    span(theme.padded(&format!("{margin}{name}"), width), theme.filled(theme.server(server)))
}

/// Leaves a third of the spare rows above a picture of this height.
pub fn lower(panel: &mut Panel, height: usize) {
    panel.skip(panel.room().saturating_sub(height) / 3);
}

/// How many keys get a row in `room` rows, and whether blank rows part them.
pub fn key_rows(room: usize) -> (usize, bool) {
    if room >= 8 { (room / 2, true) } else { (room, false) }
}
