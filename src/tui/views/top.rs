//! The hottest keys, the busiest servers and the widest arcs.

use ratatui::text::Span;

use super::view::View;
use crate::keys::KeyId;
use crate::report;
use crate::text::{grouped, percent};
use crate::tui::draw::{Panel, beside_picture, plain, span};
use crate::tui::model::Model;

pub static VIEW: View = View::with_panel(
    "The hottest keys, busiest servers and widest arcs",
    |canvas, model, stage| beside_picture(canvas, model, stage, draw),
);

fn draw(panel: &mut Panel, model: &Model) {
    let report = model.report;
    let spread = &*model.report.after;
    let top = report::top(report, model.view.top);
    let gaps = panel.room() >= 3 * (model.view.top.min(3) + 2) - 1;
    let rows = ((panel.room() + usize::from(gaps)) / 3).saturating_sub(1 + usize::from(gaps));

    key_ranking(panel, model, &top.keys, rows);
    panel.gap_if(gaps);
    ranking(panel, ["Busiest servers", "hits"], &top.servers, rows, |&(hits, id)| {
        let mut figure = hits_figure(model, hits);
        if spread.cluster.servers.has_weights() {
            figure += &format!(" {:.2}× due", spread.busyness(id));
        }
        (vec![model.server_span(Some(id), 16)], figure)
    });
    panel.gap_if(gaps);
    ranking(panel, ["Widest arcs", "of the ring"], &top.arcs, rows, |&(share, arc)| {
        let style = model.style_of(spread.layout.server_of_arc(arc)).bold();
        (vec![span(spread.layout.row(arc).name.short(), style)], percent(share))
    });
}

pub fn hottest_keys(panel: &mut Panel, model: &Model, rows: usize) {
    if rows > 0 && model.spread.keys.has_traffic() {
        panel.gap();
        key_ranking(panel, model, &report::top(model.report, rows).keys, rows);
    }
}

fn key_ranking(panel: &mut Panel, model: &Model, keys: &[(u64, KeyId)], rows: usize) {
    let spread = &model.report.after;
    ranking(panel, ["Hottest keys", "hits"], keys, rows, |&(hits, id)| {
        let server = model.server_span(spread.servers[id as usize], 3);
        (vec![server, plain(format!(" {}", spread.keys.text(id)))], hits_figure(model, hits))
    });
}

fn hits_figure(model: &Model, hits: u64) -> String {
    format!("{} {:>4}", grouped(hits), percent(model.report.after.share_of_hits(hits)))
}

/// The first entries, and always the last, since the K-th largest is what was asked for.
fn ranking<T>(
    panel: &mut Panel,
    [title, unit]: [&str; 2],
    entries: &[T],
    rows: usize,
    row: impl Fn(&T) -> (Vec<Span<'static>>, String),
) {
    let theme = panel.theme;
    let rows = rows.min(entries.len());
    panel.heading(title, if entries.is_empty() { "none" } else { unit });
    let width = grouped(entries.len()).len();
    for index in (0..rows).map(|index| if index + 1 == rows { entries.len() - 1 } else { index }) {
        let (mut left, figure) = row(&entries[index]);
        left.insert(0, span(format!("{:>width$} ", grouped(index + 1)), theme.quiet()));
        panel.split_row(&left, &[plain(figure)]);
    }
}
