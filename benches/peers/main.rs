//! Each algorithm beside the fastest crates: `cargo bench --bench peers`.
//! After `--`, algorithms and operations narrow it down, as in `-- maglev build`.

mod family;
mod hashers;
mod race;
mod ring;

use race::Wanted;

const KEYS: usize = 1_000_000;

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs this program too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let known = [&Wanted::ALGORITHMS[..], &Wanted::OPERATIONS].concat();
    if let Some(word) = words.iter().find(|word| !known.contains(&word.as_str())) {
        return eprintln!("peers has no `{word}`; choose from {}", known.join(", "));
    }

    let text: String = (0..KEYS).map(|number| format!("user:{number:07}\n")).collect();
    let keys: Vec<&str> = text.lines().collect();
    let wanted = Wanted(words);
    ring::run(&wanted, &keys);
    family::run(&wanted, &keys);
    println!("\nRatio is the fastest peer's time over ours. A dash is a cell that was not run.");
}
