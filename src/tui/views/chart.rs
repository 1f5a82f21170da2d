//! How many vnodes are enough, and whether this ring was just lucky.
//!
//! ```text
//!    1 │     ━━━━━●━━━━━━━━━━━━━
//!   10 │ ━━●━◆━━
//!      └──────────────────────────
//!     even      2×      3×
//! ```

use std::sync::{Arc, LazyLock, Mutex};

use crossterm::event::KeyCode::Char;
use ratatui::layout::{Margin, Position, Rect};

use super::view::View;
use crate::cache::Cache;
use crate::report::{DEFAULT_TRIALS, Trials, VNODE_COUNTS};
use crate::ring::Hash;
use crate::scheme::ring;
use crate::text::{counted, grouped, memory, percent};
use crate::tui::binding::Action::Vnodes;
use crate::tui::binding::Way::{Back, On};
use crate::tui::binding::view_key;
use crate::tui::draw::{Canvas, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

/// The vnodes that one frame places. The rest wait for later frames, so that input never does.
const WORK_PER_FRAME: u64 = 100_000;
/// A row of large rings makes do with fewer of them.
const WORK_PER_ROW: u64 = 20_000_000;
const LABEL_WIDTH: u16 = 7;
const TICK_STEPS: [f64; 10] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0, 1000.0, 10_000.0];

pub static VIEW: View = View {
    caption,
    keys: &[view_key("+/-", "vnodes", &[(Char('+'), Vnodes(On)), (Char('-'), Vnodes(Back))])],
    ..View::new("How many vnodes are enough, over many rings", draw)
};

fn caption(model: &Model) -> String {
    match model.report.scheme() {
        scheme if *scheme == ring::SCHEME => {
            "More vnodes leave less to luck. Each tenfold costs ten times the memory.".into()
        }
        scheme => format!("These figures are of the plain ring, not of {scheme}."),
    }
}

