//! Tokens: the text `id#i` that places a vnode and breaks its ties.

use std::cmp::Ordering;
use std::fmt;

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
        let (ours, theirs) = (self.server.as_bytes(), other.server.as_bytes());
        let shared = ours.len().min(theirs.len());
        // Most ties are settled by the names, without spelling out the numbers.
        ours[..shared].cmp(&theirs[..shared]).then_with(|| {
            let (mut our_digits, mut their_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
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

/// Spells `PREFIX0`, `PREFIX1` and so on in one reused buffer.
#[derive(Debug, Clone)]
pub struct Numbered {
    text: String,
    prefix_len: usize,
}

impl Numbered {
    pub fn new(prefix: &str) -> Self {
        Self { text: prefix.to_owned(), prefix_len: prefix.len() }
    }

    #[inline]
    pub fn with(&mut self, number: u32) -> &str {
        self.text.truncate(self.prefix_len);
        self.text.push_str(itoa::Buffer::new().format(number));
        &self.text
    }
}
