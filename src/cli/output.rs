//! What the reports share: tables, JSON, notes and a sign of progress.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::text::escape;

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
    let (finished, waiting) = mpsc::channel::<()>();
    let started = Instant::now();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_slow = |millis| {
                waiting.recv_timeout(Duration::from_millis(millis))
                    == Err(RecvTimeoutError::Timeout)
            };
            if io::stderr().is_terminal() && is_slow(400) {
                while is_slow(100) {
                    let _ =
                        write!(io::stderr(), "working, {:.1} s\r", started.elapsed().as_secs_f64());
                }
                let _ = write!(io::stderr(), "{:20}\r", "");
            }
        });
        let _finished = finished;
        work()
    })
}

/// A blank line, then columns: the first aligned left, the rest right.
pub fn table(
    out: &mut impl Write,
    header: &[&str],
    rows: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    // The rows are made twice, since a million of them would take much memory.
    let rows = [header.iter().map(|&title| title.into()).collect()].into_iter().chain(rows);
    writeln!(out)?;
    let width = |cell: &String| unicode_width::UnicodeWidthStr::width(&*escape(cell));
    let mut widths = vec![0; header.len()];
    for row in rows.clone() {
        widths.iter_mut().zip(&row).for_each(|(widest, cell)| *widest = width(cell).max(*widest));
    }
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            let cell = escape(cell);
            line.extend(if column == 0 { [&cell, &*padding, ""] } else { ["  ", &padding, &cell] });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub fn json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
