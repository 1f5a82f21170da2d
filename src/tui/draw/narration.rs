//! A lesson's words for the present step.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;

use super::canvas::{Canvas, span};
use super::panel::Panel;
use crate::lesson::PageKind;
use crate::tui::model::{Framing, Model};
use crate::tui::theme::Theme;

/// The rows of narration at this width, each in one style. Empty outside a lesson.
pub fn rows(model: &Model, theme: &Theme, width: usize) -> Vec<(String, Style)> {
    let (Some(playing), Framing::Screen) = (model.lesson, model.framing) else { return Vec::new() };
    let page = playing.page();
    let heading = if page.heading.is_empty() { &playing.lesson.title } else { &page.heading };
    let mut paragraphs = vec![(format!(" {heading} "), theme.chip())];
    if playing.is_off_script(model.state) {
        // The step's figures would not be true of this picture.
        paragraphs.push((
            "Off script. Try what you like; Esc returns to this step.".into(),
            theme.strong(),
        ));
    } else {
        if let PageKind::Reveal { truth } = &page.kind {
            let guess = playing.guess.as_ref().filter(|(step, _)| *step == page.step);
            let truth = truth.in_unit_of(guess.map_or("", |(_, guess)| guess));
            let guess = guess.map(|(_, guess)| format!("You said {}.", theme.clip(guess, 12)));
            let truth = (!truth.is_empty()).then(|| format!("Answer: {truth}"));
            paragraphs.extend(
                guess
                    .into_iter()
                    .chain(truth)
                    .reduce(|a, b| format!("{a} {b}"))
                    .map(|text| (text, theme.strong())),
            );
        }
        paragraphs.extend(page.narration.iter().map(|text| (text.clone(), theme.text())));
        if let Some((_, style)) = paragraphs.last_mut().filter(|_| page.kind == PageKind::Question)
        {
            *style = theme.strong();
            paragraphs.push(("Press Enter to type a guess.".into(), theme.quiet()));
        }
    }

    let mut rows = vec![(theme.clip(&paragraphs[0].0, width), paragraphs[0].1)];
    for (text, style) in &paragraphs[1..] {
        rows.extend(theme.wrap(text, width).into_iter().map(|line| (line, *style)));
        rows.push(Default::default());
    }
    rows.pop_if(|(text, _)| text.is_empty());
    rows
}

/// Writes the words across the bottom of the stage, and returns what is left for the picture.
pub fn below(canvas: &mut Canvas, model: &Model, stage: Rect) -> Rect {
    let column = stage.inner(Margin::new(1, 0));
    let mut rows = rows(model, &canvas.theme, usize::from(column.width).min(110));
    rows.retain(|(text, _)| !text.is_empty());
    if rows.is_empty() {
        return stage;
    }
    // The least height keeps the picture still from one step to the next.
    let height = Length((rows.len() as u16).max(4));
    let [picture, words] = Layout::vertical([Fill(1), height]).spacing(1).areas(stage);
    let mut panel = Panel::new(canvas, words.inner(Margin::new(1, 0)));
    rows.iter().for_each(|(text, style)| panel.row(&[span(text, *style)]));
    picture
}

pub fn draw(panel: &mut Panel, model: &Model) {
    let rows = rows(model, &panel.theme, panel.width());
    rows.iter().for_each(|(text, style)| panel.row(&[span(text, *style)]));
    if !rows.is_empty() {
        panel.gap();
    }
}
