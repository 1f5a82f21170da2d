//! The headline and the caption of a change. They follow from the two spreads and the flows
//! between them, never from the command, so they hold however the change came about.

use super::movement::{Fate, Flow, Movement};
use super::reporter::Report;
use crate::scheme::{Setting, Shape};
use crate::servers::{Sentence, Server, ServerId, ServerSet, sentence};
use crate::text::{counted, grouped, percent};

impl Report {
    /// Such as "252 of 1,000 moved" and "25%; even needs 25%".
    pub fn headline(&self) -> Option<[String; 2]> {
        let movement = self.movement.as_ref()?;
        let keys = self.key_count();
        let of_all = |count: usize, verb| format!("{} of {} {verb}", grouped(count), grouped(keys));
        let share_of = |count| percent(self.fraction_of_keys(count));
        let [moved, covered, cut_off, restored] =
            [Fate::Moved, Fate::Covered, Fate::CutOff, Fate::Restored].map(|it| movement.count(it));
        let needed =
            (movement.fair_share > 1e-9 && !movement.is_failure() && !self.after.layout.has_outage)
                .then(|| format!("even needs {}", percent(movement.fair_share)));
        Some(match movement.share {
            Some(share) if keys == 0 => {
                let verb = if movement.is_failure() { "affected" } else { "moved" };
                [format!("{} of ring {verb}", percent(share)), needed.unwrap_or_default()]
            }
            None if keys == 0 => ["no keys to move".into(), needed.unwrap_or_default()],
            // The keys that are lost matter most, and a picture may have room for one line.
            _ if moved == 0 && covered > 0 && cut_off > 0 => {
                [of_all(cut_off, "cut off"), format!("{} rerouted", grouped(covered))]
            }
            _ if moved == 0 && covered > 0 => {
                [of_all(covered, "rerouted"), format!("{} cut off", grouped(cut_off))]
            }
            _ if moved == 0 && cut_off > 0 => [of_all(cut_off, "cut off"), share_of(cut_off)],
            _ if moved == 0 && restored > 0 => [of_all(restored, "restored"), share_of(restored)],
            _ => {
                let detail: Vec<String> = [share_of(moved)].into_iter().chain(needed).collect();
                [of_all(moved, "moved"), detail.join("; ")]
            }
        })
    }

    /// A sentence or two on why, true of this very change.
    pub fn caption(&self) -> Sentence {
        let now = &self.after.cluster;
        let was = &self.before().cluster;
        if now.servers.is_empty() {
            return "With no servers, no key has an owner.".into();
        }
        if let Some([why, ruled_out]) = self.after.layout.placement.outage() {
            let lasts = |it: &Movement| it.before.layout.has_outage && !it.is_failure();
            let is_refusal = self.movement.as_ref().is_some_and(lasts);
            return if is_refusal { format!("{why} {ruled_out}").into() } else { why.into() };
        }
        let movement = match &self.movement {
            Some(movement) if was.scheme == now.scheme => movement,
            _ => return now.scheme.rule.into(),
        };
        if movement.flows.is_empty()
            && let Some(setting) = now.idle_differences(was).first()
        {
            let scheme = now.scheme;
            return format!(
                "The {setting} setting does not apply under {scheme}, so nothing moved."
            )
            .into();
        }
        if movement.is_failure() {
            return self.failure_caption(movement);
        }
        let movers = self.movers(movement);
        if !movers.is_empty() && !movement.flows.is_empty() {
            return self.membership_caption(movement, &movers);
        }
        if was.settings.replicas != now.settings.replicas && movers.is_empty() {
            let kept = counted(self.after.layout.holders(self.after.key_named("")).len(), "server");
            let copies = grouped(movement.copies().unwrap_or(0));
            return format!("Each key is kept on {kept}. Copies to make: {copies}.").into();
        }
        if movers.is_empty() && movement.flows.is_empty() && now.differs_in(was, Setting::Zone) {
            return self.zone_caption(movement).into();
        }
        self.layout_caption(movement).into()
    }

    fn zone_caption(&self, movement: &Movement) -> String {
        let now = &self.after.cluster;
        let Some(copies) = movement.copies() else {
            return "Zones keep a key's copies apart, so they matter from `replicas 2`.".into();
        };
        let zones = counted(now.servers.zone_count().min(now.copies()), "zone");
        format!("Each key has copies in {zones}. Copies to make: {}.", grouped(copies))
    }

    fn layout_caption(&self, movement: &Movement) -> String {
        let now = &self.after.cluster;
        let was = &movement.before.cluster;
        let moved = counted(movement.count(Fate::Moved), "key");
        match movement.share {
            _ if self.key_count() == 0 => "There are no keys yet, so none moved.".into(),
            Some(share) if movement.flows.is_empty() && share > 0.0 => {
                format!("{} of the ring changed hands, but no key lies there.", percent(share))
            }
            _ if movement.flows.is_empty() => "No key has another server than before.".into(),

            _ if was.settings.hash != now.settings.hash => {
                "A new hash puts keys in new places, so any key may change owner.".into()
            }
            _ if was.settings.vnodes != now.settings.vnodes
                && !self.after.layout.has_failures() =>
            {
                format!(
                    "The servers' {}s changed, so {moved} moved between old servers.",
                    now.scheme.words.row
                )
            }
            _ => format!("The layout changed, and {moved} moved."),
        }
    }

