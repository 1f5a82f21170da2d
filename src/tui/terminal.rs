//! The only module that changes the terminal's modes, and the one way to change them back.

use std::io::{self, BufWriter, Stdout, Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::theme::Background;

/// How long a terminal that answers no query may hold up the first frame.
const QUERY_TIMEOUT: Duration = Duration::from_millis(80);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static NEEDS_REPAINT: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode on the alternate screen until this is dropped.
pub struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_mouse: bool,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        #[cfg(unix)]
        unix::watch()?;
        // Under NO_COLOR crossterm would reset bold and reverse too. Our theme has no colours then.
        style::force_color_output(true);
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
        let screen = Self { terminal: Terminal::new(backend)?, has_mouse: false };
        take()?;
        Ok(screen)
    }

    pub fn area(&self) -> io::Result<Rect> {
        self.terminal.size().map(Rect::from)
    }

    /// A cell's width over its height, where the terminal tells.
    pub fn aspect(&self) -> Option<f64> {
        let size = terminal::window_size().ok()?;
        let aspect = (f64::from(size.width) / f64::from(size.columns))
            / (f64::from(size.height) / f64::from(size.rows));
        Some(aspect).filter(|aspect| (0.35..=0.65).contains(aspect))
    }

    pub fn show(
        &mut self,
        picture: &Buffer,
        cursor: Option<Position>,
        wants_mouse: bool,
    ) -> io::Result<()> {
        // No signal may restore the terminal in the middle of a frame.
        let _frame = stdout().lock();
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        if NEEDS_REPAINT.swap(false, Ordering::SeqCst) {
            self.has_mouse = false;
            self.terminal.resize(picture.area)?;
        }
        match (std::mem::replace(&mut self.has_mouse, wants_mouse), wants_mouse) {
            (false, true) => queue!(self.terminal.backend_mut(), EnableMouseCapture)?,
            (true, false) => queue!(self.terminal.backend_mut(), DisableMouseCapture)?,
            _ => {}
        }
        self.terminal.draw(|frame| {
            // The window may have changed since the picture was drawn. Its resize event follows.
            for position in picture.area.intersection(frame.area()).positions() {
                frame.buffer_mut()[position] = picture[position].clone();
            }
            cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
        })?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

pub fn background() -> Background {
    use terminal_colorsaurus::{QueryOptions, ThemeMode, theme_mode};
    let mut options = QueryOptions::default();
    options.timeout = QUERY_TIMEOUT;
    let is_light = matches!(theme_mode(options), Ok(ThemeMode::Light));
    if is_light { Background::Light } else { Background::Dark }
}

/// Leaves at once, from any thread, with the terminal as it was found.
pub fn exit(status: i32) -> ! {
    let _no_more_frames = stdout().lock();
    restore();
    std::process::exit(status)
}

/// Ctrl-Z. In raw mode it is only a key, so we signal our whole job ourselves, as the
/// terminal would.
pub fn suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen)?;
    // Old Windows consoles have no bracketed paste, and work without it.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Errors are ignored: the terminal may be gone, and each step is worth trying.
fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let mut out = stdout().lock();
        let _ = queue!(out, DisableBracketedPaste);
        let _ = queue!(out, DisableMouseCapture);
        let _ = queue!(out, EndSynchronizedUpdate, style::ResetColor);
        let _ = queue!(out, LeaveAlternateScreen, cursor::Show);
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod unix {
    use std::io::{self, stdout};
    use std::sync::atomic::Ordering;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{
        SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
    };
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::{NEEDS_REPAINT, exit, restore, take};

    /// Handles signals and a vanished terminal on threads of their own, since crossterm's
    /// `poll` never returns after a hang-up. Both threads sleep until then.
    pub fn watch() -> io::Result<()> {
        let mut signals =
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGXFSZ])?;
        std::thread::spawn(move || signals.forever().for_each(on_signal));
        std::thread::spawn(|| {
            let out = stdout();
            // With no events asked for, `poll` returns only for a hang-up or an error.
            let mut watched = [PollFd::new(&out, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                exit(128 + SIGHUP);
            }
        });
        Ok(())
    }

    fn on_signal(signal: i32) {
        match signal {
            // A save that passes the size limit fails with an error, which is shown.
            SIGXFSZ => return,
            SIGTSTP | SIGCONT => {}
            _ => exit(128 + signal),
        }
        let _no_frames = stdout().lock();
        restore();
        if signal == SIGTSTP {
            let _ = emulate_default_handler(SIGTSTP);
        }
        let _ = take();
        NEEDS_REPAINT.store(true, Ordering::SeqCst);
        // To the event loop this is a resize, which wakes it to draw.
        let _ = raise(SIGWINCH);
    }
}
