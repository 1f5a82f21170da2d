//! Live traffic: requests reach the servers, and what they miss falls on the database.
//!
//! ```text
//!  Second 30 · 1,000 requests a second
//!  ring              252 misses, peak 160
//!               requests     warm  misses
//!  • • • •  A  ▇▇▇▇▇▇▇  251  100% ──────╮     the servers, in `servers.rs`
//!  • • • •  D  ▇▇▇░░░░  249   41% ─◆──◆─┤
//!  Database never overloaded        147 ▼
//!  300 ▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁▁ limit     the misses over time, in `chart.rs`
//!    0 ─────▲ D joined ────────────  30 s
//! ```

mod chart;
mod servers;
mod side;

use crossterm::event::KeyCode::Char;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect};

use self::chart::Chart;
use self::servers::Lanes;
use self::side::Side;
use super::view::View;
use crate::sim::traffic::{Outcome, Timeline};
use crate::text::{counted, grouped};
use crate::tui::binding::Action::{self, RemoveServer, ToggleDown, ToggleTraffic};
use crate::tui::binding::{Situation, bind, view_key};
use crate::tui::draw::{Canvas, Panel, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::Colours;

/// The rows of a side that are neither a server nor a row of the chart's bars.
const FIXED_ROWS: u16 = 4;

pub static VIEW: View = View {
    caption,
    keys: &[
        view_key("Space", "pause", &[(Char(' '), ToggleTraffic)]),
        // In a lesson, Space turns the page.
        bind("R", "", &[(Char('R'), ToggleTraffic)]).only(Situation::OffScript, "pause"),
        view_key(".", "step", &[(Char('.'), Action::StepTraffic)]),
        view_key("v", "versus", &[(Char('v'), Action::ToggleBeside)]),
        view_key("H", "hot", &[(Char('H'), Action::ToggleHot)]),
        view_key("d", "down", &[(Char('d'), ToggleDown)]),
        view_key("x", "remove", &[(Char('x'), RemoveServer)]),
    ],
    ..View::new("Live traffic: caches, misses and the database", draw)
};

fn caption(model: &Model) -> String {
    let traffic = &model.state.traffic;
    let keys = model.state.scene.keys.len();
    if let Err(lack) = Timeline::check(&model.state.scene) {
        format!("Nothing runs, since {lack}.")
    } else if traffic.timeline.seconds == 0 {
        "Each server caches its keys. What it misses falls on the database.".into()
    } else if keys < 1000 {
        "Too few keys for a storm of misses. Press K to start over with more.".into()
    } else if traffic.timeline.events.len() == 1 {
        "The caches start warm. Press a to add a server, and watch the database.".into()
    } else {
        "Each miss ◆ falls on the database. u goes back to before the last change.".into()
    }
}

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let stage = stage.inner(Margin::new(1, 0));
    let until = model.state.traffic.timeline.seconds.saturating_sub(model.progress.flow.lag);
    let sides = match Side::all(model, until) {
        Ok(sides) => sides,
        Err(error) => {
            let style = canvas.theme.alarm();
            return Panel::new(canvas, stage).paragraph(&format!("{error:#}"), style);
        }
    };
    let second = sides.iter().map(|side| side.outcome.seconds()).min().unwrap_or(until);
    canvas.drawn.is_unfinished |= second < until;

    let gap = u16::from(stage.height >= 19);
    let [top, body] = Layout::vertical([Length(1), Fill(1)]).spacing(gap).areas(stage);
    status(canvas, model, top, second, until);

    // The chart tells the story, so it gets at least half of what is free.
    let free = body.height.saturating_sub(FIXED_ROWS + gap);
    let has_database = model.shows("flows");
    let room = if has_database { free.div_ceil(2).max(2) } else { free };
    let lanes = Lanes::new(model, &sides, until, room.into());
    let width = if sides.len() == 1 { body.width } else { body.width.saturating_sub(2) / 2 };
    let columns = Layout::horizontal(vec![Length(width); sides.len()]);
    let columns = columns.flex(Flex::SpaceBetween).split(body);
    let chart = Chart::new(&model.state.traffic, &sides, second, width);
    for (side, &column) in sides.iter().zip(columns.iter()) {
        if has_database || sides.len() > 1 {
            title(canvas, side, column);
        }
        if !has_database {
            lanes.draw(canvas, &side.outcome, column.inner(Margin::new(0, 1)));
            continue;
        }
        let rows = [Length(1), Length(lanes.height()), Length(1), Length(gap), Fill(1)];
        let [_, servers, database, _, history] = Layout::vertical(rows).areas(column);
        lanes.draw(canvas, &side.outcome, servers);
        verdict(canvas, &side.outcome, model.state.traffic.database, database);
        chart.draw(canvas, &side.outcome, history);
    }
}

fn status(canvas: &mut Canvas, model: &Model, area: Rect, second: u32, until: u32) {
    let theme = canvas.theme;
    let traffic = &model.state.traffic;
    let sizes = traffic.timeline.at(until).map_or(traffic.sizes, |event| event.sizes);
    let mut facts = format!("  {} a second", counted(sizes.rate as usize, "request"));
    facts.extend(sizes.cache.map(|keys| format!(", caches of {}", grouped(keys))));
    let state = match model.progress.flow.travel {
        _ if second + 8 < until => strong(format!("working up to {}", grouped(until))),
        _ if !model.gives_hints() => plain(""),
        Some(_) => span("< > speed", theme.quiet()),
        None if model.lesson.is_some() => span(" Paused: R runs ", theme.chip()),
        None => span(" Paused: Space runs ", theme.chip()),
    };
    let clock = strong(format!("Second {}", grouped(second)));
    Panel::new(canvas, area).split_row(&[clock, plain(facts)], &[state]);
}

fn title(canvas: &mut Canvas, Side { scheme, outcome }: &Side, area: Rect) {
    let theme = canvas.theme;
    let name = [span(format!(" {scheme} "), theme.chip())];
    let misses = outcome.all_misses();
    let total = format!("{} miss{}", grouped(misses), if misses == 1 { "" } else { "es" });
    let room = usize::from(area.width).saturating_sub(theme.width_of(&name) + 1);
    let figures = [format!("{total}, peak {}/s", grouped(outcome.peak())), total];
    let figures = figures.into_iter().find(|text| text.len() <= room).unwrap_or_default();
    Panel::new(canvas, area).split_row(&name, &[plain(figures)]);
}

/// The database is a band across the side, which turns red for good once it is overloaded.
fn verdict(canvas: &mut Canvas, outcome: &Outcome, limit: u32, area: Rect) {
    let theme = canvas.theme;
    let (words, style) = match outcome.seconds_over(limit) {
        0 if theme.colours == Colours::None => ("never overloaded".into(), theme.strong()),
        0 => ("never overloaded".into(), theme.bar().bold()),
        seconds => {
            let tense = if outcome.total.misses > limit { "" } else { "was " };
            (format!("{tense}OVERLOADED for {} s", grouped(seconds)), theme.filled(theme.alarm()))
        }
    };
    let words = [span(format!(" Database {words}"), style)];
    let now = [format!("{}/s ▼", grouped(outcome.total.misses)), "▼".into()];
    let fits = |now: &String| theme.width_of(&words) + theme.width(now) < area.width.into();
    let now: Vec<_> = now.into_iter().find(fits).map(|now| span(now, style)).into_iter().collect();
    canvas.fill(area, style);
    Panel::new(canvas, area).split_row(&words, &now);
}
