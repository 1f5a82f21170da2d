//! A lesson's words for the present step.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;

use super::canvas::{Canvas, span};
use super::panel::Panel;
use crate::tui::model::{Framing, Model};
use crate::tui::playing::Playing;
use crate::tui::theme::Theme;

/// The rows of narration at this width, each in one style. Empty outside a lesson.
pub fn rows(model: &Model, width: usize) -> Vec<(String, Style)> {
    let theme = &model.theme;
    let (Some(playing), Framing::Screen) = (model.lesson, model.framing) else { return Vec::new() };
    let page = playing.page();
    let heading = if page.heading.is_empty() { &playing.lesson.title } else { &page.heading };
    let again = if page.is_retry { "Again: " } else { "" };
    let mut paragraphs = vec![(format!(" {again}{heading} "), theme.chip())];
    if playing.is_off_script(model.state) {
        // The step's figures would not be true of this picture.
        let advice = "Off script. Try what you like; Esc returns to this step.";
        paragraphs.push((advice.into(), theme.strong()));
    } else {
        paragraphs.extend(verdict(playing, theme));
        paragraphs.extend(page.narration.iter().map(|text| (text.clone(), theme.text())));
        if page.is_question()
            && let Some((_, style)) = paragraphs.last_mut()
        {
            *style = theme.strong();
            let how = match playing.marking() {
                Some(marking) => format!("{} Type it, and press Enter.", marking.instruction()),
                None => "Press Enter to type a guess.".into(),
            };
            paragraphs.push((how, theme.quiet()));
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

/// On an answer's page: the mark, the guess and the truth.
fn verdict(playing: &Playing, theme: &Theme) -> Option<(String, Style)> {
    let truth = playing.page().truth()?;
    let guess = playing.attempt.guess_at(playing.page().step);
    let (mark, style) = match guess.and_then(|guess| truth.mark(guess).ok()?) {
        Some(true) => ("Right! ", theme.praise()),
        Some(false) => ("Not quite. ", theme.alarm()),
        None => ("", theme.strong()),
    };
    let said = guess.map(|guess| format!("{mark}You said {}.", theme.clip(guess, 24)));
    let answer = truth.in_unit_of(guess.unwrap_or_default());
    let answer = (!answer.is_empty()).then(|| format!("Answer: {answer}"));
    let text = said.into_iter().chain(answer).reduce(|said, answer| format!("{said} {answer}"))?;
    Some((text, style))
}

/// Writes the words across the bottom of the stage, and returns what is left for the picture.
pub fn below(canvas: &mut Canvas, model: &Model, stage: Rect) -> Rect {
    let column = stage.inner(Margin::new(1, 0));
    let mut rows = rows(model, usize::from(column.width).min(110));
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
    let rows = rows(model, panel.width());
    rows.iter().for_each(|(text, style)| panel.row(&[span(text, *style)]));
    panel.gap_if(!rows.is_empty());
}
