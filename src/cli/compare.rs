//! `ringscope compare`: one change under every scheme.

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use strum::VariantArray;

use super::flags::ChangeFlags;
use super::output::{Out, json, line, table, tell, with_progress};
use crate::report::{self, Comparison, Figures, Report};
use crate::scheme::{Kind, Scheme};
use crate::text::{counted, grouped, percent};

const NOTES: &str = "\
The minimum leads from one even spread to the next, so to move less is uneven.
Busiest is the fullest server's load over its fair share. A lookup's steps are
an average, and the memory is what a client keeps beside the list of servers.";

/// Tables align right, so text is padded to stand on the left.
fn flaw(text: &str) -> String {
    format!("{text:24}")
}

pub fn run(flags: &ChangeFlags, out: &mut Out) -> Result<()> {
    let report = with_progress(|| -> Result<_> {
        let mut session = flags.report.scene.session()?;
        tell(session.take_notes());
        if flags.names_change() {
            flags.apply_to(&mut session)?;
        }
        Ok(Report::of(session.scene()))
    })?;
    let comparison = with_progress(|| report::comparison(&report));
    let keys = report.key_count();
    if flags.report.json {
        return json(out, &figures(&comparison, keys));
    }

    line(out, format!("{}, on {}", comparison.title, counted(keys, "key")))?;
    if let Some(minimum) = comparison.minimum {
        writeln!(out, "The minimum is {}.", percent(minimum))?;
    }
    let share = if comparison.is_failure { "affected" } else { "share" };
    for &kind in Kind::VARIANTS {
        let title = kind.to_string();
        let header = [&title, "moved", share, "busiest", "lookup", "memory", &flaw("it cannot")];
        table(out, &header, &comparison.of_kind(kind), row)?;
    }
    if report.has_weights() {
        writeln!(out, "* ignores weights, but is measured by them like the others")?;
    }
    Ok(writeln!(out, "\n{NOTES}")?)
}

fn row((scheme, outcome): &(&Scheme, Option<Figures>)) -> Vec<String> {
    let Some(outcome) = outcome else { return vec![scheme.to_string(), "past a limit".into()] };
    vec![
        format!("{scheme}{}", if outcome.ignores_weights { "*" } else { "" }),
        grouped(outcome.moved),
        outcome.portion.map_or("-".into(), percent),
        outcome.imbalance.map_or("-".into(), |times| format!("{times:.2}x")),
        outcome.lookup(),
        outcome.memory(),
        flaw(scheme.cannot),
    ]
}

fn figures(comparison: &Comparison, keys: usize) -> serde_json::Value {
    let row = |(scheme, outcome): &(&Scheme, Option<Figures>)| {
        json!({
            "scheme": scheme.name,
            "kind": scheme.kind.to_string(),
            "cannot": scheme.cannot,
            "moved": outcome.map(|it| it.moved),
            "minimum": outcome.map(|it| (it.minimum * keys as f64).round() as u64),
            "moved_share": outcome.map(|it| it.moved_share),
            "imbalance": outcome.map(|it| it.imbalance),
            "ignores_weights": outcome.map(|it| it.ignores_weights),
            "steps": outcome.map(|it| it.cost.steps),
            "bytes": outcome.map(|it| it.cost.bytes),
        })
    };
    let schemes: Vec<_> = comparison.rows.iter().map(row).collect();
    json!({ "change": comparison.title.to_string(), "keys": keys, "schemes": schemes })
}
