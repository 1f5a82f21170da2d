//! A lesson as one HTML page that needs nothing else: a figure and its words for each step.

use std::ops::Range;

use anyhow::Result;
use ratatui::buffer::Cell;
use ratatui::layout::Rect;

use super::figure::figure_svg;
use super::svg::{CELL_HEIGHT, CELL_WIDTH};
use crate::lesson::{Lesson, Page};
use crate::script::Session;
use crate::text::escape;
use crate::tui::app::App;
use crate::tui::theme::{Background, Colours, Theme};

const STYLE: &str = include_str!("../../../assets/handout.css");
const PAPER: Theme = Theme { colours: Colours::Many, background: Background::Light, ascii: false };
const FIGURE: Rect = Rect::new(0, 0, 80, 22);

/// Without `answers`, nothing that follows a question is on the page, not even hidden.
pub fn handout(lesson: Lesson, answers: bool) -> Result<String> {
    let mut app = App::new(Session::default(), PAPER);
    app.start_lesson(lesson.clone(), 1)?;
    let mut sections = String::new();
    let steps = lesson.pages.chunk_by(|a, b| a.step == b.step);
    for (step, number) in steps.filter(|step| step[0].is_for_all()).zip(1..) {
        app.turn_to(lesson.page_of(step[0].step)?);
        if answers {
            app.reveal()?;
        }
        sections += &format!(
            "<section>\n<h2><span>{number}</span> {}</h2>\n<figure>\n{}</figure>\n\
             <div>\n{}</div>\n</section>\n",
            html(&step[0].heading),
            figure(&mut app, number),
            words(step, answers),
        );
    }
    let has_questions = lesson.pages.iter().any(Page::is_question);
    let (suffix, name) = match (has_questions, answers) {
        (true, true) => (": answers", ""),
        (true, false) => ("", "<p class=\"blank name\">Name</p>\n"),
        (false, _) => ("", ""),
    };
    let title = html(&lesson.title) + suffix;
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
         <body>\n<header>\n<h1>{title}</h1>\n{name}</header>\n{sections}</body>\n</html>\n"
    ))
}

/// The figure without its empty margins. A ring and what stands beside it are two windows on
/// one drawing, so that a phone can stack them instead of shrinking both.
fn figure(app: &mut App, number: usize) -> String {
    let frame = app.figure(FIGURE);
    let inked = || FIGURE.positions().filter(|&at| frame[at] != Cell::EMPTY);
    let edge = app.last_frame().dial.map(|dial| dial.area.right());
    // Something may run across the whole figure, as the strip does.
    let border = edge.filter(|&edge| inked().all(|at| at.x != edge)).unwrap_or(FIGURE.width);
    let mut drawing = Some(format!("<g id=\"step-{number}\">{}</g>", figure_svg(app, FIGURE)));
    let window = |columns: Range<u16>| {
        let cells =
            inked().filter(|at| columns.contains(&at.x)).map(|at| Rect::new(at.x, at.y, 1, 1));
        let ink = cells.reduce(Rect::union)?;
        // A true shape may reach half a cell beyond the cells that stand for it.
        let left = (f64::from(ink.x) - 0.5) * CELL_WIDTH;
        let top = (f64::from(ink.y) - 0.5) * CELL_HEIGHT;
        let width = f64::from(ink.width + 1) * CELL_WIDTH;
        let height = f64::from(ink.height + 1) * CELL_HEIGHT;
        let content = drawing.take().unwrap_or_else(|| format!("<use href=\"#step-{number}\"/>"));
        Some(format!(
            "<svg viewBox=\"{left} {top} {width} {height}\" style=\"--columns: {}\">\
             {content}</svg>\n",
            ink.width + 1
        ))
    };
    [0..border, border..FIGURE.width].into_iter().filter_map(window).collect()
}

/// A step's narration and, after its question, either room to answer or the answer.
fn words(step: &[Page], answers: bool) -> String {
    let plain = |texts: &[String]| texts.iter().map(|text| paragraph("", text)).collect::<String>();
    let [asking, reveal] = step else { return plain(&step[0].narration) };
    let (lead, question) = asking.narration.split_at(asking.narration.len() - 1);
    let mut words = plain(lead) + &paragraph("question", &question[0]);
    words.extend(reveal.marking().map(|marking| paragraph("how", &marking.instruction())));
    let (true, Some(truth)) = (answers, reveal.truth()) else {
        return words + &paragraph("blank", "Answer") + &paragraph("blank", "Why");
    };
    if !truth.text.is_empty() {
        words += &paragraph("answer", &format!("Answer: {}", truth.text));
    }
    words += &plain(&reveal.narration);
    let advice = |name| paragraph("how", &format!("More in: ringscope lesson {name}"));
    words + &truth.revisit.iter().map(advice).collect::<String>()
}

fn paragraph(class: &str, text: &str) -> String {
    match class {
        "" => format!("<p>{}</p>\n", html(text)),
        _ => format!("<p class=\"{class}\">{}</p>\n", html(text)),
    }
}

fn html(text: &str) -> String {
    html_escape::encode_text(&escape(text)).into_owned()
}
