//! What a user does at the keyboard, by name. A step that starts with `:` is typed as it stands.

use crossterm::event::{Event, KeyCode};
use ringscope::tui::App;

pub const ENTER: &str = "\n";
pub const ESCAPE: &str = "\x1b";
pub const SPACE: &str = " ";
pub const TAB: &str = "\t";
pub const LEFT: &str = "←";
pub const RIGHT: &str = "→";

pub const ADD_SERVER: &str = "a";
pub const REMOVE_SERVER: &str = "x";
pub const TAKE_DOWN: &str = "d";
pub const MORE_VNODES: &str = "+";
pub const DROP_KEY: &str = "k";
pub const MORE_KEYS: &str = "K";
pub const NEXT_KEY: &str = "n";
pub const PREVIOUS_KEY: &str = "p";
pub const CLEAR_KEYS: &str = "c";
pub const FLIP: &str = "b";
pub const UNDO: &str = "u";
pub const ZOOM_IN: &str = "z";
pub const ZOOM_OUT: &str = "Z";
pub const VIEWS: &str = "o";
pub const LESSONS: &str = "l";
pub const LEAVE_LESSON: &str = "L";
pub const PRESENT: &str = "P";
pub const HELP: &str = "?";
pub const QUIT: &str = "q";

pub const RUN_TRAFFIC: &str = "R";
pub const ONE_SECOND: &str = ".";
pub const FASTER: &str = ">";
pub const HOT_KEY: &str = "H";
pub const SHOW_HITS: &str = "T";
pub const VERSUS: &str = "v";

pub const OPEN_LOG: &str = "D";
pub const WRITE_TO_LEADER: &str = "1";
pub const WRITE_TO_ALL: &str = "w";
pub const FETCH: &str = "f";
pub const KILL_LEADER: &str = "x";

pub fn drop_key(key: &str) -> String {
    format!("k{key}\n")
}

pub fn add_named(name: &str) -> String {
    format!("A{name}\n")
}

/// Puts a server on the whiteboard.
pub fn add_at(position: u32) -> String {
    format!("a{position}\n")
}

pub fn go_to(step: usize) -> String {
    format!("g{step}\n")
}

pub fn pick_lesson(first_letter: &str) -> String {
    format!("l{first_letter}\n")
}

pub fn press(app: &mut App, steps: &[&str]) {
    for key in steps.concat().chars() {
        let code = match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '\x1b' => KeyCode::Esc,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            key => KeyCode::Char(key),
        };
        app.handle(&Event::Key(code.into()));
    }
}
