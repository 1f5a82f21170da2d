//! The arithmetic of hash % N.

use super::view::View;
use crate::tui::draw::{beside_ring, overview};

pub static VIEW: View = View::with_panel("The arithmetic of hash % N", |canvas, model, stage| {
    beside_ring(canvas, model, stage, overview::draw)
});
