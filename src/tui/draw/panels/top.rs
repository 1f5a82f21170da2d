//! The hottest keys, the busiest servers and the widest arcs.

use ratatui::text::Span;

use super::server_span;
use crate::text::{fraction, grouped, percent};
use crate::tui::Theme;
use crate::tui::draw::canvas::span;
use crate::tui::draw::picture::Picture;
use crate::tui::draw::sheet::Sheet;

pub fn draw(sheet: &mut Sheet, picture: &Picture) {
    let (theme, analysis, side) = (sheet.theme, picture.analysis, &*picture.analysis.after);
    let top = analysis.top(picture.view.top);
    let gaps = sheet.room() >= 3 * (picture.view.top.min(3) + 2) - 1;
    let rows = ((sheet.room() + usize::from(gaps)) / 3).saturating_sub(1 + usize::from(gaps));

    ranking(sheet, ["Hottest keys", "hits"], &top.keys, rows, |&(hits, id)| {
        key_row(picture, &theme, hits, id)
    });
    gaps.then(|| sheet.gap());
    ranking(sheet, ["Busiest servers", "hits"], &top.servers, rows, |&(hits, id)| {
        let mut figure = hits_figure(picture, hits);
        if side.cluster.servers.has_weights() {
            figure += &format!(" {:.2}× due", side.busyness(id));
        }
        (vec![server_span(picture, Some(id), &theme, 16)], figure)
    });
    gaps.then(|| sheet.gap());
    ranking(sheet, ["Widest arcs", "of the ring"], &top.arcs, rows, |&(width, arc)| {
        let style = picture.style_of(side.layout.serving(Some(arc)), &theme).bold();
        (
            vec![span(analysis.shortened(&analysis.point_name(side, arc)), style)],
            percent(width as f64 / side.layout.circle.width() as f64),
        )
    });
}

pub fn hottest_keys(sheet: &mut Sheet, picture: &Picture, rows: usize) {
    let theme = sheet.theme;
    if rows > 0 && picture.side.keys.keys.has_traffic() {
        sheet.gap();
        ranking(sheet, ["Hottest keys", "hits"], &picture.analysis.top(rows).keys, rows, |&(hits, id)| {
            key_row(picture, &theme, hits, id)
        });
    }
}

fn key_row(picture: &Picture, theme: &Theme, hits: u64, id: u32) -> (Vec<Span<'static>>, String) {
    let side = &picture.analysis.after;
    let key = side.keys.keys.text(id);
    let server = server_span(picture, side.server_of(&key), theme, 3);
    (vec![server, span(format!(" {key}"), theme.text())], hits_figure(picture, hits))
}

fn hits_figure(picture: &Picture, hits: u64) -> String {
    format!("{} {:>4}", grouped(hits), percent(fraction(hits, picture.analysis.after.total_hits())))
}

/// The first entries, and always the last, since the K-th largest is what was asked for.
fn ranking<T>(
    sheet: &mut Sheet,
    [title, unit]: [&str; 2],
    entries: &[T],
    rows: usize,
    row: impl Fn(&T) -> (Vec<Span<'static>>, String),
) {
    let (theme, rows) = (sheet.theme, rows.min(entries.len()));
    sheet.heading(title, if entries.is_empty() { "none" } else { unit });
    let width = grouped(entries.len()).len();
    for index in (0..rows).map(|index| if index + 1 == rows { entries.len() - 1 } else { index }) {
        let (mut left, figure) = row(&entries[index]);
        left.insert(0, span(format!("{:>width$} ", grouped(index + 1)), theme.quiet()));
        sheet.split_row(&left, &[span(figure, theme.text())]);
    }
}
