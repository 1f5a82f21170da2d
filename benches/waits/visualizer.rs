//! Key presses, clicks, the prompt and lessons.

use std::io::{Read, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ringscope::lesson::{Played, catalogue};
use ringscope::script::{Session, VIEW_NAMES};
use ringscope::tui::{App, Background, Colours, Target, Theme};

use crate::subcommands::run;
use crate::{BINARY, adds, header, median, millis, ring_and_slowest, schemes_and_hashes};

const WINDOW: Rect = Rect::new(0, 0, 200, 60);
const THEME: Theme = Theme { colours: Colours::Many, background: Background::Dark, ascii: false };

pub fn app(settings: &str, servers: usize, keys: usize) -> App {
    let scene = format!("{settings}\n{}keys {keys}", adds(servers));
    let mut app = App::new(Played::text("bench", &scene).unwrap().session, THEME);
    app.speed = 0.0;
    press(&mut app, "");
    app
}

pub fn type_keys(app: &mut App, keys: &str) {
    for key in keys.chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        app.handle(&Event::Key(code.into()));
    }
}

/// From the key presses to the bytes of a whole new frame.
fn press(app: &mut App, keys: &str) -> f64 {
    millis(|| {
        type_keys(app, keys);

        let frame = app.frame(WINDOW, Duration::ZERO);
        CrosstermBackend::new(Vec::new())
            .draw(Buffer::empty(WINDOW).diff(&frame).into_iter())
            .unwrap();
    })
}

pub fn presses() {
    header(&["100 servers, 200x60 (ms)", "1,000 keys", "1,000,000 keys"]);
    // Each row: what is timed, and what takes it back.
    let rows = [
        ("a frame", "", ""),
        ("add a server", "a", "u"),
        ("remove a server", "x", "u"),
        ("change a weight", "w", "u"),
        ("200 vnodes each", "+", "u"),
        ("drop a key", "kalice\n", "u"),
        ("undo", "u", "U"),
        ("next key", "n", ""),
        ("zoom", "z", "Zs"),
        ("explain", "e", "e"),
        ("add, beside modulo", "va", "uv"),
        ("add, with the chart", "Va", "uV"),
        ("add, with traffic", "Ta", "uT"),
        ("add, with a scan", ":scan user:1 user:2\na", "u:view ring\n"),
        ("back to a recent hash", ":hash crc32\n", "u"),
        ("add, comparing all schemes", "Ca", "uC"),
    ];
    let mut apps = [1_000, 1_000_000].map(|keys| app("skew 1", 100, keys));
    apps.iter_mut().for_each(|app| _ = press(app, "aa"));
    for (name, keys, back) in rows {
        let [few, many] =
            apps.each_mut().map(|app| median(9, || (press(app, keys), press(app, back)).0));
        println!("| {name} | {few:.1} | {many:.1} |");
    }
    // These hash and sort the keys anew, but only once.
    for (name, keys) in [("the first `h`, to md5", "h"), ("the first `:compare`", ":compare\n")] {
        let first = |count| press(&mut app("", 100, count), keys);
        let [few, many] = [1_000, 1_000_000].map(|count| median(5, || first(count)));
        println!("| {name} | {few:.1} | {many:.1} |");
    }
}

pub fn views() {
    header(&[
        "10 servers, 100,000 keys (ms)",
        "open, ring",
        "slowest",
        "then `a`, ring",
        "slowest",
    ]);
    let opened = |setting: &str| {
        let mut app = app(&format!("{setting}\nskew 1"), 10, 100_000);
        press(&mut app, "a:inspect user:7\n");
        app
    };
    for view in VIEW_NAMES {
        let open = |app: &mut App| press(app, &format!(":view {view}\n"));
        let first = ring_and_slowest(|setting| median(3, || open(&mut opened(setting))));
        let add = ring_and_slowest(|setting| {
            let mut app = opened(setting);
            open(&mut app);
            median(5, || press(&mut app, "a"))
        });
        println!("| `view {view}` | {first} | {add} |");
    }
    let mut app = opened("");
    println!("\nA click that drops a key: {:.1} ms", median(5, || click(&mut app)));
}

