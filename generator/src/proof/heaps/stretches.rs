//! Proves a period that is too long to visit. The sequence is given as stretches that each go round
//! a short cycle, so that a few heaps of each stand for all.

use std::ops::Range;
use std::sync::Arc;

use crate::base::integer::saturating_lcm;
use crate::base::{Meter, Result, Size};
use crate::moves::{ENDLESS, Ranges, Subject};
use crate::proof::Proved;
use crate::table::stretches::{Fill, Stretch, Stretches};
use crate::table::{Grid, Layout, PatternLayout, Periodic, Repeat};

/// Finding the stretch of a heap, and reading one more of its cells.
const LOOKUP_STEPS: u64 = 50;
const CELL_STEPS: u64 = 10;

/// A move takes one of the `takes`, and leaves at least the `floor`.
#[derive(Clone, Copy)]
pub(crate) struct Subtraction<'a> {
    /// The smallest heap in the game: the floor, or one less.
    pub least: u64,
    pub floor: u64,
    pub takes: &'a Ranges,
    pub subject: Subject,
    /// Only with the outcomes as the subject.
    pub is_misere: bool,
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
        game: &Subtraction,
        heap: u64,
        seen: &mut Vec<bool>,
        meter: &mut Meter,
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
        let value = if game.is_misere && seen.is_empty() { 1 } else { game.subject.of(mex) };
        Ok((heap >= game.least).then_some(value))
    }

    /// The first of the `heaps` whose value is not what the rules make of it.
    pub fn first_fault(
        &self,
        game: &Subtraction,
        mut heaps: Range<u64>,
        meter: &mut Meter,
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
    fn calm_from(&self, heap: u64, game: &Subtraction) -> (u64, u64) {
        let (mut end, mut period) = (u64::MAX, 1);
        for &take in game.takes.as_flattened().iter().chain(&[0]) {
            let crossings = [game.least, game.floor].map(|it| it.saturating_add(take));
            end = crossings.into_iter().filter(|&it| it > heap).fold(end, u64::min);
            if let Some(index) = heap.checked_sub(take).map(|left| self.index(left)) {
                end = end.min(self.end_of(index).saturating_add(take));
                period = saturating_lcm(period, self.list[index].period);
            }
        }
        (end, period)
    }

    /// The last of the `heaps` whose value differs from that `shift` heaps later.
    pub fn last_difference(
        &self,
        mut heaps: Range<u64>,
        shift: u64,
        meter: &mut Meter,
    ) -> Result<Option<u64>> {
        while !heaps.is_empty() {
            let [early, late] = [0, shift].map(|it| self.list[self.index(heaps.end - 1 + it)]);
            let start = heaps.start.max(early.start).max(late.start.saturating_sub(shift));
            let one_period = heaps.end.saturating_sub(saturating_lcm(early.period, late.period));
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

    /// The least period and start, where the first `repeat.len()` heaps are known to be right and
    /// to have `repeat` for ever.
    pub(super) fn least(&self, repeat: Repeat, meter: &mut Meter) -> Result<Proved<Stretches>> {
        // A period that some stretch holds twice is no longer than that stretch's cycle. Any other
        // goes into this one at most twice for each stretch.
        let long = (2..=2 * self.list.len() as u64).map(|times| repeat.period / times);
        let mut period = repeat.period;
        for shorter in (1..=self.cells.len() as u64).chain(long).filter(|&it| it > 0) {
            let divides = shorter < period && period.is_multiple_of(shorter);
            let heaps = || repeat.start..repeat.len() - shorter;
            if divides && self.last_difference(heaps(), shorter, meter)?.is_none() {
                period = shorter;
            }
        }
        let start = self.last_difference(0..repeat.start, period, meter)?.map_or(0, |it| it + 1);
        self.written(Repeat { start, period }, meter).map(Proved)
    }

    /// The first `repeat.len()` heaps, as a layout.
    pub fn written(&self, repeat: Repeat, meter: &Meter) -> Result<Stretches> {
        let (mut list, mut cells) = (Vec::new(), Vec::new());
        for (index, cycle) in self.list.iter().enumerate().filter(|it| it.1.start < repeat.len()) {
            let period = cycle.period.min(self.end_of(index).min(repeat.len()) - cycle.start);
            let fill = Fill::Cycle { first: cells.len() as u64, period };
            list.push(Stretch { start: cycle.start, fill });
            cells.extend(&self.cells[cycle.first..][..period as usize]);
        }
        let size = Size::of(&[cells.len() as u64]);
        let values = Grid::tabulate(size, meter, &mut |cell| cells[cell[0] as usize])?;
        Ok(Stretches { repeat, saltus: 0, list, values })
    }
}

/// A pattern of at most so many heaps is stored cell by cell.
const MOST_PLAIN_CELLS: u64 = 1 << 10;

/// It trusts nothing about `cycles`, but that they are in order.
pub(crate) fn check_stretches(
    game: &Subtraction,
    cycles: &Cycles,
    repeat: Repeat,
    meter: &mut Meter,
) -> Result<Option<Proved<Stretches>>> {
    let Repeat { start, period } = repeat;
    let end = start.checked_add(period).and_then(|it| it.checked_add(game.takes.horizon()));
    let Some(end) = end.filter(|_| period > 0 && start >= game.floor) else { return Ok(None) };
    // Where any amount may be taken, the heaps before the window are all options.
    let meets_nothing_new = || {
        let is_among = |outcome, heaps| cycles.values_within(heaps).any(|it| it == outcome);
        let is_new = |it| is_among(it, start..repeat.len()) && !is_among(it, game.floor..start);
        game.subject != Subject::Values && !is_new(0) && !is_new(1)
    };
    let holds = cycles.last_difference(start..end - period, period, meter)?.is_none()
        && (!game.takes.is_endless() || meets_nothing_new())
        && cycles.first_fault(game, 0..end, meter)?.is_none();
    holds.then(|| cycles.least(repeat, meter)).transpose()
}

impl Proved<Stretches> {
    /// The same pattern, in the layout that suits its length.
    pub fn into_best_layout(self, meter: &Meter) -> Result<Proved<Arc<dyn PatternLayout>>> {
        let Stretches { repeat, saltus, .. } = self.0;
        if repeat.len() > MOST_PLAIN_CELLS {
            return Ok(self.into_layout());
        }
        let values = <dyn Layout>::unroll(&self.0, Size::of(&[repeat.len()]), meter)?;
        Ok(Proved(Periodic { repeat, saltus, values }).into_layout())
    }
}

/// Taking from `low` to `high`: the values rise by 1 every `low` heaps, and start again after
/// `low + high`. `None` for any other game, and if the period does not fit 64 bits.
pub(crate) fn one_range(
    game: &Subtraction,
    meter: &mut Meter,
) -> Result<Option<Proved<Stretches>>> {
    let (&[[low, high]], floor) = (&game.takes[..], game.floor) else { return Ok(None) };
    // The heaps that lose come after so many that win.
    let first_loss = if game.is_misere { low } else { 0 };
    let repeat = match (high, game.subject) {
        (ENDLESS, Subject::Values) => Some((floor, low)),
        (ENDLESS, _) => {
            floor.checked_add(first_loss).and_then(|it| Some((it.checked_add(low)?, 1)))
        }
        _ => low.checked_add(high).map(|period| (floor, period)),
    };
    let Some((start, period)) = repeat.filter(|it| it.0.saturating_add(it.1) < ENDLESS) else {
        return Ok(None);
    };
    let (repeat, mut cycles) = (Repeat { start, period }, Cycles::default());
    cycles.push_constant(0, None);
    // A heap in the game below the floor has no move.
    cycles.push_constant(game.least, Some(u32::from(first_loss > 0)));
    cycles.push_constant(floor + first_loss, Some(0));
    if game.subject != Subject::Values {
        cycles.push_constant(floor + first_loss + low, Some(1));
        return cycles.least(repeat, meter).map(Some);
    }
    let mut values = cycles.written(repeat, meter)?;
    if high == ENDLESS {
        values.saltus = 1;
    } else {
        values.list.pop();
        values.list.push(Stretch { start: floor, fill: Fill::Rising { width: low } });
    }
    Ok(Some(Proved(values)))
}
