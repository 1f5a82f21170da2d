//! What a view provides.

use ratatui::layout::Rect;

use crate::text::grouped;
use crate::tui::draw::Canvas;
use crate::tui::model::Model;

pub struct View {
    /// Fills the stage: all between the header and the caption.
    pub draw: Draw,
    /// The sentence under the stage.
    pub caption: fn(&Model) -> String,
}

type Draw = fn(&mut Canvas, &Model, Rect);

impl View {
    /// A view whose caption tells the highlighted change.
    pub const fn new(draw: Draw) -> Self {
        Self { draw, caption }
    }
}

fn caption(model: &Model) -> String {
    if model.view.before {
        "Before the change. Each ◆ is about to lose its server.".into()
    } else if model.is_fitted() && model.movement.is_none() {
        let [first, last] = [model.span.first, model.span.last].map(grouped);
        format!("Fitted to {first}-{last}: this hash leaves the rest of the ring empty.")
    } else {
        model.report.caption().short()
    }
}
