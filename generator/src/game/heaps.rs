//! Games on one heap whose moves take fixed amounts, and perhaps split what is left.

use super::moves::{Column, Lister, Listing, Moves, Run, Sink, Splitting};
use crate::cost;
use crate::error::Result;
use crate::meter::Meter;

/// No move is possible from heap 0, and every part is smaller than the heap that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heaps {
    /// The smallest heap in the game. Above 1 only if no move splits.
    pub least: u64,
    pub moves: Vec<HeapMove>,
}

/// A move as the rules spell it, since winning moves are reported that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum HeapMove {
    /// Takes a whole heap of `take`, and leaves `zeros` empty heaps.
    Clear {
        take: u64,
        zeros: usize,
    },
    /// Takes `take`, and leaves a heap that is not empty.
    Shrink {
        take: u64,
    },
    Split(Split),
    /// Leaves any smaller heap, as in Nim.
    AnySmaller,
}

/// Takes `take`, and leaves two heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Split {
    pub take: u64,
    /// Whether the first part may be empty, and whether the second may.
    pub may_be_empty: [bool; 2],
    /// Whether the first part may be the smaller, and whether the second may. One of them may.
    pub may_be_smaller: [bool; 2],
    pub may_be_equal: bool,
}

impl Split {
    /// Whether it can leave one heap beside an empty one.
    pub fn can_shrink(&self) -> bool {
        (0..2).any(|part| self.may_be_empty[part] && self.may_be_smaller[part])
    }

    /// Whether it can leave two empty heaps.
    pub fn can_clear(&self) -> bool {
        self.may_be_empty == [true; 2] && self.may_be_equal
    }

    /// Sends each way to split `heap` whose smaller part is at most `reach`, once.
    fn send(&self, heap: u64, reach: u64, sink: &mut dyn Sink<'_>) -> Listing {
        let Some(left) = heap.checked_sub(self.take) else {
            return Ok(());
        };
        let in_order = |first_is_smaller: bool, small: u64| {
            let parts = [small, left - small];
            if first_is_smaller { parts } else { [parts[1], parts[0]] }
        };
        if left == 0 {
            return if self.can_clear() { sink.option(&in_order(true, 0)) } else { Ok(()) };
        }
        if self.can_shrink() {
            sink.option(&in_order(self.may_be_empty[0] && self.may_be_smaller[0], 0))?;
        }
        let largest = reach.min(if self.may_be_equal { left / 2 } else { (left - 1) / 2 });
        let Ok(total) = i64::try_from(left) else {
            sink.expect(largest)?;
            return (1..=largest)
                .try_for_each(|small| sink.option(&in_order(self.may_be_smaller[0], small)));
        };
        let mut columns =
            [Column::Line { start: 1, step: 1 }, Column::Line { start: total - 1, step: -1 }];
        if !self.may_be_smaller[0] {
            columns.reverse();
        }
        match largest {
            0 => Ok(()),
            len => sink.run(&Run { len, columns: &columns }),
        }
    }
}

/// The moves by their effect on the values, as the digits of an octal code give them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digits {
    /// The smallest heap in the game.
    pub least: u64,
    /// Heaps that may be taken whole, in order.
    pub clears: Vec<u64>,
    /// Amounts that may be taken to leave one heap that is not empty, in order.
    pub shrinks: Vec<u64>,
    /// Amounts that may be taken to leave two that are not empty, and whether they may be equal.
    pub splits: Vec<(u64, bool)>,
    pub any_smaller: bool,
}

impl Digits {
    /// The most that one move takes, unless `any_smaller`.
    pub fn largest_take(&self) -> u64 {
        let splits = self.splits.iter().map(|(take, _)| take);
        *self.clears.iter().chain(&self.shrinks).chain(splits).max().unwrap_or(&0)
    }
}

impl Heaps {
    pub fn digits(&self) -> Digits {
        let mut digits = Digits { least: self.least, ..Digits::default() };
        for &each in &self.moves {
            match each {
                HeapMove::Clear { take, .. } => digits.clears.push(take),
                HeapMove::Shrink { take } => digits.shrinks.push(take),
                HeapMove::Split(split) => {
                    digits.clears.extend(split.can_clear().then_some(split.take));
                    digits.shrinks.extend(split.can_shrink().then_some(split.take));
                    digits.splits.push((split.take, split.may_be_equal));
                }
                HeapMove::AnySmaller => digits.any_smaller = true,
            }
        }
        for takes in [&mut digits.clears, &mut digits.shrinks] {
            takes.sort_unstable();
            takes.dedup();
        }
        digits.splits.sort_unstable_by_key(|&(take, may_be_equal)| (take, !may_be_equal));
        digits.splits.dedup_by_key(|(take, _)| *take);
        digits
    }

    /// Sends the options of `heap`. Where a move has a free choice of part, it sends only those
    /// that are at most `reach`.
    pub fn send(&self, heap: u64, reach: u64, sink: &mut dyn Sink<'_>) -> Listing {
        sink.meter().spend(cost::FIXED_MOVE * self.moves.len() as u64)?;
        self.moves.iter().try_for_each(|each| match *each {
            HeapMove::Clear { take, zeros } if take == heap => sink.option(&[0; 2][..zeros]),
            HeapMove::Shrink { take } if take < heap => sink.option(&[heap - take]),
            HeapMove::Split(split) => split.send(heap, reach, sink),
            HeapMove::AnySmaller => {
                (0..heap.min(reach.saturating_add(1))).try_for_each(|left| sink.option(&[left]))
            }
            HeapMove::Clear { .. } | HeapMove::Shrink { .. } => Ok(()),
        })
    }
}

impl Moves for Heaps {
    fn contains(&self, heap: &[u64], _: &mut Meter<'_>) -> Result<bool> {
        Ok(heap[0] >= self.least)
    }

    fn splitting(&self) -> Splitting {
        Splitting::known(self.moves.iter().any(|each| matches!(each, HeapMove::Split(_))))
    }

    fn lister(&self) -> Lister<'_> {
        Box::new(|heap, sink| self.send(heap[0], u64::MAX, sink))
    }
}
