//! The binary, from its start to its exit.

use std::process::{Command, Stdio};

use ringscope::lesson::Played;
use ringscope::scheme::SCHEMES;

use crate::{BINARY, adds, header, median, millis, ring_and_slowest};

/// Times the binary on a scene file, with `input` as its stdin.
pub fn run(scene: &str, arguments: &[&str], input: &str) -> f64 {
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

pub fn reports() {
    header(&[
        "subcommand, 100 servers (ms)",
        "1,000 keys, ring",
        "slowest",
        "1,000,000 keys, ring",
        "slowest",
    ]);
    let row = |name: &str, time: &dyn Fn(&str, u64) -> f64| {
        let [few, many] =
            [1_000, 1_000_000].map(|keys| ring_and_slowest(|setting| time(setting, keys)));
        println!("| {name} | {few} | {many} |");
    };
    let commands = [
        "diff --add X",
        "compare --add X",
        "explain alice",
        "top 1000",
        "scan a z",
        "render",
        "render --animate",
    ];
    for command in commands {
        row(&format!("`{command}`"), &|setting, keys| {
            let scene = format!("{setting}\n{}keys {keys}", adds(100));
            median(3, || run(&scene, &command.split(' ').collect::<Vec<_>>(), ""))
        });
    }
    row("`diff`, with `--keys-file`", &|setting, keys| {
        let scene = format!("{setting}\n{}", adds(100));
        let input = file_keys(keys);
        median(3, || run(&scene, &["diff", "--add", "X", "--keys-file", "-"], &input))
    });
    row("`diff`, with those keys in a saved scene", &|setting, keys| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, file_keys(keys)).unwrap();
        let scene = format!("{setting}\n{}keys-file '{}'", adds(100), file.path().display());
        let saved =
            ringscope::script::to_ring_file(Played::text("bench", &scene).unwrap().session.state())
                .unwrap();
        median(3, || run(&saved, &["diff", "--add", "X"], ""))
    });
}

pub fn growth() {
    header(&["`diff` on ten times as much", "small (ms)", "large (ms)", "ratio"]);
    let row = |name: &str, scene: &dyn Fn(usize) -> String| {
        let [small, large] = small_and_large(scene);
        println!("| {name} | {small:.0} | {large:.0} | {:.1} |", large / small);
    };
    let lines =
        |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    for hash in ["xxh3", "exercise"] {
        row(&format!("1,000 to 10,000 vnodes on 100 servers, {hash}"), &|size| {
            format!("hash {hash}\nvnodes {size}\n{}", adds(100))
        });
        row(&format!("1 to 10 million keys, {hash}"), &|size| {
            format!("hash {hash}\n{}keys {}", adds(100), size * 1000)
        });
    }
    row("10,000 to 100,000 `key` lines", &|size| {
        adds(100) + &lines(size * 10, &|n| format!("key k{n}\n"))
    });
    row("1,000 to 10,000 `key` and `keys` lines in turn", &|size| {
        adds(100) + &lines(size, &|n| format!("key k{n}\nkeys {n}\n"))
    });
    row("1,000 to 10,000 servers, of which a third leave and others join", &|size| {
        let thirds = |line| lines(size / 3, line);
        adds(size)
            + &thirds(&|n| format!("remove cache-{}\n", n * 3))
            + &thirds(&|n| format!("add new-{n}\n"))
    });
    row("200 to 2,000 `add` and `key` lines in turn, scheme range", &|size| {
        "scheme range\nkeys 100\n".to_owned()
            + &lines(size / 10, &|n| format!("add cache-{n}\nkey k{n}\n"))
    });

    println!();
    header(&[
        "1,000 to 10,000, large (ms) and ratio",
        "servers",
        "lines",
        "`add` lines",
        "`remove` lines",
    ]);
    let schemes = SCHEMES.iter().map(|scheme| format!("scheme {scheme}"));
    for setting in schemes.chain(["scheme couchbase\nreplicas 3".into(), "hash exercise".into()]) {
        let created =
            |size| format!("scheme modulo\n{}keys 10000\nscheme ring\n{setting}\n", adds(size));
        let scenes: [&dyn Fn(usize) -> String; 4] = [
            &created,
            &|size| created(100) + &"add Y\nremove Y\n".repeat(size / 2),
            &|size| format!("keys {}\n{setting}\n{}", size * 10, adds(size)),
            &|size| {
                created(size) + &lines(size - 1, &|n| format!("remove cache-{}\n", n * 7919 % size))
            },
        ];
        let cells = scenes
            .map(small_and_large)
            .map(|[small, large]| format!("{large:.0}, {:.1}x", large / small));
        println!("| {} | {} |", setting.replace('\n', ", "), cells.join(" | "));
    }
}

fn small_and_large(scene: &dyn Fn(usize) -> String) -> [f64; 2] {
    [999, 9_990].map(|size| median(5, || run(&scene(size), &["diff", "--add", "X"], "")))
}
