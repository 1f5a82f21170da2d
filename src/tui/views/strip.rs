//! The ring, and the same unrolled below it.

use crossterm::event::KeyCode::{Char, Left, Right};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::view::View;
use crate::tui::binding::Action::{Pan, Zoom};
use crate::tui::binding::Way::{Back, On};
use crate::tui::binding::view_key;
use crate::tui::draw::{Canvas, beside_picture, overview, strip};
use crate::tui::model::Model;

pub static VIEW: View = View {
    keys: &[
        view_key("z/Z", "zoom", &[(Char('z'), Zoom(On)), (Char('Z'), Zoom(Back))]),
        view_key("←→", "pan", &[(Left, Pan(Back)), (Right, Pan(On))]),
    ],
    ..View::with_panel("The ring unrolled, before and after, at any zoom", draw)
};

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let [above, below] = Layout::vertical([Fill(1), Length(strip::HEIGHT)]).areas(stage);
    beside_picture(canvas, model, above, overview::beside);
    strip::draw(canvas, model, below.inner(Margin::new(1, 0)));
}
