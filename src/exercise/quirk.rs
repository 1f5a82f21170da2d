//! The ways in which a ring can differ from the right one.

use strum::VariantArray;

use crate::ring::Hash;

/// Most quirks are mistakes. `advice.rs` says which, and describes them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub enum Quirk {
    // Habits: harmless alone, they decide which wrong answers a mistake gives.
    ScansList,
    ClosedBisect,
    ChecksLastFirst,
    LibraryBisect,
    ListsPositionOnce,
    ReadsEntry,
    MeasuresAroundZero,
    PrefersLater,
    /// A list of positions beside a map of owners can keep a position that the map has lost.
    OrphanCrashes,
    OrphanGivesNothing,
    UnlistsOnlyOwned,
    /// What a lookup that walks anticlockwise gives for a key before the first vnode.
    StartGivesFirst,
    StartGivesNothing,

    // Fair readings of the task.
    LargestWins,
    Utf16Units,
    Utf8Bytes,

    OtherHash,
    IndexFromZero,
    LastDigits,
    LittleEndian,
    WholeDigest,
    Low8Bits,
    Low16Bits,
    Low24Bits,
    Low31Bits,
    High8Bits,
    High16Bits,
    High24Bits,
    AbsoluteValue,
    NoModulo,
    NoSeparator,
    VnodesFromOne,
    ExtraVnode,
    MissingVnode,
    NoVnodeZero,
    Unsorted,
    SortedAsText,
    ComparedAsText,
    Anticlockwise,
    OneBefore,
    OneAfter,
    Nearest,
    Modulo,
    ModuloByName,
    ModuloOfVnodes,
    StrictlyAfter,
    StopsAtEqual,
    EndGivesLast,
    EndGivesNothing,
    EndCrashes,
    LastAddWins,
    FirstAddWins,
    IndexBeforeName,
    OnlyWinnerKept,
    RemovesByPosition,
    RemovesByPrefix,
    RemovesBySuffix,
    RemovesBySubstring,
    RemovesIgnoringCase,
    RemovesNothing,
    RemovalCrashes,
    DeletesTwice,
    IgnoresSecondAdd,
    SecondAddCrashes,
    EmptyCrashes,
}

use Quirk::*;

/// The ways to give a position other than 32 bits.
pub const WIDTHS: &[Quirk] = &[
    Low8Bits,
    Low16Bits,
    Low24Bits,
    Low31Bits,
    High8Bits,
    High16Bits,
    High24Bits,
    AbsoluteValue,
    NoModulo,
];

/// A ring has at most one quirk from each of these.
const ALTERNATIVES: &[&[Quirk]] = &[
    &[ScansList, ClosedBisect, ChecksLastFirst, LibraryBisect],
    &[LargestWins, LastAddWins, FirstAddWins, IndexBeforeName],
    &[OtherHash, IndexFromZero, LastDigits, LittleEndian, WholeDigest],
    WIDTHS,
    // Together these put every vnode on one position, which would match any ring that is stuck.
    &[OtherHash, High8Bits, High16Bits, High24Bits],
    &[VnodesFromOne, ExtraVnode, MissingVnode, NoVnodeZero],
    &[Unsorted, SortedAsText, ComparedAsText],
    &[Anticlockwise, OneBefore, OneAfter, Nearest, Modulo, ModuloByName, ModuloOfVnodes],
    &[StrictlyAfter, StopsAtEqual],
    &[EndGivesLast, EndGivesNothing, EndCrashes],
    &[StartGivesFirst, StartGivesNothing],
    &[OrphanCrashes, OrphanGivesNothing],
    &[
        RemovesByPosition,
        RemovesByPrefix,
        RemovesBySuffix,
        RemovesBySubstring,
        RemovesIgnoringCase,
        RemovesNothing,
        RemovalCrashes,
    ],
    &[IgnoresSecondAdd, SecondAddCrashes],
];

impl Quirk {
    /// The quirks that ASCII keys can show under this hash.
    pub fn possible(hash: Hash) -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied().filter(move |quirk| match quirk {
            Utf16Units | Utf8Bytes => false,
            IndexFromZero | NoModulo => hash == Hash::Exercise,
            LastDigits | LittleEndian | WholeDigest | MeasuresAroundZero => hash == Hash::Md5,
            High8Bits | High16Bits | High24Bits => hash == Hash::Md5,
            _ => true,
        })
    }
}

/// A set of quirks that can occur together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Quirks(u128);

impl Quirks {
    pub const NONE: Self = Self(0);

    pub fn has(self, quirk: Quirk) -> bool {
        self.0 & (1 << quirk as u8) != 0
    }

    /// Which of these alternatives the set has.
    pub fn among(self, alternatives: &[Quirk]) -> Option<Quirk> {
        alternatives.iter().copied().find(|&quirk| self.has(quirk))
    }

    /// Adds a quirk, in place of any alternative to it.
    pub fn with(self, quirk: Quirk) -> Self {
        let replaced =
            ALTERNATIVES.iter().filter(|group| group.contains(&quirk)).copied().flatten();
        Self(replaced.copied().fold(self, Self::without).0 | 1 << quirk as u8)
    }

    pub fn without(self, quirk: Quirk) -> Self {
        Self(self.0 & !(1 << quirk as u8))
    }

    pub fn only(self, kept: &[Quirk]) -> Self {
        Self(self.0 & kept.iter().map(|&quirk| 1 << quirk as u8).sum::<u128>())
    }

    /// The ring that a program with these quirks is held to.
    pub fn fair(self) -> Self {
        self.only(&[LargestWins])
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Quirk> {
        Quirk::VARIANTS.iter().copied().filter(move |&quirk| self.has(quirk))
    }
}
