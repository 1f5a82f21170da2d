//! Only a headline, in letters that the back row can read.

use super::view::View;
use crate::text::percent;
use crate::tui::draw::{Panel, beside_picture, blank, headline, large};
use crate::tui::model::Model;

pub static VIEW: View =
    View::with_panel("Only the picture and a large headline", |canvas, model, stage| {
        beside_picture(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    let theme = panel.theme;
    let report = model.report;
    let (text, style) = match (model.movement, &model.view.key) {
        (Some(movement), _) if report.key_count() > 0 => {
            (percent(report.fraction_of_keys(movement.changed.len())), theme.text())
        }
        (Some(movement), _) => (percent(movement.share.unwrap_or(0.0)), theme.text()),
        (None, Some(key)) => {
            let owner = model.spread.server_of(key);
            (model.mark(owner).into(), model.style_of(owner))
        }
        (None, None) => (report.key_count().to_string(), theme.text()),
    };
    let lines: Vec<_> =
        headline::lines(model, panel.width()).into_iter().map(|line| vec![line]).collect();
    let letters = large(&text, style, panel, lines.len() + 1);
    panel.skip(panel.room().saturating_sub(letters.len() + lines.len() + 1) / 2);
    let width = panel.width();
    for line in letters.iter().chain(&[Vec::new()]).chain(&lines) {
        let margin = blank(width.saturating_sub(theme.width_of(line)) / 2);
        panel.row(&[&[margin], &line[..]].concat());
    }
}
