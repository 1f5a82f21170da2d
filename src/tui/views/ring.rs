//! The ring, with the loads and what moved. Under another scheme, `view ring` shows that
//! scheme's own view.

use super::view::View;
use crate::tui::draw::{beside_picture, overview};

pub static VIEW: View =
    View::with_panel("The picture that suits the scheme", |canvas, model, stage| {
        beside_picture(canvas, model, stage, overview::beside)
    });
