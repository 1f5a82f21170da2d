//! What a view provides.

use ratatui::layout::Rect;

use crate::text::grouped;
use crate::tui::binding::Binding;
use crate::tui::draw::Canvas;
use crate::tui::model::Model;

pub struct View {
    /// A line for the menu.
    pub about: &'static str,
    /// Fills the stage: all between the header and the caption.
    pub draw: Draw,
    /// The sentence under the stage.
    pub caption: fn(&Model) -> String,
    /// Keys that work only here. Make them with `view_key`.
    pub keys: &'static [Binding],
    /// Whether it puts a lesson's words in a panel. Otherwise they go below the stage.
    pub has_panel: bool,
}

type Draw = fn(&mut Canvas, &Model, Rect);

impl View {
    /// A view whose caption tells the highlighted change.
    pub const fn new(about: &'static str, draw: Draw) -> Self {
        Self { about, draw, caption, keys: &[], has_panel: false }
    }

    /// The same, for one that draws with `beside_picture`.
    pub const fn with_panel(about: &'static str, draw: Draw) -> Self {
        Self { has_panel: true, ..Self::new(about, draw) }
    }
}

pub fn caption(model: &Model) -> String {
    if model.view.before {
        "Before the change. Press b for after.".into()
    } else if model.is_fitted() && model.movement.is_none() {
        let [first, last] = [model.span.first, model.span.last].map(grouped);
        format!("Fitted to {first}-{last}: this hash leaves the rest of the ring empty.")
    } else {
        model.report.caption().short()
    }
}
