//! Which scheme fits a need. The answer's picture shows the scheme meeting it.

use super::board::SERVERS;
use super::dice::Dice;
use crate::scheme::SCHEMES;

struct Need {
    text: &'static str,
    fits: &'static str,
    /// Each of these plainly fails some part of the need.
    fail: [&'static str; 2],
    /// The lines that follow the switch to the scheme that fits.
    proof: &'static str,
    lesson: &'static str,
}

const NEEDS: &[Need] = &[
    Need {
        text: "Queries read runs of neighbouring keys, and should touch few servers.",
        fits: "range",
        fail: ["ring", "modulo"],
        proof: "scan user:20 user:23\n\
                say A hash scatters neighbours. Ranges keep these {scanned user:20 user:23} keys \
                on {touched user:20 user:23} of the {servers} servers.",
        lesson: "ranges",
    },
    Need {
        text: "New keys come in sorted order and must spread out, and a join must move few keys.",
        fits: "ring",
        fail: ["range", "modulo"],
        proof: "add N\n\
                say Ranges would put all new keys on one server. This join moved {moved%} of the \
                keys, and modulo would move {modulo%}.",
        lesson: "ranges",
    },
    Need {
        text: "The servers never change. Clients must find a key by arithmetic, and keep no table.",
        fits: "modulo",
        fail: ["ring", "redis"],
        proof: "say A ring needs its sorted vnodes, and Redis its slots. Remainders need nothing, \
                and their flaw shows only when the servers change.",
        lesson: "modulo",
    },
    Need {
        text: "An operator must be able to hand any chosen slice of the hashes to any server.",
        fits: "redis",
        fail: ["ring", "modulo"],
        proof: "slots B 0-999\n\
                say Only a table can say anything: here 1,000 slots went to B, with {moved} keys. \
                A ring and modulo leave all to the hash.",
        lesson: "slots",
    },
    Need {
        text: "No server may ever hold more than 125% of its fair share, rounded up.",
        fits: "bounded",
        fail: ["ring", "rendezvous"],
        proof: "vnodes 1\n\
                dismiss\n\
                show loads\n\
                say The others are even only on average. With a cap, even one vnode each leaves \
                the busiest server at {imbalance} its share.",
        lesson: "alternatives",
    },
    Need {
        text: "Numbered shards only ever grow at the end. Few keys may move, and no table is kept.",
        fits: "jump",
        fail: ["ring", "modulo"],
        proof: "add N\n\
                say A ring needs its sorted vnodes. Jump needs only the count, and this join moved \
                {moved%} of the keys, where modulo would move {modulo%}.",
        lesson: "alternatives",
    },
    Need {
        text: "Any server may leave, and then only its own keys may move. No table is kept.",
        fits: "rendezvous",
        fail: ["jump", "modulo"],
        proof: "remove A\n\
                say A's {moved} keys go to their runners-up. Jump and modulo number their servers, \
                so a gap shifts other keys too.",
        lesson: "alternatives",
    },
    Need {
        text: "A lookup must be one step however many servers there are, and a join must move few \
               keys.",
        fits: "maglev",
        fail: ["rendezvous", "modulo"],
        proof: "add N\n\
                say Rendezvous scores every server, but Maglev reads one row. This join moved \
                {moved%} of the keys, and modulo would move {modulo%}.",
        lesson: "alternatives",
    },
];

pub fn question(dice: &mut Dice, turn: usize) -> String {
    let Need { text, fits, fail, proof, lesson } = &NEEDS[turn % NEEDS.len()];
    let choices = dice.shuffled(vec![*fits, fail[0], fail[1]]);
    let rule = |name: &&str| {
        let scheme = SCHEMES.iter().find(|scheme| scheme.name == *name);
        format!("say {name}: {}\n", scheme.expect("the needs name real schemes").rule)
    };
    format!(
        "add {}\n\
         keys 1000\n\
         view bins\n\
         show nothing\n\
         {}\
         ask {text} Which scheme fits?\n\
         scheme {fits}\n\
         dismiss\n\
         view ring\n\
         answer {fits}\n\
         choices {}\n\
         {proof}\n\
         revisit {lesson}",
        SERVERS[..dice.roll(3..=5)].join(" "),
        choices.iter().map(rule).collect::<String>(),
        choices.join(" "),
    )
}
