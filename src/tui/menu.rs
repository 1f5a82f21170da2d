//! Lists to choose from. Each entry stands for a line at the prompt.

use strum::VariantArray;

use super::views::VIEWS;
use crate::lesson;
use crate::scheme::{Kind, SCHEMES, Scheme};

#[derive(Debug, Clone)]
pub struct Menu {
    pub title: &'static str,
    pub entries: Vec<Entry>,
    pub selected: usize,
    pub note: &'static str,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub line: String,
}

impl Menu {
    pub fn of_lessons() -> Self {
        let mut entries = entries("lesson", lesson::catalogue());
        let about = "An empty circle of 0 to 99, to draw on";
        entries.insert(2, Entry { name: "whiteboard", about, line: "whiteboard".into() });
        let about = "Fresh questions, marked and explained";
        entries.insert(3, Entry { name: "quiz", about, line: "quiz".into() });
        let note = "For a lesson of your own, type :open FILE.";
        Self { title: "Lessons", entries, selected: 0, note }
    }

    pub fn of_views(now: &str) -> Self {
        let entries = entries("view", VIEWS.iter().map(|&(name, view)| (name, view.about)));
        Self::at(now, "Views", entries)
    }

    pub fn of_schemes(now: &Scheme) -> Self {
        let of_kind = |&kind| SCHEMES.iter().filter(move |scheme| scheme.kind == kind);
        let schemes = Kind::VARIANTS.iter().flat_map(of_kind);
        let entries = entries("scheme", schemes.map(|scheme| (scheme.name, scheme.brief)));
        Self::at(now.name, "Schemes", entries)
    }

    /// Selects the next entry whose name starts with `letter`, and says whether there is one.
    pub fn jump_to(&mut self, letter: char) -> bool {
        let count = self.entries.len();
        let mut onwards = (1..=count).map(|step| (self.selected + step) % count);
        let found = onwards.find(|&index| self.entries[index].name.starts_with(letter));
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    fn at(name: &str, title: &'static str, entries: Vec<Entry>) -> Self {
        let selected = entries.iter().position(|entry| entry.name == name).unwrap_or(0);
        Self { title, entries, selected, note: "" }
    }
}

fn entries(verb: &str, items: impl Iterator<Item = (&'static str, &'static str)>) -> Vec<Entry> {
    items.map(|(name, about)| Entry { name, about, line: format!("{verb} {name}") }).collect()
}
