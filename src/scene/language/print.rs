//! Commands back into lines, for saving.

use super::words::{in_quotes, quote};
use crate::scene::durability::LogStep;
use crate::scene::{Change, Newcomer, TableEdit};

impl Change {
    /// The line that makes this change, if one line can, wherever the file is.
    pub fn line(&self) -> Option<String> {
        let names = |names: &[String]| spaced(names.iter().map(|name| quote(name).into_owned()));
        Some(match self {
            Self::Servers { remove, add } if remove.is_empty() => {
                format!("add {}", spaced(add.iter().map(weighted)))
            }
            Self::Servers { remove, add } if add.is_empty() => format!("remove {}", names(remove)),
            Self::Servers { .. } | Self::ReplaceServers(_) | Self::Cluster(_) => return None,
            Self::Weight(name, weight) => format!("weight {} {weight}", quote(name)),
            Self::Down(down) => format!("down {}", names(down)),
            Self::Up(up) => format!("up {}", names(up)),
            Self::Tokens(name, tokens) => {
                format!("tokens {} {}", quote(name), spaced(tokens.iter().map(i64::to_string)))
            }
            Self::Vnodes(vnodes) => format!("vnodes {vnodes}"),
            Self::Hash(hash) => format!("hash {hash}"),
            Self::Scheme(scheme) => format!("scheme {scheme}"),
            Self::Replicas(replicas) => format!("replicas {replicas}"),
            Self::VBuckets(count) => format!("vbuckets {count}"),
            Self::Rebalance => "rebalance".into(),
            Self::Table(edit) => edit.line(),
        })
    }
}

impl TableEdit {
    pub fn line(&self) -> String {
        let name = |name: &Option<String>| name.as_deref().map_or("-".into(), quote).into_owned();
        let run = |run: &std::ops::RangeInclusive<usize>| format!("{}-{}", run.start(), run.end());
        match self {
            Self::Slots(master, runs) => format!("slots {} {}", name(master), spaced(runs.iter().map(run))),
            Self::Follows { replica, master } => format!("follows {} {}", quote(replica), quote(master)),
            Self::MapRows(rows, names) => format!("map {} {}", run(rows), spaced(names.iter().map(name))),
            Self::MapGenerated => "map generated".into(),
            Self::Range { server, start } => format!("range {} {}", quote(server), quote(start)),
        }
    }
}

impl LogStep {
    pub fn line(self) -> String {
        let broker =
            |broker: Option<usize>| broker.map_or(String::new(), |broker| format!(" {}", broker + 1));
        match self {
            Self::Write(acks) => format!("log write {acks}"),
            Self::Fetch(follower) => format!("log fetch{}", broker(follower)),
            Self::Lag(follower) => format!("log lag{}", broker(Some(follower))),
            Self::Kill(victim) => format!("log kill{}", broker(victim)),
            Self::Return(dead) => format!("log return{}", broker(Some(dead))),
            Self::Read => "log read".into(),
            Self::MinInSync(minimum) => format!("log min-insync {minimum}"),
            Self::Reset => "log reset".into(),
        }
    }
}

fn weighted(Newcomer { name, weight }: &Newcomer) -> String {
    match weight {
        // After another's weight, a bare number would read as more of its digits.
        1 if name.len() == 3 && name.parse::<u16>().is_ok() => in_quotes(name),
        1 => quote(name).into_owned(),
        _ => format!("{}={weight}", quote(name)),
    }
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}
