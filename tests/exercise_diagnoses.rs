//! Each mistake is named, and nothing else is.
#![cfg(feature = "app")]

mod exercise_rings;

use std::cmp::Reverse;

use exercise_rings::{Crash, ListRing, MapRing, Ring, serve};
use md5::{Digest, Md5};
use ringscope::exercise::{Ending, Run, check};
use ringscope::ring::{Hash, RingHash};

const BOTH: &[Hash] = &[Hash::Exercise, Hash::Md5];
const UNKNOWN: &str = "No known mistake fits these answers";
const STRICT: &str = "> instead of >=";
const LAST_ADD: &str = "the last add wins a collision";
const BY_POSITION: &str = "removal by position deletes another server's vnode";
const TWICE: &str = "removal crashes on a position that was deleted twice";
const LEFT_BEHIND: &str = "removal leaves vnodes behind";
const TOKEN: &str = "the answer is the token, not the server's id";
const EMPTY: &str = "a crash on an empty ring";

struct Graded {
    passed: bool,
    text: String,
    starts: usize,
}

impl Graded {
    fn program(hash: Hash, program: impl Fn(&str) -> Run) -> Self {
        let mut starts = 0;
        let outcome = check(hash, &mut |input| {
            starts += 1;
            Ok(program(input))
        });
        let report = outcome.unwrap_or_else(|trouble| panic!("{trouble}"));
        Self { passed: report.passed(), text: report.to_string(), starts }
    }

    fn ring(hash: Hash, ring: &impl Ring) -> Self {
        Self::program(hash, |input| serve(ring, input))
    }

    fn list(hash: Hash, change: fn(&mut ListRing)) -> Self {
        let mut ring = ListRing::new(hash);
        change(&mut ring);
        Self::ring(hash, &ring)
    }

    #[track_caller]
    fn assert_names(&self, mistakes: &[&str]) {
        let titles = self.text.lines().filter(|line| line.starts_with(|it: char| it.is_ascii_digit()));
        let named: Vec<&str> =
            titles.map(|title| title[3..].trim_start_matches("Likely mistake: ")).collect();
        assert_eq!((&named[..], self.passed), (mistakes, mistakes.is_empty()), "{}", self.text);
    }

    #[track_caller]
    fn assert_says(&self, text: &str) {
        assert!(self.text.contains(text), "no {text:?} in:\n{}", self.text);
    }
}

#[track_caller]
fn assert_diagnosed(hashes: &[Hash], mistakes: &[&str], change: fn(&mut ListRing)) {
    for &hash in hashes {
        let graded = Graded::list(hash, change);
        graded.assert_names(mistakes);
        assert!(!graded.text.contains("Note:"), "{}", graded.text);
        assert!(graded.starts <= 12, "{} starts", graded.starts);
    }
}

fn weighted_sum(units: impl Iterator<Item = impl Into<u64>>, first_index: u64) -> u64 {
    units.zip(first_index..).map(|(unit, index)| index * unit.into()).sum::<u64>() % (1 << 32)
}

#[test]
fn a_right_ring_passes_in_two_starts() {
    assert_diagnosed(BOTH, &[], |_| {});
    assert_eq!(Graded::list(Hash::Exercise, |_| {}).starts, 2);
}

#[test]
fn the_largest_token_may_win() {
    for &hash in BOTH {
        let graded = Graded::list(hash, |ring| {
            ring.after_add = |list| list.sort_by_key(|it| (it.position, Reverse(it.token.clone())));
        });
        graded.assert_names(&[]);
        graded.assert_says("Note: the largest token wins");
    }
}

#[test]
fn keys_beyond_ascii_earn_only_a_note() {
    let utf16 =
        Graded::list(Hash::Exercise, |ring| ring.position = |_, text| weighted_sum(text.encode_utf16(), 1));
    let bytes = Graded::list(Hash::Exercise, |ring| ring.position = |_, text| weighted_sum(text.bytes(), 1));
    let chokes = Graded::program(Hash::Md5, |input| match input.is_ascii() {
        true => serve(&ListRing::new(Hash::Md5), input),
        false => Run { stdout: String::new(), stderr: String::new(), ending: Ending::Failure("1".into()) },
    });
    for (graded, note) in
        [(utf16, "reads UTF-16"), (bytes, "reads UTF-8 bytes"), (chokes, "Note: keys beyond")]
    {
        graded.assert_names(&[]);
        graded.assert_says(note);
    }
}

