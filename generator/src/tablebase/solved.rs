//! What retrograde analysis finds.

use std::fmt;

use super::threads::share;
use crate::base::{Counted, Meter, Outcome, Result, sort_by_first};
use crate::table::verdict::{self, Verdict};

/// Fewer entries than this are sorted by one thread.
const FEWEST_SHARED_ENTRIES: usize = 1 << 14;

fn sort(entries: &mut [(u64, u32)], threads: usize) {
    if threads < 2 || entries.len() < FEWEST_SHARED_ENTRIES {
        return sort_by_first(entries);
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
#[derive(Clone)]
pub struct Tablebase {
    /// The name of the game's type, for the emitted module's comment.
    pub(crate) source: String,
    /// Strictly ascending.
    pub(crate) keys: Vec<u64>,
    pub(crate) verdicts: Vec<Verdict>,
    /// The limit on positions that it was solved under.
    pub(crate) room: u64,
}

impl PartialEq for Tablebase {
    fn eq(&self, other: &Self) -> bool {
        (&self.source, &self.keys, &self.verdicts) == (&other.source, &other.keys, &other.verdicts)
    }
}

impl Eq for Tablebase {}

impl Tablebase {
    /// From distinct keys in any order.
    pub(super) fn sorted(
        source: &str,
        mut keys: Counted<u64>,
        mut verdicts: Counted<Verdict>,
        threads: usize,
        meter: &Meter,
    ) -> Result<Self> {
        let mut entries = Counted::default();
        meter.room.reserve(&mut entries, keys.len())?;
        entries.extend(keys.iter().zip(verdicts.iter()).map(|(&key, verdict)| (key, verdict.0)));
        sort(&mut entries, threads);
        (0..entries.len()).for_each(|at| (keys[at], verdicts[at].0) = entries[at]);
        let (source, room) = (source.to_owned(), meter.limits().positions);
        Ok(Self { source, keys: keys.into_vec(), verdicts: verdicts.into_vec(), room })
    }

    fn verdict(&self, key: u64) -> Option<Verdict> {
        self.keys.binary_search(&key).ok().map(|index| self.verdicts[index])
    }

    /// How many positions were reached, the starts and the endings among them.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether there was no start.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The result for the player to move, or `None` for a key that was not reached.
    pub fn outcome(&self, key: u64) -> Option<Outcome> {
        self.verdict(key).map(Verdict::outcome)
    }

    /// The moves left under best play, or `None` for a draw or a key that was not reached.
    pub fn distance(&self, key: u64) -> Option<u32> {
        self.verdict(key)?.distance()
    }

    /// Given the key after each of a player's moves, the index of the first that wins fastest, or
    /// else holds the draw, or else loses slowest. Keys that were not reached are passed over.
    pub fn best(&self, successors: &[u64]) -> Option<usize> {
        let ranked = |(index, &key)| Some((self.verdict(key)?.rank(), index));
        successors.iter().enumerate().filter_map(ranked).min().map(|(_, index)| index)
    }

    /// The keys that were reached, in ascending order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = u64> {
        self.keys.iter().copied()
    }

    /// A short text that changes if any key, outcome or distance does, for
    /// `insta::assert_snapshot!` or the like. It is the same on every host.
    ///
    /// ```text
    /// positions: 5478
    /// wins: 2836, the longest in 5
    /// losses: 1574, the longest in 4
    /// draws: 1068
    /// digest: 16 hexadecimal digits
    /// ```
    pub fn summary(&self) -> String {
        verdict::summary(&self.keys, &self.verdicts)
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
