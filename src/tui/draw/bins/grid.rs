//! The layout of the bins, and of the figures under them.

use ratatui::layout::{Position, Rect};

use super::stacks::{Bin, Dot};
use crate::text::rounded;
use crate::tui::model::Model;

const NARROWEST_BIN: u16 = 3;
const MOST_NAMED: usize = 24;

/// Where the bins stand, and how their dots are packed.
pub struct Grid {
    pub bins: Vec<Bin>,
    /// Rows with a text for each bin.
    pub figures: Vec<Vec<String>>,
    left: u16,
    /// From one bin to the next.
    pub pitch: u16,
    pub width: u16,
    top: u16,
    /// The row of the servers' names.
    pub floor: u16,
    per_row: usize,
    /// The keys that one dot stands for.
    pub unit: usize,
    pub names_keys: bool,
}

impl Grid {
    pub fn fit(model: &Model, area: Rect, tallest: usize) -> Option<Self> {
        let report = model.report;
        let mut bins: Vec<Bin> = report.roster.iter().map(|server| Some(server.id)).collect();
        let by_turn = |bin: &Bin| bin.map_or(u64::MAX, |id| report.server(id).turn);
        let has_unserved = report.sides().iter().any(|it| it.load(None).keys > 0);
        bins.extend((has_unserved && !bins.is_empty()).then_some(None));
        let longest_mark = report.roster.iter().map(|it| it.look.mark.len() as u16).max()?;
        let most = usize::from(area.width / (longest_mark + 2).max(NARROWEST_BIN));
        if bins.len() > most {
            // Those that the change hit hardest are the ones to see.
            let change =
                |&bin: &Bin| report.before().load(bin).keys.abs_diff(report.after.load(bin).keys);
            bins.sort_by_cached_key(|bin| std::cmp::Reverse(change(bin)));
            bins.truncate(most);
        }
        bins.sort_by_key(by_turn);

        let pitch = area.width.checked_div(bins.len() as u16)?.min(22 + area.width / 16);
        let figures = figures(model, &bins, pitch - 1);
        // Room for all three is kept where bins are narrow, so that two sets of them stand level.
        let below = if pitch < 14 { 3 } else { figures.len() as u16 };
        let below = if model.movement.is_some() { below } else { 1 };
        let rows = area.height.checked_sub(2 + below).filter(|&rows| rows > 0)?;
        let width = pitch - (pitch / 5).max(1);
        // The gap between two bins must be wider than that between two dots.
        let widest_row = usize::from(width.div_ceil(2).min((pitch - 1) / 2));
        let capacity = widest_row * usize::from(rows);
        let units = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let unit = units.into_iter().find(|unit| tallest.div_ceil(*unit) <= capacity)?;
        let names_keys = report.key_count() <= MOST_NAMED && tallest <= rows.into() && width >= 5;
        let needed_per_row = tallest.div_ceil(unit).div_ceil(rows.into());
        let per_row = needed_per_row.max(widest_row.min(2)).max(widest_row / 3);
        Some(Self {
            left: area.x + (area.width - pitch * bins.len() as u16 + pitch - width) / 2,
            bins,
            figures,
            pitch,
            width,
            top: area.y + 1,
            floor: area.y + 1 + rows,
            per_row: if names_keys { 1 } else { per_row },
            unit,
            names_keys,
        })
    }

    pub fn column(&self, bin: Bin) -> Option<u16> {
        Some(self.left + self.pitch * self.bins.iter().position(|&other| other == bin)? as u16)
    }

    pub fn cell(&self, (bin, place): (Bin, usize)) -> Option<Position> {
        let spare = (self.width + 1).saturating_sub(2 * self.per_row as u16);
        let margin = if self.names_keys { 0 } else { spare / 2 };
        let x = self.column(bin)? + margin + 2 * (place % self.per_row) as u16;
        let y = self.floor.checked_sub(1 + (place / self.per_row) as u16)?;
        Some(Position { x, y: y.max(self.top - 1) })
    }

    /// A dot that moves is thrown in an arch. One from a bin that is not shown just lands.
    pub fn in_flight(&self, dot: &Dot, time: f64) -> Option<Position> {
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

/// The rows of figures under each bin: its load, then what it lost and gained.
fn figures(model: &Model, bins: &[Bin], width: u16) -> Vec<Vec<String>> {
    let loads = |&bin: &Bin| model.report.sides().map(|side| side.load(bin).keys);
    let row = |text: &dyn Fn(&Bin) -> String| -> Vec<String> { bins.iter().map(text).collect() };
    let fits = |row: &Vec<String>| row.iter().all(|text| text.chars().count() <= width.into());
    let now = row(&|bin| rounded(loads(bin)[usize::from(!model.view.before)]));
    let Some(movement) = model.movement else { return [now].into_iter().filter(fits).collect() };

    let gained = |bin: &Bin| movement.keys_where(|flow| flow.to == *bin) as u64;
    let signed = |sign: &str, count: u64| {
        if count == 0 { String::new() } else { format!("{sign}{}", rounded(count)) }
    };
    let gain = |bin: &Bin| signed("+", gained(bin));
    let loss = |bin: &Bin| signed("−", loads(bin)[0] + gained(bin) - loads(bin)[1]);
    let both = row(&|bin| format!("{} {}", loss(bin), gain(bin)).trim().into());
    let change = row(&|bin| loads(bin).map(rounded).join(" → "));
    let mut rows = vec![if fits(&change) { change } else { now }];
    rows.extend(if fits(&both) { vec![both] } else { vec![row(&loss), row(&gain)] });
    rows.retain(fits);
    rows
}
