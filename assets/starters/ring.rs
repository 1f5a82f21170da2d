#![allow(unused)]

use std::io::BufRead;
use std::sync::LazyLock;

const VNODES: u32 = 100;
static USE_MD5: LazyLock<bool> = LazyLock::new(|| std::env::args().any(|argument| argument == "--md5"));

#[derive(Default)]
struct ConsistentHashRing {}

impl ConsistentHashRing {
    fn add_server(&mut self, server_id: &str) {}

    fn remove_server(&mut self, server_id: &str) {}

    /// The id of the key's server, or `None` if the ring is empty.
    fn get_server(&self, key: &str) -> Option<&str> {
        None
    }
}

/// Where a token or a key sits on the circle.
fn position(text: &str) -> u32 {
    if *USE_MD5 {
        return md5_prefix(text);
    }
    let terms = text.chars().zip(1u32..).map(|(character, index)| index.wrapping_mul(character as u32));
    terms.fold(0, u32::wrapping_add)
}

// The rest talks to the checker, and needs no change.
fn main() {
    let mut ring = ConsistentHashRing::default();
    for line in std::io::stdin().lock().lines() {
        let line = line.expect("the input is UTF-8");
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("reset", _) => ring = ConsistentHashRing::default(),
            ("add", server_id) => ring.add_server(server_id),
            ("remove", server_id) => ring.remove_server(server_id),
            ("get", key) => println!("{}", ring.get_server(key).as_deref().unwrap_or("null")),
            _ => {}
        }
    }
}

/// The first 8 hex digits of MD5, spelled out because the standard library has none.
fn md5_prefix(text: &str) -> u32 {
    const SHIFTS: [[u32; 4]; 4] = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
    let mut message = text.as_bytes().to_vec();
    message.push(0x80);
    while message.len() % 64 != 56 {
        message.push(0);
    }
    message.extend((text.len() as u64 * 8).to_le_bytes());

    let mut state: [u32; 4] = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];
    for block in message.chunks(64) {
        let [mut a, mut b, mut c, mut d] = state;
        for step in 0..64 {
            let (mixed, word) = match step / 16 {
                0 => (b & c | !b & d, step),
                1 => (d & b | !d & c, 5 * step + 1),
                2 => (b ^ c ^ d, 3 * step + 5),
                _ => (c ^ (b | !d), 7 * step),
            };
            let at = word % 16 * 4;
            let word = u32::from_le_bytes([block[at], block[at + 1], block[at + 2], block[at + 3]]);
            let sine = ((step as f64 + 1.0).sin().abs() * 2f64.powi(32)) as u32;
            let sum = a.wrapping_add(mixed).wrapping_add(sine).wrapping_add(word);
            (a, b, c, d) = (d, b.wrapping_add(sum.rotate_left(SHIFTS[step / 16][step % 4])), b, c);
        }
        for (total, part) in state.iter_mut().zip([a, b, c, d]) {
            *total = total.wrapping_add(part);
        }
    }
    state[0].swap_bytes()
}
