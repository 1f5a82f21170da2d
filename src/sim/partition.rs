//! One Kafka partition on three brokers, stepped by command.
//!
//! Simplified: a fetch copies everything and the leader learns of it at once; all brokers know
//! the high watermark; a dead broker keeps its log and leaves the in-sync set at once; there is
//! no unclean election, and leadership never returns by itself.

use anyhow::{Context, Result, bail, ensure};
use rpds::VectorSync;

use crate::limits;
use crate::text::listed;

pub const BROKERS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Acks {
    #[strum(to_string = "0")]
    Zero,
    #[strum(to_string = "1")]
    One,
    All,
    /// The default producer: `acks=all`, and it sends again until it gets an answer.
    /// The others never retry.
    Default,
}

/// Brokers are counted from 0 here and from 1 in words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogStep {
    Write(Acks),
    /// Without a broker, every live follower fetches.
    Fetch(Option<usize>),
    Lag(usize),
    /// Without a broker, the leader dies.
    Kill(Option<usize>),
    Return(usize),
    Read,
    MinInSync(usize),
    Reset,
}

/// A record goes by the number of the write that sent it, from 1.
pub type Record = usize;

#[derive(Debug, Clone, PartialEq)]
pub struct Broker {
    pub log: Vec<Record>,
    pub alive: bool,
    pub in_sync: bool,
}

/// What the producer believes about a write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    /// The producer still holds the record, and will send it when it can.
    Buffered,
    Waiting,
    Success,
    Refused,
    /// The leader died before it answered.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Write {
    pub acks: Acks,
    pub reply: Reply,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Partition {
    pub brokers: [Broker; BROKERS],
    pub leader: Option<usize>,
    pub min_in_sync: usize,
    /// Records below this offset are committed, and only those can be read.
    pub high_watermark: usize,
    pub writes: Vec<Write>,
    /// What the last step did, in a sentence.
    pub outcome: String,
    pub steps: VectorSync<LogStep>,
}

impl Default for Partition {
    fn default() -> Self {
        let broker = |_| Broker { log: Vec::new(), alive: true, in_sync: true };
        Self {
            brokers: std::array::from_fn(broker),
            leader: Some(0),
            min_in_sync: 1,
            high_watermark: 0,
            writes: Vec::new(),
            outcome: "One partition on three brokers. Followers copy only when they fetch.".into(),
            steps: Default::default(),
        }
    }
}

impl Partition {
    pub fn take(&mut self, step: LogStep) -> Result<()> {
        self.outcome = match step {
            LogStep::Write(acks) => self.write(acks)?,
            LogStep::Fetch(broker) => self.fetch(broker)?,
            LogStep::Lag(broker) => self.lag(broker)?,
            LogStep::Kill(broker) => self.kill(broker.map_or_else(|| self.live_leader(), Ok)?)?,
            LogStep::Return(broker) => self.revive(broker)?,
            LogStep::Read => match self.leader {
                Some(_) if self.high_watermark == 0 => {
                    "The consumer reads nothing: no record is committed.".into()
                }
                Some(_) => format!("The consumer reads {}.", named(self.readable())),
                None => "The consumer reads nothing: the partition has no leader.".into(),
            },
            LogStep::MinInSync(minimum) => {
                self.min_in_sync = minimum;
                format!("min.insync.replicas is now {minimum}.")
            }
            LogStep::Reset => {
                *self = Self::default();
                return Ok(());
            }
        };
        // A leader looks at its high watermark only when records or the in-sync set change.
        if !matches!(step, LogStep::MinInSync(_) | LogStep::Read) {
            let delivered = self.deliver();
            if let (LogStep::Fetch(broker), true) = (step, !delivered.is_empty()) {
                self.fetch(broker)?;
            }
            if !delivered.is_empty() && !matches!(step, LogStep::Write(_)) {
                self.outcome += &format!(" The producer sends {}.", named(&delivered));
            }
            self.commit();
        }
        self.steps.push_back_mut(step);
        Ok(())
    }

