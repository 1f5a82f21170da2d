//! `redis-cli --cluster rebalance`, step for step.

use super::lookup::SLOTS;
use crate::servers::ServerId;

/// redis-cli does nothing while every master is within this many percent of its target.
const THRESHOLD: f32 = 2.0;

#[derive(Debug, Clone, Copy)]
pub struct Master {
    pub id: ServerId,
    /// How many it holds.
    pub slots: u16,
    /// One that does not stay is drained, as by weight 0.
    pub stays: bool,
}

/// Shares the slots among `masters`, given in the order that breaks ties.
pub fn rebalance(owners: &mut [Option<ServerId>], masters: &[Master]) {
    let share = (SLOTS as f32 / masters.iter().filter(|master| master.stays).count() as f32) as i16;
    let target = |master: &Master| if master.stays { share } else { 0 };
    let is_off = |master: &Master| match master.slots {
        0 => target(master) > 1,
        slots => (100.0 - 100.0 * f32::from(target(master)) / f32::from(slots)).abs() > THRESHOLD,
    };
    if !masters.iter().any(is_off) {
        return;
    }

    let mut surpluses: Vec<(ServerId, i16)> =
        masters.iter().map(|master| (master.id, master.slots as i16 - target(master))).collect();
    share_left_over(&mut surpluses);
    radsort::sort_by_key(&mut surpluses, |&(_, surplus)| surplus);

    // The neediest master is served first, by the richest, which gives its lowest slots.
    let mut receivers = Vec::new();
    surpluses.iter().for_each(|&(id, surplus)| (surplus..0).for_each(|_| receivers.push(id)));
    let mut waiting = &receivers[..];
    let mut gifts = vec![[].iter(); ServerId::bound(masters.iter().map(|master| master.id))];
    for &(giver, surplus) in surpluses.iter().rev().take_while(|(_, surplus)| *surplus > 0) {
        let (served, rest) = waiting.split_at(waiting.len().min(surplus as usize));
        gifts[giver.index()] = served.iter();
        waiting = rest;
    }
    for owner in owners.iter_mut().flatten() {
        *owner = *gifts.get_mut(owner.index()).and_then(Iterator::next).unwrap_or(owner);
    }
}

/// Targets are rounded down, and the masters with nothing to give take turns at what that
/// leaves over.
fn share_left_over(surpluses: &mut [(ServerId, i16)]) {
    let left_over = surpluses.iter().map(|&(_, surplus)| surplus).sum::<i16>().max(0);
    let takers = surpluses.iter().filter(|(_, surplus)| *surplus <= 0).count().max(1) as i16;
    let each = left_over / takers;
    let mut odd = left_over % takers;
    for (_, surplus) in surpluses.iter_mut().filter(|(_, surplus)| *surplus <= 0) {
        *surplus -= each + i16::from(odd > 0);
        odd -= 1;
    }
}
