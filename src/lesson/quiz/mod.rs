//! A quiz is the text of a lesson, written from a seed. Its answers are figures, so the model
//! works them out when the lesson is played.

mod board;
mod by_hand;
mod dice;
mod estimate;
mod needs;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use dice::Dice;

use crate::script::FORMAT;
use crate::text::counted;

const USUAL_COUNT: usize = 10;

struct QuestionKind {
    heading: &'static str,
    /// Writes a step's lines. The turn goes up by one each time, so that variants do not repeat.
    write: fn(&mut Dice, usize) -> String,
}

/// In the order in which the lessons teach them.
const KINDS: [QuestionKind; 7] = [
    QuestionKind { heading: "Who owns the key?", write: by_hand::owner },
    QuestionKind { heading: "A server joins", write: by_hand::join },
    QuestionKind { heading: "A server leaves", write: by_hand::leave },
    QuestionKind { heading: "About how many move?", write: estimate::question },
    QuestionKind { heading: "Which is better spread?", write: by_hand::spread },
    QuestionKind { heading: "Where are the copies?", write: by_hand::copies },
    QuestionKind { heading: "Which scheme fits?", write: needs::question },
];

/// Whether a lesson's name means a quiz. A file of that name comes first.
pub fn is_named(name: &str) -> bool {
    name.eq_ignore_ascii_case("quiz") && !Path::new(name).is_file()
}

/// A seed that is short enough to read out to a class.
fn fresh_seed() -> u64 {
    1000 + RandomState::new().hash_one(()) % 9000
}

/// The quiz as a `.ring` file: `count` questions, a retry for each kind among them, and the score.
pub fn text(seed: Option<u64>, count: Option<u32>) -> String {
    let seed = seed.unwrap_or_else(fresh_seed);
    let count = count.map_or(USUAL_COUNT, |count| count as usize);
    let question = |verb: &str, kind: &QuestionKind, round: usize| {
        let first_turn = Dice::named(format!("{seed} {}", kind.heading)).roll(0..=9999);
        let mut dice = Dice::named(format!("{seed} {} {round}", kind.heading));
        let lines = (kind.write)(&mut dice, first_turn + round);
        format!("\n{verb} {}\nreset\n{lines}\n", kind.heading)
    };
    let mut text = format!("format {FORMAT}\n");
    text += &format!("title Quiz of {}, seed {seed}\n", counted(count, "question"));
    for (number, kind) in KINDS.iter().cycle().take(count).enumerate() {
        text += &question("step", kind, number / KINDS.len());
    }
    for (index, kind) in KINDS.iter().take(count).enumerate() {
        text += &question("retry", kind, (count - index).div_ceil(KINDS.len()));
    }
    let flag = if count == USUAL_COUNT { String::new() } else { format!(" --count {count}") };
    text + &format!(
        "\nscore Your score\n\
         say For a new quiz, type :quiz. For this one again: ringscope quiz --seed {seed}{flag}\n"
    )
}
