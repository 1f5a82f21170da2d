//! The screen's layout. Drawing reads the state and a time, and changes neither.
//!
//! ```text
//! ┌ header ──────────────────────────┐
//! │     ring      │  narration       │
//! │               │  panel           │
//! │ strip, if asked for or if room   │
//! │ caption                          │
//! └ footer or prompt ────────────────┘
//! ```

mod canvas;
mod chrome;
mod circle;
mod ledger;
mod narration;
mod overlays;
mod panels;
mod picture;
mod sheet;
mod strip;
mod versus;

use canvas::Canvas;
pub use chrome::busy;
use picture::Picture;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use sheet::Sheet;

use super::animation::Progress;
use super::app::{App, Mode};
use crate::ring::Span;
use crate::scene::Panel;

const NARROWEST_PANEL: u16 = 30;
const WIDEST_PANEL: u16 = 64;
/// From this many rows the strip is there unasked.
const ROWS_FOR_STRIP: u16 = 35;

/// What a frame put where.
#[derive(Debug, Default)]
pub struct Drawn {
    pub area: Rect,
    pub cursor: Option<Position>,
    pub help_pages: usize,
    /// In rows, or 0 if there was no room for a ring.
    pub ring_radius: f64,
    /// Whether some text found no room.
    pub is_cut: bool,
    has_pins: bool,
    targets: Vec<(Rect, Target)>,
}

/// What a click lands on.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Server(String),
    Key(String),
    Positions(Span),
}

impl Drawn {
    pub fn target_at(&self, at: Position) -> Option<Target> {
        self.targets.iter().rfind(|(area, _)| area.contains(at)).map(|(_, target)| target.clone())
    }
}

pub fn screen(app: &App, progress: Progress, buffer: &mut Buffer) -> Drawn {
    let area = buffer.area;
    let mut canvas = Canvas { buffer, theme: app.theme, drawn: Drawn { area, ..Drawn::default() } };
    let analysis = app.session.analysis();
    let progress = if app.is_asking() { Progress { walk: 0.0, ..progress } } else { progress };
    let picture = Picture::new(&analysis, app.session.view(), progress);
    let story = chrome::story(app, &picture);
    let caption = chrome::caption_height(&canvas, &story, area);
    let [header, body, caption, footer] =
        Layout::vertical([Length(1), Fill(1), Length(caption), Length(1)]).areas(area);
    match app.mode {
        Mode::Help { page } => overlays::help(&mut canvas, body.union(caption), page),
        Mode::Picker { selected } => overlays::picker(&mut canvas, body, selected),
        _ if picture.view.panel == Panel::Versus => versus::draw(&mut canvas, app, &picture, body),
        _ => ring_and_panel(&mut canvas, app, &picture, body),
    }
    chrome::header(&mut canvas, app, &picture, header);
    chrome::caption(&mut canvas, app, story, caption);
    chrome::footer(&mut canvas, app, footer);
    canvas.drawn
}

fn ring_and_panel(canvas: &mut Canvas, app: &App, picture: &Picture, body: Rect) {
    let panel = picture.view.panel;
    let has_strip = panel == Panel::Strip
        || (body.height >= ROWS_FOR_STRIP && matches!(panel, Panel::Ring | Panel::Moved));
    let [stage, strip] =
        Layout::vertical([Fill(1), Length(if has_strip { strip::HEIGHT } else { 0 })]).areas(body);
    strip::draw(canvas, picture, strip.inner(Margin::new(1, 0)));

    let ring_width = circle::width_for(stage.height, app.aspect);
    let beside_ring = stage.width.saturating_sub(ring_width + 2).clamp(NARROWEST_PANEL, WIDEST_PANEL);
    // Long narration widens its column at the ring's expense, rather than lose its end.
    let holds_narration =
        |&width: &u16| narration::rows(app, &canvas.theme, width.into()).len() < stage.height.into();
    let widest = stage.width.saturating_sub(22).max(beside_ring);
    let panel_width =
        (beside_ring..widest).find(holds_narration).unwrap_or(widest).min(stage.width.saturating_sub(12));
    let columns = [
        Fill(1),
        Length(ring_width.min(stage.width.saturating_sub(panel_width + 2))),
        Length(1),
        Fill(1),
        Length(panel_width),
        Fill(1),
        Length(1),
    ];
    let [_, ring, _, _, column, _, _] = Layout::horizontal(columns).areas(stage);

    let has_headline = circle::draw(canvas, picture, ring, app.aspect);
    let mut sheet = Sheet::new(canvas, column);
    if stage.height > 16 {
        sheet.gap();
    }
    narration::draw(&mut sheet, app);
    if !has_headline && app.playing.is_none() && matches!(panel, Panel::Ring | Panel::Strip) {
        circle::headline(picture, &sheet.theme, sheet.width()).iter().for_each(|line| sheet.row(line));
        sheet.gap();
    }
    panels::draw(&mut sheet, app, picture);
    if let Some(last) = column.rows().next_back().filter(|_| canvas.drawn.is_cut) {
        canvas.fill(last, canvas.theme.text());
        canvas.line(last, &[canvas::span("… more in a larger window", canvas.theme.quiet())]);
    }
}
