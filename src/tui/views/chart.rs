//! Imbalance and memory against the vnode count, measured beside theory.

use super::view::View;
use crate::report::{self, BYTES_PER_VNODE};
use crate::scheme::ring;
use crate::text::{grouped, percent};
use crate::tui::draw::{Bar, Panel, beside_ring, span};
use crate::tui::model::Model;
use crate::tui::theme::glyph;

pub static VIEW: View =
    View::with_panel("How many vnodes are enough, over many rings", |canvas, model, stage| {
        beside_ring(canvas, model, stage, draw)
    });

fn draw(panel: &mut Panel, model: &Model) {
    let report = model.report;
    let (theme, chart) = (panel.theme, report::chart(report));
    if chart.is_empty() {
        return panel.paragraph("The chart needs servers. Press a to add one.", theme.text());
    }
    if *report.scheme() != ring::SCHEME {
        let hash = report.after.cluster.settings.hash;
        panel.paragraph(
            &format!(
                "These figures are of the plain ring with {hash}, not of {}.",
                report.scheme()
            ),
            theme.strong(),
        );
    }
    panel.heading("vnodes", &format!("spread {}theory memory", glyph::FAIR));
    let longest =
        chart.iter().map(|row| row.measured.max(row.theory)).fold(f64::MIN_POSITIVE, f64::max);
    for row in chart.iter() {
        let style = if row.vnodes == report.after.cluster.settings.vnodes {
            theme.strong()
        } else {
            theme.text()
        };
        let bar = Bar {
            tick: Some(row.theory / longest),
            ..Bar::plain(row.measured / longest, theme.quiet())
        };
        let mut left = vec![span(format!("{:>5} ", grouped(row.vnodes)), style)];
        left.extend(bar.spans(panel.width().saturating_sub(24), &theme));
        let figures = format!(
            "{:>4}  {:>4} {:>6}",
            percent(row.measured),
            percent(row.theory),
            size(row.bytes)
        );
        panel.split_row(&left, &[span(figures, style)]);
    }
    panel.note(&format!(
        "Spread: the standard deviation of the shares, over the fair share. Memory: {BYTES_PER_VNODE} bytes a vnode."
    ));
}

fn size(bytes: u64) -> String {
    match bytes as f64 {
        ..999.5 => format!("{bytes} B"),
        bytes @ ..999_500.0 => format!("{:.0} kB", bytes / 1e3),
        bytes => format!("{:.0} MB", bytes / 1e6),
    }
}
