//! The headline and the caption of a change. They follow from the two spreads and the flows
//! between them, never from the command, so they hold however the change came about.

use super::movement::{Fate, Flow, Movement};
use super::reporter::Report;
use crate::scheme::{Scheme, Setting, Shape};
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
            let why = format!("The {setting} setting does not apply under {}", now.scheme);
            return format!("{why}, so nothing moved.").into();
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
        let has_new_vnodes = was.settings.vnodes != now.settings.vnodes;
        let point = now.scheme.words.row;
        match movement.share {
            _ if self.key_count() == 0 => "There are no keys yet, so none moved.".into(),
            Some(share) if movement.flows.is_empty() && share > 0.0 => {
                format!("{} of the ring changed hands, but no key lies there.", percent(share))
            }
            _ if movement.flows.is_empty() => "No key has another server than before.".into(),

            _ if was.settings.hash != now.settings.hash => {
                "A new hash puts keys in new places, so any key may change owner.".into()
            }
            _ if has_new_vnodes && !self.after.layout.has_failures() => {
                format!("The servers' {point}s changed, so {moved} moved between old servers.")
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
        movement.keys_where(|it| it.fate == Fate::Moved && stood_by(it.from) && stood_by(it.to))
    }

    fn membership_caption(&self, movement: &Movement, movers: &[&Server]) -> Sentence {
        let mut sentences = Vec::from_iter(self.between_live_servers(movement, movers));
        let is_adopted = |flow: &Flow| flow.fate == Fate::Moved && flow.from.is_none();
        if let Some(first) = movement.flows.iter().find(|flow| is_adopted(flow)) {
            let has_one_owner =
                movement.keys_where(|it| is_adopted(it) && it.owner != first.owner) == 0;
            let fate = match first.owner {
                _ if movement.before.cluster.servers.is_empty() => " got a server.".into(),
                Some(owner) if has_one_owner => {
                    sentence![" of ", self.server(owner), " got a live server again."]
                }
                _ => " without one got a live server again.".into(),
            };
            sentences.push(sentence![counted(movement.keys_where(is_adopted), "key"), fate]);
        }
        let stranded = movement.keys_where(|flow| flow.to.is_none());
        if stranded > 0 {
            let keys = counted(stranded, "key");
            sentences.push(format!("{keys} now belong only to servers that are down.").into());
        }
        if movement.before.layout.has_outage {
            sentences.push("The cluster serves again.".into());
        }
        Sentence::join(sentences, " ")
    }

    /// What to say of the keys that went from one live server to another, if any did.
    fn between_live_servers(&self, movement: &Movement, movers: &[&Server]) -> Option<Sentence> {
        let Scheme { words, shape, .. } = self.scheme();
        let now = &self.after.cluster.servers;
        let bystanders = self.between_bystanders(movement);
        if bystanders > 0 {
            let is_same_count = movement.before.cluster.servers.len() == now.len();
            let why = words.reshuffled[usize::from(is_same_count)];
            let keys = counted(bystanders, "key");
            return Some(format!("{why}: {keys} moved between other servers.").into());
        }
        let moved_where = |test: &dyn Fn(&Flow) -> bool| {
            movement.keys_where(|flow| flow.fate == Fate::Moved && test(flow))
        };
        let ids: ServerSet = movers.iter().map(|server| server.id).collect();
        let is_mover = |id: Option<ServerId>| id.is_some_and(|id| ids.has(id));
        let moved = movement.count(Fate::Moved);
        let live = moved_where(&|flow| flow.from.is_some() && flow.to.is_some());
        let taken = moved_where(&|flow| is_mover(flow.to));
        let given = moved_where(&|flow| is_mover(flow.from));
        let who = Sentence::list(movers.iter().copied(), 2, "server");
        if live == 0 {
            None
        } else if taken == moved && given == 0 {
            let its = if movers.len() == 1 { "its" } else { "their" };
            let what = match shape {
                Shape::Scattered => counted(moved, "key"),
                Shape::Points | Shape::Table => words.taken.replace("{its}", its),
            };
            Some(sentence![who, format!(" took {what}. No other key moved.")])
        } else if given == moved && taken == 0 {
            let has_slid = now.iter().any(|it| ids.has(it.id) && !it.positions.is_empty());
            let walks_on =
                *shape == Shape::Points && !has_slid && !self.after.layout.has_failures();
            let whither = walks_on.then(|| format!(", each to the next {} clockwise", words.row));
            Some(sentence!["Only keys of ", who, " moved", whither.unwrap_or_default(), "."])
        } else {
            Some(sentence![counted(live, "key"), " came from or went to ", who, "."])
        }
    }

    fn failure_caption(&self, movement: &Movement) -> Sentence {
        let [covered, cut_off, restored] =
            [Fate::Covered, Fate::CutOff, Fate::Restored].map(|fate| movement.count(fate));
        let Some(back) = movement.turned(false).next() else {
            let covered = counted(covered, "key");
            let how = format!("{covered} served by another copy, {} by none", grouped(cut_off));
            return match self.scheme().words.rerouted {
                Some(how) if cut_off == 0 => format!("Down, not removed: {covered} {how}.").into(),
                _ => format!("Nothing was copied: {how}.").into(),
            };
        };
        let holds_nothing = self.after.load(back.id).positions == 0;
        match self.after.cluster.master_of(back.id) {
            _ if restored > 0 => {
                sentence![
                    "Nothing was copied: service restored for ",
                    counted(restored, "key"),
                    "."
                ]
            }
            Some(master) => sentence![back, " is back as a replica of ", self.server(master), "."],
            None if holds_nothing && self.scheme().shape == Shape::Table => {
                sentence![back, " is back, and serves nothing until a rebalance."]
            }
            None => "No key has another server than before.".into(),
        }
    }
}
