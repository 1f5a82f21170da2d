//! The picture alone as SVG, for a slide or a page.

use ratatui::layout::Rect;

use super::svg::svg;
use crate::tui::app::App;

pub fn figure_svg(app: &mut App, area: Rect) -> String {
    svg(&app.figure(area), &app.theme)
}
