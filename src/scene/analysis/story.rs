//! The words for a scene and its change. Each claim is checked against the figures first.

use strum::VariantArray;

use super::{Analysis, Flow, Movement, Side};
use crate::scene::Change;
use crate::scheme::{Scheme, ServerId, ServerSet, Setting, Shape, Table};
use crate::text::{counted, grouped, listed, percent};

impl Analysis {
    /// What happened, such as "D joined".
    pub fn title(&self) -> Option<String> {
        let highlight = self.moment.highlight.as_ref()?;
        let was = &highlight.before.settings;
        Some(match &highlight.change {
            Change::Servers { remove, add } => {
                let joiners: Vec<&str> = add.iter().map(|newcomer| &*newcomer.name).collect();
                let left = (!remove.is_empty()).then(|| format!("{} left", few(remove)));
                let joined = (!add.is_empty()).then(|| format!("{} joined", few(&joiners)));
                left.into_iter()
                    .chain(joined)
                    .reduce(|a, b| format!("{a}, {b}"))
                    .unwrap_or("no change".into())
            }
            Change::ReplaceServers(_) | Change::Cluster(_) => "cluster loaded".into(),
            Change::Weight(name, weight) => {
                format!("{name}: weight {} → {weight}", highlight.before.servers.get(name)?.weight)
            }
            Change::Down(names) => format!("{} went down", few(names)),
            Change::Up(names) => format!("{} came back", few(names)),
            Change::Tokens(name, _) => format!("{name}: new tokens"),
            Change::Vnodes(vnodes) => format!("vnodes {} → {}", grouped(was.vnodes), grouped(*vnodes)),
            Change::Hash(hash) => format!("{} → {hash}", was.hash),
            Change::Scheme(scheme) => format!("{} → {scheme}", was.scheme),
            Change::Replicas(replicas) => format!("replicas {} → {replicas}", was.replicas),
            Change::VBuckets(count) => format!("vBuckets {} → {}", grouped(was.vbuckets), grouped(*count)),
            Change::Rebalance => "rebalanced".into(),
            Change::Table(_) => "table edited".into(),
        })
    }

    /// How much moved, such as "252 of 1,000 moved" and "25%, fair share 25%".
    pub fn headline(&self) -> Option<[String; 2]> {
        let movement = self.movement.as_ref()?;
        let fair =
            (movement.fair_share > 1e-9).then(|| format!("fair share {}", percent(movement.fair_share)));
        let (moved, keys) = (movement.moved.len(), self.key_count());
        let all_lost = moved > 0 && movement.flows.iter().all(|flow| flow.to.is_none());
        Some(match (keys, movement.share) {
            (0, Some(share)) => [format!("{} of ring moved", percent(share)), fair.unwrap_or_default()],
            (0, None) => ["no keys to move".into(), fair.unwrap_or_default()],
            _ => {
                let verb = if all_lost { "cut off" } else { "moved" };
                let detail =
                    [percent(self.fraction_of_keys(moved))].into_iter().chain(fair.filter(|_| !all_lost));
                [
                    format!("{} of {} {verb}", grouped(moved), grouped(keys)),
                    detail.collect::<Vec<_>>().join(", "),
                ]
            }
        })
    }

