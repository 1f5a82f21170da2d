//! The ring before the highlighted change and after it, side by side.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::view::View;
use crate::report::Report;
use crate::scene::Scene;
use crate::text::percent;
use crate::tui::draw::{Canvas, picture, plain, span, strong};
use crate::tui::model::Model;

pub static VIEW: View = View::new("Before and after the change, side by side", draw);

fn draw(canvas: &mut Canvas, model: &Model, stage: Rect) {
    let theme = canvas.theme;
    let reports = model.report.extra("pair", || {
        model.report.sides().map(|spread| {
            let cluster = spread.cluster.clone();
            Report::of(&Scene { cluster, keys: spread.keys.clone(), change: None })
        })
    });
    // In a lesson the two may be rivals, of which neither came first.
    let names = if model.script().is_some() { ["left", "right"] } else { ["before", "after"] };
    let halves = Layout::horizontal([Fill(1); 2]).spacing(2);
    let halves = halves.areas::<2>(stage.inner(Margin::new(1, 0)));
    for ((report, name), half) in reports.iter().zip(names).zip(halves) {
        let [ring, label] = Layout::vertical([Fill(1), Length(1)]).areas(half);
        let side = model.of(report);
        picture(canvas, &side, ring);

        let mut words = vec![span(format!(" {name} "), theme.chip())];
        if !model.is_asking()
            && let Some((busiest, _)) = report.after.busiest()
        {
            words.extend([
                plain(" busiest: "),
                side.server_span(Some(busiest), 10),
                strong(format!(" with {}", percent(report.after.portion(busiest)))),
            ]);
        }
        canvas.centred(label, &words);
    }
}
