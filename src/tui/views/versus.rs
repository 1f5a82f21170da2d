//! Modulo and the ring side by side, on the same keys and the same change.

use std::sync::Arc;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::view::View;
use crate::report::{self, Report};
use crate::scheme::{modulo, ring};
use crate::script::ViewState;
use crate::tui::draw::{Canvas, circle, span};
use crate::tui::model::Model;

pub static VIEW: View =
    View { caption, ..View::new("Two schemes side by side, on the same keys and change", draw) };

fn caption(model: &Model) -> String {
    match pair(model.report)[0].as_ref().and_then(|report| report.title()) {
        Some(title) => {
            format!("{}, on the same keys. Each ◆ has another server, or none.", title.short())
        }
        None => "The same keys on the same servers, placed in two ways.".into(),
    }
}

fn pair(report: &Report) -> Arc<[Option<Arc<Report>>; 2]> {
    let under = |scheme| Some(Report::of(&report::translated(&report.scene, scheme).ok()?));
    report.extra("versus", || [&modulo::SCHEME, &ring::SCHEME].map(under))
}

fn draw(canvas: &mut Canvas, model: &Model, body: Rect) {
    let (theme, body) = (canvas.theme, body.inner(Margin::new(1, 0)));
    let [rings, figures] = Layout::vertical([Fill(1), Length(1)]).areas(body);

    let halves = |area| Layout::horizontal([Fill(1), Fill(1)]).spacing(2).areas::<2>(area);
    let view = ViewState { key: None, ..model.view.clone() };
    let pair = pair(model.report);
    let sides = ["hash % N", "ring"].into_iter().zip(pair.iter());
    for (((name, report), ring), figures) in sides.zip(halves(rings)).zip(halves(figures)) {
        let name = span(format!(" {name} "), theme.chip());
        let Some(report) = report else {
            canvas.line(figures, &[name, span(" too many vnodes", theme.quiet())]);
            continue;
        };
        let half = Model::new(model.state, report, None, model.progress, model.aspect);
        let mut half = half;
        half.view = &view;
        circle::draw(canvas, &half, ring);
        let moved = report.headline().map(|[count, _]| span(format!(" {count}"), theme.strong()));
        let label: Vec<_> = [name].into_iter().chain(moved).collect();
        canvas.centred(figures, &label);
    }
}
