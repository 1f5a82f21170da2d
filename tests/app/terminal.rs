//! The real binary in a pseudo-terminal. Tests wait on conditions, never on sleeps.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::steps::*;
use crate::support::BINARY;

const PATIENCE: Duration = Duration::from_secs(30);

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    cooked_modes: String,
}

fn shell(script: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script, BINARY]);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("NO_COLOR");
    command
}

impl Terminal {
    /// Runs a shell script in which `$0` is the binary.
    fn start(script: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let cooked_modes = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(shell(script)).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self {
            child,
            master: pty.master,
            keyboard,
            output,
            parser: vt100::Parser::default(),
            cooked_modes,
        }
    }

    fn open(arguments: &str) -> Self {
        let mut terminal = Self::start(&format!("exec \"$0\" {arguments}"));
        terminal.expect("q quit");
        terminal
    }

    fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) {
        while !holds(self.parser.screen()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => {
                    panic!("{error}, with this on screen:\n{}", self.parser.screen().contents())
                }
            }
        }
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        self.wait_until(|screen| screen.contents().contains(text));
    }

    #[track_caller]
    fn expect_restored(&mut self) {
        self.wait_until(|screen| {
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || has_mouse)
        });
        eventually(|| format!("{:?}", self.master.get_termios()) == self.cooked_modes);
    }

    #[track_caller]
    fn expect_exit(&mut self, status: u32) {
        self.expect_restored();
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "it never came true");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn traffic_runs_by_itself_and_takes_keys_meanwhile() {
    let mut terminal = Terminal::open("--servers A,B,C --keys 5000");
    terminal.send(&[FASTER, FASTER, RUN_TRAFFIC, VERSUS, ADD_SERVER].concat());
    terminal.expect("Database OVERLOADED");
    terminal.send(" ");
    terminal.expect("Paused");
    terminal.send("q");
    terminal.expect_exit(0);
}

#[test]
fn a_session_from_start_to_quit() {
    let mut terminal = Terminal::open("");
    terminal.send("a");
    terminal.expect("7 of 36 moved");
    terminal.send("\x1b[200~xq\x1b[201~");
    terminal.expect("To paste");
    terminal.master.resize(PtySize { rows: 40, cols: 130, ..PtySize::default() }).unwrap();
    terminal.parser.screen_mut().set_size(40.try_into().unwrap(), 130.try_into().unwrap());
    terminal.expect("came from the server of its colour");
    terminal.send("M");
    terminal.wait_until(|screen| screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None);
    terminal.send("q");
    terminal.expect_exit(0);
}

#[test]
fn every_way_out_restores_the_terminal() {
    for (signal, status) in [(Signal::TERM, 143), (Signal::HUP, 129), (Signal::INT, 130)] {
        let mut terminal = Terminal::open("");
        terminal.signal(signal);
        terminal.expect_exit(status);
    }
    let mut terminal = Terminal::open("");
    terminal.send(":hash md5\r:keys 10000000\r");
    terminal.expect("Working");
    terminal.send("\x03");
    terminal.expect_exit(0);
}

#[test]
fn suspend_gives_the_terminal_back_and_resume_repaints() {
    let mut terminal = Terminal::open("--no-animation");
    terminal.send("\x1a");
    terminal.expect_restored();
    let pid = Pid::from_raw(terminal.child.process_id().unwrap() as i32);
    rustix::process::waitpid(pid, rustix::process::WaitOptions::UNTRACED).unwrap();
    terminal.signal(Signal::CONT);
    terminal.wait_until(|screen| screen.alternate_screen() && screen.contents().contains("q quit"));
    terminal.send(&[ADD_SERVER, QUIT].concat());
    terminal.expect_exit(0);
}

#[test]
fn a_vanished_terminal_ends_the_program_even_without_a_signal() {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = shell("exec \"$0\" --theme dark");
    command.set_controlling_tty(false);
    let mut child = pty.slave.spawn_command(command).unwrap();
    let mut reader = pty.master.try_clone_reader().unwrap();
    let mut parser = vt100::Parser::default();
    let mut byte = [0];
    while !parser.screen().alternate_screen() {
        reader.read_exact(&mut byte).unwrap();
        parser.process(&byte);
    }
    drop((reader, pty));
    eventually(|| child.try_wait().unwrap().is_some());
}

#[test]
fn idle_it_draws_nothing_even_for_a_moving_mouse() {
    let mut terminal = Terminal::open("--no-animation");
    terminal.send("\x1b[<35;10;10M");
    while terminal.output.recv_timeout(Duration::from_millis(200)).is_ok() {}
    terminal.send("\x1b[<35;11;11M");
    assert_eq!(
        terminal.output.recv_timeout(Duration::from_millis(300)),
        Err(RecvTimeoutError::Timeout)
    );
}

#[test]
fn a_late_answer_about_colours_is_not_typing() {
    let mut terminal = Terminal::open("");
    terminal.send("\x1b]10;rgb:aaaa/aaaa/aaaa\x07\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[?62ca");
    terminal.expect("D joined");
}

#[test]
fn keys_from_a_pipe_leave_the_keyboard_working() {
    let mut terminal = Terminal::start("printf 'a\\nb\\n' | \"$0\" --servers A --keys-file -");
    terminal.expect("2 keys");
    terminal.send("a");
    terminal.expect("B joined");
}

#[test]
fn no_color_keeps_bold_and_another_locale_gets_ascii() {
    let mut terminal = Terminal::start("NO_COLOR=1 LC_ALL=C exec \"$0\"");
    terminal.expect("q quit");
    let screen = terminal.parser.screen();
    let cells =
        || (0..24).flat_map(|row| (0..80).map(move |column| screen.cell(row, column).unwrap()));
    assert!(
        screen.contents().is_ascii()
            && cells().any(vt100::Cell::bold)
            && cells().any(vt100::Cell::inverse)
    );
    assert!(
        cells().all(|cell| cell.fgcolor() == vt100::Color::Default
            && cell.bgcolor() == vt100::Color::Default)
    );
}

#[test]
fn the_linux_console_gets_ascii() {
    let mut terminal = Terminal::start("TERM=linux exec \"$0\"");
    terminal.expect("q quit");
    assert!(terminal.parser.screen().contents().is_ascii());
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.ring"), "add A\n").unwrap();
    let mut terminal =
        Terminal::start(&format!("cd '{}'; ulimit -f 0; exec \"$0\"", folder.path().display()));
    terminal.expect("q quit");
    terminal.send(":save! old.ring\r");
    terminal.expect("cannot write old.ring");
    assert_eq!(std::fs::read_to_string(folder.path().join("old.ring")).unwrap(), "add A\n");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_long_burst_of_typing_is_read_to_its_end() {
    let mut terminal = Terminal::open("--servers A,B,C");
    let keys: String = (0..500).map(|number| format!(" k{number}")).collect();
    terminal.send(&format!(":key{keys}\r"));
    terminal.expect("500 keys");
}
