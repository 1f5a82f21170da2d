//! The ring, with the loads and what moved.

use super::view::View;
use crate::tui::draw::{beside_ring, overview};

pub static VIEW: View =
    View::with_panel("The picture that suits the scheme", |canvas, model, stage| {
        beside_ring(canvas, model, stage, |panel, model| {
            // The loads count the inspected key, and would give its owner away.
            if !(model.is_asking() && model.view.key.is_some()) {
                overview::draw(panel, model);
            }
        })
    });
