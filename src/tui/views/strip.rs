//! The ring, and the same unrolled below it.

use super::view::View;
use crate::tui::draw::{beside_ring, overview};

pub static VIEW: View =
    View::new(|canvas, model, stage| beside_ring(canvas, model, stage, overview::draw));
