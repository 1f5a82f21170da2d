//! A column of keys for each server, under any scheme. On a change the keys fly across.
//!
//! ```text
//!  ○ ○
//!  ● ●    ● ●    ◆
//!  ● ●    ● ●    ◆ ◆
//!  [ A ]  [ B ]  [+C ]
//!  6 → 4  5 → 4  0 → 3
//! ```

mod stacks;

use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use stacks::{Bin, Dot};

use super::canvas::{Canvas, Target, span};
use super::headline;
use crate::report::Report;
use crate::scene::Spread;
use crate::text::{counted, grouped, rounded};
use crate::tui::model::{Ink, Model};
use crate::tui::theme::{Colours, Theme, glyph};

const NARROWEST_BIN: u16 = 3;
const MOST_NAMED: usize = 24;

/// The most keys that any bin holds, before or after.
pub fn tallest(report: &Report) -> usize {
    let loads = |spread: &Spread| {
        let servers = spread.cluster.servers.ids().iter().map(|&id| spread.load(id).keys);
        servers.fold(spread.unserved.keys, u64::max)
    };
    loads(report.before()).max(loads(&report.after)) as usize
}

pub fn draw_with_headline(canvas: &mut Canvas, model: &Model, area: Rect) {
    let below = headline::above(canvas, model, area);
    let height = below.height.saturating_sub(1);
    let legend = draw(canvas, model, Rect { height, ..below }, tallest(model.report), below.width);
    canvas.centred(Rect { y: below.y + height, height: below.height - height, ..below }, &legend);
}

/// Scales the dots so that a bin of `tallest` keys fits. Returns a line of legend.
pub fn draw(
    canvas: &mut Canvas,
    model: &Model,
    area: Rect,
    tallest: usize,
    legend_width: u16,
) -> Vec<Span<'static>> {
    let theme = canvas.theme;
    let Some(grid) = Grid::fit(model, area, tallest) else {
        let is_hint = model.report.roster.is_empty() && model.gives_hints();
        return Vec::from_iter(
            is_hint.then(|| span("No servers. Press a to add one.", theme.strong())),
        );
    };
    (0..grid.bins.len()).for_each(|index| base(canvas, model, &grid, index));
    let dots = stacks::dots(model, grid.unit);
    // Where a bin has shrunk, outlines keep its old height.
    for dot in dots.iter().filter(|dot| dot.from.0 != dot.to.0 && model.progress.change > 0.0) {
        if let Some(at) = grid.cell(dot.from) {
            canvas.glyph(at, glyph::GHOST, model.style_of(dot.from.0, &theme));
        }
    }
    let hot = model.hot_keys();
    for dot in &dots {
        let Some(at) = grid.in_flight(dot, model.progress.change) else { continue };
        let is_hot = dot.key.is_some_and(|key| hot.contains(&key));
        let look = look(model, &theme, dot, is_hot, grid.names_keys);
        let width = if grid.names_keys { grid.width } else { 1 };
        let cells = Rect::new(at.x, at.y, width, 1).intersection(area);
        canvas.fill(cells, theme.text());
        canvas.line(cells, &[look]);
        dot.key
            .into_iter()
            .for_each(|key| canvas.target(cells, Target::Key(model.spread.keys.text(key))));
    }
    legend(model, &theme, &grid, legend_width.into())
}

/// Where the bins stand, and how their dots are packed.
struct Grid {
    bins: Vec<Bin>,
    /// Rows with a text for each bin.
    figures: Vec<Vec<String>>,
    left: u16,
    /// From one bin to the next.
    pitch: u16,
    width: u16,
    top: u16,
    /// The row of the servers' names.
    floor: u16,
    per_row: usize,
    /// The keys that one dot stands for.
    unit: usize,
    names_keys: bool,
}

