//! Games on one heap whose moves take fixed amounts, and perhaps split what is left.

mod digits;
pub(crate) mod ranges;

pub(crate) use digits::Digits;
use ranges::Range;

use super::moves::{Lister, Listing, Moves, Sink, Splitting};
use crate::cost;
use crate::error::Result;
use crate::meter::Meter;

/// The most parts that a [`Take`] leaves.
pub(crate) const MOST_PARTS: usize = 3;

/// Every part is smaller than the heap that it came from, so the game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heaps {
    /// The smallest heap in the game. Above 1 only if no take splits.
    pub least: u64,
    /// If one leaves an empty heap, no move is possible from that.
    pub takes: Vec<Take>,
    pub jumps: Vec<Jump>,
}

/// Takes one of the `amounts`, and divides what is left in any way into so many `parts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Take {
    /// None of them is empty.
    pub parts: usize,
    /// One amount, if there are several parts.
    pub amounts: Range,
    /// False only for two parts.
    pub may_be_equal: bool,
    pub spelling: Spelling,
}

/// How the rules write an option, since winning moves are reported that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spelling {
    /// How many heaps they write, the empty ones too.
    pub heaps: usize,
    /// Where each stands, from the smallest on.
    pub places: [usize; MOST_PARTS],
}

/// A move with no choice in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Jump {
    /// The heaps that have it.
    pub from: Range,
    pub parts: Vec<Landing>,
}

/// A part of a [`Jump`], which is in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "full"), allow(dead_code, reason = "only rule text has jumps"))]
pub(crate) enum Landing {
    /// The heap, less this much.
    Less(u64),
    At(u64),
}

impl Jump {
    /// `None` if `heap` does not have this move.
    #[inline]
    pub fn parts_from(&self, heap: u64) -> Option<impl Iterator<Item = u64>> {
        let parts = self.parts.iter().map(move |&part| match part {
            Landing::Less(amount) => heap - amount,
            Landing::At(part) => part,
        });
        (self.from[0]..=self.from[1]).contains(&heap).then_some(parts)
    }
}

impl Take {
    /// One that is written with so many `heaps`, the smallest first.
    pub fn new(amounts: Range, parts: usize, heaps: usize) -> Self {
        let spelling = Spelling { heaps, places: [0, 1, 2] };
        Self { parts, amounts, may_be_equal: true, spelling }
    }

    /// Sends the option that leaves these `parts`, which are in order of size.
    pub fn leave(&self, parts: &[u64], sink: &mut dyn Sink<'_>) -> Listing {
        let (Spelling { heaps, places }, mut written) = (self.spelling, [0; MOST_PARTS]);
        for (&place, &part) in places[heaps - parts.len()..].iter().zip(parts) {
            written[place] = part;
        }
        sink.option(&written[..heaps])
    }

    /// Sends each option of `heap` in which all parts but the largest are at most `reach`, once.
    pub fn send(&self, heap: u64, reach: u64, sink: &mut dyn Sink<'_>) -> Listing {
        let [first, last] = self.amounts;
        let Some(left) = heap.checked_sub(first) else { return Ok(()) };
        match self.parts {
            0 if heap <= last => self.leave(&[], sink),
            0 => Ok(()),
            1 => (heap.saturating_sub(last).max(1)..=left)
                .rev()
                .try_for_each(|left| self.leave(&[left], sink)),
            2 => {
                let largest = reach.min(left.saturating_sub((!self.may_be_equal).into()) / 2);
                sink.expect(largest)?;
                (1..=largest).try_for_each(|small| self.leave(&[small, left - small], sink))
            }
            _ => {
                let largest = reach.min(left.saturating_sub(1) / 2);
                sink.expect((largest / 2).saturating_mul(largest / 2))?;
                (1..=largest).try_for_each(|middle| {
                    (1..=middle.min(left - 2 * middle)).try_for_each(|small| {
                        self.leave(&[small, middle, left - middle - small], sink)
                    })
                })
            }
        }
    }
}

impl Heaps {
    pub fn send_jumps(&self, heap: u64, sink: &mut dyn Sink<'_>) -> Listing {
        let mut options = self.jumps.iter().filter_map(|jump| jump.parts_from(heap));
        options.try_for_each(|parts| sink.option(&Vec::from_iter(parts)))
    }
}

impl Moves for Heaps {
    fn contains(&self, heap: &[u64], _: &mut Meter<'_>) -> Result<bool> {
        Ok(heap[0] >= self.least)
    }

    fn splitting(&self) -> Splitting {
        let jumps = self.jumps.iter().map(|jump| jump.parts.len());
        Splitting::known(self.takes.iter().map(|take| take.parts).chain(jumps).any(|it| it > 1))
    }

    fn lister(&self) -> Lister<'_> {
        Box::new(|heap, sink| {
            sink.meter().spend(cost::FIXED_MOVE * self.takes.len() as u64)?;
            self.takes.iter().try_for_each(|take| take.send(heap[0], u64::MAX, sink))?;
            self.send_jumps(heap[0], sink)
        })
    }
}
