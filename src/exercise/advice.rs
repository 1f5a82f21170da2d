//! What a learner is told about each mistake: a name and a hint, never the fix.

use super::cases::Topic;
use super::protocol::Case;
use super::quirk::Quirk::{self, *};

#[derive(Debug, Clone, Copy)]
pub struct Advice {
    /// Where the mistake shows most plainly.
    pub topic: Topic,
    pub name: &'static str,
    pub hint: &'static str,
}

impl Topic {
    /// Where to look when no known mistake fits `case`. The earlier topics have been accounted for,
    /// so a hint points only at what this one adds.
    pub fn hint(self, case: &Case) -> &'static str {
        match self {
            _ if case.keys().count() > 1 => {
                "The earlier lookups may matter here. Does anything that they store outlive a change?"
            }
            Self::OneServer => "The only server owns every key. Were its vnodes stored, and searched?",
            Self::Lookup => {
                "Compare your hash with `ringscope exercise vectors`. If it agrees, print your \
                 tokens and positions in this case, and trace the search."
            }
            Self::ExactHit => {
                "This key hashes exactly onto a vnode. Is that vnode on your ring, and does your \
                 search stop there?"
            }
            Self::Wrap => "This key hashes beyond every vnode. Which vnode has the smallest position?",
            Self::Collisions => {
                "Several vnodes share this position. Are all of them on your ring, and does the \
                 smallest token, compared as text, win?"
            }
            Self::Numbering => "Print a server's first token and its last, and compare them with the task.",
            Self::Removal if case.removes() => {
                "Print your vnodes after the removal. Are they those of a ring that never had this \
                 server? Does anything else still remember it?"
            }
            Self::Removal => "Print your vnodes after these adds. Does each server have all of its own?",
            Self::Empty => "No server is an ordinary answer. What does your lookup do with no vnodes?",
        }
    }
}

impl Quirk {
    /// Nothing, if this quirk is no mistake.
    pub fn advice(self) -> Option<Advice> {
        const PAST_THE_END: &str =
            "This key hashes beyond every vnode. On a circle, what follows the last one?";
        const BY_ARRIVAL: &str = "Two vnodes share this position. Would adding the servers in the other order \
                                  give the same answer? The task says what decides.";
        const COUNTING: &str = "Print a server's first token and its last, and compare them with the task.";
        let (topic, name, hint) = match self {
            ScansList | ClosedBisect | ChecksLastFirst | LibraryBisect | ListsPositionOnce | ReadsEntry
            | MeasuresAroundZero | PrefersLater | OrphanCrashes | OrphanGivesNothing | UnlistsOnlyOwned
            | LargestWins | Utf16Units | Utf8Bytes => return None,
            OtherHash => (
                Topic::Lookup,
                "the program and the check use different hashes",
                "`--hash md5` tells only the checker. A starter needs `--md5` too: give both or neither.",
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
            NoSeparator => (
                Topic::Lookup,
                "no separator in the token",
                "Spell out vnode 10 of host1 and vnode 0 of host11. Can you tell them apart?",
            ),
            VnodesFromOne => (Topic::Numbering, "vnodes numbered 1 to 100", COUNTING),
            ExtraVnode => (Topic::Numbering, "one vnode too many", COUNTING),
            MissingVnode => (Topic::Numbering, "one vnode too few", COUNTING),
            Unsorted => (
                Topic::Lookup,
                "positions left unsorted after an add",
                "Print your positions after the second add. What does your search assume about them?",
            ),
            SortedAsText | ComparedAsText => (
                Topic::Lookup,
                "positions sorted as text",
                "Which comes first in your list, 1000 or 999? Look up how your sort compares by default.",
            ),
            Anticlockwise => (
                Topic::Lookup,
                "the lookup walks anticlockwise",
                "Compare the key's hash with the position of the vnode that you chose. Which should be larger?",
            ),
            Nearest => (
                Topic::Lookup,
                "the nearest vnode instead of the next",
                "A key travels in one direction only, however close the vnode behind it is.",
            ),
            Modulo | ModuloByName | ModuloOfVnodes => (
                Topic::Lookup,
                "hash % N instead of a ring",
                "The key's hash is a place on the circle, not an index. What happens to a remainder when N changes?",
            ),
            StrictlyAfter => (
                Topic::ExactHit,
                "> instead of >=",
                "This key hashes exactly onto a vnode. What does your search do when the two are equal?",
            ),
            StopsAtEqual => (
                Topic::Collisions,
                "the search stops at any equal position",
                "Several vnodes share the position that this key hits. Which of them does your search promise?",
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
                "The server that left shared a position with one that stays. Whose vnodes did you delete there?",
            ),
            RemovesByPrefix => (
                Topic::Removal,
                "removal by prefix",
                "One server's name begins with another's. How do you decide that a vnode is the leaver's?",
            ),
            RemovesNothing => (
                Topic::Removal,
                "removal changes nothing",
                "Count your vnodes before and after. Is the result stored, and are names compared by value?",
            ),
            DeletesTwice => (
                Topic::Removal,
                "removal crashes on a position that was deleted twice",
                "Two vnodes can share a position, even two of one server. What is left for the second to delete?",
            ),
            EmptyCrashes => (
                Topic::Empty,
                "a crash on an empty ring",
                "No server is an ordinary answer, not an error. What does your lookup do with no vnodes?",
            ),
        };
        Some(Advice { topic, name, hint })
    }
}