#[test]
fn mistakes_in_the_hash() {
    assert_diagnosed(&[Hash::Exercise], &["the hash's index starts at 0"], |ring| {
        ring.position = |_, text| weighted_sum(text.chars(), 0);
    });
    assert_diagnosed(BOTH, &["the program and the check use different hashes"], |ring| {
        ring.hash = if ring.hash == Hash::Md5 { Hash::Exercise } else { Hash::Md5 };
    });
    assert_diagnosed(&[Hash::Md5], &["the md5 digest is read from the wrong end"], |ring| {
        ring.position = |hash, text| hash.position(text).swap_bytes().into();
    });
    assert_diagnosed(&[Hash::Md5], &["the md5 digest is read from the wrong end"], |ring| {
        ring.position = |_, text| (u128::from_be_bytes(Md5::digest(text).into()) % (1 << 32)) as u64;
    });
    assert_diagnosed(&[Hash::Md5], &["the whole md5 digest is the position"], |ring| {
        ring.position = |_, text| (u128::from_be_bytes(Md5::digest(text).into()) >> 64) as u64;
    });
}

#[test]
fn mistakes_in_the_tokens() {
    assert_diagnosed(BOTH, &["no separator in the token"], |ring| ring.separator = "");
    assert_diagnosed(BOTH, &["vnodes numbered 1 to 100"], |ring| ring.indexes = 1..101);
    assert_diagnosed(BOTH, &["one vnode too many"], |ring| ring.indexes = 0..101);
    assert_diagnosed(BOTH, &["one vnode too few"], |ring| ring.indexes = 0..99);
}

#[test]
fn mistakes_in_the_order() {
    assert_diagnosed(BOTH, &["positions left unsorted after an add"], |ring| ring.after_add = |_| {});
    assert_diagnosed(BOTH, &["positions sorted as text"], |ring| {
        ring.after_add = |list| list.sort_by_cached_key(|it| format!("{},{}", it.position, it.token));
        ring.find = |list, key| list.iter().position(|it| it.position >= key).unwrap_or(list.len());
    });
}

#[test]
fn mistakes_in_the_search() {
    assert_diagnosed(BOTH, &[STRICT], |ring| {
        ring.find = |list, key| list.partition_point(|it| it.position <= key)
    });
    assert_diagnosed(BOTH, &["the lookup walks anticlockwise"], |ring| {
        ring.find = |list, key| list.iter().rposition(|it| it.position <= key).unwrap_or(list.len() - 1);
    });
    assert_diagnosed(BOTH, &["the nearest vnode instead of the next"], |ring| {
        ring.find = |list, key| (0..list.len()).min_by_key(|&at| list[at].position.abs_diff(key)).unwrap();
    });
    assert_diagnosed(BOTH, &["the search stops at any equal position"], |ring| {
        ring.find = |list, key| list.binary_search_by_key(&key, |it| it.position).unwrap_or_else(|next| next);
    });
}

#[test]
fn a_remainder_is_no_ring() {
    assert_diagnosed(BOTH, &["hash % N instead of a ring"], |ring| {
        ring.find = |list, key| key as usize % list.len();
    });
    assert_diagnosed(BOTH, &["hash % N instead of a ring"], |ring| {
        ring.indexes = 0..1;
        ring.after_add = |_| {};
        ring.find = |list, key| key as usize % list.len();
    });
}

#[test]
fn mistakes_at_the_ends() {
    assert_diagnosed(BOTH, &["no wrap: the last vnode answers"], |ring| {
        ring.past_the_end = Some(|list| Ok(list.last().map(|it| it.server.clone())));
    });
    assert_diagnosed(BOTH, &["no wrap: nothing answers"], |ring| ring.past_the_end = Some(|_| Ok(None)));
    assert_diagnosed(BOTH, &["no wrap: a crash past the last vnode"], |ring| {
        ring.past_the_end = Some(|_| Err(Crash))
    });
    assert_diagnosed(BOTH, &[EMPTY], |ring| ring.when_empty = || Err(Crash));
}

#[test]
fn mistakes_in_ties() {
    assert_diagnosed(BOTH, &["the first add wins a collision"], |ring| {
        ring.after_add = |list| list.sort_by_key(|it| it.position);
    });
    assert_diagnosed(BOTH, &[LAST_ADD], |ring| {
        ring.after_add = |list| {
            list.rotate_right(100);
            list.sort_by_key(|it| it.position);
        };
    });
    assert_diagnosed(BOTH, &["ties go by index before name"], |ring| {
        ring.after_add = |list| list.sort_by_key(|it| (it.position, it.index, it.server.clone()));
    });
}

