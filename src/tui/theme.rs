//! Every colour and glyph, by role.

use std::borrow::Cow;

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use crate::servers::{Look, Server};
use crate::text::escape;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Colours {
    #[value(name = "256")]
    Many,
    #[value(name = "16")]
    Sixteen,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Background {
    Dark,
    Light,
}

#[derive(Debug, Clone, Copy)]
pub struct Theme {
    pub colours: Colours,
    pub background: Background,
    /// Draw with 7-bit characters only.
    pub ascii: bool,
}

/// Colours are indexes into the terminal's 256, which every terminal shows alike.
struct Palette {
    /// The first six are modelled on Okabe and Ito's colour-blind-safe set.
    servers: [u8; Look::COLOURS],
    on_server: u8,
    quiet: Option<u8>,
    grey: u8,
    alarm: u8,
    praise: u8,
    bar: Option<(u8, u8)>,
}

const DARK: Palette = Palette {
    servers: [75, 214, 36, 212, 228, 202, 141, 123, 180, 148],
    on_server: 16,
    quiet: Some(249),
    grey: 240,
    alarm: 203,
    praise: 77,
    bar: Some((254, 236)),
};
const LIGHT: Palette = Palette {
    servers: [26, 166, 29, 163, 136, 88, 92, 31, 95, 64],
    on_server: 231,
    quiet: Some(240),
    grey: 250,
    alarm: 160,
    praise: 28,
    bar: Some((234, 254)),
};
const DARK_16: Palette = Palette {
    servers: [14, 11, 2, 13, 9, 12, 7, 5, 3, 6],
    on_server: 0,
    quiet: None,
    grey: 8,
    alarm: 9,
    praise: 10,
    bar: None,
};
const LIGHT_16: Palette = Palette {
    servers: [4, 1, 2, 5, 6, 3, 12, 9, 13, 8],
    on_server: 15,
    quiet: None,
    grey: 7,
    alarm: 1,
    praise: 2,
    bar: None,
};

pub mod glyph {
    pub const KEY: char = '●';
    pub const KEY_MOVED: char = '◆';
    pub const KEY_SMALL: char = '•';
    pub const KEY_UNSERVED: char = '×';
    pub const INSPECTED: char = '@';
    pub const SKIPPED: char = '×';
    pub const SELECTED: char = '▸';
    pub const FULL: char = '█';
    pub const LOWER_HALF: char = '▄';
    pub const BAR: char = '▇';
    pub const GAINED: char = '+';
    pub const LOST: char = '░';
    pub const GHOST: char = '○';
    pub const HOT: char = '▲';
    pub const CROSS: char = '×';
    pub const DOWN: char = '!';
    pub const NOBODY: char = '╳';
    pub const GREYED: char = ':';
    pub const KEY_FAINT: char = '.';

    pub const FAIR: char = '│';
    pub const THIN: char = '━';
    pub const RULE: char = '─';
    /// One to eight eighths of a cell, from the left and from the bottom.
    pub const FROM_LEFT: [char; 8] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉', '█'];
    pub const FROM_BOTTOM: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    /// With the part of the cell that each covers.
    pub const FROM_RIGHT: [(char, f64); 2] = [('▕', 0.125), ('▐', 0.5)];
    /// Clockwise from up, in eighths of a turn.
    pub const HEADINGS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
    /// Strokes that point the same ways.
    pub const TICKS: [char; 4] = ['│', '╱', '─', '╲'];
    /// Up, right, down and left.
    pub const ARROWS: [char; 4] = ['▲', '▶', '▼', '◀'];
}

impl Theme {
    pub const STRONG: Style = Style::new().bold();

    /// Whether arcs are spelled with their server's mark, since colour or blocks are missing.
    pub fn spells_arcs(&self) -> bool {
        self.ascii || self.colours == Colours::None
    }

    pub fn text(&self) -> Style {
        Style::new()
    }

    pub fn strong(&self) -> Style {
        Self::STRONG
    }

    /// For what matters less. It stays well above what a video call washes out.
    pub fn quiet(&self) -> Style {
        self.coloured(|palette| palette.quiet)
    }

    /// For arcs and keys that are out of the spotlight.
    pub fn grey(&self) -> Style {
        self.coloured(|palette| Some(palette.grey))
    }

    pub fn alarm(&self) -> Style {
        self.coloured(|palette| Some(palette.alarm)).bold()
    }

    /// For an answer that is right.
    pub fn praise(&self) -> Style {
        self.coloured(|palette| Some(palette.praise)).bold()
    }

    pub fn chip(&self) -> Style {
        Style::new().reversed().bold()
    }

    /// The header and the footer.
    pub fn bar(&self) -> Style {
        match self.palette().and_then(|palette| palette.bar) {
            Some((text, ground)) => {
                Style::new().fg(Color::Indexed(text)).bg(Color::Indexed(ground))
            }
            None => Style::new().reversed(),
        }
    }

    pub fn on_bar_chip(&self) -> Style {
        if self.bar().bg.is_some() { self.chip() } else { Style::new().not_reversed().bold() }
    }

    /// Text and background for a picture that has no terminal to take them from.
    pub fn page_colours(&self) -> (&'static str, &'static str) {
        match self.background {
            Background::Dark => ("#e1e3e8", "#101218"),
            Background::Light => ("#000000", "#ffffff"),
        }
    }

    pub fn server(&self, server: &Server) -> Style {
        self.coloured(|palette| Some(palette.servers[usize::from(server.look.colour)]))
    }

    /// The nth colour, for what is not a server.
    pub fn series(&self, nth: usize) -> Style {
        self.coloured(|palette| Some(palette.servers[nth % 5]))
    }

    /// A server's mark on its colour, such as ` A `. In letters alone it is `[A]`.
    pub fn badge(&self, server: &Server) -> Span<'static> {
        self.tag(&server.look.mark, self.server(server))
    }

    /// Any short text in the manner of a badge.
    pub fn tag(&self, text: &str, ink: Style) -> Span<'static> {
        // Among arcs of letters, only brackets set it apart.
        let text = if self.spells_arcs() { format!("[{text}]") } else { format!(" {text} ") };
        Span::styled(text, self.filled(ink))
    }

    /// Text on a cell that is filled with `ink`'s colour.
    pub fn filled(&self, ink: Style) -> Style {
        match (ink.fg, self.palette()) {
            (Some(colour), Some(palette)) => {
                Style::new().bg(colour).fg(Color::Indexed(palette.on_server)).bold()
            }
            _ => self.chip(),
        }
    }

    /// The negative of `style`: ink where its glyph has none.
    pub fn negative(&self, style: Style) -> Style {
        style.add_modifier(Modifier::REVERSED)
    }

    /// `text` as it may go on screen: controls spelled out, and in ASCII everything else too.
    pub fn printable<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = escape(text);
        if !self.ascii || text.is_ascii() {
            return text;
        }
        let spell =
            |c: char| ascii_twin(c).map_or_else(|| c.escape_unicode().to_string(), String::from);
        text.chars().map(spell).collect()
    }

    fn palette(&self) -> Option<&'static Palette> {
        match (self.colours, self.background) {
            (Colours::Many, Background::Dark) => Some(&DARK),
            (Colours::Many, Background::Light) => Some(&LIGHT),
            (Colours::Sixteen, Background::Dark) => Some(&DARK_16),
            (Colours::Sixteen, Background::Light) => Some(&LIGHT_16),
            (Colours::None, _) => None,
        }
    }

    fn coloured(&self, pick: impl Fn(&Palette) -> Option<u8>) -> Style {
        Style { fg: self.palette().and_then(pick).map(Color::Indexed), ..Style::new() }
    }
}

/// The 7-bit stand-in for one of our glyphs. It is as wide, so that no column shifts.
fn ascii_twin(glyph: char) -> Option<char> {
    Some(match glyph {
        _ if glyph.is_ascii() => glyph,
        '●' | '•' => 'o',
        '◆' => '*',
        '×' | '╳' => 'x',
        '·' | '░' => '.',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '┬' | '┴' | '┼' | '└' | '┘' | '┌' | '┐' => {
            '+'
        }
        '─' | '━' | '−' => '-',
        '│' => '|',
        '→' | '▶' | '▸' => '>',
        '←' | '◀' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '…' => '~',
        '↘' | '↖' | '╲' => '\\',
        '↙' | '↗' | '╱' => '/',
        '○' => '_',
        '■' | '▀'..='▟' => '#',
        _ => return None,
    })
}
