//! Values from a separate implementation.

use ringscope::ring::{Hash, RingHash};

use crate::support::{givers, ring_of, user_keys};

#[test]
fn positions() {
    for (hash, expected) in [
        (Hash::Xxh3, [855718693, 2146276609, 4070389375, 564166798]),
        (Hash::Md5, [4169070134, 3182550288, 118587364, 704834243]),
        (Hash::Crc32, [376011048, 2074460802, 2561491637, 88978756]),
        (Hash::Fnv1a, [1416880759, 1830439627, 2821410889, 866293256]),
        (Hash::Exercise, [279, 1690, 1531, 128512]),
    ] {
        assert_eq!(
            ["A#0", "user:1", "café", "😀"].map(|text| hash.position(text)),
            expected,
            "{hash}"
        );
    }
}

#[test]
fn moved_keys() {
    for (hash, to_b, to_d, flows, under_modulo) in [
        (Hash::Xxh3, 472, 252, [112, 63, 77], 767),
        (Hash::Md5, 529, 244, [61, 85, 98], 754),
        (Hash::Crc32, 549, 284, [75, 82, 127], 752),
        (Hash::Fnv1a, 421, 290, [0, 290, 0], 748),
        (Hash::Exercise, 0, 0, [0, 0, 0], 750),
    ] {
        assert_eq!(givers(hash, &["A"], "B").len(), to_b, "{hash}");

        let givers = givers(hash, &["A", "B", "C"], "D");
        let given_by = |server| givers.iter().filter(|giver| *giver == server).count();
        assert_eq!((givers.len(), ["A", "B", "C"].map(given_by)), (to_d, flows), "{hash}");

        let positions = user_keys().map(|key| hash.position(&key));
        assert_eq!(
            positions.filter(|position| position % 3 != position % 4).count(),
            under_modulo,
            "{hash}"
        );
    }
}

#[test]
fn an_md5_collision_goes_to_the_smaller_token() {
    assert_eq!(Hash::Md5.position("s82#89"), Hash::Md5.position("s261#5"));
    for servers in [["s82", "s261"], ["s261", "s82"]] {
        let mut ring = ring_of(Hash::Md5, &servers);
        assert_eq!(ring.get_server("s82#89"), Some("s261"));
        ring.remove_server("s261");
        ring.add_server("other");
        assert_eq!(ring.get_server("s261#5"), Some("s82"));
    }
}
