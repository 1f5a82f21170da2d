//! A range query, and the servers that it touches.

use super::view::View;
use crate::report;
use crate::text::{counted, grouped};
use crate::tui::draw::{Bar, Panel, beside_picture, plain, span};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

pub static VIEW: View =
    View::with_panel("The servers that a range query touches", |canvas, model, stage| {
        beside_picture(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    let theme = panel.theme;
    let (from, to) = &model.view.scan;
    let scan = report::scan(model.report, from, to);
    let servers = model.report.after.cluster.servers.len();
    panel.heading(&format!("Scan {from} to {to}"), "");
    let found = format!("{} {}", glyph::KEY_MOVED, scan.summary(servers));
    panel.paragraph(&found, theme.strong());
    panel.paragraph(&format!("A client must ask {}.", counted(scan.asked, "server")), theme.text());
    panel.gap();
    let most = scan.holders.iter().map(|&(_, keys)| keys).max().unwrap_or(1);
    for &(server, keys) in scan.holders.iter().take(panel.room()) {
        let name = model.server_span(Some(server), 3);
        let mut row = vec![span(format!(" {:4}", name.content), name.style)];
        let width = panel.width().saturating_sub(grouped(most).len() + 6);
        let bar = Bar::plain(keys as f64 / most as f64, model.style_of(server));
        row.extend(bar.spans(width, &theme));
        panel.split_row(&row, &[plain(grouped(keys))]);
    }
}
