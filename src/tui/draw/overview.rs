//! What stands beside or below a picture: the most telling parts first, as far as there is room.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};

use super::canvas::Canvas;
use super::loads::{self, Measure};
use super::panel::Panel;
use super::{bins, flows, key_table, legend, magnifier, ring};
use crate::tui::model::Model;

/// With this many rows to spare, the keys are shown as bins as well.
const ROWS_FOR_BINS: usize = 12;

pub fn beside(panel: &mut Panel, model: &Model) {
    let dial = panel.dial();
    let is_dense = dial.is_some_and(|dial| ring::is_dense(model, &dial));
    let has_legend = dial.is_some() && model.shows("legend");
    let needs_line = has_legend && !is_dense && model.comparable().is_some() && panel.room() > 4;
    let last_row = panel.reserve(usize::from(needs_line) * 2);

    let has_table = key_table::suits(model) && model.shows("keys");
    if has_table {
        key_table::draw(panel, model, panel.room());
    }
    if model.shows("flows")
        && !has_table
        && let Some(movement) = model.movement
    {
        flows::draw(panel, model, movement, (panel.room() / 4).max(4));
    }
    if is_dense && has_legend {
        magnifier::draw(panel, model);
    }
    // The loads count the inspected key, and would give its owner away.
    if model.shows("loads") && !model.hides_owners() {
        loads::draw(panel, model, Measure::Keys, panel.room());
        panel.gap();
    }
    if let (Some(key), Some(_)) = (&model.view.key, model.movement)
        && model.script().is_none()
        && !has_table
    {
        flows::inspected(panel, model, key);
    }
    match model.movement {
        Some(movement) if model.shows("modulo") && !has_table => {
            flows::against_modulo(panel, model, movement)
        }
        None if has_legend && model.script().is_none() => legend::at_rest(panel, model, is_dense),
        _ => {}
    }
    let has_bins = model.report.key_count() > 0 && !model.report.roster.is_empty() && !has_table;
    if dial.is_some() && has_bins && panel.room() >= ROWS_FOR_BINS && model.gives_hints() {
        panel.inset(panel.room() - 1, |canvas, area| bins::draw_with_legend(canvas, model, area));
        panel.gap();
    }
    if needs_line {
        panel.release(last_row);
        legend::of_change(panel, model);
    }
}

/// The loads and the flows, side by side.
pub fn below(canvas: &mut Canvas, model: &Model, mut area: Rect) {
    let spare = area.height.saturating_sub(height_below(model) + 1);
    if usize::from(spare) >= ROWS_FOR_BINS && model.gives_hints() {
        area.height -= spare;
        bins::draw_with_legend(canvas, model, Rect { y: area.bottom(), height: spare, ..area });
    }
    let movement = model.movement.filter(|it| model.shows("flows") && !it.flows.is_empty());
    let has_loads = model.shows("loads") && !model.hides_owners();
    let columns = usize::from(movement.is_some()) + usize::from(has_loads);
    let areas = Layout::horizontal(vec![Fill(1); columns]).spacing(4).split(area);
    if let Some(movement) = movement {
        flows::draw(&mut Panel::new(canvas, areas[0]), model, movement, area.height.into());
    }
    if has_loads {
        let mut panel = Panel::new(canvas, areas[columns - 1]);
        loads::draw(&mut panel, model, Measure::Keys, area.height.into());
    }
}

/// The rows that [`below`] would like.
pub fn height_below(model: &Model) -> u16 {
    let loads = if model.shows("loads") { model.report.roster.len() + 2 } else { 0 };
    let flows = match model.movement {
        Some(movement) if model.shows("flows") => movement.flows.len() + 1,
        _ => 0,
    };
    loads.max(flows).min(14) as u16
}
