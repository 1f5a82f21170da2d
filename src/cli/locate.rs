//! `ringscope locate`: a line for each key, streamed.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::flags::SceneFlags;
use super::output::{Out, tell, with_progress};
use crate::keys::{Hits, KeyFile};
use crate::limits;
use crate::scene::Scene;
use crate::scheme::{Key, KeyRole, Layout};
use crate::servers::ServerId;
use crate::text::escape;

#[derive(clap::Args)]
pub struct Args {
    /// The keys; without any, --keys-file or stdin gives one a line
    #[arg(id = "KEY")]
    keys: Vec<String>,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: SceneFlags,
}

pub fn run(Args { mut keys, json, flags }: Args, out: &mut Out) -> Result<()> {
    let mut source = flags.keys_file.clone().or(keys.is_empty().then(|| "-".into()));
    let printer = with_progress(|| -> Result<Printer> {
        let mut without_file = flags.clone();
        without_file.keys_file = None;
        let mut session = without_file.reported_session()?;
        // Where the keys have a say in their owners, a file is part of the scene, as it is
        // for `diff`.
        let is_rereadable = source.as_ref().is_some_and(|path| path.is_file());
        match session.scene().cluster.scheme.keys {
            KeyRole::CutTable if is_rereadable => session = flags.session()?,
            KeyRole::CutTable | KeyRole::None => {}
            // No answer is true before the last key is known, so these cannot be streamed.
            KeyRole::Compete => {
                if let Some(path) = source.take() {
                    read_all(&path, &mut keys)?;
                }
                let asked = keys.iter().map(|key| (key.clone(), Hits::Unchanged));
                session.perform(|state| state.edit_keys(|keys| keys.add(asked)))?;
            }
        }
        let Scene { cluster, keys, .. } = session.scene();
        let mut names = vec![String::new(); cluster.servers.id_bound()];
        for server in cluster.servers.iter() {
            let name = &*server.name;
            let name = if json { serde_json::to_string(name)? } else { escape(name).into() };
            names[server.id.index()] = name;
        }
        Ok(Printer { layout: cluster.layout(keys), names, copies: cluster.copies(), json })
    })?;

    printer.print(keys.iter().map(String::as_str), out)?;
    let Some(mut lines) = source.as_deref().map(KeyFile::open).transpose()? else { return Ok(()) };
    // Each batch is what has arrived, so that a program that waits for an answer gets it now.
    let mut batch = Arrivals::default();
    loop {
        let has_more = batch.refill(&mut lines);
        batch.answer(&printer)?.iter().try_for_each(|answers| out.write_all(answers))?;
        out.flush()?;
        if !has_more? {
            tell(lines.note());
            return Ok(());
        }
    }
}

fn read_all(path: &Path, keys: &mut Vec<String>) -> Result<()> {
    let mut lines = KeyFile::open(path)?;
    let mut take = |key: &str, _| {
        keys.push(key.to_owned());
        limits::KEYS.check(keys.len() as u64)
    };
    while lines.read_some(&mut take)? {}
    tell(lines.note());
    Ok(())
}

/// Keys that are hashed together, on all cores.
#[derive(Default)]
struct Arrivals {
    text: String,
    keys: Vec<Range<usize>>,
    /// A buffer for each task, kept since used memory is quicker to write than fresh.
    answers: Vec<Vec<u8>>,
}

impl Arrivals {
    const KEYS_PER_TASK: usize = 512;

    /// Says whether more input may follow. After an error, the keys before it are still here.
    fn refill(&mut self, lines: &mut KeyFile) -> Result<bool> {
        self.text.clear();
        self.keys.clear();
        lines.read_some(|key, _| {
            self.keys.push(self.text.len()..self.text.len() + key.len());
            self.text.push_str(key);
            Ok(())
        })
    }

    fn answer(&mut self, printer: &Printer) -> io::Result<&[Vec<u8>]> {
        let tasks = self.keys.par_chunks(Self::KEYS_PER_TASK);
        self.answers.resize_with(tasks.len(), Vec::new);
        tasks.zip(&mut self.answers).try_for_each(|(keys, answers)| {
            answers.clear();
            printer.print(keys.iter().map(|key| &self.text[key.clone()]), answers)
        })?;
        Ok(&self.answers)
    }
}

struct Printer {
    layout: Layout,
    /// By server id, ready to print.
    names: Vec<String>,
    copies: usize,
    json: bool,
}

impl Printer {
    fn print<'a>(
        &self,
        texts: impl Iterator<Item = &'a str>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let keys: Vec<Key> = texts.map(|text| self.layout.key(text)).collect();
        if self.copies > 1 {
            let print = |&key: &Key| self.print_one(key, &self.layout.live_holders(key), out);
            return keys.iter().try_for_each(print);
        }
        let mut servers = vec![None; keys.len()];
        self.layout.servers(&keys, &mut servers);
        let mut answers = keys.iter().zip(servers);
        answers.try_for_each(|(&key, server)| self.print_one(key, server.as_slice(), out))
    }

    #[inline]
    fn print_one(&self, key: Key, servers: &[ServerId], out: &mut impl Write) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        // Tokens are signed and hashes are not. Either is quicker to spell than 128 bits.
        let position = match self.layout.number(key) {
            negative @ ..0 => digits.format(negative as i64),
            number => digits.format(number as u64),
        };
        let key = key.text.unwrap_or_default();
        let mut names = servers.iter().map(|id| &*self.names[id.index()]);
        let owner = names.next();
        if self.json {
            out.write_all(b"{\"key\":")?;
            serde_json::to_writer(&mut *out, key)?;
            write_parts(
                out,
                [",\"position\":", position, ",\"server\":", owner.unwrap_or("null")],
            )?;
            write_parts(out, [",\"replicas\":[", owner.unwrap_or("")])?;
        } else {
            write_parts(out, [&escape(key), "\t", position, "\t", owner.unwrap_or("-")])?;
        }
        names.try_for_each(|name| write_parts(out, [",", name]))?;
        out.write_all(if self.json { b"]}\n" } else { b"\n" })
    }
}

#[inline]
fn write_parts<const N: usize>(out: &mut impl Write, parts: [&str; N]) -> io::Result<()> {
    parts.iter().try_for_each(|part| out.write_all(part.as_bytes()))
}
