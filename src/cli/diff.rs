//! `ringscope diff`: what a change moves.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::flags::ChangeFlags;
use super::output::{Out, json, line, table, tell, with_progress};
use crate::keys::KeyId;
use crate::report::{Fate, Movement, Report};
use crate::text::{escape, grouped, percent};

#[derive(clap::Args)]
pub struct Args {
    /// Print each key that has another server: key, from and to, with tabs between
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    flags: ChangeFlags,
}

fn list(report: &Report, keys: &[KeyId], as_json: bool, out: &mut Out) -> Result<()> {
    for &id in keys {
        let key = report.after.keys.text(id);
        let [from, to] = report.sides().map(|spread| spread.servers[id as usize]);
        if as_json {
            let [from, to] = [from, to].map(|server| report.name_if_any(server));
            json(out, &json!({ "key": key, "from": from, "to": to }))?;
        } else {
            let [from, to] = [from, to].map(|server| escape(report.name(server)));
            writeln!(out, "{}\t{from}\t{to}", escape(&key))?;
        }
    }
    Ok(())
}

pub fn run(Args { list: wants_list, flags }: &Args, out: &mut Out) -> Result<()> {
    let report = with_progress(|| -> Result<_> {
        let mut session = flags.report.scene.session()?;
        flags.apply_to(&mut session)?;
        tell(flags.report.scene.notes(&mut session));
        Ok(Report::of(session.scene()))
    })?;
    let movement = report.movement.as_ref().context("there is no change")?;
    if *wants_list {
        return list(&report, &movement.changed, flags.report.json, out);
    }
    with_progress(|| (movement.moved_modulo(), movement.copies()));
    if flags.report.json {
        return json(out, &figures(&report, movement));
    }
    let [count, detail] = report.headline().unwrap_or_default();
    let detail = if detail.is_empty() { detail } else { format!(" ({detail})") };
    line(out, format!("{}: {count}{detail}", report.title().context("there is no change")?))?;
    line(out, report.caption())?;
    if !flags.names_change() {
        line(
            out,
            "Name the change with --add, --remove or --down; -e only builds the state before it.",
        )?;
    }
    if report.key_count() == 0 {
        return line(out, "Add --keys 1000 or --keys-file to count keys.");
    }
    let verb = if movement.is_failure() { "cut off" } else { "moved" };
    let moved = movement.moved_modulo();
    let share = percent(report.fraction_of_keys(moved));
    writeln!(out, "hash % N would have {verb} {} ({share}).", grouped(moved))?;
    if let (Some(copies), false) = (movement.copies(), movement.is_failure()) {
        writeln!(out, "Copies to make: {}.", grouped(copies))?;
    }
    if !movement.flows.is_empty() {
        table(out, &["from -> to", "keys"], &flows(&report, movement), |&([from, to], keys)| {
            vec![format!("{} -> {}", from.unwrap_or("-"), to.unwrap_or("-")), grouped(keys)]
        })?;
    }
    table(out, &["server", "before", "after"], &loads(&report), |&(name, [before, after])| {
        vec![name.into(), grouped(before), grouped(after)]
    })
}

/// The keys that went from each server to each other, in the order of their names.
fn flows<'a>(report: &'a Report, movement: &Movement) -> Vec<([Option<&'a str>; 2], usize)> {
    let mut flows = BTreeMap::new();
    for flow in &movement.flows {
        *flows.entry([flow.from, flow.to].map(|id| report.name_if_any(id))).or_insert(0) +=
            flow.keys;
    }
    flows.into_iter().collect()
}

/// Each server's keys before and after, in the order of their names.
fn loads(report: &Report) -> Vec<(&str, [u64; 2])> {
    let keys = |id| report.sides().map(|side| side.load(id).keys);
    let mut loads: Vec<_> = report.roster.iter().map(|it| (&*it.name, keys(it.id))).collect();
    loads.sort_unstable();
    loads
}

fn figures(report: &Report, movement: &Movement) -> Value {
    let flow = |([from, to], keys): ([_; 2], _)| json!({ "from": from, "to": to, "keys": keys });
    let load =
        |(name, [old, new]): (_, [_; 2])| json!({ "name": name, "before": old, "after": new });
    json!({
        "keys": report.key_count(),
        "moved": movement.count(Fate::Moved),
        "moved_modulo": movement.moved_modulo(),
        "moved_share": movement.share,
        "fair_share": movement.fair_share,
        "copies": movement.copies(),
        "covered": movement.count(Fate::Covered),
        "cut_off": movement.count(Fate::CutOff),
        "restored": movement.count(Fate::Restored),
        "flows": Value::from_iter(flows(report, movement).into_iter().map(flow)),
        "servers": Value::from_iter(loads(report).into_iter().map(load)),
    })
}