impl Grid {
    fn fit(model: &Model, area: Rect, tallest: usize) -> Option<Self> {
        let report = model.report;
        let mut bins: Vec<Bin> = report.roster.iter().map(|server| Some(server.id)).collect();
        let by_turn = |bin: &Bin| bin.map_or(u64::MAX, |id| report.server(id).turn);
        let has_unserved = [report.before(), &report.after].iter().any(|it| it.unserved.keys > 0);
        bins.extend((has_unserved && !bins.is_empty()).then_some(None));
        let longest_mark = report.roster.iter().map(|it| it.look.mark.len() as u16).max()?;
        let most = usize::from(area.width / (longest_mark + 2).max(NARROWEST_BIN));
        if bins.len() > most {
            // Those that the change hit hardest are the ones to see.
            let change = |&bin: &Bin| load(report.before(), bin).abs_diff(load(&report.after, bin));
            bins.sort_by_cached_key(|bin| std::cmp::Reverse(change(bin)));
            bins.truncate(most);
        }
        bins.sort_by_key(by_turn);

        let pitch = area.width.checked_div(bins.len() as u16)?.min(22 + area.width / 16);
        let figures = figures(model, &bins, pitch - 1);
        // Room for all three is kept where bins are narrow, so that two sets of them stand level.
        let below = if model.movement.is_none() {
            1
        } else if pitch < 14 {
            3
        } else {
            figures.len() as u16
        };
        let rows = area.height.checked_sub(2 + below).filter(|&rows| rows > 0)?;
        let width = pitch - (pitch / 5).max(1);
        let widest_row = usize::from(width.div_ceil(2));
        let capacity = widest_row * usize::from(rows);
        let units = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let unit = units.into_iter().find(|unit| tallest.div_ceil(*unit) <= capacity)?;
        let names_keys = report.key_count() <= MOST_NAMED && tallest <= rows.into() && width >= 5;
        Some(Self {
            left: area.x + (area.width - pitch * bins.len() as u16 + pitch - width) / 2,
            bins,
            figures,
            pitch,
            width,
            top: area.y + 1,
            floor: area.y + 1 + rows,
            per_row: if names_keys {
                1
            } else {
                tallest.div_ceil(unit).div_ceil(rows.into()).max(widest_row.min(2))
            },
            unit,
            names_keys,
        })
    }

    fn column(&self, bin: Bin) -> Option<u16> {
        Some(self.left + self.pitch * self.bins.iter().position(|&other| other == bin)? as u16)
    }

    fn cell(&self, (bin, place): (Bin, usize)) -> Option<Position> {
        let margin = if self.names_keys {
            0
        } else {
            (self.width + 1).saturating_sub(2 * self.per_row as u16) / 2
        };
        let x = self.column(bin)? + margin + 2 * (place % self.per_row) as u16;
        let y = self.floor.checked_sub(1 + (place / self.per_row) as u16)?;
        Some(Position { x, y: y.max(self.top - 1) })
    }

    /// A dot that moves is thrown in an arch. One from a bin that is not shown just lands.
    fn in_flight(&self, dot: &Dot, time: f64) -> Option<Position> {
        let (Some(from), Some(to)) = (self.cell(dot.from), self.cell(dot.to)) else {
            return self.cell(if time < 0.5 { dot.from } else { dot.to });
        };
        let between =
            |from: u16, to: u16| f64::from(from) + (f64::from(to) - f64::from(from)) * time;
        let lift = if dot.from.0 == dot.to.0 { 0.0 } else { 16.0 * time * (1.0 - time) };
        let y = (between(from.y, to.y) - lift).max((self.top - 1).into());
        Some(Position::new(between(from.x, to.x).round() as u16, y.round() as u16))
    }
}

fn load(spread: &Spread, bin: Bin) -> u64 {
    bin.map_or(spread.unserved, |id| spread.load(id)).keys
}

/// The rows of figures under each bin: its load, then what it lost and gained.
fn figures(model: &Model, bins: &[Bin], width: u16) -> Vec<Vec<String>> {
    let loads = |&bin: &Bin| [model.report.before(), &model.report.after].map(|it| load(it, bin));
    let row = |text: &dyn Fn(&Bin) -> String| -> Vec<String> { bins.iter().map(text).collect() };
    let fits = |row: &Vec<String>| row.iter().all(|text| text.chars().count() <= width.into());
    let now = row(&|bin| rounded(loads(bin)[usize::from(!model.view.before)]));
    let Some(movement) = model.movement else { return [now].into_iter().filter(fits).collect() };

    let gained = |bin: &Bin| -> u64 {
        movement.flows.iter().filter(|flow| flow.to == *bin).map(|flow| flow.keys as u64).sum()
    };
    let signed = |sign: &str, count: u64| {
        if count == 0 { String::new() } else { format!("{sign}{}", rounded(count)) }
    };
    let gains = row(&|bin| signed("+", gained(bin)));
    let losses = row(&|bin| signed("−", loads(bin)[0] + gained(bin) - loads(bin)[1]));
    let both = losses
        .iter()
        .zip(&gains)
        .map(|(loss, gain)| format!("{loss} {gain}").trim().into())
        .collect();
    let change = row(&|bin| loads(bin).map(rounded).join(" → "));
    let mut rows = vec![if fits(&change) { change } else { now }];
    rows.extend(if fits(&both) { vec![both] } else { vec![losses, gains] });
    rows.retain(fits);
    rows
}

