//! Tokens: the text `id#i` that places a vnode and breaks its ties.

use std::cmp::Ordering;
use std::ops::Range;
use std::{fmt, mem};

/// One of a server's places on the ring. It prints and sorts as its token.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vnode<'a> {
    pub server: &'a str,
    pub index: u32,
}

impl fmt::Display for Vnode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.server, self.index)
    }
}

impl Ord for Vnode<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let ours = self.server.as_bytes();
        let theirs = other.server.as_bytes();
        let shared = ours.len().min(theirs.len());
        // Most ties are settled by the names, without spelling out the numbers.
        ours[..shared].cmp(&theirs[..shared]).then_with(|| {
            let mut our_digits = itoa::Buffer::new();
            let mut their_digits = itoa::Buffer::new();
            let our_rest = [&ours[shared..], b"#", our_digits.format(self.index).as_bytes()];
            let their_rest = [&theirs[shared..], b"#", their_digits.format(other.index).as_bytes()];
            our_rest.into_iter().flatten().cmp(their_rest.into_iter().flatten())
        })
    }
}

impl PartialOrd for Vnode<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Spells `PREFIX0`, `PREFIX1` and so on in one reused buffer. It is fastest when counting up.
///
/// A processor stalls when a hash reads whole words from digits that were only just written,
/// so consecutive texts are spelled ahead, up to a hundred at a time.
#[derive(Debug, Clone, Default)]
pub struct Numbered {
    /// The texts of `numbers`, end to end, each `width` bytes long.
    texts: String,
    numbers: Range<u64>,
    width: usize,
    prefix_len: usize,
}

/// Texts of more bytes than this are spelled one at a time, to keep the buffer small.
const LONG: usize = 128;

/// The digits of 00 to 99.
const ENDINGS: [[u8; 2]; 100] = {
    let mut endings = [[0; 2]; 100];
    let mut i = 0;
    while i < 100 {
        endings[i as usize] = [b'0' + i / 10, b'0' + i % 10];
        i += 1;
    }
    endings
};

impl Numbered {
    pub fn new(prefix: &str) -> Self {
        let mut numbered = Self::default();
        numbered.set_prefix([prefix, ""]);
        numbered
    }

    pub(super) fn set_prefix(&mut self, parts: [&str; 2]) {
        (self.prefix_len, self.numbers) = (parts[0].len() + parts[1].len(), 0..0);
        self.texts.clear();
        self.texts.reserve(100 * LONG.min(self.prefix_len + 2));
        self.texts.extend(parts);
    }

    #[inline]
    pub fn with(&mut self, number: u32) -> &str {
        let number = u64::from(number);
        if !self.numbers.contains(&number) {
            self.spell_from(number);
        }
        let start = (number - self.numbers.start) as usize * self.width;
        &self.texts[start..start + self.width]
    }

    fn spell_from(&mut self, first: u64) {
        let is_counting = first == self.numbers.end;
        self.texts.truncate(self.prefix_len);
        self.texts.push_str(itoa::Buffer::new().format(first));
        self.width = self.texts.len();
        self.numbers = first..first + 1;
        if is_counting && self.width <= LONG {
            self.spell_ahead();
        }
    }

    /// Follows the first text with those that differ from it only in the last two digits.
    fn spell_ahead(&mut self) {
        let first = self.numbers.start;
        self.numbers.end = (first + 1).next_multiple_of(if first < 10 { 10 } else { 100 });
        let len = (self.numbers.end - first) as usize * self.width;
        let mut texts = mem::take(&mut self.texts).into_bytes();
        while texts.len() < len {
            texts.extend_from_within(..texts.len().min(len - texts.len()));
        }
        let mut end = 0;
        for &[tens, units] in &ENDINGS[(first % 100) as usize..][..len / self.width] {
            end += self.width;
            texts[end - 1] = units;
            if first >= 10 {
                texts[end - 2] = tens;
            }
        }
        self.texts = String::from_utf8(texts).expect("only digits were replaced");
    }
}
