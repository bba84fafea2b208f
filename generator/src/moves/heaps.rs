//! Games on one heap whose moves take fixed amounts, and perhaps split what is left.

use super::{Lister, Listing, Moves, Sink, Splitting};
use crate::base::{Meter, Result, cost, sort_by};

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
    /// Whether the rules go on to differ from these moves, at heaps that do not fit 64 bits.
    pub is_cut_off: bool,
}

/// Takes one of the `amounts`, and divides what is left in any way into so many `parts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Take {
    /// None of them is empty.
    pub parts: usize,
    /// One amount, if there are several parts.
    pub amounts: Amounts,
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
    pub from: Amounts,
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
    pub fn new(amounts: Amounts, parts: usize, heaps: usize) -> Self {
        let spelling = Spelling { heaps, places: [0, 1, 2] };
        Self { parts, amounts, may_be_equal: true, spelling }
    }

    /// Sends the option that leaves these `parts`, which are in order of size.
    pub fn leave(&self, parts: &[u64], sink: &mut dyn Sink) -> Listing {
        let (Spelling { heaps, places }, mut written) = (self.spelling, [0; MOST_PARTS]);
        for (&place, &part) in places[heaps - parts.len()..].iter().zip(parts) {
            written[place] = part;
        }
        sink.option(&written[..heaps])
    }

    /// Sends each option of `heap` in which all parts but the largest are at most `reach`, once.
    pub fn send(&self, heap: u64, reach: u64, sink: &mut dyn Sink) -> Listing {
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
    pub fn send_jumps(&self, heap: u64, sink: &mut dyn Sink) -> Listing {
        let mut options = self.jumps.iter().filter_map(|jump| jump.parts_from(heap));
        options.try_for_each(|parts| sink.option(&Vec::from_iter(parts)))
    }

    pub fn digits(&self) -> Digits {
        let leaving = |parts| self.takes.iter().filter(move |take| take.parts == parts);
        let amounts = |parts| Ranges::new(leaving(parts).map(|take| take.amounts).collect());
        let mut splits: Vec<_> = leaving(2).map(|it| (it.amounts[0], it.may_be_equal)).collect();
        sort_by(&mut splits, |a, b| (a.0, !a.1).cmp(&(b.0, !b.1)));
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

impl Moves for Heaps {
    fn contains(&self, heap: &[u64], _: &mut Meter) -> Result<bool> {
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

/// The end of a range that has none.
pub(crate) const ENDLESS: u64 = u64::MAX;

/// The first amount and the last.
pub(crate) type Amounts = [u64; 2];

/// Its end, or its start if it has none.
pub(crate) fn horizon_of([first, last]: Amounts) -> u64 {
    if last == ENDLESS { first } else { last }
}

/// In order, with a gap after each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranges(Vec<Amounts>);

impl Ranges {
    pub fn new(mut ranges: Vec<Amounts>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|[first, last], [_, kept_last]| {
            let joins = *first <= kept_last.saturating_add(1);
            if joins {
                *kept_last = (*last).max(*kept_last);
            }
            joins
        });
        Self(ranges)
    }

    #[inline]
    pub fn contains(&self, amount: u64) -> bool {
        self.reaching(amount).first().is_some_and(|&[first, _]| first <= amount)
    }

    /// The ranges that end at `amount` or later.
    #[inline]
    pub fn reaching(&self, amount: u64) -> &[Amounts] {
        &self[self.partition_point(|&[_, last]| last < amount)..]
    }

    /// Each amount that is less than `end`.
    #[inline(always)]
    pub fn below(&self, end: u64) -> impl Iterator<Item = u64> {
        let started = self.iter().take_while(move |&&[first, _]| first < end);
        started.flat_map(move |&[first, last]| first..last.min(end - 1) + 1)
    }

    pub fn is_endless(&self) -> bool {
        matches!(self.last(), Some([_, ENDLESS]))
    }

    /// Either every amount past this is in the set, or none is.
    pub fn horizon(&self) -> u64 {
        self.last().copied().map_or(0, horizon_of)
    }
}

impl std::ops::Deref for Ranges {
    type Target = [Amounts];

    fn deref(&self) -> &[Amounts] {
        &self.0
    }
}
