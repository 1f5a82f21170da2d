//! The words for a scene and its change. Each claim is checked against the figures first.

use super::{Analysis, Side};
use crate::scene::Change;
use crate::scheme::{Scheme, Setting, Table};
use crate::text::{counted, grouped, listed};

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
            Change::Rebalance if self.after.layout.is_down => "no rebalance".into(),
            Change::Rebalance => "rebalanced".into(),
            Change::Table(_) => "table edited".into(),
        })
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
        let unused = [Setting::Hash, Setting::Vnodes, Setting::Weight, Setting::Replicas]
            .iter()
            .filter(|&&setting| !self.cluster.settings.scheme.uses(setting));
        unused.map(Setting::to_string).reduce(|a, b| format!("{a}, {b}"))
    }
}

pub(super) fn few(names: &[impl AsRef<str>]) -> String {
    listed(names, 2, "server")
}
