//! Redis and Couchbase: key, then slot, then the table, then server and copies.

use super::borrowed::{caption_under, under, with_figures};
use super::view::View;
use crate::tui::draw::slots;

pub static VIEW: View = View {
    caption: |model| caption_under("table", model),
    ..View::new("Key, slot, table, server: Redis and Couchbase", |canvas, model, stage| {
        under("table", model, |model| with_figures(canvas, model, stage, slots::draw))
    })
};
