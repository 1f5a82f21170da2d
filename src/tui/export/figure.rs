//! The picture alone as SVG, for a slide or a page. The views lay it out as they do on screen,
//! but here a curve is a curve, a key is a disc, and a mark sits on its exact point.

use std::f64::consts::TAU;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};

use super::cells::cells;
use super::svg::{self, CELL_HEIGHT, CELL_WIDTH};
use crate::tui::app::App;
use crate::tui::draw::{Drawn, Sector};
use crate::tui::theme::{Theme, glyph};

pub fn figure_svg(app: &mut App, area: Rect) -> String {
    let frame = app.shapes(area);
    let drawn = app.last_frame();
    let mut body = String::new();
    body.extend(drawn.sectors.iter().flatten().map(|it| sector(it, &app.theme)));
    body.extend((0..area.height).map(|y| row(&frame, y, drawn, &app.theme)));
    let body = format!("<g shape-rendering=\"geometricPrecision\">\n{body}</g>\n");
    svg::document(area, &app.theme, &body)
}

fn sector(Sector { centre, turns, radii, style }: &Sector, theme: &Theme) -> String {
    let x = centre.0 * CELL_WIDTH;
    let y = centre.1 * CELL_HEIGHT;
    let radius = radii.start.midpoint(radii.end) * CELL_HEIGHT;
    let width = (radii.end - radii.start) * CELL_HEIGHT;
    let colour = style.fg.and_then(svg::hex).unwrap_or(theme.page_colours().0.into());
    let point = |turn: f64| {
        format!("{:.2} {:.2}", x + radius * (turn * TAU).sin(), y - radius * (turn * TAU).cos())
    };
    // In two halves, since an arc that ends where it starts is not drawn.
    // A hair's overlap leaves no seam between neighbours.
    let [start, middle, end] =
        [turns.start, turns.start.midpoint(turns.end), turns.end + 0.0005].map(point);
    let arc = format!("A{radius:.2} {radius:.2} 0 0 1");
    format!(
        "<path d=\"M{start}{arc} {middle}{arc} {end}\" fill=\"none\" \
         stroke=\"{colour}\" stroke-width=\"{width:.2}\"/>\n"
    )
}

fn row(frame: &Buffer, y: u16, drawn: &Drawn, theme: &Theme) -> String {
    let anchor =
        |x: u16| drawn.anchors.iter().position(|(area, _)| area.contains(Position::new(x, y)));
    // From the top left of a cell's own place to that of its exact one.
    let corner = |x: u16| {
        let (right, down) = anchor(x).map_or((0.0, 0.0), |index| {
            let (area, (x, exact_y)) = drawn.anchors[index];
            (x - f64::from(area.x) - f64::from(area.width) / 2.0, exact_y - f64::from(y) - 0.5)
        });
        ((f64::from(x) + right) * CELL_WIDTH, (f64::from(y) + down) * CELL_HEIGHT)
    };
    let is_text = |cell: &Cell| shape(cell, (0.0, 0.0), "").is_none();
    let cells: Vec<(u16, &Cell)> = cells(frame, y).collect();
    let mut out = String::new();
    let has_one_ground = |a: &(u16, &Cell), b: &(u16, &Cell)| {
        svg::colours(a.1, theme).1 == svg::colours(b.1, theme).1 && anchor(a.0) == anchor(b.0)
    };
    for run in cells.chunk_by(has_one_ground) {
        let ground = svg::colours(run[0].1, theme).1;
        if ground != theme.page_colours().1 {
            let (left, top) = corner(run[0].0);
            out += &format!(
                "<rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{}\" height=\"{CELL_HEIGHT}\" \
                 rx=\"4\" fill=\"{ground}\" stroke=\"{}\"/>",
                svg::width(run),
                theme.page_colours().1
            );
        }
        for run in run.chunk_by(|a, b| a.1.style() == b.1.style() && is_text(a.1) && is_text(b.1)) {
            let ink = svg::colours(run[0].1, theme).0;
            let corner = corner(run[0].0);
            out += &shape(run[0].1, corner, &ink).unwrap_or_else(|| svg::text(run, corner, &ink));
        }
    }
    out + "\n"
}

/// The true shape of a glyph that is part of a picture.
fn shape(cell: &Cell, (left, top): (f64, f64), ink: &str) -> Option<String> {
    let x = left + CELL_WIDTH / 2.0;
    let y = top + CELL_HEIGHT / 2.0;
    let disc = |radius: f64, fill: &str| {
        format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{ink}\"/>"
        )
    };
    let rect = |[right, down, width, height]: [f64; 4], opacity: &str| {
        format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{}\" height=\"{}\" fill=\"{ink}\"{opacity} \
             shape-rendering=\"crispEdges\"/>",
            left + right * CELL_WIDTH,
            top + down * CELL_HEIGHT,
            width * CELL_WIDTH,
            height * CELL_HEIGHT
        )
    };
    Some(match cell.symbol().chars().next()? {
        glyph::KEY => disc(4.0, ink),
        glyph::KEY_SMALL => disc(2.5, ink),
        glyph::GHOST => disc(4.0, "none"),
        glyph::KEY_MOVED => format!("<path d=\"M{x:.1} {y:.1}m0-7l5 7-5 7-5-7z\" fill=\"{ink}\"/>"),
        glyph::RULE => rect([0.0, 0.47, 1.0, 0.06], ""),
        glyph::THIN => rect([0.0, 0.4, 1.0, 0.2], ""),
        glyph::FAIR => rect([0.44, 0.0, 0.12, 1.0], ""),
        _ => svg::block(cell.symbol()).map(|(part, opacity)| rect(part, opacity))?,
    })
}
