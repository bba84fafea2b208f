//! What retrograde analysis finds.

use std::fmt;
use std::sync::Arc;

use super::results::Results;
use crate::base::Outcome;
use crate::table::verdict::{self, Verdict};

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
/// assert_eq!(tablebase.counts_by_distance(Outcome::Win), [0, 2, 0, 2, 0, 1]);
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone)]
pub struct Tablebase {
    /// The name of the game's type, for the emitted module's comment.
    pub(crate) source: String,
    /// The entry of each key's verdict.
    pub(super) results: Arc<Results>,
    /// The limit on memory that it was solved under.
    pub(crate) room: u64,
}

impl PartialEq for Tablebase {
    fn eq(&self, other: &Self) -> bool {
        (&self.source, &self.results) == (&other.source, &other.results)
    }
}

impl Eq for Tablebase {}

impl Tablebase {
    pub(super) fn new(source: &str, results: Results, room: u64) -> Self {
        Self { source: source.to_owned(), results: Arc::new(results), room }
    }

    fn verdict(&self, key: u64) -> Option<Verdict> {
        self.results.get(key).map(Verdict::of_entry)
    }

    /// In the order of the keys.
    pub(super) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.results.entries().map(|(_, entry)| Verdict::of_entry(entry))
    }

    /// How many positions were reached, the starts and the endings among them.
    pub fn len(&self) -> usize {
        self.results.len()
    }

    /// Whether there was no start.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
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
        self.results.entries().map(|(key, _)| key)
    }

    /// How many positions have `outcome` at each distance, from 0 to the longest. Draws have no
    /// distance, so their list is empty.
    pub fn counts_by_distance(&self, outcome: Outcome) -> Vec<u64> {
        let mut counts = Vec::new();
        let with_outcome = self.verdicts().filter(|verdict| verdict.outcome() == outcome);
        for distance in with_outcome.filter_map(Verdict::distance) {
            counts.resize(counts.len().max(distance as usize + 1), 0);
            counts[distance as usize] += 1;
        }
        counts
    }

    /// A short text that changes if any key, outcome or distance does, for
    /// `insta::assert_snapshot!` or the like. It is the same on every host. Emitted Rust carries it
    /// as `SUMMARY`, so a test can guard the table that is shipped without solving again.
    ///
    /// ```text
    /// positions: 5478
    /// wins: 2836, the longest in 5
    /// losses: 1574, the longest in 4
    /// draws: 1068
    /// digest: 16 hexadecimal digits
    /// ```
    pub fn summary(&self) -> String {
        verdict::summary(&mut self.keys(), &|| Box::new(self.verdicts()))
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
