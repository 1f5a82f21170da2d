//! The column beside the ring: one file for each thing that it can show.

mod chart;
mod compare;
mod explain;
mod legend;
mod loads;
mod log;
mod moved;
mod present;
mod scan;
mod top;

use ratatui::text::Span;

use super::canvas::span;
use super::picture::Picture;
use super::sheet::Sheet;
use crate::scene::Panel;
use crate::scheme::ServerId;
use crate::text::grouped;
use crate::tui::app::App;
use crate::tui::theme::Theme;

pub fn draw(sheet: &mut Sheet, app: &App, picture: &Picture) {
    let selected = app.session.selected_server().map(|server| server.id);
    match picture.view.panel {
        // The loads count the inspected key, and would give its owner away.
        Panel::Ring if app.is_asking() && picture.view.key.is_some() => {}
        Panel::Ring | Panel::Strip | Panel::Versus => overview(sheet, app, picture, selected),
        Panel::Moved => moved::names(sheet, picture),
        Panel::Explain => explain::draw(sheet, picture),
        Panel::Compare => compare::draw(sheet, picture.analysis),
        Panel::Chart => chart::draw(sheet, picture.analysis),
        Panel::Traffic => {
            loads::draw(sheet, picture, loads::Measure::Hits, selected, sheet.room().saturating_sub(4));
            top::hottest_keys(sheet, picture, sheet.room().saturating_sub(2).min(10));
            if !picture.side.keys.keys.has_traffic() {
                sheet.note("Each key has one hit. Type :skew 1 to make some hot.");
            }
        }
        Panel::Top => top::draw(sheet, picture),
        Panel::Scan => scan::draw(sheet, picture),
        Panel::Log => log::draw(sheet, &app.session.scene().partition, app.is_asking()),
        Panel::Present => present::draw(sheet, picture),
    }
}

/// The loads, then what moved or how to read the picture, each as far as there is room.
fn overview(sheet: &mut Sheet, app: &App, picture: &Picture, selected: Option<ServerId>) {
    if picture.is_fitted() && app.playing.is_none() && sheet.room() > 12 {
        let why = format!(
            "This hash uses only a corner of the ring, so the view is fitted to {}-{}.",
            grouped(picture.span.first),
            grouped(picture.span.last)
        );
        sheet.paragraph(&why, sheet.theme.strong());
        sheet.gap();
    }
    let kept_for_the_rest = if picture.movement.is_some() { 8 } else { 2 };
    loads::draw(
        sheet,
        picture,
        loads::Measure::Keys,
        selected,
        sheet.room().saturating_sub(kept_for_the_rest).max(5),
    );
    match picture.movement {
        Some(movement) => moved::summary(sheet, picture, movement),
        None if app.playing.is_none() => legend::draw(sheet, picture),
        None => {}
    }
}

/// A server's name in its colour, or `-` for none.
fn server_span(picture: &Picture, server: Option<ServerId>, theme: &Theme, width: usize) -> Span<'static> {
    let name = picture.analysis.name(server);
    // The mark says more than the start of a long name, which its fellows share.
    let mark = server.map(|id| &*picture.analysis.server(id).look.mark).filter(|_| theme.width(name) > width);
    span(mark.unwrap_or(name), picture.style_of(server, theme).bold())
}
