//! The outcomes and distances of the positions that play can reach.

use super::{Layout, Table};
use crate::base::outcome::Outcome;
use crate::tablebase::solved::{Code, distance_of, outcome_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reached {
    pub dimensions: usize,
    positions: Vec<u64>,
    pub codes: Vec<Code>,
}

impl Reached {
    /// From at least one position. They are end to end, in ascending order, and each has a code.
    pub fn new(dimensions: usize, positions: Vec<u64>, codes: Vec<Code>) -> Self {
        debug_assert!(!codes.is_empty() && positions.len() == codes.len() * dimensions);
        debug_assert!(positions.chunks(dimensions).is_sorted_by(|low, high| low < high));
        Self { dimensions, positions, codes }
    }

    pub fn positions(&self) -> impl Iterator<Item = &[u64]> {
        self.positions.chunks(self.dimensions)
    }

    pub fn position(&self, index: usize) -> &[u64] {
        &self.positions[index * self.dimensions..][..self.dimensions]
    }

    pub fn code(&self, position: &[u64]) -> Option<Code> {
        let (mut low, mut high) = (0, self.codes.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if self.position(middle) <= position { &mut low } else { &mut high } = middle;
        }
        (self.position(low) == position).then(|| self.codes[low])
    }

    pub fn value(&self, position: &[u64]) -> Option<u32> {
        self.code(position).map(value_of)
    }

    /// The outcome of each position, in order.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        self.codes.iter().copied().map(value_of)
    }

    /// How many positions are lost, won and drawn.
    pub fn histogram(&self) -> Vec<u64> {
        let mut counts = vec![0; 3];
        self.values().for_each(|value| counts[value as usize] += 1);
        counts
    }
}

fn value_of(code: Code) -> u32 {
    match outcome_of(code) {
        Outcome::Lose => 0,
        Outcome::Win => 1,
        Outcome::Draw => 2,
    }
}

impl Table {
    /// The moves left, by both players, when the winner hurries and the loser delays.
    ///
    /// Only a table of the positions that play can reach has distances. `None` for any other table
    /// or position, and for a draw.
    pub fn distance(&self, position: impl AsRef<[u64]>) -> Option<u32> {
        let Layout::Reached(reached) = &self.layout else { return None };
        reached.code(position.as_ref()).and_then(distance_of)
    }

    /// The positions that play can reach, in ascending order, or `None` if the table covers a size
    /// or every position.
    pub fn reached(&self) -> Option<impl Iterator<Item = &[u64]>> {
        let Layout::Reached(reached) = &self.layout else { return None };
        Some(reached.positions())
    }
}
