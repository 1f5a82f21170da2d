//! Modulo beside the scene's scheme, as bins, on the same keys and the same change.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::view::View;
use crate::scheme::{SCHEMES, modulo};
use crate::text::percent;
use crate::tui::draw::{Canvas, bins, headline, plain, span, strong};
use crate::tui::model::Model;

pub static VIEW: View =
    View { caption, ..View::new("Two schemes side by side, on the same keys and change", draw) };

fn caption(model: &Model) -> String {
    match model.report.scene.change.as_ref().filter(|it| it.before.scheme == model.report.scheme())
    {
        Some(change) => format!("{}, on the same keys.", change.title.short()),
        None => "The same keys on the same servers, placed in two ways.".into(),
    }
}

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let theme = canvas.theme;
    let own = model.report.scheme();
    let rival = if *own == modulo::SCHEME { SCHEMES[0] } else { own };
    let sides = [("hash % N", &modulo::SCHEME), (rival.name, rival)]
        .map(|(name, scheme)| (name, model.report_under(scheme)));
    let reports = || sides.iter().filter_map(|(_, report)| report.as_deref());
    let tallest = reports().map(bins::tallest).max().unwrap_or(0);

    let [title, halves, legend_row] =
        Layout::vertical([Length(1), Fill(1), Length(1)]).areas(stage.inner(Margin::new(1, 0)));
    if let Some(report) = reports().next().filter(|report| report.movement.is_some()) {
        canvas.centred(title, &headline::lines(&model.of(report), 0)[..1]);
    }
    let mut legend = Vec::new();
    let halves: [Rect; 2] = Layout::horizontal([Fill(1); 2]).spacing(4).areas(halves);
    for ((name, report), half) in sides.iter().zip(halves) {
        let [heading, area] = Layout::vertical([Length(1), Fill(1)]).areas(half);
        let mut words = vec![span(format!(" {name} "), theme.chip())];
        match report {
            None => words.push(span(" past a limit", theme.quiet())),
            Some(report) => {
                if let (Some(movement), Some([count, _])) = (&report.movement, report.headline()) {
                    words.push(strong(format!(" {count}")));
                    let share = percent(report.fraction_of_keys(movement.changed.len()));
                    words.push(plain(format!("  {share}")));
                }
                legend = bins::draw(canvas, &model.of(report), area, tallest, legend_row.width);
            }
        }
        if theme.width_of(&words) > heading.width.into() {
            words.truncate(2);
        }
        canvas.centred(heading, &words);
    }
    canvas.centred(legend_row, &legend);
}
