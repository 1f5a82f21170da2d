//! A lane for each server: requests flow in from the left, and misses flow out to the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::Style;

use super::side::Side;
use crate::servers::{Server, Servers};
use crate::sim::traffic::{Outcome, Tally};
use crate::text::{fraction, grouped, percent, rounded};
use crate::tui::draw::{Bar, Canvas, Target, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// How many cells a dot moves in a second.
const DOT_SPEED: f64 = 12.0;
/// The dots in a cell of the busiest lane. With gaps between them, they are seen to move.
const DENSEST: f64 = 0.7;

/// The lanes, which are the same on both sides and drawn to one scale.
pub struct Lanes<'a> {
    lanes: Vec<Lane<'a>>,
    selected: Option<&'a Server>,
    /// The requests of a full bar.
    scale: u32,
    /// How many cells the dots have moved.
    shift: f64,
    /// Whether the misses are drawn, on their way to the database.
    has_outflow: bool,
}

enum Lane<'a> {
    Server(&'a Server),
    /// Those that have no room for a lane of their own.
    Others(Vec<&'a Server>),
    /// The requests that find no live server.
    Unserved,
}

impl<'a> Lanes<'a> {
    pub fn new(model: &Model<'a>, sides: &[Side], second: u32, room: usize) -> Self {
        let state = model.state;
        let scene = state.traffic.timeline.at(second).map_or(&state.scene, |event| &event.scene);
        let servers = &scene.cluster.servers;
        let most = |count: &dyn Fn(&Outcome) -> u32| {
            sides.iter().map(|side| count(&side.outcome)).max().unwrap_or(0)
        };
        let requests = |server: &Server| most(&|outcome| outcome.tally(server).requests);
        let unserved = most(&|outcome| outcome.unserved);
        let rate = most(&|outcome| outcome.total.requests);
        // A scale that followed the busiest server would hide how busy that is, and would jitter.
        let crowded = (rate * 3 / 2 / servers.len().max(1) as u32).min(rate);

        let selected = state.selected_server();
        let stands_out =
            |server: &Server| (Some(server) == selected, requests(server) > crowded, server.down);
        let room = room.saturating_sub(usize::from(unserved > 0));
        let mut lanes = lanes_within(servers, room, stands_out);
        lanes.extend((unserved > 0).then_some(Lane::Unserved));
        Self {
            lanes,
            selected: if model.gives_hints() { selected } else { None },
            scale: servers.iter().map(requests).fold(crowded.max(unserved), u32::max),
            shift: (model.progress.flow.travel.unwrap_or(0.0) * DOT_SPEED).floor(),
            has_outflow: model.shows("flows"),
        }
    }

    pub fn height(&self) -> u16 {
        self.lanes.len() as u16 + 1
    }

    pub fn draw(&self, canvas: &mut Canvas, outcome: &Outcome, area: Rect) {
        let theme = canvas.theme;
        let mut rows = area.rows();
        let Some(heading) = rows.next() else { return };
        let [inflow, _, bar, count, warm, outflow, trunk] = self.columns(canvas, heading);
        canvas.line(inflow.union(bar), &[span("requests", theme.quiet())]);
        canvas.right(bar.union(count), &[span("busy", theme.quiet())]);
        canvas.right(warm, &[span("warm", theme.quiet())]);
        let misses = if outflow.width >= 6 { "misses" } else { "miss" };
        canvas.right(outflow.union(trunk), &[span(misses, theme.quiet())]);
        let rows_each = (usize::from(area.height - 1) / self.lanes.len().max(1)).clamp(1, 2);
        let rows = rows.skip(rows_each - 1).step_by(rows_each);
        for (index, (lane, row)) in self.lanes.iter().zip(rows).enumerate() {
            self.draw_lane(canvas, outcome, lane, row);
            let joint = if index == 0 { '╮' } else { '┤' };
            canvas.line(Rect { y: row.y, ..trunk }, &[span(joint, theme.quiet())]);
        }
    }

    fn draw_lane(&self, canvas: &mut Canvas, outcome: &Outcome, lane: &Lane, row: Rect) {
        let theme = canvas.theme;
        let [inflow, name, bar, count, warm, outflow, _] = self.columns(canvas, row);
        let tally = lane.tally(outcome);
        let mut style = theme.quiet();
        let label = |text: String, style| [span(format!(" {text}"), style)];
        match lane {
            Lane::Server(server) => {
                style = theme.server(server);
                let pointer = if Some(*server) == self.selected { glyph::SELECTED } else { ' ' };
                canvas.line(name, &[strong(pointer), theme.badge(server)]);
                canvas.target(row, Target::Server(server.name.to_string()));
                if server.down {
                    canvas.line(bar.union(warm), &[span("down", theme.alarm())]);
                } else {
                    // What was asked and not found is drawn as the bar's lost part.
                    let [length, was] = [tally.hits(), tally.requests].map(|it| self.part(it));
                    let hits = Bar { was, ..Bar::plain(length, style) };
                    canvas.line(bar, &hits.spans(bar.width.into(), &theme));
                }
            }
            Lane::Others(servers) => canvas
                .line(name.union(bar), &label(format!("{} more", grouped(servers.len())), style)),
            Lane::Unserved => {
                canvas.line(name.union(bar), &label("no server".into(), theme.alarm()))
            }
        }
        if tally.requests > 0 {
            let warmth = fraction(tally.hits().into(), tally.requests.into());
            let warmth_style = if warmth < 0.75 { theme.alarm() } else { theme.text() };
            canvas.right(count, &[plain(rounded(tally.requests.into()))]);
            canvas.right(warm, &[span(percent(warmth), warmth_style)]);
        }
        let pipe = format!(" {}", "─".repeat(usize::from(outflow.width).saturating_sub(1)));
        canvas.line(outflow, &[span(pipe, theme.grey())]);
        let pipe = Rect { x: outflow.x + 1, width: outflow.width.saturating_sub(1), ..outflow };
        self.stream(canvas, inflow, tally.requests, glyph::KEY, style);
        self.stream(canvas, pipe, tally.misses, glyph::KEY_MOVED, theme.alarm());
    }

    /// Dots that move to the right, as dense as `count` is large.
    fn stream(&self, canvas: &mut Canvas, lane: Rect, count: u32, dot: char, style: Style) {
        if count == 0 {
            return;
        }
        // A little is not nothing.
        let density = (self.part(count) * DENSEST).max(1.0 / f64::from(lane.width));
        // Each row starts elsewhere, so that the dots do not march in columns.
        let dots_before =
            |x: u16| ((f64::from(x) - self.shift + f64::from(lane.y) * 5.0) * density).floor();
        for x in (0..lane.width).filter(|&x| dots_before(x + 1) > dots_before(x)) {
            canvas.glyph(Position::new(lane.x + x, lane.y), dot, style);
        }
    }

    fn part(&self, count: u32) -> f64 {
        fraction(count.into(), self.scale.into()).min(1.0)
    }

    /// Requests, name, bar, count, warmth, misses, and the trunk down to the database.
    fn columns(&self, canvas: &Canvas, row: Rect) -> [Rect; 7] {
        let badge = |lane: &Lane| match lane {
            Lane::Server(server) => canvas.theme.badge(server).width() as u16,
            Lane::Others(_) | Lane::Unserved => 0,
        };
        let name = self.lanes.iter().map(badge).max().unwrap_or(0) + 2;
        let count = rounded(self.scale.into()).len().max(3) as u16 + 1;
        let [outflow, trunk] = if self.has_outflow { [Fill(3), Length(1)] } else { [Length(0); 2] };
        let widths = [Fill(3), Length(name), Fill(4), Length(count), Length(5), outflow, trunk];
        Layout::horizontal(widths).areas(row)
    }
}

impl Lane<'_> {
    fn tally(&self, outcome: &Outcome) -> Tally {
        match self {
            Self::Server(server) if server.down => Tally::default(),
            Self::Server(server) => outcome.tally(server),
            Self::Others(servers) => servers.iter().map(|server| outcome.tally(server)).sum(),
            Self::Unserved => Tally { requests: outcome.unserved, misses: outcome.unserved },
        }
    }
}

/// A lane for each server or, if they are too many, for the newest of those that rank highest.
fn lanes_within<R: Ord>(
    servers: &Servers,
    room: usize,
    rank: impl Fn(&Server) -> R,
) -> Vec<Lane<'_>> {
    let mut ranked: Vec<&Server> = servers.iter().collect();
    if ranked.len() <= room {
        return ranked.into_iter().map(Lane::Server).collect();
    }
    ranked.sort_by_cached_key(|server| rank(server));
    let mut shown = ranked.split_off(ranked.len() - room.saturating_sub(1));
    shown.sort_by_key(|server| server.turn);
    [Lane::Others(ranked)].into_iter().chain(shown.into_iter().map(Lane::Server)).collect()
}
