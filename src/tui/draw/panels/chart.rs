//! Imbalance and memory against the vnode count, measured beside theory.

use crate::scene::Analysis;
use crate::scene::analysis::BYTES_PER_VNODE;
use crate::text::{grouped, percent};
use crate::tui::draw::canvas::span;
use crate::tui::draw::sheet::{Bar, Sheet};
use crate::tui::theme::glyph;

pub fn draw(sheet: &mut Sheet, analysis: &Analysis) {
    let (theme, chart) = (sheet.theme, analysis.chart());
    if chart.is_empty() {
        return sheet.paragraph("The chart needs servers. Press a to add one.", theme.text());
    }
    if analysis.scheme() != crate::scheme::Scheme::Ring {
        let hash = analysis.after.cluster.settings.hash;
        sheet.paragraph(
            &format!("These figures are of the plain ring with {hash}, not of {}.", analysis.scheme()),
            theme.strong(),
        );
    }
    sheet.heading("vnodes", &format!("spread {}theory memory", glyph::FAIR));
    let longest = chart.iter().map(|row| row.measured.max(row.theory)).fold(f64::MIN_POSITIVE, f64::max);
    for row in chart {
        let style =
            if row.vnodes == analysis.after.cluster.settings.vnodes { theme.strong() } else { theme.text() };
        let bar =
            Bar { tick: Some(row.theory / longest), ..Bar::plain(row.measured / longest, theme.quiet()) };
        let mut left = vec![span(format!("{:>5} ", grouped(row.vnodes)), style)];
        left.extend(bar.spans(sheet.width().saturating_sub(24), &theme));
        let figures =
            format!("{:>4}  {:>4} {:>6}", percent(row.measured), percent(row.theory), size(row.bytes));
        sheet.split_row(&left, &[span(figures, style)]);
    }
    sheet.note(&format!(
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
