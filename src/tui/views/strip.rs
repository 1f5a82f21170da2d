//! The ring, and the same unrolled below it.

use crossterm::event::KeyCode::{Char, Left, Right};

use super::view::View;
use crate::tui::binding::Action::{Pan, Zoom};
use crate::tui::binding::Way::{Back, On};
use crate::tui::binding::view_key;
use crate::tui::draw::{beside_ring, overview};

pub static VIEW: View = View {
    keys: &[
        view_key("z/Z", "zoom", &[(Char('z'), Zoom(On)), (Char('Z'), Zoom(Back))]),
        view_key("←→", "pan", &[(Left, Pan(Back)), (Right, Pan(On))]),
    ],
    ..View::with_panel(
        "The ring unrolled, before and after, at any zoom",
        |canvas, model, stage| beside_ring(canvas, model, stage, overview::draw),
    )
};