#[test]
fn mistakes_in_removal() {
    assert_diagnosed(BOTH, &["only a tie's winner is kept"], |ring| {
        ring.after_add = |list| {
            list.sort_by_key(|it| (it.position, it.token.clone()));
            list.dedup_by_key(|it| it.position);
        };
    });
    assert_diagnosed(&[Hash::Exercise], &[BY_POSITION], |ring| {
        ring.leaves_with =
            |it, id| (0..100).any(|index| it.position == weighted_sum(format!("{id}#{index}").chars(), 1));
    });
    assert_diagnosed(BOTH, &["removal by prefix"], |ring| {
        ring.leaves_with = |it, id| it.token.starts_with(id)
    });
    assert_diagnosed(BOTH, &["removal changes nothing"], |ring| ring.leaves_with = |_, _| false);
}

#[test]
fn the_much_copied_map_has_all_its_mistakes_named() {
    for &hash in BOTH {
        let graded = Graded::ring(hash, &MapRing::new(hash, false));
        graded.assert_names(&[STRICT, LAST_ADD, BY_POSITION, EMPTY]);
        assert!(graded.starts <= 5, "{} starts", graded.starts);
        Graded::ring(hash, &MapRing::new(hash, true)).assert_names(&[
            STRICT,
            LAST_ADD,
            BY_POSITION,
            TWICE,
            EMPTY,
        ]);
    }
}

#[test]
fn mistakes_that_move_every_vnode_do_not_hide_the_others() {
    let mistakes =
        ["no separator in the token", "no wrap: nothing answers", "vnodes numbered 1 to 100", EMPTY];
    assert_diagnosed(BOTH, &mistakes, |ring| {
        (ring.separator, ring.indexes) = ("", 1..101);
        ring.past_the_end = Some(|_| Ok(None));
        ring.when_empty = || Err(Crash);
    });
}

#[test]
fn a_crash_is_found_even_when_it_swallows_the_answers() {
    let graded = Graded::program(Hash::Exercise, |input| {
        let mut run = serve(&MapRing::new(Hash::Exercise, false), input);
        if run.ending != Ending::Success {
            run.stdout.truncate(run.stdout.len() / 4096 * 4096);
        }
        run
    });
    graded.assert_names(&[STRICT, LAST_ADD, BY_POSITION, EMPTY]);
}

#[test]
fn a_finding_has_its_smallest_case_and_a_command_to_see_it() {
    let graded = Graded::ring(Hash::Exercise, &MapRing::new(Hash::Exercise, false));
    graded.assert_says("add A; add B; get A#0\n   Expected:  A (the key hashes to 279, and A#0 is at 279)\n");
    graded.assert_says("ringscope --hash exercise --servers A,B -e 'explain A#0'\n");
    graded.assert_says("ringscope --hash exercise --servers A -e 'remove A' -e 'explain a'\n");
    graded.assert_says("| IndexError");
}

#[test]
fn an_unknown_mistake_is_not_guessed_at() {
    assert_diagnosed(BOTH, &[UNKNOWN], |ring| ring.separator = "-");
    assert_diagnosed(BOTH, &[UNKNOWN], |ring| ring.find = |_, _| 0);
}

#[test]
fn an_unknown_mistake_leaves_the_known_ones_named() {
    assert_diagnosed(&[Hash::Md5], &[STRICT, LEFT_BEHIND], |ring| {
        ring.find = |list, key| list.partition_point(|it| it.position <= key);
        ring.leaves_with = |it, id| it.server == id && it.index < 50;
    });
}

#[test]
fn a_stale_answer_is_shrunk_with_the_lookup_that_stored_it() {
    let graded = Graded::list(Hash::Md5, |ring| ring.remembers_answers = true);
    graded.assert_names(&["a lookup answers from before the last change"]);
    let case = graded.text.lines().find(|line| line.contains("Case:")).unwrap();
    assert_eq!((case.matches("add ").count(), case.matches("get ").count()), (2, 2), "{case}");
    assert_eq!(graded.starts, 2);
}

#[test]
fn vnodes_left_behind_are_blamed_on_removal_alone() {
    for &hash in BOTH {
        let graded = Graded::list(hash, |ring| ring.deletes_while_walking = true);
        graded.assert_names(&[LEFT_BEHIND]);
        assert_eq!(graded.text.matches("FAIL").count(), 1, "{}", graded.text);
        graded.assert_says("FAIL  removal");
    }
    assert_diagnosed(BOTH, &["the first add wins a collision", LEFT_BEHIND], |ring| {
        ring.after_add = |list| {
            list.sort_by_key(|it| it.position);
            list.dedup_by_key(|it| it.position);
        };
        ring.leaves_with = |it, id| it.server == id && it.index == 0;
    });
}

#[test]
fn a_removal_that_takes_everything_is_named() {
    assert_diagnosed(BOTH, &["removal moves a key of a server that stays"], |ring| {
        ring.leaves_with = |_, _| true;
    });
}

