//! About how many keys move when one of N servers comes or goes.

use super::board::SERVERS;
use super::dice::Dice;
use crate::text::percent;

/// In percentage points.
const MARGIN: usize = 3;
/// With this many vnodes, luck stays well inside the margin, so the rule of thumb is right.
const VNODES: usize = 1000;

pub fn question(dice: &mut Dice, turn: usize) -> String {
    let most = dice.roll(3..=SERVERS.len());
    let newest = SERVERS[most - 1];
    let one_share = format!("1/{most}, or {}", percent(1.0 / most as f64));
    let (scheme, servers, event, change, why, lesson) = match turn % 3 {
        0 => (
            "ring",
            most - 1,
            "One more joins",
            format!("add {newest}"),
            format!("The newcomer takes its fair share and no more: about {one_share}."),
            "movement",
        ),
        1 => (
            "ring",
            most,
            "One leaves",
            format!("remove {}", dice.pick(&SERVERS[..most])),
            format!("Only the leaver's keys move, and it held about {one_share}."),
            "movement",
        ),
        _ => (
            "modulo",
            most - 1,
            "One more joins",
            format!("add {newest}"),
            format!("A key stays only if both remainders agree, as about {one_share} do."),
            "modulo",
        ),
    };
    let (setting, how) = match scheme {
        "ring" => (format!("vnodes {VNODES}"), "on a ring, with many vnodes each"),
        _ => (format!("scheme {scheme}"), "by hash % N"),
    };
    format!(
        "{setting}\n\
         add {}\n\
         keys 10000\n\
         show nothing\n\
         ask {{servers}} servers share {{keys}} keys {how}. {event}. About how many keys move?\n\
         {change}\n\
         show flows\n\
         answer {{moved%}}\n\
         within {MARGIN}\n\
         say {why}\n\
         revisit {lesson}",
        SERVERS[..servers].join(" "),
    )
}
