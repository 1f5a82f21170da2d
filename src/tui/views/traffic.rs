//! Each server's hits, and the hottest keys.

use super::top::hottest_keys;
use super::view::View;
use crate::tui::draw::loads::{self, Measure};
use crate::tui::draw::{Panel, beside_picture};
use crate::tui::model::Model;

pub static VIEW: View =
    View::with_panel("Each server's hits, and the hottest keys", |canvas, model, stage| {
        beside_picture(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    loads::draw(panel, model, Measure::Hits, panel.room().saturating_sub(4));
    hottest_keys(panel, model, panel.room().saturating_sub(2).min(10));
    if !model.spread.keys.has_traffic() && model.gives_hints() {
        panel.note("Each key has one hit. Type :skew 1 to make some hot.");
    }
}
