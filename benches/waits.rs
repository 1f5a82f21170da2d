//! Everything that a user waits for, timed through the interface that they use.
//! `cargo bench --bench waits -- WORD` runs only the sections whose name holds WORD.

use std::hint::black_box;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ringscope::scene::Session;
use ringscope::scene::lesson::{Played, catalogue};
use ringscope::scheme::Scheme;
use ringscope::tui::{App, Background, Colours, Theme};
use strum::VariantArray;

const BINARY: &str = env!("CARGO_BIN_EXE_ringscope");
const WINDOW: Rect = Rect::new(0, 0, 200, 60);
const THEME: Theme = Theme { colours: Colours::Many, background: Background::Dark, ascii: false };

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [mode, script] = &words[..]
        && mode == "child"
    {
        return child(script);
    }
    let sections: [(&str, fn()); 7] = [
        ("presses", presses),
        ("schemes", schemes),
        ("lessons", lessons),
        ("launch", launch),
        ("memory", memory),
        ("reports", reports),
        ("growth", growth),
    ];
    for (name, run) in sections.iter().filter(|(name, _)| words.iter().all(|word| name.contains(word))) {
        println!("\n### {name}\n");
        run();
    }
}

fn header(titles: &[&str]) {
    println!("| {} |\n| --- |{}", titles.join(" | "), " --: |".repeat(titles.len() - 1));
}

fn millis(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn median(rounds: usize, round: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<f64> = std::iter::repeat_with(round).take(rounds).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}

fn adds(servers: usize) -> String {
    (0..servers).map(|number| format!("add cache-{number}\n")).collect()
}

fn app(settings: &str, servers: usize, keys: usize) -> App {
    let mut app = App::new(
        Played::text("bench", &format!("{settings}\n{}keys {keys}", adds(servers))).unwrap().session,
        THEME,
    );
    press(&mut app, "");
    app
}

/// From the key presses to the bytes of a whole new frame.
fn press(app: &mut App, keys: &str) -> f64 {
    millis(|| {
        for key in keys.chars() {
            app.handle(&Event::Key(if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) }.into()));
        }
        let frame = app.still(WINDOW);
        CrosstermBackend::new(Vec::new()).draw(Buffer::empty(WINDOW).diff(&frame).into_iter()).unwrap();
    })
}

fn presses() {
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
        let [few, many] = apps.each_mut().map(|app| median(9, || (press(app, keys), press(app, back)).0));
        println!("| {name} | {few:.1} | {many:.1} |");
    }
    // These sort the keys anew, but only once.
    for keys in [":hash crc32\n", ":hash md5\n", ":scheme redis\n", ":compare\n"] {
        let [few, many] = [1_000, 1_000_000].map(|count| median(3, || press(&mut app("", 100, count), keys)));
        println!("| the first `{}` | {few:.1} | {many:.1} |", keys.trim());
    }
}

fn schemes() {
    header(&[
        "100 servers, 1,000,000 keys",
        "add (ms)",
        "frame (ms)",
        "what moved (ms)",
        "times faster than lookups",
        "locate (M keys/s)",
    ]);
    let keys: String = (0..5_000_000).map(|number| format!("id:{number}\n")).collect();
    let hashes = ["md5", "crc32", "fnv1a", "exercise"].map(|hash| format!("hash {hash}"));
    for setting in Scheme::VARIANTS.iter().map(|scheme| format!("scheme {scheme}")).chain(hashes) {
        let mut app = app(&setting, 100, 1_000_000);
        let add = median(9, || (press(&mut app, "a"), press(&mut app, "u")).0);
        press(&mut app, "a");
        let frame = median(9, || press(&mut app, ""));

        let analysis = app.session.analysis();
        let (before, after) = (&analysis.movement.as_ref().unwrap().before, &analysis.after);
        let diff = median(9, || {
            millis(|| _ = black_box(ringscope::scene::analysis::Movement::new(before.clone(), after.clone())))
        });
        let mut speller = after.keys.keys.speller();
        let mut look_up = |id| _ = black_box(after.server_of(speller.text(id)));
        let lookups = median(3, || millis(|| (0..1_000_000).for_each(&mut look_up)));
        let locate = median(3, || run(&format!("{setting}\n{}", adds(100)), &["locate"], &keys));
        println!(
            "| {setting} | {add:.1} | {frame:.1} | {diff:.3} | {:.0} | {:.1} |",
            lookups / diff,
            5_000.0 / locate
        );
    }
}

fn lessons() {
    header(&["lessons, the slowest of all", "ms"]);
    let (mut open, mut step) = (0f64, 0f64);
    for (name, _) in catalogue() {
        let mut app = App::new(Session::default(), THEME);
        open = open.max(press(&mut app, &format!(":lesson {name}\n")));
        for _ in 1..app.playing.as_ref().unwrap().lesson.pages.len() {
            step = step.max(press(&mut app, " "));
        }
    }
    println!("| open | {open:.1} |\n| step | {step:.1} |");
}

