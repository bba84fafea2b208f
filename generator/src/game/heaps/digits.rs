//! The moves by their effect on the values, as the digits of an octal code give them.

use super::ranges::{ENDLESS, Ranges, horizon_of};
use super::{Heaps, Jump};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits {
    /// The smallest heap in the game.
    pub least: u64,
    /// Heaps that may be taken whole.
    pub clears: Ranges,
    /// Amounts that may be taken to leave one heap that is not empty.
    pub shrinks: Ranges,
    /// Amounts that may be taken to leave two, in order, and whether they may be equal.
    pub splits: Vec<(u64, bool)>,
    /// Amounts that may be taken to leave three, in order.
    pub triples: Vec<u64>,
    pub jumps: Vec<Jump>,
}

impl Heaps {
    pub fn digits(&self) -> Digits {
        let leaving = |parts| self.takes.iter().filter(move |take| take.parts == parts);
        let amounts = |parts| Ranges::new(leaving(parts).map(|take| take.amounts).collect());
        let mut splits: Vec<_> = leaving(2).map(|it| (it.amounts[0], it.may_be_equal)).collect();
        splits.sort_unstable_by_key(|&(take, may_be_equal)| (take, !may_be_equal));
        splits.dedup_by_key(|(take, _)| *take);
        Digits {
            least: self.least,
            clears: amounts(0),
            shrinks: amounts(1),
            splits,
            triples: amounts(3).below(ENDLESS).collect(),
            jumps: self.jumps.clone(),
        }
    }
}

impl Digits {
    /// No move takes more, but for a range with no end, which starts no later. Past it, no move is
    /// for some heaps alone.
    pub fn largest_take(&self) -> u64 {
        // A jump starts at a heap that is at least what it takes.
        let jumps = self.jumps.iter().map(|jump| horizon_of(jump.from));
        let splits = self.splits.iter().map(|&(take, _)| take).chain(self.triples.iter().copied());
        splits.chain(jumps).fold(self.clears.horizon().max(self.shrinks.horizon()), u64::max)
    }

    /// The most parts that a heap can be divided into freely; 1 if it cannot be.
    pub fn most_parts(&self) -> u64 {
        if self.triples.is_empty() { 1 + u64::from(!self.splits.is_empty()) } else { 3 }
    }

    /// Whether some option is a sum, whose outcome follows only from the values.
    pub fn leaves_sums(&self) -> bool {
        self.most_parts() > 1 || self.jumps.iter().any(|jump| jump.parts.len() > 1)
    }

    /// Whether the parts of each split may be equal.
    pub fn allows_equal_parts(&self) -> bool {
        self.splits.iter().all(|&(_, may_be_equal)| may_be_equal)
    }

    /// Whether the only moves are `clears` and `shrinks`.
    #[cfg(feature = "full")]
    pub fn only_takes(&self) -> bool {
        self.most_parts() == 1 && self.jumps.is_empty()
    }

    /// If the moves are just to take one of the `shrinks` and leave at least some heap, that heap.
    #[cfg(feature = "full")]
    pub fn floor(&self) -> Option<u64> {
        let reaches_zero = self.least == 0 && self.clears == self.shrinks;
        let floor = if reaches_zero { 0 } else { self.least.max(1) };
        (self.only_takes() && (reaches_zero || self.clears.is_empty())).then_some(floor)
    }
}
