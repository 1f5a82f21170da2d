//! What the reports share: lines, tables, JSON, notes and a sign of progress.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use crate::text::escape;

pub type Out = BufWriter<Stdout>;

/// A mistake in how the program was called, which exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Notes go to stderr, where they do not disturb a script.
pub fn tell(notes: impl IntoIterator<Item = String>) {
    for note in notes {
        let _ = writeln!(io::stderr(), "ringscope: note: {}", escape(&note));
    }
}

/// Does `work`, and shows on a terminal's stderr how long it has taken once that is a while.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    let (is_working, clock) = start_clock();
    let result = work();
    drop(is_working);
    let _ = clock.join();
    result
}

/// It runs until the sender is dropped.
fn start_clock() -> (Sender<()>, JoinHandle<()>) {
    let (is_working, waiting) = mpsc::channel();
    let started = Instant::now();
    let show = move || {
        let is_slow = |millis| {
            waiting.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout)
        };
        if io::stderr().is_terminal() && is_slow(400) {
            while is_slow(100) {
                let _ = write!(io::stderr(), "working, {:.1} s\r", started.elapsed().as_secs_f64());
            }
            let _ = write!(io::stderr(), "{:20}\r", "");
        }
    };
    (is_working, std::thread::spawn(show))
}

/// A line that may hold a user's text.
pub fn line(out: &mut Out, text: impl ToString) -> Result<()> {
    Ok(writeln!(out, "{}", escape(&text.to_string()))?)
}

/// A blank line, then a row for each item. The first column is aligned left, and the rest right.
pub fn table<T>(
    out: &mut Out,
    header: &[&str],
    items: &[T],
    row: impl Fn(&T) -> Vec<String>,
) -> Result<()> {
    // The rows are made twice, since a million of them would take much memory.
    let mut widths: Vec<usize> = header.iter().map(|title| title.width()).collect();
    items.iter().for_each(|item| widen(&mut widths, &row(item)));
    writeln!(out)?;
    write_row(out, &widths, &Vec::from_iter(header.iter().map(|&title| title.into())))?;
    items.iter().try_for_each(|item| write_row(out, &widths, &row(item)))
}

fn widen(widths: &mut [usize], row: &[String]) {
    for (width, cell) in widths.iter_mut().zip(row) {
        *width = escape(cell).width().max(*width);
    }
}

fn write_row(out: &mut Out, widths: &[usize], row: &[String]) -> Result<()> {
    let mut line = String::new();
    for (column, cell) in row.iter().map(|cell| escape(cell)).enumerate() {
        let padding = " ".repeat(widths[column] - cell.width());
        line.extend(if column == 0 { [&cell, &*padding, ""] } else { ["  ", &padding, &cell] });
    }
    Ok(writeln!(out, "{}", line.trim_end())?)
}

pub fn json(out: &mut Out, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
