//! A sequence as stretches that each go round a short cycle, and what can be checked of it without
//! visiting every heap.

use std::ops::Range;

use crate::base::error::Result;
use crate::base::integer::gcd;
use crate::base::meter::Meter;
use crate::moves::heaps::Ranges;

/// Finding the stretch of a heap, and reading one more of its cells.
const LOOKUP_STEPS: u64 = 50;
const CELL_STEPS: u64 = 10;

/// A move takes one of the `takes`, and leaves at least the `floor`.
pub(crate) struct Subtraction<'a> {
    /// The smallest heap in the game: the floor, or one less.
    pub least: u64,
    pub floor: u64,
    pub takes: &'a Ranges,
    pub verdict: OutcomeAnswer,
}

/// What is made of a heap's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutcomeAnswer {
    Value,
    Outcome,
    MisereOutcome,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cycles {
    /// In order, from heap 0. Each ends where the next starts, and the last goes on for ever.
    pub list: Vec<Cycle>,
    /// `None` for an excluded heap.
    pub cells: Vec<Option<u32>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cycle {
    pub start: u64,
    /// Its first cell.
    pub first: usize,
    pub period: u64,
}

impl Cycle {
    fn cell(self, heap: u64) -> usize {
        self.first + ((heap - self.start) % self.period) as usize
    }
}

/// One past 64 bits is longer than any stretch, so the largest number serves for it.
fn common_period(a: u64, b: u64) -> u64 {
    (a / gcd(a.into(), b.into()) as u64).saturating_mul(b)
}

impl Cycles {
    /// From `start` on, every heap has `value`.
    pub fn push_constant(&mut self, start: u64, value: Option<u32>) {
        if let Some(empty) = self.list.pop_if(|last| last.start == start) {
            self.cells.truncate(empty.first);
        }
        self.list.push(Cycle { start, first: self.cells.len(), period: 1 });
        self.cells.push(value);
    }

    fn index(&self, heap: u64) -> usize {
        self.list.partition_point(|cycle| cycle.start <= heap) - 1
    }

    pub(super) fn end_of(&self, index: usize) -> u64 {
        self.list.get(index + 1).map_or(u64::MAX, |next| next.start)
    }

    fn value(&self, heap: u64) -> Option<u32> {
        self.cells[self.list[self.index(heap)].cell(heap)]
    }

    /// Each value that one of the `heaps` has, at least once.
    pub(super) fn values_within(&self, heaps: Range<u64>) -> impl Iterator<Item = u32> {
        let stretches = self.index(heaps.start)..self.index(heaps.end) + 1;
        stretches.flat_map(move |index| {
            let (cycle, end) = (self.list[index], self.end_of(index).min(heaps.end));
            let one_lap = (cycle.start.max(heaps.start)..end).take(cycle.period as usize);
            one_lap.filter_map(move |heap| self.cells[cycle.cell(heap)])
        })
    }

    /// What the rules make of `heap`, if the heaps before it are right. `seen` is scratch space.
    pub fn judge(
        &self,
        game: &Subtraction<'_>,
        heap: u64,
        seen: &mut Vec<bool>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>> {
        let (room, mut steps) = (heap.saturating_sub(game.floor), LOOKUP_STEPS);
        seen.clear();
        for &[low, high] in game.takes.iter().take_while(|&&[low, _]| low <= room) {
            steps += 2 * LOOKUP_STEPS;
            for value in self.values_within(heap - high.min(room)..heap - low + 1) {
                seen.resize(seen.len().max(value as usize + 1), false);
                seen[value as usize] = true;
                steps += CELL_STEPS;
            }
        }
        meter.spend(steps + seen.len() as u64)?;
        let mex = seen.iter().take_while(|&&it| it).count() as u32;
        Ok((heap >= game.least).then_some(match game.verdict {
            OutcomeAnswer::Value => mex,
            OutcomeAnswer::MisereOutcome if seen.is_empty() => 1,
            OutcomeAnswer::Outcome | OutcomeAnswer::MisereOutcome => mex.min(1),
        }))
    }

    /// The first of the `heaps` whose value is not what the rules make of it.
    pub fn first_fault(
        &self,
        game: &Subtraction<'_>,
        mut heaps: Range<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        let mut seen = Vec::new();
        while !heaps.is_empty() {
            let (end, period) = self.calm_from(heaps.start, game);
            let end = end.min(heaps.end);
            // More than a period from both ends, each range of takes covers a whole cycle of the
            // stretches that it ends in. So there the options repeat, and one period stands for all.
            let head = heaps.start..heaps.start.saturating_add(period.saturating_mul(2)).min(end);
            let tail = end.saturating_sub(period).max(head.end)..end;
            meter.spend(4 * LOOKUP_STEPS * game.takes.len() as u64)?;
            for heap in head.chain(tail) {
                if self.value(heap) != self.judge(game, heap, &mut seen, meter)? {
                    return Ok(Some(heap));
                }
            }
            heaps.start = end;
        }
        Ok(None)
    }

    /// Up to which heap the heap itself, and both ends of each range of takes, stay in their
    /// stretches and on their sides of the floor; and a period that those stretches share.
    fn calm_from(&self, heap: u64, game: &Subtraction<'_>) -> (u64, u64) {
        let (mut end, mut period) = (u64::MAX, 1);
        for &take in game.takes.as_flattened().iter().chain(&[0]) {
            let crossings = [game.least, game.floor].map(|it| it.saturating_add(take));
            end = crossings.into_iter().filter(|&it| it > heap).fold(end, u64::min);
            if let Some(index) = heap.checked_sub(take).map(|left| self.index(left)) {
                end = end.min(self.end_of(index).saturating_add(take));
                period = common_period(period, self.list[index].period);
            }
        }
        (end, period)
    }

    /// The last of the `heaps` whose value differs from that `shift` heaps later.
    pub fn last_difference(
        &self,
        mut heaps: Range<u64>,
        shift: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>> {
        while !heaps.is_empty() {
            let [early, late] = [0, shift].map(|it| self.list[self.index(heaps.end - 1 + it)]);
            let start = heaps.start.max(early.start).max(late.start.saturating_sub(shift));
            let one_period = heaps.end.saturating_sub(common_period(early.period, late.period));
            meter.spend(4 * LOOKUP_STEPS)?;
            for heap in (start.max(one_period)..heaps.end).rev() {
                meter.spend(2 * CELL_STEPS)?;
                if self.cells[early.cell(heap)] != self.cells[late.cell(heap + shift)] {
                    return Ok(Some(heap));
                }
            }
            heaps.end = start;
        }
        Ok(None)
    }
}
