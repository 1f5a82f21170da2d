//! Contenders take turns, each keeps its best round, and the results go in a Markdown table.

use std::time::{Duration, Instant};

const ROUNDS: usize = 21;
/// A contender that has spent this long on one cell sits out the remaining rounds.
const PATIENCE: Duration = Duration::from_millis(250);

/// Runs one round, and gives the time of one operation in the table's unit.
pub type Round<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// The words on the command line. Each is an algorithm or an operation.
pub struct Wanted(pub Vec<String>);

impl Wanted {
    pub const ALGORITHMS: [&str; 5] = ["ring", "rendezvous", "jump", "maglev", "bounded"];
    pub const OPERATIONS: [&str; 4] = ["lookup", "add", "remove", "build"];

    pub fn has(&self, algorithm: &str, operation: &str) -> bool {
        let allows = |name: &str, all: &[&str]| {
            let mut chosen = self.0.iter().filter(|word| all.contains(&word.as_str())).peekable();
            chosen.peek().is_none() || chosen.any(|word| word == name)
        };
        allows(algorithm, &Self::ALGORITHMS) && allows(operation, &Self::OPERATIONS)
    }
}

/// The best time of each that runs.
pub fn race<const N: usize>(rounds: [Option<Round>; N]) -> [Option<f64>; N] {
    let mut runners = rounds.map(|round| round.map(|round| (round, f64::INFINITY, Duration::ZERO)));
    for _ in 0..ROUNDS {
        for (round, best, spent) in runners.iter_mut().flatten().filter(|it| it.2 < PATIENCE) {
            let start = Instant::now();
            *best = best.min(round());
            *spent += start.elapsed();
        }
    }
    runners.map(|runner| runner.map(|(_, best, _)| best))
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn print_header(algorithm: &str, contenders: &[&str]) {
    println!("\n| {algorithm} | Servers | {} | Ratio | Target | Result |", contenders.join(" | "));
    println!("| --- |{} --- |", " --: |".repeat(contenders.len() + 3));
}

/// Our time comes first.
pub fn print_row(operation: &str, servers: usize, times: &[Option<f64>], target: Option<f64>) {
    let fastest_peer = times[1..].iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let ratio = fastest_peer / times[0].expect("we run every cell");
    let result = match target {
        _ if ratio < 1.0 => "lost",
        Some(target) if ratio < target => "short",
        Some(_) => "met",
        None => "won",
    };
    let target = target.map_or("-".into(), |target| format!("{target}x"));
    let times = times.iter().copied().map(figure).collect::<Vec<_>>().join(" | ");
    println!("| {operation} | {servers} | {times} | {ratio:.2}x | {target} | {result} |");
}

fn figure(time: Option<f64>) -> String {
    match time {
        None => "-".to_owned(),
        Some(time @ ..10.0) => format!("{time:.2}"),
        Some(time @ ..100.0) => format!("{time:.1}"),
        Some(time) => format!("{time:.0}"),
    }
}
