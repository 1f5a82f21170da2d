//! The layout of the views that have the ring on the left.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::canvas::{Canvas, span};
use super::panel::Panel;
use super::{circle, narration, strip};
use crate::tui::model::Model;

const NARROWEST_PANEL: u16 = 30;
const WIDEST_PANEL: u16 = 64;
/// From this many rows the strip is there unasked.
const ROWS_FOR_STRIP: u16 = 35;

/// Draws the ring, and beside it a lesson's words and what `fill` writes.
pub fn beside_ring(
    canvas: &mut Canvas,
    model: &Model,
    body: Rect,
    fill: impl FnOnce(&mut Panel, &Model),
) {
    let view = model.view.name;
    let has_strip =
        view == "strip" || (body.height >= ROWS_FOR_STRIP && matches!(view, "ring" | "moved"));
    let [stage, strip] =
        Layout::vertical([Fill(1), Length(if has_strip { strip::HEIGHT } else { 0 })]).areas(body);
    strip::draw(canvas, model, strip.inner(Margin::new(1, 0)));

    let ring_width = circle::width_for(stage.height, model.aspect);
    let spare = stage.width.saturating_sub(ring_width + 2).clamp(NARROWEST_PANEL, WIDEST_PANEL);
    // Long narration widens its column at the ring's expense, rather than lose its end.
    let holds_narration = |&width: &u16| {
        narration::rows(model, &canvas.theme, width.into()).len() < stage.height.into()
    };
    let widest = stage.width.saturating_sub(22).max(spare);
    let panel_width =
        (spare..widest).find(holds_narration).unwrap_or(widest).min(stage.width.saturating_sub(12));
    let columns = [
        Fill(1),
        Length(ring_width.min(stage.width.saturating_sub(panel_width + 2))),
        Length(1),
        Fill(1),
        Length(panel_width),
        Fill(1),
        Length(1),
    ];
    let [_, ring, _, _, column, _, _] = Layout::horizontal(columns).areas(stage);

    let has_headline = circle::draw(canvas, model, ring);
    let mut panel = Panel::new(canvas, column);
    if stage.height > 16 {
        panel.gap();
    }
    narration::draw(&mut panel, model);
    if !has_headline && model.lesson.is_none() && matches!(view, "ring" | "strip") {
        circle::headline(model, &panel.theme, panel.width())
            .iter()
            .for_each(|line| panel.row(line));
        panel.gap();
    }
    fill(&mut panel, model);
    if let Some(last) = column.rows().next_back().filter(|_| canvas.drawn.is_cut) {
        canvas.fill(last, canvas.theme.text());
        canvas.line(last, &[span("… more in a larger window", canvas.theme.quiet())]);
    }
}
