//! The picture for choosing: every scheme on the same servers, keys and change.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::view::View;
use crate::report::{self, Comparison, Figures};
use crate::scheme::{Kind, SCHEMES, Scheme};
use crate::text::{counted, percent};
use crate::tui::draw::{Canvas, blank, plain, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::{Theme, glyph};

pub static VIEW: View =
    View { caption, ..View::new("Every scheme on the same keys and change", draw) };

/// The keys that one frame places. Further rows wait for later frames, so that input does not.
const KEYS_PER_FRAME: usize = 300_000;
const COLUMNS: usize = 7;
const NAME: usize = 0;
const MOVED: usize = 1;
const BAR: usize = 2;
const BUSIEST: usize = 3;
const LOOKUP: usize = 4;
const MEMORY: usize = 5;
const FLAW: usize = 6;
const NARROWEST_BAR: u16 = 6;
const WIDEST_BAR: u16 = 44;
/// A figure this many times its ideal stands out.
const POOR: f64 = 1.3;

/// A row of the table. Its bar is drawn once the other columns have taken their room.
#[derive(Clone, Default)]
struct TableRow {
    cells: [Line<'static>; COLUMNS],
    bar: Option<(f64, Style)>,
}

fn caption(model: &Model) -> String {
    let star = if model.report.has_weights() { " A * ignores weights." } else { "" };
    format!("Busiest is the fullest server against its fair share.{star}")
}

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let theme = canvas.theme;
    let affordable = (KEYS_PER_FRAME / model.report.key_count().max(1)).max(2);
    let more = if model.progress.is_final { SCHEMES.len() } else { affordable };
    let comparison = report::comparison_with_more(model.report, more);
    canvas.drawn.is_unfinished = comparison.done < SCHEMES.len();
    let stage = stage.inner(Margin::new(1, 0));
    let (entries, is_whole) = entries(&comparison, model, stage.height.into());
    let rows = with_bars(&entries, comparison.longest(), stage.width, &theme);
    let stage = stage.centered_horizontally(Max(theme.table_width(&rows, 1) + 1));
    let gap = u16::from(usize::from(stage.height) > entries.len() + 1);
    let heights = [1, gap, entries.len() as u16].map(Length);
    let [top, _, table] = Layout::vertical(heights).flex(Flex::Center).areas(stage);
    let keys = counted(model.report.key_count(), "key");
    canvas.line(top, &[strong(format!("{}, on {keys}", comparison.title.short()))]);
    if !is_whole && model.gives_hints() {
        canvas.right(top, &[span(" more in a taller window", theme.quiet())]);
    }
    canvas.table(table, &rows, 1, 1);
}

/// As many rows as fit, and whether that is all. The scene's own kind of scheme always shows.
fn entries(comparison: &Comparison, model: &Model, height: usize) -> (Vec<TableRow>, bool) {
    let theme = &model.theme;
    let own = model.report.scheme();
    let group = |kind: Kind| {
        let mut title = TableRow::default();
        title.cells[NAME] = span(format!("{kind}s"), theme.quiet().underlined()).into();
        let entry = |&(scheme, outcome): &(&Scheme, _)| {
            let mut entry = entry(scheme, outcome, scheme == own, theme);
            if comparison.is_pending(scheme) {
                entry.cells[LOOKUP] = span("…", theme.quiet()).into_right_aligned_line();
            }
            entry
        };
        [title].into_iter().chain(comparison.of_kind(kind).iter().map(entry)).collect::<Vec<_>>()
    };
    let top = vec![header(comparison), least(comparison, theme)];
    let [algorithms, products] = [Kind::Algorithm, Kind::Product].map(group);
    match height.checked_sub(1 + top.len() + algorithms.len() + products.len()) {
        Some(0) => ([top, algorithms, products].concat(), true),
        Some(_) => ([top, algorithms, vec![TableRow::default()], products].concat(), true),
        None => ([top, group(own.kind)].concat(), false),
    }
}

/// The bar takes what is spare. If that is too little, the flaws give way.
fn with_bars(
    entries: &[TableRow],
    longest: f64,
    room: u16,
    theme: &Theme,
) -> Vec<Vec<Line<'static>>> {
    let mut rows: Vec<Vec<Line>> = entries.iter().map(|entry| entry.cells.to_vec()).collect();
    let spare = |rows: &[Vec<Line>]| room.saturating_sub(theme.table_width(rows, 1));
    if spare(&rows) < NARROWEST_BAR {
        rows.iter_mut().for_each(|row| row.truncate(FLAW));
    }
    let width = spare(&rows).clamp(1, WIDEST_BAR);
    for (row, entry) in rows.iter_mut().zip(entries) {
        let (fraction, style) = entry.bar.unwrap_or_default();
        let bar = blocks(fraction / longest * f64::from(width));
        row[BAR] =
            Line::from(vec![span(&bar, style), blank(usize::from(width) - theme.width(&bar))]);
    }
    rows
}

