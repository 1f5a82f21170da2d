//! The headline and the caption of a change. They follow from the two sides and the flows
//! between them, never from the command, so they hold however the change came about.

use strum::VariantArray;

use super::story::few;
use super::{Analysis, Fate, Flow, Movement};
use crate::scheme::{Scheme, Server, ServerId, ServerSet, Setting, Shape};
use crate::text::{counted, grouped, percent};

impl Analysis {
    /// Such as "252 of 1,000 moved" and "25%; even needs 25%".
    pub fn headline(&self) -> Option<[String; 2]> {
        let movement = self.movement.as_ref()?;
        let keys = self.key_count();
        let of_all = |count: usize, verb| format!("{} of {} {verb}", grouped(count), grouped(keys));
        let share_of = |count| percent(self.fraction_of_keys(count));
        let [moved, covered, cut_off, restored] =
            [Fate::Moved, Fate::Covered, Fate::CutOff, Fate::Restored].map(|it| movement.count(it));
        let needed = (movement.fair_share > 1e-9 && !movement.is_failure() && !self.after.layout.is_down)
            .then(|| format!("even needs {}", percent(movement.fair_share)));
        Some(match movement.share {
            Some(share) if keys == 0 => {
                let verb = if movement.is_failure() { "affected" } else { "moved" };
                [format!("{} of ring {verb}", percent(share)), needed.unwrap_or_default()]
            }
            None if keys == 0 => ["no keys to move".into(), needed.unwrap_or_default()],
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
    pub fn caption(&self) -> String {
        let (now, rule) = (&self.after.cluster, self.scheme().profile().rule);
        if now.servers.is_empty() {
            return "With no servers, no key has an owner.".into();
        }
        if self.after.layout.is_down {
            let was_down =
                self.movement.as_ref().is_some_and(|it| it.before.layout.is_down && !it.is_failure());
            let refusal = if was_down { " redis-cli will not rebalance until it has." } else { "" };
            return format!("A slot has no live master, so every key gets CLUSTERDOWN.{refusal}");
        }
        let Some(movement) = &self.movement else { return rule.into() };
        let was = &movement.before.cluster;
        if was.settings.scheme != now.settings.scheme {
            return rule.into();
        }
        let is_unused = |setting: &&Setting| now.differs_in(was, **setting) && !self.scheme().uses(**setting);
        if let Some(setting) = Setting::VARIANTS.iter().find(is_unused).filter(|_| movement.flows.is_empty())
        {
            return format!(
                "The {setting} setting does not apply under {}, so nothing moved.",
                self.scheme()
            );
        }
        if movement.is_failure() {
            return self.failure_caption(movement);
        }
        let movers = self.movers(movement);
        if was.settings.replicas != now.settings.replicas && movers.is_empty() {
            let kept = self.after.layout.row(Some(0)).iter().flatten().count();
            let copies = grouped(movement.copies().unwrap_or(0));
            return format!("Each key is kept on {}. Copies to make: {copies}.", counted(kept, "server"));
        }
        let moved = counted(movement.count(Fate::Moved), "key");
        match movement.share {
            _ if self.key_count() == 0 => "There are no keys yet, so none moved.".into(),
            Some(share) if movement.flows.is_empty() && share > 0.0 => {
                format!("{} of the ring changed hands, but no key lies there.", percent(share))
            }
            _ if movement.flows.is_empty() => "No key has another server than before.".into(),
            _ if !movers.is_empty() => self.membership_caption(movement, &movers),
            _ if was.settings.hash != now.settings.hash => {
                "A new hash puts keys in new places, so any key may change owner.".into()
            }
            _ if was.settings.vnodes != now.settings.vnodes && !self.after.has_failures() => {
                format!(
                    "The servers' {}s changed, so {moved} moved between old servers.",
                    self.scheme().profile().point
                )
            }
            _ => format!("The layout changed, and {moved} moved."),
        }
    }

    /// The servers that left, joined, went to the end of the line or got another weight.
    fn movers(&self, movement: &Movement) -> Vec<&Server> {
        let (was, now) = (&movement.before.cluster.servers, &self.after.cluster.servers);
        let left = self.roster.iter().filter(|server| now.get(&server.name).is_none());
        let is_new = |server: &&Server| {
            was.turn_of(&server.name) != now.turn_of(&server.name)
                || was.get(&server.name).is_some_and(|old| old.weight != server.weight)
        };
        left.chain(now.iter().filter(is_new)).collect()
    }

    fn membership_caption(&self, movement: &Movement, movers: &[&Server]) -> String {
        let who = few(&movers.iter().map(|server| &server.name).collect::<Vec<_>>());
        let its = if movers.len() == 1 { "its" } else { "their" };
        let movers: ServerSet = movers.iter().map(|server| server.id).collect();
        let is_mover = |id: Option<ServerId>| id.is_some_and(|id| movers.has(id));
        let moves = || movement.flows.iter().filter(|flow| flow.fate == Fate::Moved);
        let keys_where = |test: &dyn Fn(&Flow) -> bool| -> usize {
            moves().filter(|flow| test(flow)).map(|flow| flow.keys).sum()
        };
        let is_live = |flow: &Flow| flow.from.is_some() && flow.to.is_some();
        let profile = self.scheme().profile();
        let (moved, live) = (keys_where(&|_| true), keys_where(&is_live));
        let bystanders = keys_where(&|flow| is_live(flow) && !is_mover(flow.from) && !is_mover(flow.to));
        let adopted = keys_where(&|flow| flow.from.is_none());
        let stranded = keys_where(&|flow| flow.to.is_none()) + movement.count(Fate::CutOff);

        let mut sentences = Vec::new();
        if bystanders > 0 {
            let counts = [&movement.before, &self.after].map(|side| side.cluster.servers.len());
            let why = match (profile.shape, self.scheme()) {
                (Shape::Remainder, _) if counts[0] != counts[1] => "N changed, so remainders changed",
                (Shape::Remainder, _) => "The servers were renumbered",
                (_, Scheme::Ketama) => "Point counts follow all the weights",
                _ => "The layout was evened out",
            };
            sentences.push(format!("{why}: {} moved between other servers.", counted(bystanders, "key")));
        } else if live == 0 {
        } else if keys_where(&|flow| is_mover(flow.to)) == moved
            && keys_where(&|flow| is_mover(flow.from)) == 0
        {
            let what = match profile.shape {
                Shape::Points => format!("the arcs that end at {its} {}s", profile.point),
                Shape::Table if self.scheme() == Scheme::Range => "part of a range".into(),
                Shape::Table => format!("{}s from the others", profile.position),
                Shape::Remainder => counted(moved, "key"),
            };
            sentences.push(format!("{who} took {what}. No other key moved."));
        } else if keys_where(&|flow| is_mover(flow.from)) == moved
            && keys_where(&|flow| is_mover(flow.to)) == 0
        {
            sentences.push(match profile.shape {
                Shape::Points if !self.after.has_failures() => {
                    format!("Only keys of {who} moved, each to the next {} clockwise.", profile.point)
                }
                _ => format!("Only keys of {who} moved."),
            });
        } else {
            sentences.push(format!("{} came from or went to {who}.", counted(live, "key")));
        }
        if adopted > 0 && movement.before.cluster.servers.is_empty() {
            sentences.push(format!("{} got a server.", counted(adopted, "key")));
        } else if adopted > 0 {
            let owner = moves().find(|flow| flow.from.is_none()).and_then(|flow| flow.owner);
            let is_one_owner = keys_where(&|flow| flow.from.is_none() && flow.owner == owner) == adopted;
            let whose = match owner {
                Some(_) if is_one_owner => format!("of {}", self.name(owner)),
                _ => "without one".into(),
            };
            sentences.push(format!("{} {whose} got a live server again.", counted(adopted, "key")));
        }
        if stranded > 0 {
            sentences.push(format!("{} now belong only to servers that are down.", counted(stranded, "key")));
        }
        if movement.before.layout.is_down {
            sentences.push("The cluster serves again.".into());
        }
        sentences.join(" ")
    }

    fn failure_caption(&self, movement: &Movement) -> String {
        let [covered, cut_off, restored] =
            [Fate::Covered, Fate::CutOff, Fate::Restored].map(|fate| movement.count(fate));
        let Some(back) = movement.turned(false).next() else {
            let covered = counted(covered, "key");
            return match self.scheme() {
                Scheme::Nginx if cut_off == 0 => {
                    format!("Down, not removed: {covered} stepped on to the next upstream.")
                }
                _ => format!(
                    "Nothing was copied: {covered} served by another copy, {} by none.",
                    grouped(cut_off)
                ),
            };
        };
        let holds_nothing = self.after.load(back.id).positions == 0;
        match self.after.cluster.table.master_of(back.id) {
            _ if restored > 0 => {
                format!("Nothing was copied: service restored for {}.", counted(restored, "key"))
            }
            Some(master) => format!("{} is back as a replica of {}.", back.name, self.name(Some(master))),
            None if holds_nothing && self.scheme().profile().shape == Shape::Table => {
                format!("{} is back, and serves nothing until a rebalance.", back.name)
            }
            None => "No key has another server than before.".into(),
        }
    }
}
