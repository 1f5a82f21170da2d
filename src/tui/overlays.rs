//! The help and the menus, which take the picture's place.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState, StatefulWidget};

use super::draw::{Canvas, Panel, plain, span, strong};
use super::keymap::{self, SECTIONS};
use super::menu::{Entry, Menu};
use super::theme::Theme;

use crate::script::GROUPS;

const KEY_COLUMN_WIDTH: u16 = 36;

type HelpLine = Vec<Span<'static>>;

pub fn help(canvas: &mut Canvas, area: Rect, page: usize) {
    let theme = canvas.theme;
    let area = area.inner(Margin::new(1, 0));
    let [body, page_number] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let height = usize::from(body.height).max(1);

    let keys = SECTIONS.iter().map(|(title, bindings)| {
        let listed = bindings.iter().filter(|binding| !binding.help.is_empty());
        section(&theme, title, listed.map(|binding| (binding.label, binding.help)), 8)
    });
    let commands = GROUPS.iter().filter(|group| group.works_at_prompt).map(|group| {
        let verbs = group.verbs.iter().map(|verb| (verb.usage, verb.about));
        section(&theme, &format!("{}, after :", group.title), verbs, 26)
    });
    let basics = keymap::bindings().filter(|binding| binding.is_basic);
    let basics =
        section(&theme, "To begin with", basics.map(|binding| (binding.label, binding.help)), 8);
    let first_columns = columns([basics].into_iter(), height);
    let key_columns = columns(keys, height);
    let command_columns = columns(commands, height);
    let side_by_side = usize::from(body.width / KEY_COLUMN_WIDTH).max(1);
    let key_pages = first_columns.chunks(side_by_side).chain(key_columns.chunks(side_by_side));
    let pages: Vec<&[Vec<HelpLine>]> = key_pages.chain(command_columns.chunks(1)).collect();

    canvas.drawn.help_pages = pages.len();
    let page = page.min(pages.len() - 1);
    let areas = Layout::horizontal(vec![Constraint::Fill(1); pages[page].len()]).split(body);
    for (column, &area) in pages[page].iter().zip(areas.iter()) {
        let mut panel = Panel::new(canvas, area);
        column.iter().for_each(|row| panel.row(row));
    }
    let number = format!("page {} of {}", page + 1, pages.len());
    let note = if page == 0 { "Space: all the keys, then the commands" } else { &number };
    canvas.right(page_number, &[span(note, theme.quiet())]);
}

fn section<'a>(
    theme: &Theme,
    title: &str,
    entries: impl Iterator<Item = (&'a str, &'a str)>,
    width: usize,
) -> Vec<HelpLine> {
    let row = |(term, meaning)| vec![strong(theme.padded(term, width)), plain(meaning)];
    [vec![span(format!(" {title} "), theme.chip())]].into_iter().chain(entries.map(row)).collect()
}

/// Deals sections into columns, and splits one only if it is taller than a column.
fn columns(sections: impl Iterator<Item = Vec<HelpLine>>, height: usize) -> Vec<Vec<HelpLine>> {
    let mut columns: Vec<Vec<HelpLine>> = Vec::new();
    for section in sections {
        match columns.last_mut().filter(|column| column.len() + section.len() < height) {
            Some(column) => column.extend([HelpLine::new()].into_iter().chain(section)),
            None => columns.extend(section.chunks(height).map(<[HelpLine]>::to_vec)),
        }
    }
    columns
}

pub fn menu(canvas: &mut Canvas, area: Rect, menu: &Menu) {
    let mut panel = Panel::new(canvas, area.inner(Margin::new(1, 0)));
    let theme = panel.theme;
    let is_roomy = panel.room() > menu.entries.len() + 2;
    panel.gap_if(is_roomy);
    let note = if panel.room() <= menu.entries.len() { "↑↓ for more" } else { "" };
    panel.heading(&format!(" {}", menu.title), note);
    panel.gap_if(is_roomy);
    let width = panel.width().min(100).saturating_sub(15);
    let item = |entry: &Entry| {
        let about = theme.padded(entry.about, width);
        Line::from(vec![strong(format!(" {:14}", entry.name)), plain(about)])
    };
    let list = List::new(menu.entries.iter().map(item)).highlight_style(theme.chip());
    panel.inset(menu.entries.len(), |canvas, area| {
        let mut state = ListState::default().with_selected(Some(menu.selected));
        list.render(Rect { width: area.width.min(100), ..area }, canvas.buffer, &mut state);
    });
    panel.note(&format!(" {}", menu.note));
}