    pub fn in_sync(&self) -> impl Iterator<Item = &Broker> {
        self.brokers.iter().filter(|broker| broker.in_sync)
    }

    pub fn readable(&self) -> &[Record] {
        self.leader.map_or(&[], |leader| &self.brokers[leader].log[..self.high_watermark])
    }

    /// The writes that the producer takes for done, though no broker that could lead has them.
    pub fn lost(&self) -> Vec<Record> {
        let is_gone = |record: &Record| !self.in_sync().any(|broker| broker.log.contains(record));
        self.with_reply(Reply::Success).filter(is_gone).collect()
    }

    pub fn with_reply(&self, reply: Reply) -> impl Iterator<Item = Record> {
        (1..=self.writes.len()).filter(move |record| self.writes[record - 1].reply == reply)
    }

    fn live_leader(&self) -> Result<usize> {
        self.leader.context("the partition has no leader; bring its last in-sync broker back")
    }

    fn write(&mut self, acks: Acks) -> Result<String> {
        let record = self.writes.len() + 1;
        limits::RECORDS.check(record as u64)?;
        let in_sync = self.in_sync().count();
        let minimum = self.min_in_sync;
        let outcome = match (self.leader, acks) {
            (None, _) => "waits in the producer: the partition has no leader".into(),
            (_, Acks::All) if in_sync < minimum => {
                format!("is refused, NOT_ENOUGH_REPLICAS: {in_sync} in sync, {minimum} needed")
            }
            (_, Acks::Default) if in_sync < minimum => {
                format!("is refused and will be retried: {in_sync} in sync, {minimum} needed")
            }
            (_, Acks::All | Acks::Default) if in_sync == 1 => {
                "is acknowledged: the leader alone is in sync".into()
            }
            (_, Acks::All | Acks::Default) => {
                "is on the leader, and waits for every in-sync copy".into()
            }
            (_, Acks::One) => "is acknowledged as soon as the leader has it".into(),
            (_, Acks::Zero) => "counts as done on sending; there is no reply".into(),
        };
        self.writes.push(Write { acks, reply: Reply::Buffered });
        Ok(match acks {
            Acks::Default => format!("m{record} (acks=all, with retries) {outcome}."),
            _ => format!("m{record} (acks={acks}, no retries) {outcome}."),
        })
    }

    /// Sends what the producer holds, and returns the records that the leader took.
    fn deliver(&mut self) -> Vec<Record> {
        let Some(leader) = self.leader else { return Vec::new() };
        let has_enough = self.in_sync().count() >= self.min_in_sync;
        let mut delivered = Vec::new();
        for record in self.with_reply(Reply::Buffered).collect::<Vec<_>>() {
            let write = &mut self.writes[record - 1];
            write.reply = match write.acks {
                Acks::Zero | Acks::One => Reply::Success,
                Acks::All | Acks::Default if has_enough => Reply::Waiting,
                Acks::All => Reply::Refused,
                Acks::Default => Reply::Buffered,
            };
            // The default producer numbers its records, so that a retry makes no second copy.
            let log = &mut self.brokers[leader].log;
            if matches!(write.reply, Reply::Success | Reply::Waiting) && !log.contains(&record) {
                log.push(record);
                delivered.push(record);
            }
        }
        delivered
    }