    /// The servers that left, joined, went to the end of the line or got another weight or place.
    fn movers(&self, movement: &Movement) -> Vec<&Server> {
        let was = &movement.before.cluster.servers;
        let now = &self.after.cluster.servers;
        let left = self.roster.iter().filter(|server| now.get(&server.name).is_none());
        let is_new = |server: &&Server| {
            was.get(&server.name).is_none_or(|old| {
                old.turn != server.turn
                    || old.weight != server.weight
                    || old.positions != server.positions
            })
        };
        left.chain(now.iter().filter(is_new)).collect()
    }

    /// How many keys moved from one server to another, although neither of them changed.
    pub fn between_bystanders(&self, movement: &Movement) -> usize {
        let movers: ServerSet = self.movers(movement).iter().map(|server| server.id).collect();
        let stood_by = |id: Option<ServerId>| id.is_some_and(|id| !movers.has(id));
        let moves = movement.flows.iter().filter(|flow| flow.fate == Fate::Moved);
        moves.filter(|flow| stood_by(flow.from) && stood_by(flow.to)).map(|flow| flow.keys).sum()
    }

    fn membership_caption(&self, movement: &Movement, movers: &[&Server]) -> Sentence {
        let who = Sentence::list(movers.iter().copied(), 2, "server");
        let its = if movers.len() == 1 { "its" } else { "their" };
        let movers: ServerSet = movers.iter().map(|server| server.id).collect();
        let is_mover = |id: Option<ServerId>| id.is_some_and(|id| movers.has(id));
        let moves = || movement.flows.iter().filter(|flow| flow.fate == Fate::Moved);
        let keys_where = |test: &dyn Fn(&Flow) -> bool| -> usize {
            moves().filter(|flow| test(flow)).map(|flow| flow.keys).sum()
        };
        let is_live = |flow: &Flow| flow.from.is_some() && flow.to.is_some();
        let scheme = self.scheme();
        let moved = keys_where(&|_| true);
        let live = keys_where(&is_live);
        let taken = keys_where(&|flow| is_mover(flow.to));
        let given = keys_where(&|flow| is_mover(flow.from));
        let bystanders = self.between_bystanders(movement);
        let adopted = keys_where(&|flow| flow.from.is_none());
        let stranded = keys_where(&|flow| flow.to.is_none()) + movement.count(Fate::CutOff);

        let mut sentences = Vec::new();
        if bystanders > 0 {
            let is_same_count =
                movement.before.cluster.servers.len() == self.after.cluster.servers.len();
            let why = scheme.words.reshuffled[usize::from(is_same_count)];
            sentences.push(
                format!("{why}: {} moved between other servers.", counted(bystanders, "key"))
                    .into(),
            );
        } else if live > 0 && taken == moved && given == 0 {
            let what = match scheme.shape {
                Shape::Scattered => counted(moved, "key"),
                Shape::Points | Shape::Table => scheme.words.taken.replace("{its}", its),
            };
            sentences.push(sentence![who, format!(" took {what}. No other key moved.")]);
        } else if live > 0 && given == moved && taken == 0 {
            let none_slid = !self
                .after
                .cluster
                .servers
                .ids()
                .iter()
                .any(|&id| movers.has(id) && !self.server(id).positions.is_empty());
            let walks_on =
                scheme.shape == Shape::Points && none_slid && !self.after.layout.has_failures();
            let whither = if walks_on {
                format!(", each to the next {} clockwise", scheme.words.row)
            } else {
                String::new()
            };
            sentences.push(sentence!["Only keys of ", who, format!(" moved{whither}.")]);
        } else if live > 0 {
            sentences.push(sentence![counted(live, "key"), " came from or went to ", who, "."]);
        }
        if adopted > 0 && movement.before.cluster.servers.is_empty() {
            sentences.push(format!("{} got a server.", counted(adopted, "key")).into());
        } else if adopted > 0 {
            let owner = moves().find(|flow| flow.from.is_none()).and_then(|flow| flow.owner);
            let is_one_owner =
                keys_where(&|flow| flow.from.is_none() && flow.owner == owner) == adopted;
            let whose = match owner {
                Some(owner) if is_one_owner => sentence![" of ", self.server(owner)],
                _ => " without one".into(),
            };
            sentences.push(sentence![counted(adopted, "key"), whose, " got a live server again."]);
        }
        if stranded > 0 {
            sentences.push(sentence![
                counted(stranded, "key"),
                " now belong only to servers that are down."
            ]);
        }
        if movement.before.layout.has_outage {
            sentences.push("The cluster serves again.".into());
        }
        Sentence::join(sentences, " ")
    }

    fn failure_caption(&self, movement: &Movement) -> Sentence {
        let [covered, cut_off, restored] =
            [Fate::Covered, Fate::CutOff, Fate::Restored].map(|fate| movement.count(fate));
        let Some(back) = movement.turned(false).next() else {
            let covered = counted(covered, "key");
            return match self.scheme().words.rerouted {
                Some(rerouted) if cut_off == 0 => {
                    format!("Down, not removed: {covered} {rerouted}.")
                }
                _ => format!(
                    "Nothing was copied: {covered} served by another copy, {} by none.",
                    grouped(cut_off)
                ),
            }
            .into();
        };
        let holds_nothing = self.after.load(back.id).positions == 0;
        match self.after.cluster.master_of(back.id) {
            _ if restored > 0 => {
                format!("Nothing was copied: service restored for {}.", counted(restored, "key"))
                    .into()
            }
            Some(master) => sentence![back, " is back as a replica of ", self.server(master), "."],
            None if holds_nothing && self.scheme().shape == Shape::Table => {
                sentence![back, " is back, and serves nothing until a rebalance."]
            }
            None => "No key has another server than before.".into(),
        }
    }
}
