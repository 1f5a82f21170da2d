//! `redis-cli --cluster rebalance`, step for step.

use std::hint::select_unpredictable;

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
    let mut receivers = Vec::with_capacity(SLOTS + 1);
    for &(id, surplus) in surpluses.iter().take_while(|(_, surplus)| *surplus < 0) {
        receivers.extend((surplus..0).map(|_| Some(id)));
    }
    let mut gifts = vec![0..0; ServerId::bound(masters.iter().map(|master| master.id))];
    let mut given = 0;
    for &(giver, surplus) in surpluses.iter().rev().take_while(|(_, surplus)| *surplus > 0) {
        let first = given;
        given = (first + surplus as u16).min(receivers.len() as u16);
        gifts[giver.index()] = first..given;
    }
    receivers.push(None);
    for owner in owners {
        let Some(gift) = owner.and_then(|id| gifts.get_mut(id.index())) else { continue };
        // Among thousands of masters, which slots move is as good as random.
        let moves = gift.start < gift.end;
        *owner = select_unpredictable(moves, receivers[usize::from(gift.start)], *owner);
        gift.start += u16::from(moves);
    }
}

/// Targets are rounded down, and the masters with nothing to give take turns at what that
/// leaves over.
fn share_left_over(surpluses: &mut [(ServerId, i16)]) {
    let left_over = surpluses.iter().map(|&(_, surplus)| surplus).sum::<i16>().max(0);
    let takers = surpluses.iter().filter(|(_, surplus)| *surplus <= 0).count().max(1) as i16;
    let each = left_over / takers;
    let mut odd = left_over % takers;
    for (_, surplus) in surpluses {
        let takes = i16::from(*surplus <= 0);
        *surplus -= takes * (each + i16::from(odd > 0));
        odd -= takes;
    }
}
