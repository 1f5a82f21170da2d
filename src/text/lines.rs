//! The one place where bytes become lines.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{Decoder, DecoderResult, UTF_8};

pub const MOST_LINE_BYTES: usize = 64 * 1024;
/// `locate` wakes its threads once for each read.
const BYTES_PER_READ: usize = 256 * 1024;

/// Streams lines of UTF-8, or of UTF-16 with its mark, that end in LF, CRLF or CR.
/// Undecodable bytes are refused, never replaced, since a changed key hashes elsewhere.
pub struct LineReader<'a> {
    name: String,
    source: BufReader<Box<dyn Read + 'a>>,
    decoder: Decoder,
    state: Decoding,
    /// Decoded text, of which `text[start..]` is still to be handed out.
    text: String,
    start: usize,
    whole_lines_end: usize,
    after_cr: bool,
    number: usize,
    most_bytes: usize,
}

#[derive(PartialEq)]
enum Decoding {
    Reading,
    Malformed,
    Ended,
}

impl<'a> LineReader<'a> {
    /// `name` is what errors call the source.
    pub fn new(name: &str, source: impl Read + 'a) -> Self {
        Self {
            name: name.to_owned(),
            source: BufReader::with_capacity(BYTES_PER_READ, Box::new(source)),
            decoder: UTF_8.new_decoder(),
            state: Decoding::Reading,
            text: String::new(),
            start: 0,
            whole_lines_end: 0,
            after_cr: false,
            number: 0,
            most_bytes: MOST_LINE_BYTES,
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::new(&path.display().to_string(), file))
    }

    pub fn stdin() -> Self {
        Self::new("stdin", std::io::stdin())
    }

    /// Raises the limit on the length of a line.
    pub fn allow(&mut self, most_bytes: usize) {
        self.most_bytes = most_bytes;
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// `file:line` of the line last handed out.
    pub fn place(&self) -> String {
        format!("{}:{}", self.name, self.number)
    }

    /// Whether the next line is here already, without a wait for more input.
    #[inline]
    pub fn has_line_ready(&self) -> bool {
        self.start + usize::from(self.after_cr) < self.whole_lines_end
    }

    #[inline]
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        self.number += 1;
        loop {
            if self.after_cr && self.start < self.text.len() {
                self.start += usize::from(self.text.as_bytes()[self.start] == b'\n');
                self.after_cr = false;
            }
            let rest = &self.text.as_bytes()[self.start..];
            let end = memchr::memchr2(b'\n', b'\r', rest);
            let len = end.unwrap_or(rest.len());
            if len > self.most_bytes {
                let limit = self.most_bytes / 1024;
                bail!("{}: the line is longer than the limit of {limit} KiB", self.place());
            }
            if end.is_some() || (self.state == Decoding::Ended && len > 0) {
                let line = self.start..self.start + len;
                self.after_cr = rest.get(len) == Some(&b'\r');
                self.start = line.end + usize::from(end.is_some());
                // Files that were joined end to end have a byte-order mark at each seam.
                return Ok(Some(self.text[line].trim_start_matches('\u{feff}')));
            }
            match self.state {
                Decoding::Reading => self.decode_more()?,
                Decoding::Ended => return Ok(None),
                Decoding::Malformed => {
                    let encoding = self.decoder.encoding().name();
                    let place = self.place();
                    bail!("{place}: these bytes are not valid {encoding}; save the file as UTF-8")
                }
            }
        }
    }

    /// All the text, with lines of any length, up to `most_bytes` in all.
    pub fn read_all(mut self, most_bytes: usize) -> Result<String> {
        self.most_bytes = most_bytes;
        let mut all = String::new();
        while let Some(line) = self.next_line()? {
            all.extend([line, "\n"]);
            if all.len() > most_bytes {
                let limit = most_bytes / 1024;
                bail!("{}: the file is larger than the limit of {limit} KiB", self.place());
            }
        }
        Ok(all)
    }

    fn decode_more(&mut self) -> Result<()> {
        self.text.drain(..self.start);
        self.start = 0;
        let bytes = self.source.fill_buf().with_context(|| format!("cannot read {}", self.name))?;
        let is_last = bytes.is_empty();
        self.text.reserve(bytes.len() * 2 + 16);
        let (result, used) =
            self.decoder.decode_to_string_without_replacement(bytes, &mut self.text, is_last);
        self.source.consume(used);
        self.whole_lines_end =
            memchr::memrchr2(b'\n', b'\r', self.text.as_bytes()).map_or(0, |end| end + 1);
        self.state = match result {
            DecoderResult::Malformed(..) => Decoding::Malformed,
            DecoderResult::InputEmpty if is_last => Decoding::Ended,
            _ => Decoding::Reading,
        };
        Ok(())
    }
}
