//! The ring. From the outside in: labels, the band, the pointer's lane, the keys, the headline.

mod band;
mod blocks;
mod dots;
mod geometry;
mod path;
mod pins;
mod pointer;

use geometry::Circle;
use pins::Pins;
pub use pins::symbol as pin_symbol;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::canvas::{Canvas, span};
use crate::scene::Cause;
use crate::servers::Piece;
use crate::text::{counted, grouped};
use crate::tui::model::Model;
use crate::tui::theme::Theme;

/// A ring with this many rows has room for tokens around it.
const ROWS_FOR_LABELS: u16 = 27;
/// In rows. The keys leave this much of the middle to the headline.
const HEADLINE_RADIUS: f64 = 5.2;

/// How many columns a ring of `height` rows can use.
pub fn width_for(height: u16, aspect: f64) -> u16 {
    (f64::from(height.saturating_sub(1)) / aspect) as u16
        + if height >= ROWS_FOR_LABELS { 7 } else { 3 }
}

/// Returns whether the headline found room in the middle.
pub fn draw(canvas: &mut Canvas, model: &Model, area: Rect) -> bool {
    let theme = canvas.theme;
    let has_margin = area.height >= ROWS_FOR_LABELS;
    let circle = Circle::fit(area, model.aspect, if has_margin { 0.7 } else { 0.0 });
    if circle.radius < 1.0 {
        return false;
    }
    canvas.drawn.ring_radius = circle.radius;
    band::draw(canvas, model, &circle);

    let above = Rect {
        y: circle.cell_at(circle.outer_radius() + 0.5, 0.0).y.max(area.y),
        height: 1,
        ..area
    };
    let origin = match model.spread.layout.space.number(model.span.first) {
        number if number == i64::MIN.into() => "-2^63".into(),
        number => grouped(number),
    };
    let fitted = match () {
        _ if !model.is_fitted() => "",
        _ if area.width > 40 => " fitted: weak hash",
        _ => " fitted",
    };
    let x = circle.centre().x.saturating_sub(origin.len() as u16 - 1).max(area.x);
    canvas.line(
        Rect { x, width: area.right() - x, ..above },
        &[span(format!("{origin} →"), theme.strong()), span(fitted, theme.text())],
    );
    let mut pins = Pins::draw(canvas, model, &circle, has_margin);
    canvas.drawn.has_pins |= !pins.is_empty();

    let lanes =
        (3..=4).take_while(|&lane| circle.lane(lane) > HEADLINE_RADIUS + 1.0).last().unwrap_or(2);
    let (centre, width) = (circle.centre(), circle.columns_within(circle.lane(lanes) - 0.3));
    // The headline's room is kept whatever it says, so that no dot shifts when it changes.
    let room = if width >= 18 {
        Rect::new(centre.x - width / 2, centre.y - 1, width, 3)
    } else {
        Rect::ZERO
    };
    let dots = dots::draw(canvas, model, &circle, lanes, room);

    let lines = headline(model, &theme, room.width.into());
    // A long name is cut short, but figures are shown whole or not at all.
    let fits = lines.iter().skip(1).all(|line| theme.width_of(line) <= room.width.into());
    for (line, row) in lines.iter().zip(room.rows()).filter(|_| fits) {
        canvas.centred(row, line);
    }
    if let Some((rank, at)) = dots.inspected {
        pointer::draw(canvas, model, &circle, &mut pins, rank, at);
    }
    if !canvas.drawn.has_pins {
        pins::draw_huddles(canvas, model, &circle);
    }

    if !dots.are_all_drawn {
        let is_free = |note: &&str| {
            (area.x..=area.x + 1 + note.len() as u16)
                .all(|x| canvas.is_blank(Position::new(x, area.y)))
        };
        let note = ["dots: a sample", "sampled"].into_iter().find(is_free).unwrap_or("sampled");
        canvas.line(
            Rect { x: area.x + 1, width: area.width - 1, ..area },
            &[span(note, theme.quiet())],
        );
    }
    fits
}

/// What changed or, at rest, where the inspected key goes.
pub fn headline(model: &Model, theme: &Theme, width: usize) -> Vec<Vec<Span<'static>>> {
    let Model { report, spread, .. } = model;
    if let Some((title, [count, detail])) =
        report.title().zip(report.headline()).filter(|_| model.movement.is_some())
    {
        let subject = match &title.0[..] {
            [Piece::Server(server), Piece::Text(_)]
                if report.cause() == Some(Cause::Membership) =>
            {
                Some(server)
            }
            _ => None,
        };
        let title = span(
            title.short(),
            subject.map_or(theme.strong(), |server| theme.server(server).bold()),
        );
        if model.view.before {
            return vec![vec![span(" before ", theme.chip())], vec![title]];
        }
        // The header has the total too, so it gives way where the figures are long.
        let total = format!(" of {}", grouped(report.key_count()));
        let count = if count.len() > width { count.replace(&total, "") } else { count };
        return vec![
            vec![title],
            vec![span(count, theme.strong())],
            vec![span(detail, theme.text())],
        ];
    }
    let Some(key) = &model.view.key else {
        let counts = [(spread.cluster.servers.len(), "server"), (spread.keys.len(), "key")];
        return counts.map(|(count, noun)| vec![span(counted(count, noun), theme.quiet())]).into();
    };
    let owner = spread.server_of(key);
    let number = spread.layout.number(spread.key_named(key));
    // A 64-bit number is long enough without commas or a name.
    let place = if spread.layout.space.number(0) < 0 {
        number.to_string()
    } else {
        format!("{} {}", spread.cluster.scheme.words.position, grouped(number))
    };
    let verdict = match owner {
        _ if model.progress.walk < 1.0 => span("", theme.text()),
        Some(id) => span(
            format!("→ {}", report.server(id).name_within(14)),
            model.style_of(owner, theme).bold(),
        ),
        None => span("no server", theme.alarm()),
    };
    vec![vec![span(key, theme.strong())], vec![span(place, theme.text())], vec![verdict]]
}
