//! Modulo and the ring side by side, on the same keys and the same change.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::canvas::{Canvas, span};
use super::picture::Picture;
use super::sheet::Sheet;
use super::{circle, narration};
use crate::scene::View;

use crate::tui::app::App;

pub fn draw(canvas: &mut Canvas, app: &App, picture: &Picture, body: Rect) {
    let (theme, body) = (canvas.theme, body.inner(Margin::new(1, 0)));
    let words = narration::rows(app, &theme, body.width.into()).len() as u16;
    let [rings, figures, words] = Layout::vertical([Fill(1), Length(1), Length(words)]).areas(body);
    narration::draw(&mut Sheet::new(canvas, words), app);

    let halves = |area| Layout::horizontal([Fill(1), Fill(1)]).spacing(2).areas::<2>(area);
    let view = View { key: None, ..picture.view.clone() };
    let sides = ["hash % N", "ring"].into_iter().zip(picture.analysis.versus());
    for (((name, analysis), ring), figures) in sides.zip(halves(rings)).zip(halves(figures)) {
        let name = span(format!(" {name} "), theme.chip());
        let Some(analysis) = analysis else {
            canvas.line(figures, &[name, span(" too many vnodes", theme.quiet())]);
            continue;
        };
        circle::draw(canvas, &Picture::new(analysis, &view, picture.progress), ring, app.aspect);
        let moved = analysis.headline().map(|[count, _]| span(format!(" {count}"), theme.strong()));
        let label: Vec<_> = [name].into_iter().chain(moved).collect();
        canvas.centred(figures, &label);
    }
}