    fn fetch(&mut self, broker: Option<usize>) -> Result<String> {
        let leader = self.live_leader()?;
        let followers: Vec<usize> = match broker {
            Some(broker) => vec![self.live_follower(broker)?],
            None => (0..BROKERS).filter(|&broker| self.live_follower(broker).is_ok()).collect(),
        };
        ensure!(!followers.is_empty(), "no follower is alive");
        let log = self.brokers[leader].log.clone();
        let mut dropped = Vec::new();
        for &follower in &followers {
            let old = std::mem::replace(&mut self.brokers[follower].log, log.clone());
            dropped.extend(old.into_iter().filter(|record| !log.contains(record)));
            self.brokers[follower].in_sync = true;
        }
        dropped.sort_unstable();
        dropped.dedup();
        let cut = (!dropped.is_empty()).then(|| format!(", dropping {}", named(&dropped)));
        let numbers: Vec<String> = followers.iter().map(|it| (it + 1).to_string()).collect();
        let plural = if numbers.len() > 1 { "s" } else { "" };
        let who = listed(&numbers, BROKERS, "");
        Ok(format!("Broker{plural} {who} caught up with the leader{}.", cut.unwrap_or_default()))
    }

    fn lag(&mut self, broker: usize) -> Result<String> {
        let leader = self.live_leader()?;
        let number = self.live_follower(broker)? + 1;
        ensure!(self.brokers[broker].in_sync, "broker {number} is out of sync already");
        let is_behind = self.brokers[broker].log != self.brokers[leader].log;
        ensure!(is_behind, "broker {number} has every record, so it cannot lag; write first");
        self.brokers[broker].in_sync = false;
        Ok(format!("Broker {number} stayed behind too long and left the in-sync set."))
    }

    fn kill(&mut self, broker: usize) -> Result<String> {
        let number = broker + 1;
        ensure!(self.brokers[broker].alive, "broker {number} is dead already");
        self.brokers[broker].alive = false;
        // The last in-sync broker stays listed: only it has all that is committed.
        self.brokers[broker].in_sync &= self.in_sync().count() == 1;
        if self.leader != Some(broker) {
            return Ok(format!("Broker {number}, a follower, died."));
        }
        let unanswered = self.writes.iter_mut().filter(|write| write.reply == Reply::Waiting);
        for write in unanswered {
            write.reply =
                if write.acks == Acks::Default { Reply::Buffered } else { Reply::Unknown };
        }
        self.leader = self.brokers.iter().position(|broker| broker.alive && broker.in_sync);
        Ok(match self.leader.map(|heir| heir + 1) {
            Some(heir) => format!("Broker {number} died. Broker {heir}, the first in sync, leads."),
            None => {
                format!("Broker {number} died and no other is in sync: the partition is offline.")
            }
        })
    }

    fn revive(&mut self, broker: usize) -> Result<String> {
        let number = broker + 1;
        ensure!(!self.brokers[broker].alive, "broker {number} is alive");
        self.brokers[broker].alive = true;
        if self.brokers[broker].in_sync {
            self.leader = Some(broker);
            return Ok(format!("Broker {number} is back, and leads again."));
        }
        Ok(format!("Broker {number} is back, and out of sync until it fetches."))
    }

    fn live_follower(&self, broker: usize) -> Result<usize> {
        match &self.brokers[broker] {
            _ if self.leader == Some(broker) => bail!("broker {} is the leader", broker + 1),
            Broker { alive: false, .. } => bail!("broker {} is dead", broker + 1),
            _ => Ok(broker),
        }
    }

    /// Raises the high watermark to what every in-sync broker has, if there are enough of them.
    fn commit(&mut self) {
        let Some(leader) = self.leader else { return };
        if self.in_sync().count() < self.min_in_sync {
            return;
        }
        let log = &self.brokers[leader].log;
        let shared = |broker: &Broker| {
            log.iter().zip(&broker.log).take_while(|(ours, theirs)| ours == theirs).count()
        };
        self.high_watermark = self.in_sync().map(shared).min().unwrap_or(0);
        for record in &log[..self.high_watermark] {
            let write = &mut self.writes[record - 1];
            if write.reply == Reply::Waiting {
                write.reply = Reply::Success;
            }
        }
    }
}

/// `m1 and m2`, or `none`.
pub fn named(records: &[Record]) -> String {
    let names: Vec<String> = records.iter().map(|record| format!("m{record}")).collect();
    if names.is_empty() { "none".into() } else { listed(&names, 4, "record") }
}
