//! `redis-cli --cluster rebalance`, step for step.

use super::SLOTS;
use crate::scheme::ServerId;

/// redis-cli does nothing while every master is within this many percent of its target.
const THRESHOLD: f32 = 2.0;

/// Moves slots between `masters`, given with their weights in the order that breaks ties.
/// Weight 0 drains a master.
pub fn rebalance(owners: &mut [Option<ServerId>], masters: &[(ServerId, u32)]) {
    let mut held = vec![0i64; ServerId::bound(masters.iter().map(|&(id, _)| id))];
    owners.iter().flatten().for_each(|owner| held[owner.index()] += 1);

    let total_weight: u32 = masters.iter().map(|(_, weight)| weight).sum();
    let target = |weight: u32| (SLOTS as f32 / total_weight as f32 * weight as f32) as i64;
    let is_off = |&(id, weight): &(ServerId, u32)| match held[id.index()] {
        0 => target(weight) > 1,
        held => (100.0 - 100.0 * target(weight) as f32 / held as f32).abs() > THRESHOLD,
    };
    if !masters.iter().any(is_off) {
        return;
    }

    let mut surpluses: Vec<(ServerId, i64)> =
        masters.iter().map(|&(id, weight)| (id, held[id.index()] - target(weight))).collect();
    // Targets are rounded down, and the masters with nothing to give share what that leaves over.
    let left_over = surpluses.iter().map(|(_, surplus)| surplus).sum::<i64>().max(0);
    let takers: Vec<usize> = (0..masters.len()).filter(|&master| surpluses[master].1 <= 0).collect();
    takers.iter().cycle().take(left_over as usize).for_each(|&taker| surpluses[taker].1 -= 1);
    surpluses.sort_by_key(|&(_, surplus)| surplus);

    // The neediest master is served first, by the richest, which gives its lowest slots.
    let needy = surpluses.iter().take_while(|(_, surplus)| *surplus < 0);
    let receivers: Vec<ServerId> = needy.flat_map(|&(id, surplus)| (surplus..0).map(move |_| id)).collect();
    let (mut gifts, mut unserved) = (vec![&[][..]; held.len()], &receivers[..]);
    for &(giver, surplus) in surpluses.iter().rev().take_while(|(_, surplus)| *surplus > 0) {
        (gifts[giver.index()], unserved) = unserved.split_at(unserved.len().min(surplus as usize));
    }
    for owner in owners.iter_mut().flatten() {
        *owner = gifts[owner.index()].split_off_first().copied().unwrap_or(*owner);
    }
}
