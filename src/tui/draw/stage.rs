//! The layout of the views that have the scheme's picture on the left, and a panel on the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::canvas::{Canvas, span};
use super::panel::Panel;
use super::{bins, headline, line, narration, ring, slots};
use crate::tui::model::{Framing, Model};

const NARROWEST_PANEL: u16 = 31;
const WIDEST_PANEL: u16 = 56;

/// Draws the picture that suits the scheme. Returns whether the headline found room in it.
pub fn picture(canvas: &mut Canvas, model: &Model, area: Rect) -> bool {
    let inset = area.inner(Margin::new(1, 0));
    match model.report.scheme().view {
        "ring" => return ring::draw(canvas, model, area),
        "table" => _ = slots::draw(canvas, model, inset),
        "line" => _ = line::draw(canvas, model, inset),
        // Every scheme can be drawn as bins.
        _ => bins::draw_with_headline(canvas, model, inset),
    }
    true
}

/// Draws the picture, and beside it a lesson's words and what `fill` writes.
pub fn beside_picture(
    canvas: &mut Canvas,
    model: &Model,
    stage: Rect,
    fill: impl FnOnce(&mut Panel, &Model),
) {
    let is_alone = model.framing != Framing::Screen
        && model.view.parts.is_empty()
        && model.view.name == "ring";
    let ring_width = ring::width_for(stage.height, model.aspect);
    let narrowest = NARROWEST_PANEL.min(stage.width * 4 / 9);
    let spare = stage.width.saturating_sub(ring_width + 2).clamp(narrowest, WIDEST_PANEL);
    // Long narration widens its column at the picture's expense, rather than lose its end.
    let holds_narration =
        |&width: &u16| narration::rows(model, width.into()).len() < stage.height.into();
    let widest = stage.width.saturating_sub(22).max(spare);
    let panel_width =
        (spare..widest).find(holds_narration).unwrap_or(widest).min(stage.width.saturating_sub(12));
    let columns = [Fill(1), Length(1), Length(if is_alone { 0 } else { panel_width }), Length(1)];
    let [left, _, column, _] = Layout::horizontal(columns).areas(stage);

    let has_headline = picture(canvas, model, left);
    let mut panel = Panel::new(canvas, column);
    panel.gap_if(stage.height > 16);
    narration::draw(&mut panel, model);
    if !has_headline && model.lesson.is_none() && matches!(model.view.name, "ring" | "strip") {
        for line in headline::lines(model, panel.width()) {
            panel.row(&[line]);
        }
        panel.gap();
    }
    fill(&mut panel, model);
    if canvas.drawn.is_cut
        && let Some(last) = column.rows().next_back()
    {
        canvas.fill(last, canvas.theme.text());
        canvas.line(last, &[span("… more in a larger window", canvas.theme.quiet())]);
    }
}
