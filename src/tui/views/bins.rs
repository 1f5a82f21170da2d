//! A column of keys for each server.

use super::view::View;
use crate::tui::draw::{beside_ring, overview};

pub static VIEW: View =
    View::with_panel("A column of keys for each server", |canvas, model, stage| {
        beside_ring(canvas, model, stage, overview::draw)
    });
