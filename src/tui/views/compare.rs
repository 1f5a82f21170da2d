//! The picture for choosing: every scheme on the same servers, keys and change.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};

use super::view::View;
use crate::report::{self, Comparison, Outcome};
use crate::scheme::{Kind, SCHEMES, Scheme};
use crate::text::{counted, percent};
use crate::tui::draw::{Canvas, span, strong};
use crate::tui::model::Model;
use crate::tui::theme::{Theme, glyph};

pub static VIEW: View =
    View { caption, ..View::new("Every scheme on the same keys and change", draw) };

/// The keys that one frame places. Further rows wait for later frames, so that input does not.
const KEYS_PER_FRAME: usize = 300_000;
const COLUMNS: usize = 7;
const BAR: usize = 2;
const FLAW: usize = 6;
const NARROWEST_BAR: u16 = 6;
const WIDEST_BAR: u16 = 44;
/// A figure this many times its ideal stands out.
const POOR: f64 = 1.3;

/// A row of the table. Its bar is drawn once the other columns have taken their room.
#[derive(Clone, Default)]
struct Entry {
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
    let (mut entries, is_whole) = entries(&comparison, model, stage.height.into());
    let widths = widths(&entries, stage.width);
    for Entry { cells, bar } in &mut entries {
        if let Some((fraction, style)) = *bar {
            let length = fraction / comparison.longest() * f64::from(widths[BAR]);
            cells[BAR] = text(&blocks(length), style, &theme);
        }
    }

    let width = widths.iter().map(|width| width + 1).sum();
    let [stage] = Layout::horizontal([Max(width)]).flex(Flex::Center).areas(stage);
    let gap = u16::from(usize::from(stage.height) > entries.len() + 1);
    let heights = [1, gap, entries.len() as u16].map(Length);
    let [top, _, table] = Layout::vertical(heights).flex(Flex::Center).areas(stage);
    let keys = counted(model.report.key_count(), "key");
    canvas.line(top, &[strong(format!("{}, on {keys}", comparison.title.short()))]);
    if !is_whole && model.gives_hints() {
        canvas.right(top, &[span(" more in a taller window", theme.quiet())]);
    }
    let rows = entries.into_iter().map(|entry| Row::new(entry.cells));
    let widths = widths.into_iter().take_while(|&width| width > 0).map(Length);
    Table::new(rows, widths).render(table, canvas.buffer);
}

/// As many rows as fit, and whether that is all. The scene's own kind of scheme always shows.
fn entries(comparison: &Comparison, model: &Model, height: usize) -> (Vec<Entry>, bool) {
    let theme = &model.theme;
    let own = model.report.scheme();
    let group = |kind: Kind| {
        let mut title = Entry::default();
        title.cells[0] = text(&format!("{kind}s"), theme.quiet().underlined(), theme);
        let entry = |&(scheme, outcome): &(&Scheme, _)| {
            let mut entry = entry(scheme, outcome, scheme == own, theme);
            if comparison.is_pending(scheme) {
                entry.cells[4] = text("…", theme.quiet(), theme).right_aligned();
            }
            entry
        };
        [title].into_iter().chain(comparison.of_kind(kind).iter().map(entry)).collect::<Vec<_>>()
    };
    let top = vec![header(comparison, theme), least(comparison, theme)];
    let [algorithms, products] = [Kind::Algorithm, Kind::Product].map(group);
    match height.checked_sub(1 + top.len() + algorithms.len() + products.len()) {
        Some(0) => ([top, algorithms, products].concat(), true),
        Some(_) => ([top, algorithms, vec![Entry::default()], products].concat(), true),
        None => ([top, group(own.kind)].concat(), false),
    }
}

/// The bar takes what is spare. If that is too little, the flaws give way.
fn widths(entries: &[Entry], room: u16) -> [u16; COLUMNS] {
    let widest = |column: usize| entries.iter().map(|it| it.cells[column].width() as u16).max();
    let mut widths: [u16; COLUMNS] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    let spare = |widths: &[u16]| {
        room.saturating_sub(widths.iter().filter(|&&it| it > 0).map(|it| it + 1).sum())
    };
    if spare(&widths) < NARROWEST_BAR {
        widths[FLAW] = 0;
    }
    widths[BAR] = spare(&widths).clamp(1, WIDEST_BAR);
    widths
}

fn header(comparison: &Comparison, theme: &Theme) -> Entry {
    let moved = if comparison.is_failure { "hit" } else { "moved" };
    let titles = ["", moved, "", "busiest", "lookup", "memory", " it cannot"];
    let mut cells = titles.map(|title| text(title, theme.strong(), theme).right_aligned());
    cells[FLAW] = std::mem::take(&mut cells[FLAW]).left_aligned();
    Entry { cells, bar: None }
}

/// The least that must move to get from one even spread to the next.
fn least(comparison: &Comparison, theme: &Theme) -> Entry {
    let minimum = comparison.minimum;
    let mut entry = Entry { bar: minimum.map(|it| (it, theme.text())), ..Entry::default() };
    entry.cells[0] = text("the ideal", theme.text(), theme);
    entry.cells[1] =
        text(&minimum.map_or("-".into(), percent), theme.text(), theme).right_aligned();
    entry.cells[3] = text("1.00×", theme.text(), theme).right_aligned();
    entry
}

fn entry(scheme: &Scheme, outcome: Option<Outcome>, is_own: bool, theme: &Theme) -> Entry {
    let style = if is_own { theme.strong() } else { theme.text() };
    let figure = |figure: &str, is_poor| {
        text(figure, if is_poor { theme.alarm() } else { style }, theme).right_aligned()
    };
    let star = if outcome.is_some_and(|it| it.ignores_weights) { "*" } else { "" };
    let mut cells: [Line; COLUMNS] = Default::default();
    cells[0] = text(&format!("{scheme}{star}"), if is_own { theme.chip() } else { style }, theme);
    cells[FLAW] = text(&format!(" {}", scheme.cannot), style, theme);
    let Some(outcome) = outcome else {
        cells[4] = figure("over limit", false);
        return Entry { cells, bar: None };
    };
    let moves_much = outcome.portion.is_some_and(|moved| moved > outcome.minimum * POOR);
    cells[1] = figure(&outcome.portion.map_or("-".into(), percent), moves_much);
    cells[3] = match outcome.imbalance {
        Some(times) => figure(&format!("{times:.2}×"), times > POOR),
        None => figure("-", false),
    };
    cells[4] = figure(&format!(" {}", outcome.lookup()), false);
    cells[5] = figure(&format!(" {}", outcome.memory()), false);
    let ink = if moves_much { theme.alarm() } else { theme.quiet() };
    Entry { cells, bar: outcome.portion.map(|moved| (moved, ink)) }
}

/// A bar of so many cells, to the nearest eighth.
fn blocks(length: f64) -> String {
    let eighths = (length * 8.0).round() as usize;
    let rest = (eighths % 8).checked_sub(1).map(|rest| glyph::FROM_LEFT[rest]);
    std::iter::repeat_n(glyph::FULL, eighths / 8).chain(rest).collect()
}

fn text(text: &str, style: Style, theme: &Theme) -> Line<'static> {
    span(theme.printable(text), style).into()
}
