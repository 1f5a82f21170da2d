//! The panel beside the ring: the loads, then what moved or how to read the picture.

use super::panel::Panel;
use super::{flows, legend, loads};
use crate::text::grouped;
use crate::tui::model::Model;

pub fn draw(panel: &mut Panel, model: &Model) {
    if model.is_fitted() && model.lesson.is_none() && panel.room() > 12 {
        let why = format!(
            "This hash uses only a corner of the ring, so the view is fitted to {}-{}.",
            grouped(model.span.first),
            grouped(model.span.last)
        );
        panel.paragraph(&why, panel.theme.strong());
        panel.gap();
    }
    let kept_for_the_rest = if model.movement.is_some() { 8 } else { 2 };
    loads::draw(
        panel,
        model,
        loads::Measure::Keys,
        model.selected(),
        panel.room().saturating_sub(kept_for_the_rest).max(5),
    );
    match model.movement {
        Some(movement) => flows::summary(panel, model, movement),
        None if model.lesson.is_none() => legend::draw(panel, model),
        None => {}
    }
}
