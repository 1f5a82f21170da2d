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
use super::draw::{Canvas, Drawn};
use super::mode::Mode;
use super::model::Model;
use super::theme::Theme;
use super::{overlays, views};

pub fn draw(buffer: &mut Buffer, theme: Theme, model: &Model, chrome: &Chrome) -> Drawn {
    let area = buffer.area;
    let mut canvas = Canvas { buffer, theme, drawn: Drawn { area, ..Drawn::default() } };
    let view = views::named(model.view.name);
    let story = (view.caption)(model);
    let caption = chrome::caption_height(&canvas, &story, area);
    let [header, stage, caption, footer] =
        Layout::vertical([Length(1), Fill(1), Length(caption), Length(1)]).areas(area);
    match *chrome.mode {
        Mode::Help { page } => overlays::help(&mut canvas, stage.union(caption), page),
        Mode::Picker { selected } => overlays::picker(&mut canvas, stage, selected),
        _ => (view.draw)(&mut canvas, model, stage),
    }
    chrome::header(&mut canvas, chrome, model, header);
    chrome::caption(&mut canvas, chrome, model, story, caption);
    chrome::footer(&mut canvas, chrome, model, footer);
    canvas.drawn
}
