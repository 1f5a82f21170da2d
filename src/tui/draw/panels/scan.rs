//! A range query, and the servers that it touches.

use super::server_span;
use crate::text::{counted, grouped};
use crate::tui::draw::canvas::span;
use crate::tui::draw::picture::Picture;
use crate::tui::draw::sheet::{Bar, Sheet};
use crate::tui::theme::glyph;

pub fn draw(sheet: &mut Sheet, picture: &Picture) {
    let (theme, (from, to)) = (sheet.theme, &picture.view.scan);
    let (scan, servers) = (picture.analysis.scan(from, to), picture.analysis.after.cluster.servers.len());
    sheet.heading(&format!("Scan {from} to {to}"), "");
    let found = format!("{} {}", glyph::KEY_MOVED, scan.summary(servers));
    sheet.paragraph(&found, theme.strong());
    sheet.paragraph(&format!("A client must ask {}.", counted(scan.asked, "server")), theme.text());
    sheet.gap();
    let most = scan.holders.iter().map(|&(_, keys)| keys).max().unwrap_or(1);
    for &(server, keys) in scan.holders.iter().take(sheet.room()) {
        let name = server_span(picture, Some(server), &theme, 3);
        let mut row = vec![span(format!(" {:4}", name.content), name.style)];
        let width = sheet.width().saturating_sub(grouped(most).len() + 6);
        row.extend(
            Bar::plain(keys as f64 / most as f64, picture.style_of(Some(server), &theme))
                .spans(width, &theme),
        );
        sheet.split_row(&row, &[span(grouped(keys), theme.text())]);
    }
}