/// The rows as far as they have got, and whether more is to come.
fn rows(model: &Model) -> (Vec<Trials>, bool) {
    // They depend on the weights alone, so they outlast most changes.
    type Rows = Cache<(Hash, Vec<u32>, u32), Mutex<Trials>>;
    static ROWS: LazyLock<Rows> = LazyLock::new(Cache::default);

    let cluster = &model.report.after.cluster;
    let weights: Vec<u32> = cluster.servers.iter().map(|server| server.weight).collect();
    let mut counts = [&VNODE_COUNTS[..], &[cluster.settings.vnodes]].concat();
    counts.sort_unstable();
    counts.dedup();
    let row =
        |vnodes| -> Option<Arc<Mutex<Trials>>> {
            let fresh = Trials::new(cluster, vnodes)?;
            Some(ROWS.get((cluster.settings.hash, weights.clone(), vnodes), 32, &|| {
                fresh.clone().into()
            }))
        };
    let mut budget = if model.progress.is_final { u64::MAX } else { WORK_PER_FRAME };
    let mut is_unfinished = false;
    let mut rows = Vec::new();
    for row in counts.into_iter().map_while(row) {
        let mut trials = row.lock().expect("building a ring does not panic").clone();
        let wanted = ((WORK_PER_ROW / trials.points()) as usize).min(DEFAULT_TRIALS);
        let more = (wanted - trials.count()).min(budget.div_ceil(trials.points()) as usize);
        trials.run_up_to(trials.count() + more);
        budget = budget.saturating_sub(more as u64 * trials.points());
        is_unfinished |= trials.count() < wanted;
        *row.lock().expect("building a ring does not panic") = trials.clone();
        rows.push(trials);
    }
    (rows, is_unfinished)
}

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let theme = canvas.theme;
    let area = stage.inner(Margin::new(1 + stage.width / 60, u16::from(stage.height > 20)));
    let (rows, is_unfinished) = rows(model);
    canvas.drawn.is_unfinished = is_unfinished;
    let line = |y: u16| Rect { y: area.y + y, height: 1, ..area }.intersection(area);
    let Some(rings) = rows.iter().map(Trials::count).min() else {
        return canvas.centred(line(area.height / 2), &[plain("The chart needs servers.")]);
    };
    let has_spread = area.width >= 70;
    let figures_width = if has_spread { 34 } else { 26 };
    let width = area.width.saturating_sub(LABEL_WIDTH + figures_width + 1);
    if width < 4 || area.height < rows.len() as u16 + 3 {
        return;
    }
    let own = own_load(model);
    let unlucky = rows.iter().filter(|row| row.count() > 0).map(|row| row.busiest(95));
    let top = unlucky.fold(own.unwrap_or(1.0), f64::max);
    let is_roomy = |step: &f64| (top - 1.0) / step <= f64::from(width / 7).max(1.0);
    let step = TICK_STEPS.into_iter().find(is_roomy).unwrap_or(top);
    let ticks = ((top - 1.0) / step).ceil().max(1.0);
    let axis = area.x + LABEL_WIDTH;
    let column =
        |load: f64| axis + ((load - 1.0) / (ticks * step) * f64::from(width - 1)).round() as u16;

    let servers = counted(model.report.after.cluster.servers.len(), "server");
    canvas.line(line(0), &[strong("How full is the busiest server?")]);
    if area.width >= 64 {
        let note = format!("{servers}, {} a row", counted(rings.max(1), "ring"));
        canvas.right(line(0), &[span(note, theme.quiet())]);
    }
    let pitch = (area.height.saturating_sub(5) / (rows.len() as u16 - 1).max(1)).clamp(1, 4);
    let first = if area.height >= pitch * (rows.len() as u16 - 1) + 6 { 3 } else { 2 };
    let bottom = first + pitch * (rows.len() as u16 - 1) + 1;
    let figures = |typical: &str, unlucky: &str, spread: &str, memory: &str| {
        let spread = if has_spread { format!("{spread:>8}") } else { String::new() };
        format!("{typical:>7}{unlucky:>10}{spread}{memory:>8}")
    };
    canvas.line(line(first - 1), &[span("vnodes", theme.quiet())]);
    let titles = figures("typical", "19 in 20", "spread", "memory");
    canvas.right(line(first - 1), &[span(titles, theme.quiet())]);
    (first..bottom)
        .for_each(|y| canvas.glyph(Position::new(axis, area.y + y), glyph::FAIR, theme.grey()));

    for (row, y) in rows.iter().zip((first..).step_by(pitch.into())) {
        let is_own = row.vnodes == model.report.after.cluster.settings.vnodes;
        let style = if is_own { theme.strong() } else { theme.text() };
        canvas.line(line(y), &[span(format!("{:>6}", grouped(row.vnodes)), style)]);
        if row.count() == 0 {
            continue;
        }
        let [typical, unlucky] = [50, 95].map(|percent| format!("{:.2}×", row.busiest(percent)));
        let text = figures(&typical, &unlucky, &percent(row.mean_spread()), &memory(row.bytes()));
        canvas.right(line(y), &[span(text, style)]);
        let at = |x| Position::new(x, area.y + y);
        let ink = theme.series(0);
        // Thick bars on neighbouring rows would run together.
        let is_thin = pitch == 1 || theme.spells_arcs();
        let (bar, style) = if is_thin { (glyph::THIN, ink) } else { (' ', theme.filled(ink)) };
        (column(row.busiest(5))..=column(row.busiest(95)))
            .for_each(|x| canvas.glyph(at(x), bar, style));
        canvas.glyph(at(column(row.busiest(50))), glyph::KEY, theme.filled(ink));
        if is_own && let Some(load) = own {
            let x = column(load);
            canvas.glyph(at(x), glyph::KEY_MOVED, theme.filled(theme.series(1)));
            let label = format!("{} yours: {load:.2}×", glyph::KEY_MOVED);
            let left = x.max(column(row.busiest(95))) + 2;
            let cells = Rect::new(left, area.y + y, theme.width(&label) as u16, 1);
            if canvas.has_room(cells, area) {
                canvas.line(cells, &[span(label, theme.series(1).bold())]);
            }
        }
    }

    let rule = format!("{}└{}", " ".repeat(LABEL_WIDTH.into()), "─".repeat(width.into()));
    canvas.line(line(bottom), &[span(rule, theme.grey())]);
    for load in (0..=ticks as u32).map(|tick| 1.0 + step * f64::from(tick)) {
        let times = (load * 100.0).round() / 100.0;
        let label = if load == 1.0 { "even".into() } else { format!("{times}×") };
        let cells = Rect { x: column(load) - label.len() as u16 / 2, width: 7, ..line(bottom + 1) };
        canvas.line(cells, &[span(label, theme.quiet())]);
    }
    let key = [
        span(glyph::KEY, theme.filled(theme.series(0))),
        span(" typical; a bar is 9 in 10", theme.quiet()),
    ];
    if theme.width_of(&key) + 2 < usize::from(figures_width) {
        canvas.right(line(bottom + 1), &key);
    }
}

/// The busiest server's share of this very ring, over its fair share.
fn own_load(model: &Model) -> Option<f64> {
    let spread = &model.report.after;
    let is_plain = *spread.cluster.scheme == ring::SCHEME
        && !spread.layout.has_failures()
        && spread.cluster.servers.placed_vnodes() == 0;
    let ids = spread.cluster.servers.ids().iter();
    let loads = ids.filter_map(|&id| Some(spread.share(id)? / spread.fair_share(id)));
    if is_plain { loads.reduce(f64::max) } else { None }
}
