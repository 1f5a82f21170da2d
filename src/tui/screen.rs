//! The screen's layout. Drawing reads the state and a time, and changes neither.
//!
//! ```text
//! ┌ header ──────────────────────────┐
//! │ the view, on the whole stage     │
//! │ caption                          │
//! └ footer or prompt ────────────────┘
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

use super::chrome::{self, Chrome};
use super::draw::{Canvas, Drawn, narration};
use super::mode::Mode;
use super::model::{Framing, Model};
use super::{overlays, views};

pub fn draw(buffer: &mut Buffer, model: &Model, chrome: &Chrome) -> Drawn {
    let area = buffer.area;
    let mut canvas = Canvas::new(buffer, model.theme);
    let view = views::of_page(model).unwrap_or_else(|| views::shown(model.state));

    if model.framing != Framing::Screen {
        canvas.drawn.sectors = (model.framing == Framing::Shapes).then(Vec::new);
        (view.draw)(&mut canvas, model, area);
        return canvas.drawn;
    }
    // A lesson has its own words.
    let story = if model.script().is_some() { String::new() } else { (view.caption)(model) };
    let caption = chrome::caption_height(&canvas, &story, area);
    let [header, stage, caption, footer] =
        Layout::vertical([Length(1), Fill(1), Length(caption), Length(1)]).areas(area);
    match chrome.mode {
        Mode::Help { page } => overlays::help(&mut canvas, stage.union(caption), *page),
        Mode::Menu(menu) => overlays::menu(&mut canvas, stage, menu),
        _ if view.has_panel => (view.draw)(&mut canvas, model, stage),
        _ => {
            let has_caption = !story.is_empty() || model.lesson.is_none();
            let stage = if has_caption { stage } else { stage.union(caption) };
            let stage = narration::below(&mut canvas, model, stage);
            (view.draw)(&mut canvas, model, stage)
        }
    }
    chrome::header(&mut canvas, chrome, model, header);
    chrome::caption(&mut canvas, chrome, model, story, caption);
    chrome::footer(&mut canvas, chrome, model, footer);
    canvas.drawn
}
