//! Key ranges, on a line in text order.

use super::borrowed::{caption_under, under, with_figures};
use super::view::View;
use crate::tui::draw::line;

pub static VIEW: View = View {
    caption: |model| caption_under("line", model),
    ..View::new("Key ranges on a line, in text order", |canvas, model, stage| {
        under("line", model, |model| with_figures(canvas, model, stage, line::draw))
    })
};
