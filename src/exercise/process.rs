//! One run of a program, in bounded time and memory, with nothing left running afterwards.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::printing::excerpt;
use super::signals::DeferredSignals;

/// Far more than all the answers need.
const STDOUT_LIMIT: usize = 1 << 20;
/// Generous, because stderr is where debug output belongs.
const STDERR_LIMIT: usize = 256 << 20;
const STDERR_KEPT: usize = 64 << 10;
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for the pipes after the end, in case a detached process holds them open.
const DRAIN: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Success,
    /// With the exit status, in words.
    Failure(String),
    TimedOut(Duration),
    /// With the name of the stream.
    Flooded(&'static str),
}

#[derive(Debug, Clone)]
pub struct Run {
    pub stdout: String,
    /// Only the end of it, if it was long.
    pub stderr: String,
    pub ending: Ending,
}

impl Run {
    /// The exit status if it failed, and stderr.
    pub fn details(&self) -> String {
        let status = match &self.ending {
            Ending::Failure(status) => format!("It ended with {status}.\n"),
            _ => String::new(),
        };
        status + &excerpt("stderr", &self.stderr)
    }
}

/// Runs `command` with `input` as the whole of its stdin.
pub fn run(command: &[OsString], input: &str, timeout: Duration) -> io::Result<Run> {
    // Declared first, so that a signal takes effect only after the program is gone.
    let signals = DeferredSignals::start();
    let mut program = Running::start(command, input)?;
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(program.0.stdout().take(), Chunk::Stdout, sender.clone());
    forward(program.0.stderr().take(), Chunk::Stderr, sender);

    let started = Instant::now();
    let mut output = Output::default();
    let ending = loop {
        match chunks.recv_timeout(POLL) {
            Ok(chunk) => output.keep(chunk),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
        }
        if signals.arrived() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if let Some(flood) = output.flood() {
            break flood;
        } else if let Some(status) = program.0.try_wait()? {
            break if status.success() {
                Ending::Success
            } else {
                Ending::Failure(status.to_string())
            };
        } else if started.elapsed() > timeout {
            break Ending::TimedOut(timeout);
        }
    };
    drop(program);

    let ended = Instant::now();
    while output.flood().is_none()
        && let Some(left) = DRAIN.checked_sub(ended.elapsed())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        output.keep(chunk);
    }
    Ok(Run {
        ending: output.flood().unwrap_or(ending),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(output.stderr.make_contiguous()).into_owned(),
    })
}

/// A program and all that it starts. Dropping it kills them.
struct Running(Box<dyn ChildWrapper>);

impl Running {
    fn start(command: &[OsString], input: &str) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        // A file, unlike a pipe, cannot block us when the program does not read.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Killing fails when all of them have ended already.
        let _ = self.0.kill();
    }
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    let mut pipe = pipe.expect("the stream was piped");
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(chunk(buffer[..length].to_vec())).is_ok()
        {}
    });
}

#[derive(Default)]
struct Output {
    stdout: Vec<u8>,
    stderr: VecDeque<u8>,
    stderr_total: usize,
}

impl Output {
    fn keep(&mut self, chunk: Chunk) {
        match chunk {
            Chunk::Stdout(bytes) => self.stdout.extend(bytes),
            Chunk::Stderr(bytes) => {
                self.stderr_total += bytes.len();
                self.stderr.extend(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT));
            }
        }
    }

    fn flood(&self) -> Option<Ending> {
        if self.stdout.len() > STDOUT_LIMIT {
            Some(Ending::Flooded("stdout"))
        } else if self.stderr_total > STDERR_LIMIT {
            Some(Ending::Flooded("stderr"))
        } else {
            None
        }
    }
}
