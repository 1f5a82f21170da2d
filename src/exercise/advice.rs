//! What a learner is told about each mistake: a name and a hint, never the fix.

use super::protocol::Case;
use super::quirk::Quirk::{self, *};
use super::topic::Topic;

#[derive(Debug, Clone, Copy)]
pub struct Advice {
    /// Where the mistake shows most plainly.
    pub topic: Topic,
    pub name: &'static str,
    pub hint: &'static str,
}

pub const ON_LARGEST_WINS: &str = "the largest token wins your ties. The task names no direction, \
    so that is fine. The visualizer and the vectors let the smallest win.";
pub const ON_UTF16_UNITS: &str = "your hash reads UTF-16 units, as charCodeAt and charAt do, \
    instead of code points. That is fine here: it shows only on keys such as emoji.";
pub const ON_UTF8_BYTES: &str = "your hash reads UTF-8 bytes instead of code points, so U+00E9 \
    hashes to 533, not 233. Keys beyond ASCII are not graded.";
pub const ON_NON_ASCII: &str = "keys beyond ASCII got other answers, or none. They are not graded. \
    The input is UTF-8; the exercise's hash reads code points, and md5 reads UTF-8 bytes.";

/// Where to look when no known mistake fits `case`. The earlier topics have been accounted for,
/// so a hint points only at what this one adds.
pub fn for_topic(topic: Topic, case: &Case) -> &'static str {
    match topic {
        _ if case.keys().count() > 1 => {
            "The earlier lookups may matter here. Do they store or change anything?"
        }
        Topic::OneServer => "The only server owns every key. Were its vnodes stored, and searched?",
        Topic::Lookup => {
            "Compare your hash with `ringscope exercise vectors`. If it agrees, print your tokens \
             and positions in this case, and trace the search."
        }
        Topic::ExactHit => {
            "This key hashes exactly onto a vnode. Is that vnode on your ring, and does your \
             search stop there?"
        }
        Topic::Wrap => "This key hashes beyond every vnode. Which vnode has the smallest position?",
        Topic::Collisions => {
            "Several vnodes share this position. Are all of them on your ring, and does the \
             smallest token, compared as text, win?"
        }
        Topic::Numbering => {
            "Print a server's first token and its last, and compare them with the task."
        }
        Topic::HashRange => {
            "This key needs all 32 bits of its position. Does any step overflow, round or take \
             another remainder? If the key is long, is all of it read?"
        }
        Topic::Removal if case.removes() => {
            "Print your vnodes after the removal. Are they those of a ring that never had this \
             server? Does anything else still remember it?"
        }
        Topic::Removal => {
            "Print your vnodes after these adds. Does each server have all of its own?"
        }
        Topic::AddingAgain | Topic::Freshness => {
            "Print your vnodes after each change. Are they right, and does the lookup see them?"
        }
        Topic::Empty => "No server is an ordinary answer. What does your lookup do with no vnodes?",
    }
}

pub fn is_mistake_in(topic: Topic, quirk: Quirk) -> bool {
    for_quirk(quirk).is_some_and(|advice| advice.topic == topic)
}

