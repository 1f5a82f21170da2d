//! What the views of one kind of scheme share. Under any other, they show what that kind would do.

use ratatui::layout::{Margin, Rect};

use super::view::caption;
use crate::scheme::SCHEMES;
use crate::tui::draw::{Canvas, overview};
use crate::tui::model::Model;

/// Calls `look` with the scene as it is, or as it would be under the first scheme with this view.
pub fn under<T: Default>(view: &str, model: &Model, look: impl FnOnce(&Model) -> T) -> T {
    if model.report.scheme().view == view {
        return look(model);
    }
    let scheme = SCHEMES.iter().find(|scheme| scheme.view == view).expect("some scheme has it");
    model.report_under(scheme).map(|report| look(&model.of(&report))).unwrap_or_default()
}

pub fn caption_under(view: &str, model: &Model) -> String {
    under(view, model, |other| match other.report.scheme() {
        scheme if scheme == model.report.scheme() => caption(model),
        scheme => format!("As it would be under {scheme}. {}", caption(other)),
    })
}

/// Draws a wide picture, and below it the loads and the flows.
pub fn with_figures(
    canvas: &mut Canvas,
    model: &Model,
    stage: Rect,
    picture: fn(&mut Canvas, &Model, Rect) -> Rect,
) {
    let stage = stage.inner(Margin::new(1 + stage.width / 60, 0));
    let figures = overview::height_below(model).min(stage.height / 3);
    let top = Rect { height: stage.height - figures, ..stage };
    let y = picture(canvas, model, top).y.min(top.bottom());
    overview::below(canvas, model, Rect { y, height: stage.bottom().saturating_sub(y), ..stage });
}