fn launch() {
    header(&["launch to first frame", "ms"]);
    for (name, answers) in [("a terminal that answers", true), ("one that answers nothing", false)] {
        let time = median(9, || {
            let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
            let (mut reader, mut writer) =
                (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap());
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
                        .write_all(b"\x1b]10;rgb:ffff/ffff/ffff\x07\x1b]11;rgb:0000/0000/0000\x07\x1b[?62c")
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
fn memory() {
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
        let output =
            Command::new(std::env::current_exe().unwrap()).args(["child", &script]).output().unwrap();
        println!("| {name} | {} |", String::from_utf8_lossy(&output.stdout).trim());
    }
}

fn child(script: &str) {
    let (servers, lines) = script.split_once(';').unwrap();
    let mut app = app("", servers.parse().unwrap(), 0);
    let time: f64 = lines.split(';').map(|line| press(&mut app, &format!(":{line}\n"))).sum();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    println!("{time:.0} | {}", peak.map_or("-".into(), |kib| format!("{:.0}", kib * 1.024 / 1e3)));
}

/// Times the binary on a scene file, with `input` as its stdin.
fn run(scene: &str, arguments: &[&str], input: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let [scene_path, input_path] = ["scene.ring", "input"].map(|name| folder.path().join(name));
    std::fs::write(&scene_path, scene).unwrap();
    std::fs::write(&input_path, input).unwrap();
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .arg("--scene")
        .arg(scene_path)
        .stdin(std::fs::File::open(input_path).unwrap())
        .stdout(Stdio::null());
    millis(|| assert!(command.status().unwrap().success()))
}

fn file_keys(count: u64) -> String {
    (0..count).map(|number| format!("/img/{}.png\n", number * 7919)).collect()
}

fn reports() {
    header(&["subcommand, 100 servers (ms)", "1,000 keys", "1,000,000 keys"]);
    let commands = [
        "diff --add X",
        "diff --add X --keys-file -",
        "compare --add X",
        "explain alice",
        "top 1000",
        "scan a z",
        "render",
        "render --animate",
    ];
    for command in commands {
        let [few, many] = [1_000, 1_000_000].map(|keys| {
            let from_file = command.contains("file");
            let input = file_keys(if from_file { keys } else { 0 });
            let scene = format!("{}keys {}", adds(100), if from_file { 0 } else { keys });
            median(3, || run(&scene, &command.split(' ').collect::<Vec<_>>(), &input))
        });
        println!("| `{command}` | {few:.0} | {many:.0} |");
    }
    let [few, many] = [1_000, 1_000_000].map(|keys| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, file_keys(keys)).unwrap();
        let scene = format!("{}keys-file '{}'", adds(100), file.path().display());
        let saved = Played::text("bench", &scene).unwrap().session.to_ring_file().unwrap();
        median(3, || run(&saved, &["diff", "--add", "X"], ""))
    });
    println!("| `diff --add X`, on a saved scene whose keys came from a file | {few:.0} | {many:.0} |");
}

fn growth() {
    header(&["`diff` on ten times as much", "small (ms)", "large (ms)", "ratio"]);
    let row = |name: &str, scene: &dyn Fn(usize) -> String| {
        let [small, large] = small_and_large(scene);
        println!("| {name} | {small:.0} | {large:.0} | {:.1} |", large / small);
    };
    let lines = |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    for hash in ["xxh3", "exercise"] {
        row(&format!("1,000 to 10,000 vnodes on 100 servers, {hash}"), &|size| {
            format!("hash {hash}\nvnodes {size}\n{}", adds(100))
        });
        row(&format!("1 to 10 million keys, {hash}"), &|size| {
            format!("hash {hash}\n{}keys {}", adds(100), size * 1000)
        });
    }
    row("10,000 to 100,000 `key` lines", &|size| adds(100) + &lines(size * 10, &|n| format!("key k{n}\n")));
    row("1,000 to 10,000 `add` and `key` lines in turn, scheme range", &|size| {
        "scheme range\nkeys 100\n".to_owned() + &lines(size, &|n| format!("add cache-{n}\nkey k{n}\n"))
    });

    println!();
    header(&["1,000 to 10,000, large (ms) and ratio", "servers", "lines", "`add` lines", "`remove` lines"]);
    let schemes = Scheme::VARIANTS.iter().map(|scheme| format!("scheme {scheme}"));
    for setting in schemes.chain(["scheme couchbase\nreplicas 3".into(), "hash exercise".into()]) {
        let created = |size| format!("scheme modulo\n{}keys 10000\nscheme ring\n{setting}\n", adds(size));
        let scenes: [&dyn Fn(usize) -> String; 4] = [
            &created,
            &|size| created(100) + &"add Y\nremove Y\n".repeat(size / 2),
            &|size| format!("keys {}\n{setting}\n{}", size * 10, adds(size)),
            &|size| created(size) + &lines(size - 1, &|n| format!("remove cache-{}\n", n * 7919 % size)),
        ];
        let cells =
            scenes.map(small_and_large).map(|[small, large]| format!("{large:.0}, {:.1}x", large / small));
        println!("| {} | {} |", setting.replace('\n', ", "), cells.join(" | "));
    }
}

fn small_and_large(scene: &dyn Fn(usize) -> String) -> [f64; 2] {
    [999, 9_990].map(|size| median(5, || run(&scene(size), &["diff", "--add", "X"], "")))
}