/// Clicks the first spot that stands for a stretch of the circle.
fn click(app: &mut App) -> f64 {
    let is_on_circle =
        |&spot: &Position| matches!(app.last_frame().target_at(spot), Some(Target::Positions(_)));
    let Position { x, y } = WINDOW.positions().find(is_on_circle).unwrap();
    let kind = MouseEventKind::Down(MouseButton::Left);
    let event = Event::Mouse(MouseEvent { kind, column: x, row: y, modifiers: KeyModifiers::NONE });
    let keys = app.session.scene().keys.len();
    let time = millis(|| app.handle(&event)) + press(app, "");
    assert_eq!(app.session.scene().keys.len(), keys + 1, "{:?}", app.notice);
    time
}

pub fn schemes() {
    header(&["100 servers, 1,000,000 keys", "add (ms)", "frame (ms)", "locate (M keys/s)"]);
    let keys: String = (0..5_000_000).map(|number| format!("id:{number}\n")).collect();
    for setting in schemes_and_hashes() {
        let mut app = app(&setting, 100, 1_000_000);
        let add = median(9, || (press(&mut app, "a"), press(&mut app, "u")).0);
        press(&mut app, "a");
        let frame = median(9, || press(&mut app, ""));

        let locate = median(3, || run(&format!("{setting}\n{}", adds(100)), &["locate"], &keys));
        println!("| {setting} | {add:.1} | {frame:.1} | {:.1} |", 5_000.0 / locate);
    }
}

pub fn lessons() {
    header(&["lessons, the slowest of all", "ms"]);
    let mut open = 0f64;
    let mut step = 0f64;
    for (name, _) in catalogue() {
        let mut app = App::new(Session::default(), THEME);
        app.speed = 0.0;
        open = open.max(press(&mut app, &format!(":lesson {name}\n")));
        for _ in 1..app.playing.as_ref().unwrap().lesson.pages.len() {
            step = step.max(press(&mut app, " "));
        }
    }
    println!("| open | {open:.1} |\n| step | {step:.1} |");
}

pub fn launch() {
    header(&["launch to first frame", "ms"]);
    for (name, answers) in [("a terminal that answers", true), ("one that answers nothing", false)]
    {
        let time = median(9, || {
            let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
            let mut reader = pty.master.try_clone_reader().unwrap();
            let mut writer = pty.master.take_writer().unwrap();
            let mut command = portable_pty::CommandBuilder::new(BINARY);
            command.env("TERM", "xterm-256color");
            command.env_remove("NO_COLOR");
            let started = Instant::now();
            let mut child = pty.slave.spawn_command(command).unwrap();
            let (mut seen, mut bytes) = (String::new(), [0; 4096]);
            while !seen.contains("quit") {
                let count = reader.read(&mut bytes).unwrap();
                seen += &String::from_utf8_lossy(&bytes[..count]);
                if answers && seen.ends_with("\x1b[c") {
                    writer
                        .write_all(
                            b"\x1b]10;rgb:ffff/ffff/ffff\x07\
                                     \x1b]11;rgb:0000/0000/0000\x07\x1b[?62c",
                        )
                        .unwrap();
                }
            }
            let time = started.elapsed();
            writer.write_all(b"q").unwrap();
            child.wait().unwrap();
            time.div_duration_f64(Duration::from_millis(1))
        });
        println!("| {name} | {time:.0} |");
    }
}

/// Each case runs in a process of its own, so that its peak is its own.
pub fn memory() {
    header(&["at the prompt, with a frame after each line", "ms", "peak MB"]);
    let cases = [
        ("10,000,000 keys", "100;keys 10000000".to_owned()),
        ("10,000,000 keys, comparing all schemes", "100;keys 10000000;compare".to_owned()),
        (
            "1,000 changes at 1,000,000 keys",
            format!("100;keys 1000000{}", ";add X;key k;remove X;weight cache-1 2".repeat(250)),
        ),
        (
            "100 changes at 10,000 servers and 2,000,000 vnodes",
            format!("10000;vnodes 200;keys 1000000{}", ";remove cache-1;add cache-1".repeat(50)),
        ),
    ];
    for (name, script) in cases {
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["child", &script])
            .output()
            .unwrap();
        println!("| {name} | {} |", String::from_utf8_lossy(&output.stdout).trim());
    }
}

pub fn child(script: &str) {
    let (servers, lines) = script.split_once(';').unwrap();
    let mut app = app("", servers.parse().unwrap(), 0);
    let mut time = 0.0;
    for line in lines.split(';') {
        time += press(&mut app, &format!(":{line}\n"));
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    println!("{time:.0} | {}", peak.map_or("-".into(), |kib| format!("{:.0}", kib * 1.024 / 1e3)));
}
