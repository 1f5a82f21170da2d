//! Questions on the whiteboard circle, which a learner can work out by hand.

use std::collections::HashSet;

use super::board::{Board, CIRCLE};
use super::dice::Dice;

/// A learner's eye cannot be asked to tell busiest servers apart that are closer than this.
const CLEAR_LEAD: usize = 10;

/// The key falls into each of the usual traps in turn.
pub fn owner(dice: &mut Dice, turn: usize) -> String {
    let (servers, vnodes_each) = dice.pick(&[(3, 1), (4, 1), (5, 1), (3, 2)]);
    let mut board = Board::scatter(dice, servers, vnodes_each, 1);
    let (some_vnode, _) = dice.pick(&board.vnodes[..board.vnodes.len() - 1]);
    let (last_vnode, _) = board.vnodes[board.vnodes.len() - 1];
    let (position, why) = match turn % 4 {
        0 => (some_vnode + 2, "The next vnode wins, not the nearest."),
        1 => (dice.roll(last_vnode + 1..=CIRCLE - 1), "Past the last vnode, it wraps through 0."),
        2 => (some_vnode, "The rule is \"at or after\", so an exact hit goes no further."),
        _ => (board.keys[0], "Each vnode owns the arc that ends at it."),
    };
    board.keys = vec![position];
    format!(
        "{}\n\
         show nothing\n\
         ask k1 hashes to {{position k1}}. Which server owns it?\n\
         answer {{owner k1}}\n\
         choices {}\n\
         say Clockwise from {{position k1}}, the first vnode is {{owner k1}}'s, \
         at {{reached k1}}.\n\
         say {why}\n\
         revisit ring",
        board.lines(None),
        board.servers.join(" "),
    )
}

pub fn join(dice: &mut Dice, _turn: usize) -> String {
    let (board, newcomer, key) = board_with_mover(dice, |board, _| board.servers[3]);
    let position = board.positions_of(newcomer);
    format!(
        "{}\n\
         {}\n\
         add {newcomer} at {position}\n\
         say {newcomer} takes the arc that ends at {position}, and so the keys in it, such as \
         {key} at {{position {key}}}. No other key moves.",
        board.lines(Some(newcomer)),
        which_keys_move(&board, &format!("{newcomer} joins at {position}")),
    )
}

pub fn leave(dice: &mut Dice, _turn: usize) -> String {
    let (board, leaver, key) = board_with_mover(dice, |board, dice| dice.pick(board.servers));
    format!(
        "{}\n\
         {}\n\
         remove {leaver}\n\
         say Only the keys of {leaver} move. They walk on to the next vnode, which is \
         {{owner {key}}}'s, at {{reached {key}}}.",
        board.lines(None),
        which_keys_move(&board, &format!("{leaver} leaves")),
    )
}

fn which_keys_move(board: &Board, change: &str) -> String {
    format!(
        "inspect\n\
         show keys\n\
         ask {change}. Which keys move?\n\
         answer {{movers}}\n\
         choices {}\n\
         revisit movement",
        board.key_names().join(" "),
    )
}

/// A board, a server that owns one to three of its keys, and the first of those keys.
fn board_with_mover(
    dice: &mut Dice,
    choose: fn(&Board, &mut Dice) -> &'static str,
) -> (Board, &'static str, String) {
    loop {
        let board = Board::scatter(dice, 4, 1, 6);
        let mover = choose(&board, dice);
        let ring = board.ring();
        let keys = board.key_names().into_iter().zip(&board.keys);
        let owned = keys.filter(|&(_, &position)| ring.server_at(position as u32) == Some(mover));
        let mut owned: Vec<String> = owned.map(|(name, _)| name).collect();
        if (1..=3).contains(&owned.len()) {
            return (board, mover, owned.remove(0));
        }
    }
}

pub fn copies(dice: &mut Dice, turn: usize) -> String {
    let replicas = 2 + turn % 2;
    // Mostly the walk meets one server twice, since to skip it is what there is to learn.
    let wants_skip = !turn.is_multiple_of(3);
    let board = loop {
        let board = Board::scatter(dice, replicas + 2, 2, 1);
        let passed = board.vnodes.partition_point(|&(position, _)| position < board.keys[0]);
        let walk = board.vnodes.iter().cycle().skip(passed);
        let met: HashSet<&str> = walk.take(replicas).map(|&(_, server)| server).collect();
        if (met.len() < replicas) == wants_skip {
            break board;
        }
    };
    format!(
        "replicas {replicas}\n\
         {}\n\
         show nothing\n\
         ask Each key has {replicas} copies. Which servers hold those of k1, at {{position k1}}?\n\
         answer {{holders k1}}\n\
         choices {}\n\
         say The first copy is with the owner, {{owner k1}}. The walk goes on clockwise, and skips \
         any server that has a copy already.\n\
         revisit replicas",
        board.lines(None),
        board.servers.join(" "),
    )
}

/// Two boards with the same servers. One change slides them from the first to the second.
pub fn spread(dice: &mut Dice, _turn: usize) -> String {
    let servers = dice.roll(3..=4);
    let (left, right) = loop {
        let [left, right] = [(); 2].map(|()| Board::scatter(dice, servers, 1, 0));
        let lead = left.longest_arc().abs_diff(right.longest_arc());
        if (CLEAR_LEAD..2 * CLEAR_LEAD).contains(&lead) {
            break (left, right);
        }
    };
    let slide = |server: &&str| format!("move {server} to {}", right.positions_of(server));
    let slides: Vec<String> = right.servers.iter().map(slide).collect();
    format!(
        "{}\n\
         {}\n\
         view pair\n\
         show nothing\n\
         ask On which ring does the busiest server own less of the circle?\n\
         answer {{evener}}\n\
         choices left right\n\
         say A server owns the arc that ends at it, so the longest gap makes the busiest server. \
         With one vnode each, that is luck. Many vnodes even it out.\n\
         revisit vnodes",
        left.lines(None),
        slides.join("\namend "),
    )
}