/// Nothing, if this quirk is no mistake.
pub fn for_quirk(quirk: Quirk) -> Option<Advice> {
    const PAST_THE_END: &str =
        "This key hashes beyond every vnode. On a circle, what follows the last one?";
    const BY_ARRIVAL: &str = "Two vnodes share this position. Would adding the servers in the \
                              other order give the same answer? The task says what decides.";
    const COUNTING: &str =
        "Print a server's first token and its last, and compare them with the task.";
    let (topic, name, hint) = match quirk {
        ScansList | ClosedBisect | ChecksLastFirst | LibraryBisect | ListsPositionOnce
        | ReadsEntry | MeasuresAroundZero | PrefersLater | OrphanCrashes | OrphanGivesNothing
        | UnlistsOnlyOwned | StartGivesFirst | StartGivesNothing | LargestWins | Utf16Units
        | Utf8Bytes => return None,
        OtherHash => (
            Topic::Lookup,
            "the program and the check use different hashes",
            "`--hash md5` tells only the checker. A starter needs `--md5` too: give both or \
             neither.",
        ),
        IndexFromZero => (
            Topic::Lookup,
            "the hash's index starts at 0",
            "What does the first character add to your sum? `A#0` should hash to 279.",
        ),
        LastDigits | LittleEndian => (
            Topic::Lookup,
            "the md5 digest is read from the wrong end",
            "A position is the first 8 hex digits. `A#0` should hash to 4169070134.",
        ),
        WholeDigest => (
            Topic::Collisions,
            "the whole md5 digest is the position",
            "The circle has 2^32 positions. How many hex digits is that?",
        ),
        Low8Bits | Low16Bits | Low24Bits | Low31Bits | High8Bits | High16Bits | High24Bits => (
            Topic::HashRange,
            "positions have fewer than 32 bits",
            "The circle runs from 0 to 2^32 - 1. Does a mask, a shift, a remainder or a small \
             integer type cut this key's hash short?",
        ),
        AbsoluteValue => (
            Topic::HashRange,
            "the absolute value of a signed hash",
            "Half of all positions are 2^31 or more. What does a signed 32-bit integer make of \
             them?",
        ),
        NoModulo => (
            Topic::HashRange,
            "the hash's sum is not taken modulo 2^32",
            "This key's sum is more than 2^32. What position do you give it?",
        ),
        NoSeparator => (
            Topic::Lookup,
            "no separator in the token",
            "Spell out vnode 10 of host1 and vnode 0 of host11. Can you tell them apart?",
        ),
        VnodesFromOne => (Topic::Numbering, "vnodes numbered 1 to 100", COUNTING),
        ExtraVnode => (Topic::Numbering, "one vnode too many", COUNTING),
        MissingVnode | NoVnodeZero => (Topic::Numbering, "one vnode too few", COUNTING),
        Unsorted => (
            Topic::Lookup,
            "positions left unsorted after an add",
            "Print your positions after the second add. What does your search assume about them?",
        ),
        SortedAsText | ComparedAsText => (
            Topic::Lookup,
            "positions sorted as text",
            "Which comes first in your list, 1000 or 999? Look up how your sort compares by \
             default.",
        ),
        Anticlockwise | OneBefore => (
            Topic::Lookup,
            "the lookup walks anticlockwise",
            "Compare the key's hash with the position of the vnode that you chose. Which should \
             be larger?",
        ),
        OneAfter => (
            Topic::Lookup,
            "the lookup skips a vnode",
            "Print the index that your search returns. Which vnode is there already?",
        ),
        Nearest => (
            Topic::Lookup,
            "the nearest vnode instead of the next",
            "A key travels in one direction only, however close the vnode behind it is.",
        ),
        Modulo | ModuloByName | ModuloOfVnodes => (
            Topic::Lookup,
            "hash % N instead of a ring",
            "The key's hash is a place on the circle, not an index. What happens to a remainder \
             when N changes?",
        ),
        StrictlyAfter => (
            Topic::ExactHit,
            "> instead of >=",
            "This key hashes exactly onto a vnode. What does your search do when the two are \
             equal?",
        ),
        StopsAtEqual => (
            Topic::Collisions,
            "the search stops at any equal position",
            "Several vnodes share the position that this key hits. Which of them does your search \
             promise?",
        ),
        EndGivesLast => (Topic::Wrap, "no wrap: the last vnode answers", PAST_THE_END),
        EndGivesNothing => (Topic::Wrap, "no wrap: nothing answers", PAST_THE_END),
        EndCrashes => (Topic::Wrap, "no wrap: a crash past the last vnode", PAST_THE_END),
        LastAddWins => (Topic::Collisions, "the last add wins a collision", BY_ARRIVAL),
        FirstAddWins => (Topic::Collisions, "the first add wins a collision", BY_ARRIVAL),
        IndexBeforeName => (
            Topic::Collisions,
            "ties go by index before name",
            "Write down the tokens that share this position. Which is smaller as a piece of text?",
        ),
        OnlyWinnerKept => (
            Topic::Removal,
            "only a tie's winner is kept",
            "The server that left had won a shared position. Where is the vnode that lost to it?",
        ),
        RemovesByPosition => (
            Topic::Removal,
            "removal by position deletes another server's vnode",
            "The server that left shared a position with one that stays. Whose vnodes did you \
             delete there?",
        ),
        RemovesByPrefix => (
            Topic::Removal,
            "removal by prefix",
            "One server's name begins with another's. How do you decide that a vnode is the \
             leaver's?",
        ),
        RemovesBySuffix => (
            Topic::Removal,
            "removal by suffix",
            "One server's name ends with another's. How do you decide that a vnode is the \
             leaver's?",
        ),
        RemovesBySubstring => (
            Topic::Removal,
            "removal by substring",
            "One server's name holds another's. How do you decide that a vnode is the leaver's?",
        ),
        RemovesIgnoringCase => (
            Topic::Removal,
            "removal ignores letter case",
            "These two names differ only in case, and are two servers. How do you compare them?",
        ),
        IgnoresSecondAdd | SecondAddCrashes => (
            Topic::AddingAgain,
            "a removed server cannot be added again",
            "This server left and came back. What still remembers it after the removal?",
        ),
        RemovesNothing => (
            Topic::Removal,
            "removal changes nothing",
            "Count your vnodes before and after. Is the result stored, and are names compared by \
             value?",
        ),
        RemovalCrashes => (
            Topic::Removal,
            "every removal crashes",
            "Start from the error below. Does a loop delete from the collection that it walks?",
        ),
        DeletesTwice => (
            Topic::Removal,
            "removal crashes on a position that was deleted twice",
            "Two vnodes can share a position, even two of one server. What is left for the second \
             to delete?",
        ),
        EmptyCrashes => (
            Topic::Empty,
            "a crash on an empty ring",
            "No server is an ordinary answer, not an error. What does your lookup do with no \
             vnodes?",
        ),
    };
    Some(Advice { topic, name, hint })
}
