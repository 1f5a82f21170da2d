//! What the keyboard is talking to, and what the visualizer has to say.

use super::menu::Menu;
use super::prompt::Prompt;

#[derive(Debug, Clone)]
pub enum Mode {
    Normal,
    Prompt(Prompt),
    Help { page: usize },
    Menu(Menu),
    Quitting,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Notice {
    Info(String),
    Error(String),
}