#[test]
fn a_hash_that_passed_is_not_blamed() {
    for &hash in BOTH {
        let graded = Graded::list(hash, |ring| {
            ring.past_the_end = Some(|list| Ok(Some(list[list.len() / 2].server.clone())));
        });
        graded.assert_names(&[UNKNOWN]);
        graded.assert_says("This key hashes beyond every vnode");
        assert!(!graded.text.contains("your hash"), "{}", graded.text);
    }
}

#[test]
fn answers_in_a_wrong_form_are_named() {
    assert_diagnosed(BOTH, &[TOKEN], |ring| ring.answer = |it| it.token.clone());
    assert_diagnosed(BOTH, &["the answer holds more than the server's id"], |ring| {
        ring.answer = |it| format!("{:?}", Some(&it.server));
    });
    assert_diagnosed(BOTH, &["the answer holds more than the server's id"], |ring| {
        ring.past_the_end = Some(|list| Ok(Some(format!("{:?}", (list[0].position, &list[0].server)))));
    });
    assert_diagnosed(BOTH, &["the answer is not a server's id"], |ring| {
        ring.answer = |it| it.position.to_string();
    });
    assert_diagnosed(BOTH, &["the answer is not a server's id"], |ring| {
        ring.answer = |it| it.server.to_lowercase();
    });
    assert_diagnosed(BOTH, &["an empty ring answers something other than null"], |ring| {
        ring.when_empty = || Ok(Some("no servers".into()));
    });
}

#[test]
fn a_wrong_form_hides_no_other_mistake() {
    assert_diagnosed(BOTH, &[TOKEN, EMPTY], |ring| {
        ring.answer = |it| it.token.clone();
        ring.when_empty = || Err(Crash);
    });
    assert_diagnosed(BOTH, &[TOKEN, STRICT], |ring| {
        ring.answer = |it| it.token.clone();
        ring.find = |list, key| list.partition_point(|it| it.position <= key);
    });
}

#[test]
fn the_vnode_before_is_one_mistake() {
    assert_diagnosed(BOTH, &["the lookup walks anticlockwise"], |ring| {
        ring.find = |list, key| list.iter().rposition(|it| it.position < key).unwrap_or(list.len() - 1);
    });
}

#[test]
fn a_removal_that_confuses_names_fails() {
    assert_diagnosed(BOTH, &["removal by suffix"], |ring| {
        ring.leaves_with = |it, id| it.server.ends_with(id)
    });
    assert_diagnosed(BOTH, &["removal by substring"], |ring| {
        ring.leaves_with = |it, id| it.token.contains(id)
    });
    assert_diagnosed(BOTH, &["removal ignores letter case"], |ring| {
        ring.leaves_with = |it, id| it.server.eq_ignore_ascii_case(id);
    });
    assert_diagnosed(BOTH, &["removal moves a key of a server that stays"], |ring| {
        ring.leaves_with = |it, id| id.starts_with(&it.server);
    });
}

#[test]
fn a_narrow_hash_fails() {
    const NARROW: &str = "positions have fewer than 32 bits";
    assert_diagnosed(BOTH, &[NARROW], |ring| ring.position = |hash, text| (hash.position(text) as u8).into());
    assert_diagnosed(BOTH, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) as u16).into()
    });
    assert_diagnosed(BOTH, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) & 0xff_ffff).into()
    });
    assert_diagnosed(BOTH, &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) & 0x7fff_ffff).into()
    });
    assert_diagnosed(&[Hash::Exercise], &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) % 4096).into()
    });
    assert_diagnosed(&[Hash::Md5], &[NARROW], |ring| {
        ring.position = |hash, text| (hash.position(text) >> 1).into()
    });
    assert_diagnosed(BOTH, &["the absolute value of a signed hash"], |ring| {
        ring.position = |hash, text| (hash.position(text) as i32).unsigned_abs().into();
    });
    assert_diagnosed(&[Hash::Exercise], &["the hash's sum is not taken modulo 2^32"], |ring| {
        ring.position = |_, text| text.chars().zip(1..).map(|(it, place)| u64::from(it) * place).sum();
    });
}

#[test]
fn signed_positions_only_turn_the_circle_and_pass() {
    assert_diagnosed(BOTH, &[], |ring| {
        ring.position = |hash, text| (hash.position(text) as i32).abs_diff(i32::MIN).into()
    });
}

#[test]
fn a_server_must_be_able_to_return() {
    const NO_RETURN: &str = "a removed server cannot be added again";
    assert_diagnosed(BOTH, &[NO_RETURN], |ring| ring.lets_back_in = || Ok(false));
    assert_diagnosed(BOTH, &[NO_RETURN], |ring| ring.lets_back_in = || Err(Crash));
}
