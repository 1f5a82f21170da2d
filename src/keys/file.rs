//! Keys from a file: a plain list with one a line, or a table if it is named `.csv` or `.tsv`.

use std::path::Path;

use anyhow::{Result, ensure};

use super::table::KeyTable;
use crate::text::{LineReader, counted, quoted};

pub struct KeyFile {
    form: Form,
    /// The first key with a space at an end, and how many there are.
    padded: Option<(String, usize)>,
}

enum Form {
    List(LineReader<'static>),
    Table(Box<KeyTable>),
}

impl KeyFile {
    /// `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        let has_extension =
            |wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        let form = if path.as_os_str() == "-" {
            Form::List(LineReader::stdin())
        } else if has_extension("csv") || has_extension("tsv") {
            Form::Table(KeyTable::read(LineReader::open(path)?)?.into())
        } else {
            Form::List(LineReader::open(path)?)
        };
        Ok(Self { form, padded: None })
    }

    /// Hands each key that has arrived to `take`, with its hits if the file gives any.
    /// Returns whether more may follow.
    pub fn read_some(
        &mut self,
        mut take: impl FnMut(&str, Option<u64>) -> Result<()>,
    ) -> Result<bool> {
        let padded = &mut self.padded;
        let mut accept = |key: &str, hits| {
            ensure!(!key.contains('\0'), "there is a NUL byte; save the file as UTF-8");
            if key.trim().len() == key.len() {
                return if key.is_empty() { Ok(()) } else { take(key, hits) };
            }
            if key.trim().is_empty() {
                return Ok(());
            }
            padded.get_or_insert_with(|| (key.to_owned(), 0)).1 += 1;
            take(key, hits)
        };
        match &mut self.form {
            Form::Table(table) => table.read_some(accept),
            Form::List(lines) => {
                while let Some(key) = lines.next_line()? {
                    accept(key, None).map_err(|error| error.context(lines.place()))?;
                    if !lines.has_line_ready() {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    /// What the user should know about the keys that were read.
    pub fn note(&self) -> Option<String> {
        let (first, count) = self.padded.as_ref()?;
        let keys = counted(*count, "key");
        let first = quoted(first);
        Some(format!("{keys} kept a space at an end, such as {first}; it is part of the key"))
    }
}
