//! From a terminal event to an action, by mode.

use anyhow::{Result, bail};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind};

use super::app::App;
use super::binding::{Action, Situation, Way};
use super::keymap;
use super::mode::{Mode, Notice};
use super::prompt::{Prompt, Purpose};

use crate::text::MOST_LINE_BYTES;
use crate::text::words::in_quotes;

/// Whether the event can change anything. Releases and mere mouse movement cannot.
pub fn matters(event: &Event) -> bool {
    match event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => {
            use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp};
            matches!(mouse.kind, Down(_) | Drag(_) | ScrollUp | ScrollDown)
        }
        Event::Paste(_) | Event::Resize(..) => true,
        Event::FocusGained | Event::FocusLost => false,
    }
}

impl App {
    pub fn handle(&mut self, event: &Event) {
        if !matters(event) || matches!(event, Event::Resize(..)) {
            return;
        }
        self.notice = None;
        let outcome = match event {
            Event::Key(key) => self.press(*key),
            Event::Mouse(mouse) if matches!(self.mode, Mode::Normal) => self.point(*mouse),
            Event::Paste(text) => self.paste(text),
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            self.notice = Some(Notice::Error(format!("{error:#}")));
        }
    }

    fn press(&mut self, mut key: KeyEvent) -> Result<()> {
        // Windows reports AltGr as Ctrl and Alt together.
        if matches!(key.code, KeyCode::Char(_))
            && key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
        {
            key.modifiers = KeyModifiers::NONE;
        }
        match &mut self.mode {
            Mode::Normal => return self.press_hot_key(key),
            Mode::Prompt(prompt) => match key.code {
                KeyCode::Esc => self.mode = Mode::Normal,
                KeyCode::Enter => return self.submit(),
                _ => prompt.press(key, &self.history, self.session.scene()),
            },
            Mode::Help { page } => match way(key.code) {
                Some(Way::Back) => *page = page.saturating_sub(1),
                Some(Way::On) if *page + 1 < self.last_frame.help_pages => *page += 1,
                _ => self.mode = Mode::Normal,
            },
            Mode::Menu(menu) => match (way(key.code), key.code) {
                (Some(way), _) => menu.selected = way.wrapping(menu.selected, menu.entries.len()),
                (_, KeyCode::Enter) => {
                    let line = menu.entries[menu.selected].line.clone();
                    self.mode = Mode::Normal;
                    return self.run_line(&line);
                }
                (_, KeyCode::Char(letter)) => {
                    if !menu.jump_to(letter) {
                        self.mode = Mode::Normal
                    }
                }
                _ => self.mode = Mode::Normal,
            },
            Mode::Quitting => {}
        }
        Ok(())
    }

    fn press_hot_key(&mut self, key: KeyEvent) -> Result<()> {
        if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) {
            return Ok(());
        }
        let situations = self.situations();
        if let KeyCode::Char(first) = key.code
            && self.begins_guess(first)
        {
            self.mode = Mode::Prompt(Prompt::new(Purpose::Guess, &first.to_string()));
            return Ok(());
        }
        self.set_echo(key.code.to_string());
        match (keymap::action(key.code, &situations, self.view_keys()), key.code) {
            (Some(action), _) => self.perform(action),
            (None, KeyCode::Char(letter)) if letter.is_alphabetic() && !letter.is_ascii() => {
                bail!("{letter} is not a hot key; switch the keyboard to a Latin layout")
            }
            (None, _) => Ok(()),
        }
    }

    /// Most guesses need no Enter first.
    fn begins_guess(&self, first: char) -> bool {
        let state = self.session.state();
        self.playing.as_ref().is_some_and(|playing| playing.begins_guess(first, state))
    }

    /// A guess that cannot be read stays at the prompt, to be put right.
    fn guess(&mut self, prompt: &Prompt) -> Result<()> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        match prompt.input.value().trim() {
            // One Enter too many must not cost a mark.
            "" if playing.marking().is_some() => return Ok(()),
            "" => {}
            guess => {
                playing.guess(guess).inspect_err(|_| self.mode = Mode::Prompt(prompt.clone()))?
            }
        }
        self.perform(Action::Page(Way::On))
    }

    fn submit(&mut self) -> Result<()> {
        let Mode::Prompt(prompt) = std::mem::replace(&mut self.mode, Mode::Normal) else {
            return Ok(());
        };
        let text = prompt.input.value();
        self.set_echo(format!("{}{text}", prompt.purpose.label()));
        match prompt.purpose {
            Purpose::Guess => self.guess(&prompt),
            Purpose::Place(thing) => self.place(thing, text),
            _ if text.is_empty() => Ok(()),
            Purpose::Key => self.apply(&format!("key {}", in_quotes(text))),
            Purpose::ServerName => self.apply(&format!("add {text}")),
            Purpose::Step => self.run_line(&format!("goto {text}")),
            Purpose::Command => {
                self.history.retain(|old| old != text);
                self.history.push(text.to_owned());
                self.run_line(text)
            }
        }
    }

    fn paste(&mut self, text: &str) -> Result<()> {
        let text = text.trim_end_matches(['\n', '\r']);
        if matches!(self.mode, Mode::Normal) && self.situations()[0] == Situation::Question {
            self.mode = Mode::Prompt(Prompt::new(Purpose::Guess, ""));
        }
        match &mut self.mode {
            Mode::Prompt(_) if text.contains(['\n', '\r']) => {
                bail!("paste one line at a time; `keys-file` and `open` take many")
            }
            Mode::Prompt(prompt) if prompt.input.value().len() + text.len() > MOST_LINE_BYTES => {
                bail!("the line would be longer than the limit of {} KiB", MOST_LINE_BYTES / 1024)
            }
            Mode::Prompt(prompt) => prompt.paste(text),
            _ => self.inform("To paste, press k for a key or : for a command first."),
        }
        Ok(())
    }

    pub(super) fn set_echo(&mut self, text: String) {
        if let Some(echo) = &mut self.echo {
            *echo = text;
        }
    }
}

fn way(key: KeyCode) -> Option<Way> {
    match key {
        KeyCode::Up | KeyCode::Left | KeyCode::PageUp | KeyCode::BackTab => Some(Way::Back),
        KeyCode::Down | KeyCode::Right | KeyCode::PageDown | KeyCode::Tab | KeyCode::Char(' ') => {
            Some(Way::On)
        }
        _ => None,
    }
}
