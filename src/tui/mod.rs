//! The visualizer: wait for events, update, draw. Idle, it sleeps in the wait.

mod animation;
mod app;
mod binding;
mod chrome;
mod draw;
pub mod export;
mod input;
pub mod keymap;
mod live;
mod menu;
mod mode;
mod model;
mod mouse;
mod overlays;
mod perform;
mod playing;
mod prompt;
mod requests;
mod screen;
mod terminal;
mod theme;
mod views;
mod whiteboard;
mod window;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
pub use app::App;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
pub use draw::{Dial, Target};
pub use mode::{Mode, Notice};
use ratatui::buffer::Buffer;
use terminal::Screen;
pub use terminal::background;
pub use theme::{Background, Colours, Theme};

/// Work that takes longer than this says so on screen.
const PATIENCE: Duration = Duration::from_millis(150);
/// Not zero: reading `/dev/tty`, crossterm reports no key within no time.
const INSTANT: Duration = Duration::from_micros(1);

pub fn run(mut app: App) -> Result<()> {
    let mut screen = Screen::open()?;
    let clock = Instant::now();
    let mut events = Vec::new();
    let mut picture = Buffer::empty(screen.area()?);
    loop {
        let began = Instant::now();
        app.aspect = screen.aspect().unwrap_or(app.aspect);
        let area = screen.area()?;
        let App { theme, wants_mouse, .. } = app;
        let batch = std::mem::take(&mut events);
        let update = || {
            batch.iter().for_each(|event| app.handle(event));
            if matches!(app.mode, Mode::Quitting) {
                return None;
            }
            // The figures come first, so that an animation starts only once they are known.
            app.report();
            Some(app.frame(area, clock.elapsed()))
        };
        let Some(next) = patiently(update, |waited| {
            chrome::busy(&mut picture, &theme, waited);
            screen.show(&picture, None, wants_mouse)?;
            read_waiting(&mut events)
        })?
        else {
            return Ok(());
        };
        picture = next;
        screen.show(&picture, app.last_frame().cursor, app.wants_mouse)?;

        let next_frame = app.next_frame_in().map(|wait| began + wait);
        while events.is_empty() {
            if let Some(next_frame) = next_frame
                && !event::poll(next_frame.saturating_duration_since(Instant::now()).max(INSTANT))?
            {
                break;
            }
            keep(event::read()?, &mut events);
            read_waiting(&mut events)?;
        }
    }
}

/// Does `work` on another thread, and calls `meanwhile` for as long as it drags on.
fn patiently<T: Send>(
    work: impl FnOnce() -> T + Send,
    mut meanwhile: impl FnMut(Duration) -> Result<()>,
) -> Result<T> {
    let started = Instant::now();
    let (sender, receiver) = mpsc::channel();
    // The pool's threads last, and ratatui keeps the layouts that it has solved for each thread.
    rayon::in_place_scope(|scope| {
        scope.spawn(move |_| _ = sender.send(work()));
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => meanwhile(started.elapsed())?,
                done => return Ok(done?),
            }
        }
    })
}

/// Takes all that is waiting. They share one frame, so a held key builds no backlog.
fn read_waiting(events: &mut Vec<Event>) -> Result<()> {
    while event::poll(INSTANT)? {
        keep(event::read()?, events);
    }
    Ok(())
}

fn keep(event: Event, events: &mut Vec<Event>) {
    let with_control =
        event.as_key_press_event().filter(|key| key.modifiers == KeyModifiers::CONTROL);
    match with_control.map(|key| key.code) {
        Some(KeyCode::Char('c')) => terminal::exit(0),
        Some(KeyCode::Char('z')) => terminal::suspend(),
        _ => events.extend(Some(event).filter(input::matters)),
    }
    drop_late_answer(events);
}

/// Over a slow link, the answer to our colour query comes after we stopped waiting, and reads as
/// typing: Alt-], text with hot keys in it, and then Ctrl-G or Alt-\.
fn drop_late_answer(events: &mut Vec<Event>) {
    let key = |modifiers, letter| Event::Key(KeyEvent::new(KeyCode::Char(letter), modifiers));
    let has_ended = events.last().is_some_and(|last| {
        [key(KeyModifiers::CONTROL, 'g'), key(KeyModifiers::ALT, '\\')].contains(last)
    });
    if has_ended
        && let Some(start) = events.iter().rposition(|event| *event == key(KeyModifiers::ALT, ']'))
    {
        events.truncate(start);
    }
}
