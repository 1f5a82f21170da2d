//! A column of keys for each server, on the whole stage.

use ratatui::layout::Margin;

use super::view::View;
use crate::tui::draw::bins;

pub static VIEW: View = View::new("A column of keys for each server", |canvas, model, stage| {
    bins::draw_with_headline(canvas, model, stage.inner(Margin::new(1, 0)))
});
