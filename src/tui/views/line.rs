//! Ranges on a line, in text order.

use super::view::View;
use crate::tui::draw::{beside_ring, overview};

pub static VIEW: View =
    View::with_panel("Ranges on a line, in text order", |canvas, model, stage| {
        beside_ring(canvas, model, stage, overview::draw)
    });