fn header(comparison: &Comparison) -> TableRow {
    let moved = if comparison.is_failure { "hit" } else { "moved" };
    let titles = ["", moved, "", "busiest", "lookup", "memory", " it cannot"];
    let mut cells = titles.map(|title| strong(title).into_right_aligned_line());
    cells[FLAW] = std::mem::take(&mut cells[FLAW]).left_aligned();
    TableRow { cells, bar: None }
}

/// The least that must move to get from one even spread to the next.
fn least(comparison: &Comparison, theme: &Theme) -> TableRow {
    let minimum = comparison.minimum;
    let mut entry = TableRow { bar: minimum.map(|it| (it, theme.text())), ..TableRow::default() };
    entry.cells[NAME] = "the ideal".into();
    entry.cells[MOVED] = plain(minimum.map_or("-".into(), percent)).into_right_aligned_line();
    entry.cells[BUSIEST] = plain("1.00×").into_right_aligned_line();
    entry
}

fn entry(scheme: &Scheme, outcome: Option<Figures>, is_own: bool, theme: &Theme) -> TableRow {
    let style = if is_own { theme.strong() } else { theme.text() };
    let figure = |figure: &str, is_poor| {
        span(figure, if is_poor { theme.alarm() } else { style }).into_right_aligned_line()
    };
    let star = if outcome.is_some_and(|it| it.ignores_weights) { "*" } else { "" };
    let mut cells: [Line; COLUMNS] = Default::default();
    cells[NAME] = span(format!("{scheme}{star}"), if is_own { theme.chip() } else { style }).into();
    cells[FLAW] = span(format!(" {}", scheme.cannot), style).into();
    let Some(outcome) = outcome else {
        cells[LOOKUP] = figure("over limit", false);
        return TableRow { cells, bar: None };
    };
    let moves_much = outcome.portion.is_some_and(|moved| moved > outcome.minimum * POOR);
    cells[MOVED] = figure(&outcome.portion.map_or("-".into(), percent), moves_much);
    cells[BUSIEST] = match outcome.imbalance {
        Some(times) => figure(&format!("{times:.2}×"), times > POOR),
        None => figure("-", false),
    };
    cells[LOOKUP] = figure(&format!(" {}", outcome.lookup()), false);
    cells[MEMORY] = figure(&format!(" {}", outcome.memory()), false);
    let ink = if moves_much { theme.alarm() } else { theme.quiet() };
    TableRow { cells, bar: outcome.portion.map(|moved| (moved, ink)) }
}

/// A bar of so many cells, to the nearest eighth.
fn blocks(length: f64) -> String {
    let eighths = (length * 8.0).round() as usize;
    let rest = (eighths % 8).checked_sub(1).map(|rest| glyph::FROM_LEFT[rest]);
    std::iter::repeat_n(glyph::FULL, eighths / 8).chain(rest).collect()
}
