//! A table of keys, as a spreadsheet or a database exports it.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};

use crate::text::{LineReader, MOST_LINE_BYTES, quoted};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// A row with such a key, and the sum of the hits above it, is no key.
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];
const MOST_BYTES: usize = 1 << 30;
const ROWS_AT_A_TIME: usize = 10_000;

pub struct KeyTable {
    name: String,
    rows: Reader<Cursor<String>>,
    columns: Columns,
    hits_so_far: u64,
}

#[derive(Default)]
struct Columns {
    /// Empty for a plain list.
    header: StringRecord,
    key: usize,
    hits: Option<usize>,
}

impl KeyTable {
    pub fn read(lines: LineReader) -> Result<Self> {
        let name = lines.name().to_owned();
        let text = lines.read_all(MOST_BYTES)?;
        ensure!(!text.contains('\0'), "{name}: there is a NUL byte; save the file as UTF-8");
        // A header of one cell fits any delimiter, so the widest tells which is meant.
        let headers = DELIMITERS.iter().rev().filter_map(|&it| Some((it, find_header(&text, it)?)));
        let (delimiter, columns) = match headers.max_by_key(|(_, columns)| columns.header.len()) {
            Some(found) => found,
            None => (b',', one_column(&text).context(name.clone())?),
        };
        let mut rows = reader(delimiter).from_reader(Cursor::new(text));
        if !columns.header.is_empty() {
            rows.records().flatten().find(|row| *row == columns.header);
        }
        Ok(Self { name, rows, columns, hits_so_far: 0 })
    }

    /// Hands the next rows to `take`, and returns whether more may follow.
    pub fn read_some(
        &mut self,
        mut take: impl FnMut(&str, Option<u64>) -> Result<()>,
    ) -> Result<bool> {
        let mut row = StringRecord::new();
        for _ in 0..ROWS_AT_A_TIME {
            if !self.rows.read_record(&mut row)? {
                return Ok(false);
            }
            // Exports that were joined end to end repeat their header.
            if width(&row) > 0 && row != self.columns.header {
                let place =
                    || format!("{}:{}", self.name, row.position().map_or(0, |at| at.line()));
                let (key, hits) = self.columns.read(&row).with_context(place)?;
                let is_total = TOTALS
                    .iter()
                    .any(|total| key.trim_end_matches(':').eq_ignore_ascii_case(total));
                if !(is_total && hits == Some(self.hits_so_far)) {
                    self.hits_so_far = self.hits_so_far.saturating_add(hits.unwrap_or(0));
                    take(key, hits).with_context(place)?;
                }
            }
        }
        Ok(true)
    }
}

impl Columns {
    fn read<'a>(&self, row: &'a StringRecord) -> Result<(&'a str, Option<u64>)> {
        ensure!(
            width(row) <= self.header.len().max(1),
            "the row has more cells than the header; put a key that holds a delimiter in quotes"
        );
        let mut key = row.get(self.key).unwrap_or_default();
        // Where the header is padded, the spaces only line the columns up.
        if self.header.iter().any(|title| title.trim() != title) {
            key = key.trim();
        }
        ensure!(!key.trim().is_empty(), "the row has no key");
        ensure!(
            !key.contains('\n'),
            "the key {} has a line break; is a quote not closed?",
            quoted(key)
        );
        ensure!(key.len() <= MOST_LINE_BYTES, "the key is longer than the limit of 64 KiB");
        let hits = self.hits.map(|column| hits(row.get(column).unwrap_or_default()));
        Ok((key, hits.transpose()?))
    }
}

fn reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// How many cells a row has, up to its last that is not blank.
fn width(row: &StringRecord) -> usize {
    row.len() - row.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

/// The first row with a `key` cell. Titles above it are passed over.
fn find_header(text: &str, delimiter: u8) -> Option<Columns> {
    reader(delimiter).from_reader(text.as_bytes()).into_records().flatten().find_map(|header| {
        let column = |title| header.iter().position(|cell| cell.trim().eq_ignore_ascii_case(title));
        Some(Columns { key: column("key")?, hits: column("hits").or(column("count")), header })
    })
}

fn one_column(text: &str) -> Result<Columns> {
    for delimiter in DELIMITERS {
        let mut rows = reader(delimiter).from_reader(text.as_bytes()).into_records().flatten();
        if let Some(row) = rows.find(|row| width(row) > 1) {
            let cells: Vec<String> = row.iter().take(8).map(quoted).collect();
            bail!(
                "no column is named `key` among {}; name one so, or rename the file to .txt to \
                 take whole lines as keys",
                cells.join(", ")
            );
        }
    }
    Ok(Columns::default())
}

/// A whole number as spreadsheets write it: `1200`, `1,200`, `1 200` or `1200.00`.
fn hits(cell: &str) -> Result<u64> {
    let cell = cell.trim();
    let whole = match cell.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => cell,
    };
    let mut groups = whole.split([',', '_', '\'', ' ', '\u{a0}', '\u{202f}']);
    let mut digits = groups.next().unwrap_or_default().to_owned();
    let is_grouped = groups.inspect(|group| digits.push_str(group)).all(|group| group.len() == 3);
    match digits.parse() {
        Ok(hits) if is_grouped => Ok(hits),
        _ => bail!("{} is not a whole number of hits; write it in plain digits", quoted(cell)),
    }
}