/// A bin's name, and its figures.
fn base(canvas: &mut Canvas, model: &Model, grid: &Grid, index: usize) {
    let theme = canvas.theme;
    let bin = grid.bins[index];
    let Some(x) = grid.column(bin) else { return };
    let row = |below: u16| Rect::new(x, grid.floor + below, grid.width, 1);
    let width = usize::from(grid.width);
    let ink = model.style_of(bin, &theme);
    let name = bin.map_or("none".into(), |id| {
        let server = model.report.server(id);
        canvas.target(row(0), Target::Server(server.name.to_string()));
        model.signed(id, server.name_within(width.saturating_sub(3)))
    });
    let has_gone = bin.is_some_and(|id| model.sign(id) == Some(glyph::CROSS));
    let style = if has_gone { ink.bold() } else { theme.filled(ink) };
    let filler = if has_gone || theme.colours == Colours::None { glyph::RULE } else { ' ' };
    row(0).positions().for_each(|at| canvas.glyph(at, filler, style));
    let spaced = if theme.width(&name) + 2 <= width { format!(" {name} ") } else { name };
    canvas.centred(row(0), &[span(spaced, style)]);
    if model.hides_owners() {
        return;
    }

    let margin = (grid.pitch - grid.width) / 2;
    for (figures, below) in grid.figures.iter().zip(1..) {
        let cells = Rect { x: x.saturating_sub(margin), width: grid.pitch - 1, ..row(below) };
        let style =
            if figures[index].starts_with(['+', '−']) { ink.bold() } else { theme.text() };
        canvas.centred(cells, &[span(&figures[index], style)]);
    }
}

fn look(model: &Model, theme: &Theme, dot: &Dot, is_hot: bool, is_named: bool) -> Span<'static> {
    let text = dot.key.map(|key| model.spread.keys.text(key));
    let is_inspected = text.is_some() && text == model.view.key;
    let from = dot.from.0;
    let ink = model.style_of(from, theme);
    let is_lit = match dot.key {
        Some(key) => model.is_lit(key),
        None => model.movement.map(|_| from != dot.to.0),
    };
    let is_dimmed =
        is_lit == Some(false) || model.focus.is_some_and(|focus| dot.to.0 != Some(focus));
    let (glyph, style) = match is_lit {
        _ if is_inspected && model.hides_owners() => (glyph::KEY, ink),
        _ if is_hot => (glyph::HOT, theme.filled(theme.alarm())),
        _ if is_dimmed && theme.spells_arcs() => (glyph::KEY_FAINT, theme.quiet()),
        _ if is_dimmed => (glyph::KEY, if is_named { theme.quiet() } else { theme.grey() }),
        Some(true) if theme.spells_arcs() => {
            (model.spelling(from.map_or(Ink::Nobody, Ink::Server), 0), ink.bold())
        }
        Some(true) => (glyph::KEY_MOVED, if is_named { theme.filled(ink) } else { ink.bold() }),
        _ => (glyph::KEY, ink),
    };
    let style = if is_inspected && !model.hides_owners() { theme.chip() } else { style };
    match text.filter(|_| is_named && !model.hides_owners()) {
        Some(name) => span(format!("{glyph} {name} "), style),
        None => span(glyph, style),
    }
}

fn legend(model: &Model, theme: &Theme, grid: &Grid, width: usize) -> Vec<Span<'static>> {
    let mut parts = Vec::new();
    let hidden = model.report.roster.len() - grid.bins.iter().flatten().count();
    parts.extend((hidden > 0).then(|| format!("{} not shown", counted(hidden, "server"))));
    parts.extend((grid.unit > 1).then(|| format!("a dot is {} keys", grouped(grid.unit))));
    if model.movement.is_some_and(|movement| !movement.changed.is_empty()) && model.shows("legend")
    {
        parts.push(match theme.spells_arcs() {
            true => "a letter came from that server".into(),
            false => format!("{} came from the server of its colour", glyph::KEY_MOVED),
        });
        parts.push(format!("{} left", glyph::GHOST));
    }
    while parts.len() > 1 && theme.width(&parts.join("   ")) > width {
        parts.pop();
    }
    vec![span(parts.join("   "), theme.quiet())]
}
