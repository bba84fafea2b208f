//! A period of one heap that is too long to store, as a few stretches that are each simple.

use std::ops::Range;

use super::count::Count;
use super::grid::Grid;
use super::layout::{PatternLayout, Stored};
use super::periodic::{AddCount, Repeat, counts_by_laps, reduce, summary_of_period};
use super::{Layout, Packing};
use crate::base::{Meter, Result, Room};
use crate::emit::Operator::{Above, Add, Below, Cross, Divide, Equal, Remainder};
use crate::emit::{Accessor, Block, Expr, Past, Statement, apply, branch, read};

/// The values of one heap: each period is the last one plus `saltus`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stretches {
    pub repeat: Repeat,
    pub saltus: u64,
    /// In order, from heap 0. Each ends where the next starts, and the last at `repeat.len()`.
    pub list: Vec<Stretch>,
    /// The cells of the cycles, in one coordinate. There is at least one.
    pub values: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub start: u64,
    pub fill: Fill,
}

/// The value at `offset` heaps into a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    /// The cell `first + offset % period`.
    Cycle { first: u64, period: u64 },
    /// `offset / width`: from 0, one more every so many heaps.
    Rising { width: u64 },
}

impl Stretches {
    /// `None` for an excluded heap.
    pub fn value(&self, heap: u64) -> Option<u128> {
        let place = self.repeat.reduce(heap);
        let Stretch { start, fill } =
            self.list[self.list.partition_point(|it| it.start <= place) - 1];
        let stored = match fill {
            Fill::Cycle { first, period } => {
                self.values.value(&[first + (place - start) % period])?.into()
            }
            Fill::Rising { width } => (place - start) / width,
        };
        let laps = heap.saturating_sub(self.repeat.start) / self.repeat.period;
        Some(u128::from(stored) + u128::from(laps) * u128::from(self.saltus))
    }

    /// The largest value before any saltus is added.
    pub fn largest_in_a_period(&self) -> Option<u64> {
        let top = |(heaps, fill): (Range<u64>, Fill)| match fill {
            Fill::Cycle { .. } => None,
            Fill::Rising { width } => Some((heaps.end - 1 - heaps.start) / width),
        };
        self.spans().filter_map(top).chain(self.values.max_value().map(u64::from)).max()
    }

    /// How many of the first `heaps` have each value.
    pub fn counts(&self, heaps: u64, meter: &mut Meter) -> Result<Vec<Count>> {
        counts_by_laps((self.repeat, self.saltus), heaps, meter, &|heaps, add| {
            self.spans().try_for_each(|(span, fill)| {
                let offset = |heap: u64| heap.clamp(span.start, span.end) - span.start;
                self.tally(offset(heaps.start)..offset(heaps.end), fill, add)
            })
        })
    }

    /// Gives `add` the values at some `offsets` of a stretch, each with how often it comes.
    fn tally(&self, offsets: Range<u64>, fill: Fill, add: &mut AddCount) -> Result<()> {
        let Range { mut start, end } = offsets;
        match fill {
            Fill::Cycle { first, period } => {
                for offset in offsets.take(period as usize) {
                    if let Some(value) = self.values.value(&[first + offset % period]) {
                        add(value.into(), (end - offset).div_ceil(period))?;
                    }
                }
            }
            Fill::Rising { width } => {
                while start < end {
                    let count = (width - start % width).min(end - start);
                    add(start / width, count)?;
                    start += count;
                }
            }
        }
        Ok(())
    }

    /// Each stretch, with its heaps.
    pub fn spans(&self) -> impl Iterator<Item = (Range<u64>, Fill)> {
        let ends = self.list[1..].iter().map(|next| next.start).chain([self.repeat.len()]);
        self.list.iter().zip(ends).map(|(stretch, end)| (stretch.start..end, stretch.fill))
    }
}

impl Layout for Stretches {
    fn dimensions(&self) -> usize {
        1
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.value(position[0])
    }

    fn stored(&self) -> Stored<'_> {
        Box::new(self.values.values())
    }

    fn cells(&self) -> u64 {
        self.values.size.volume()
    }

    fn max_value(&self) -> Option<u64> {
        self.largest_in_a_period().filter(|_| self.saltus == 0)
    }

    fn summary(&self) -> String {
        let shape = self.list.iter().flat_map(|stretch| match stretch.fill {
            Fill::Cycle { first, period } => [stretch.start, first, period],
            Fill::Rising { width } => [stretch.start, width, 0],
        });
        summary_of_period(self, &Vec::from_iter(shape))
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        let list = &self.list;
        let has_cycle = list.iter().any(|it| matches!(it.fill, Fill::Cycle { .. }));
        let hole = has_cycle.then(|| plan.values(self).hole).flatten();
        let stored = search(list, &|value| value);
        if stored.uses("index") || self.saltus > 0 {
            plan.bind("index", reduce("n", self.repeat));
        }
        if let Some(hole) = hole.map(u64::from) {
            plan.push(Statement::Let("cell", search(list, &|_| (hole + 1).into())));
            plan.refuse([apply("cell", Equal, hole)]);
        }
        plan.push(Statement::Let("stored", stored));
        let largest = self.largest_in_a_period().unwrap_or(0);
        if largest > i64::MAX as u64 {
            plan.push(Statement::TooLarge(Past::Signed, apply("stored", Above, Expr::Largest)));
        }
        Ok(plan.grown("stored".into(), largest, self.repeat, self.saltus))
    }
}

impl PatternLayout for Stretches {
    fn period(&self) -> Option<(Repeat, u64)> {
        Some((self.repeat, self.saltus))
    }
}

/// The value at `index`, by a balanced tree. That of a rising stretch goes through `on_rising`.
fn search(list: &[Stretch], on_rising: &dyn Fn(Expr) -> Expr) -> Block {
    let [Stretch { start, fill }] = *list else {
        let (low, high) = list.split_at(list.len() / 2);
        let is_low = apply("index", Below, high[0].start);
        return branch(is_low, search(low, on_rising), search(high, on_rising));
    };
    let offset = apply("index", Cross, start);
    Block::Value(match fill {
        Fill::Cycle { first, period } => {
            read("values", apply(first, Add, offset.then(Remainder, period)))
        }
        Fill::Rising { width } => on_rising(offset.then(Divide, width)),
    })
}
