//! What retrograde analysis finds.

use std::fmt;

use super::threads::share;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::base::outcome::Outcome;

/// Twice the distance, and one more if the player to move wins; or [`DRAW`].
pub(crate) type Code = u32;
pub(crate) const DRAW: Code = u32::MAX;

/// Fewer entries than this are sorted by one thread.
const FEWEST_SHARED_ENTRIES: usize = 1 << 14;

#[inline(always)]
pub(crate) fn code(wins: bool, distance: u32) -> Code {
    distance << 1 | u32::from(wins)
}

#[inline]
pub(crate) fn outcome_of(code: Code) -> Outcome {
    match code {
        DRAW => Outcome::Draw,
        _ if code & 1 == 1 => Outcome::Win,
        _ => Outcome::Lose,
    }
}

#[inline]
pub(crate) fn distance_of(code: Code) -> Option<u32> {
    (code != DRAW).then_some(code >> 1)
}

/// Orders the codes that moves lead to, the best for the mover first.
#[inline]
pub(crate) fn rank(code: Code) -> i64 {
    match outcome_of(code) {
        Outcome::Lose => i64::MIN + i64::from(code),
        Outcome::Draw => 0,
        Outcome::Win => i64::MAX - i64::from(code),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solved {
    /// Strictly ascending.
    pub keys: Vec<u64>,
    pub codes: Vec<Code>,
}

impl Solved {
    /// From distinct keys in any order.
    pub(super) fn sorted(
        mut keys: Vec<u64>,
        mut codes: Vec<Code>,
        threads: usize,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let mut entries = Vec::new();
        meter.reserve(&mut entries, keys.len(), bytes_of(&keys) + bytes_of(&codes))?;
        entries.extend(keys.iter().copied().zip(codes.iter().copied()));
        sort(&mut entries, threads);
        for ((key, code), entry) in keys.iter_mut().zip(&mut codes).zip(entries) {
            (*key, *code) = entry;
        }
        Ok(Self { keys, codes })
    }

    pub fn code(&self, key: u64) -> Option<Code> {
        self.keys.binary_search(&key).ok().map(|index| self.codes[index])
    }
}

fn sort(entries: &mut [(u64, Code)], threads: usize) {
    if threads < 2 || entries.len() < FEWEST_SHARED_ENTRIES {
        return entries.sort_unstable_by_key(|entry| entry.0);
    }
    let (low, _, high) = entries.select_nth_unstable_by_key(entries.len() / 2, |entry| entry.0);
    share(2, &mut [low, high], |half| sort(half, threads.div_ceil(2)));
}

/// A solved game, from [`Retrograde::solve`](crate::Retrograde::solve): the outcome and distance
/// of every position that was reached, by its key.
///
/// A *distance* is the number of moves left, by both players, when the winner hurries and the loser
/// delays. Playing by outcomes alone may keep a win for ever and never reach it.
///
/// ```
/// # use pregame_generator::{Outcome, Play, Retrograde};
/// # struct TakeOneOrTwo;
/// # impl Play for TakeOneOrTwo {
/// #     type Position = u64;
/// #     fn key(&self, heap: &u64) -> u64 { *heap }
/// #     fn ended(&self, _: &u64) -> Option<Outcome> { None }
/// #     fn moves(&self, heap: &u64, next: &mut Vec<u64>) { next.extend(heap.saturating_sub(2)..*heap) }
/// # }
/// let tablebase = Retrograde::new(&TakeOneOrTwo).solve([7])?;
/// assert_eq!((tablebase.outcome(7), tablebase.distance(7)), (Some(Outcome::Win), Some(5)));
/// assert_eq!(tablebase.outcome(8), None);
/// assert_eq!(tablebase.best(&[5, 6]), Some(1));
/// assert!(tablebase.keys().eq(0..=7));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Tablebase {
    /// The name of the game's type, for the emitted module's comment.
    pub(crate) source: String,
    pub(crate) solved: Solved,
}

impl Tablebase {
    /// How many positions were reached, the starts and the endings among them.
    pub fn len(&self) -> usize {
        self.solved.keys.len()
    }

    /// Whether there was no start.
    pub fn is_empty(&self) -> bool {
        self.solved.keys.is_empty()
    }

    /// The result for the player to move, or `None` for a key that was not reached.
    pub fn outcome(&self, key: u64) -> Option<Outcome> {
        self.solved.code(key).map(outcome_of)
    }

    /// The moves left under best play, or `None` for a draw or a key that was not reached.
    pub fn distance(&self, key: u64) -> Option<u32> {
        self.solved.code(key).and_then(distance_of)
    }

    /// Given the key after each of a player's moves, the index of the first that wins fastest, or
    /// else holds the draw, or else loses slowest. Keys that were not reached are passed over.
    pub fn best(&self, successors: &[u64]) -> Option<usize> {
        let ranked = |(index, &key)| Some((rank(self.solved.code(key)?), index));
        successors.iter().enumerate().filter_map(ranked).min().map(|(_, index)| index)
    }

    /// The keys that were reached, in ascending order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = u64> {
        self.solved.keys.iter().copied()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("source", &self.source)
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