    /// One sentence on why, true of this very change.
    pub fn caption(&self) -> String {
        let profile = self.scheme().profile();
        if self.after.cluster.servers.is_empty() {
            return "With no servers, no key has an owner.".into();
        }
        let (Some(highlight), Some(movement)) = (&self.moment.highlight, &self.movement) else {
            return profile.rule.into();
        };
        let setting = match highlight.change {
            Change::Hash(_) => Some(Setting::Hash),
            Change::Vnodes(_) => Some(Setting::Vnodes),
            Change::Weight(..) => Some(Setting::Weight),
            Change::Replicas(_) => Some(Setting::Replicas),
            _ => None,
        };
        if let Some(setting) = setting.filter(|&setting| !self.scheme().uses(setting)) {
            return format!(
                "The {setting} setting does not apply under {}, so nothing moved.",
                self.scheme()
            );
        }
        let moved = movement.moved.len();
        match &highlight.change {
            Change::Scheme(_) | Change::Cluster(_) | Change::ReplaceServers(_) => profile.rule.into(),
            Change::Down(_) => self.failure_caption(movement),
            Change::Replicas(replicas) => {
                let kept = (*replicas as usize).min(self.after.cluster.servers.len());
                let copies = grouped(movement.copies().unwrap_or(0));
                format!("Each key is kept on {}. Copies to make: {copies}.", counted(kept, "server"))
            }
            _ if moved == 0 => match movement.share {
                _ if self.key_count() == 0 => "There are no keys yet, so none moved.".into(),
                Some(share) if share > 0.0 => {
                    format!("{} of the ring changed hands, but no key lies there.", percent(share))
                }
                _ => "Every key has the same owner as before.".into(),
            },
            Change::Hash(_) => "A new hash puts keys in new places, so any key may change owner.".into(),
            Change::Vnodes(_) => {
                format!("The servers' {}s changed, so keys moved between old servers.", profile.point)
            }
            Change::Up(_) => {
                format!("Back in place, with nothing to copy: {} returned.", counted(moved, "key"))
            }
            Change::Servers { .. } | Change::Weight(..) => {
                self.membership_caption(&highlight.change, movement)
            }
            _ => format!("The layout changed, and {} got a new owner.", counted(moved, "key")),
        }
    }

    fn membership_caption(&self, change: &Change, movement: &Movement) -> String {
        let names: Vec<&str> = match change {
            Change::Servers { remove, add } => {
                remove.iter().chain(add.iter().map(|new| &new.name)).map(|name| &**name).collect()
            }
            Change::Weight(name, _) => vec![name],
            _ => Vec::new(),
        };
        let mut named = foldhash::HashSet::default();
        let names: Vec<&str> = names.into_iter().filter(|&name| named.insert(name)).collect();
        let is_swap =
            matches!(change, Change::Servers { remove, add } if !remove.is_empty() && !add.is_empty());
        let named: ServerSet = self
            .roster
            .iter()
            .filter(|server| named.contains(&*server.name))
            .map(|server| server.id)
            .collect();
        let is_named = |id: Option<ServerId>| id.is_some_and(|id| named.has(id));
        let keys_where = |test: &dyn Fn(&Flow) -> bool| {
            movement.flows.iter().filter(|flow| test(flow)).map(|flow| flow.keys).sum::<usize>()
        };
        let bystanders = keys_where(&|flow| !is_named(flow.from) && !is_named(flow.to));
        let (profile, who, moved) = (self.scheme().profile(), few(&names), movement.moved.len());
        let its = match change {
            Change::Weight(..) => "its new",
            _ if names.len() == 1 => "its",
            _ => "their",
        };

        if bystanders > 0 {
            let why = match (profile.shape, self.scheme()) {
                (Shape::Remainder, _) => "N changed, so remainders changed",
                (_, Scheme::Ketama) => "Every server's point count changed",
                _ => "The layout was evened out",
            };
            format!("{why}: {} moved between other servers.", counted(bystanders, "key"))
        } else if !is_swap && keys_where(&|flow| is_named(flow.to)) == moved {
            match profile.shape {
                Shape::Points => {
                    format!("{who} took the arcs that end at {its} {}s. No other key moved.", profile.point)
                }
                _ if self.scheme() == Scheme::Range => {
                    format!("{who} split off part of a range. No other key moved.")
                }
                Shape::Table => {
                    format!("{who} took {}s from the others. No other key moved.", profile.position)
                }
                Shape::Remainder => format!("Every key that moved went to {who}."),
            }
        } else if !is_swap && keys_where(&|flow| is_named(flow.from)) == moved {
            match profile.shape {
                Shape::Points => {
                    format!("Only keys of {who} moved, each to the next {} clockwise.", profile.point)
                }
                _ => format!("Only keys of {who} moved."),
            }
        } else {
            format!("Every key that moved came from or went to {who}.")
        }
    }

