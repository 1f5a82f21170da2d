//! Everything that a user waits for, timed through the interface that they use.
//! `cargo bench --profile release --bench waits -- WORD` runs the sections whose name holds WORD.

mod subcommands;
mod traffic;
mod visualizer;

use std::time::Instant;

use ringscope::scheme::SCHEMES;

const BINARY: &str = env!("CARGO_BIN_EXE_ringscope");

fn main() {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [mode, script] = &words[..]
        && mode == "child"
    {
        return visualizer::child(script);
    }
    let sections: [(&str, fn()); 9] = [
        ("presses", visualizer::presses),
        ("schemes", visualizer::schemes),
        ("views", visualizer::views),
        ("lessons", visualizer::lessons),
        ("traffic", traffic::traffic),
        ("launch", visualizer::launch),
        ("memory", visualizer::memory),
        ("reports", subcommands::reports),
        ("growth", subcommands::growth),
    ];
    for (name, run) in
        sections.iter().filter(|(name, _)| words.iter().all(|word| name.contains(word)))
    {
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

/// The lines that choose each scheme, and each further hash.
fn schemes_and_hashes() -> Vec<String> {
    let hashes = ["md5", "crc32", "fnv1a", "exercise"].map(|hash| format!("hash {hash}"));
    SCHEMES.iter().map(|scheme| format!("scheme {scheme}")).chain(hashes).collect()
}

/// Times each scheme and hash, and gives the cells for the ring and for the slowest of all.
fn ring_and_slowest(mut time: impl FnMut(&str) -> f64) -> String {
    let times: Vec<_> =
        schemes_and_hashes().into_iter().map(|setting| (time(&setting), setting)).collect();
    let (slowest, setting) = times.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    format!("{:.0} | {slowest:.0}, {}", times[0].0, setting.split(' ').next_back().unwrap())
}