    fn failure_caption(&self, movement: &Movement) -> String {
        let taken_over: usize =
            movement.flows.iter().filter(|flow| flow.to.is_some()).map(|flow| flow.keys).sum();
        let (taken_over, unserved) = (counted(taken_over, "key"), self.after.unserved.keys);
        match self.scheme() {
            Scheme::Nginx if unserved == 0 => {
                format!("Down, not removed: {taken_over} stepped on to the next upstream.")
            }
            _ => format!(
                "Down, not removed: {taken_over} now on replicas, {} with no live copy.",
                grouped(unserved)
            ),
        }
    }

    /// `text` with each long server name swapped for its mark, for where columns are few.
    pub fn shortened(&self, text: &str) -> String {
        const LONGEST_NAME: usize = 14;
        let mark = |name: &str| {
            [false, true]
                .iter()
                .find_map(|&before| self.side(before).cluster.servers.get(name))
                .map(|server| &server.look.mark)
        };
        let shorten = |word: &str| {
            // What follows a name in our sentences is punctuation, or a vnode's number.
            let ends = word.rmatch_indices([',', '.', ':', ';', '#']).map(|(end, _)| end).take(3);
            let mut long = [word.len()]
                .into_iter()
                .chain(ends)
                .filter(|&end| word[..end].chars().count() > LONGEST_NAME);
            long.find_map(|end| Some(format!("{}{}", mark(&word[..end])?, &word[end..])))
                .unwrap_or_else(|| word.to_owned())
        };
        text.split_inclusive([' ', ','])
            .map(|word| shorten(word.trim_end()) + &word[word.trim_end().len()..])
            .collect()
    }
}

impl Side {
    /// The scheme and its settings, in its own words.
    pub fn summary(&self) -> Vec<String> {
        let (settings, servers) = (&self.cluster.settings, &self.cluster.servers);
        let (scheme, profile) = (settings.scheme, settings.scheme.profile());
        let mut parts = vec![scheme.to_string()];
        parts.extend(scheme.uses(Setting::Hash).then(|| settings.hash.to_string()));
        parts.extend((!profile.space.is_empty()).then(|| profile.space.to_owned()));
        if let Table::Map(map) = &self.cluster.table {
            parts.push(counted(map.rows().len(), "vBucket"));
        }
        if scheme == Scheme::Ring || (scheme == Scheme::Cassandra && self.is_illustration()) {
            let each = if servers.has_weights() { "per weight" } else { "each" };
            parts.push(format!("{} {each}", counted(settings.vnodes as usize, "vnode")));
        }
        parts.extend((settings.copies() > 1).then(|| format!("{} copies", settings.copies())));
        parts.extend(self.is_illustration().then(|| "illustration".to_owned()));
        parts
    }

    /// Whether the layout is one that we made up, where the real system chooses its own.
    pub fn is_illustration(&self) -> bool {
        match (&self.cluster.table, self.cluster.settings.scheme) {
            (Table::Map(map), _) => map.generated,
            (_, Scheme::Cassandra) => self.cluster.servers.iter().any(|server| server.tokens.is_empty()),
            _ => false,
        }
    }

    /// The settings that the scheme has no use for, such as "vnodes, weight".
    pub fn unused_settings(&self) -> Option<String> {
        let unused = Setting::VARIANTS.iter().filter(|&&setting| !self.cluster.settings.scheme.uses(setting));
        unused.map(Setting::to_string).reduce(|a, b| format!("{a}, {b}"))
    }
}

fn few(names: &[impl AsRef<str>]) -> String {
    listed(names, 2, "server")
}
