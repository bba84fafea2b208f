//! Sweeps a box for its values, or for outcomes at a byte each.
//!
//! The moves of a batch of cells are worked out together. A fixed move is then one read, and a
//! range of moves is a window on the cells of its line, which remembers what it has seen.

use std::ops::Range;

use super::columns::{Columns, Evaluator};
use super::cost;
use super::frame::{CHOICE, Frame, LineMove};
use super::plan::Plan;
use crate::base::{Counted, Lease, Meter, Result, Size, Stride};
use crate::methods::Question;
use crate::methods::value_set::{GapSet, ValueSet};
use crate::moves::{Batch, Subject};
use crate::rules::analysis::relation::{Conditions, Linear};
use crate::table::{Cells, EXCLUDED, Grid, SOLVED, UNKNOWN, code_of, value_of};

type PerCell<T> = [T; Batch::MAX_LEN];

struct FixedMove {
    guards: Conditions,
    cell: Linear,
}

struct RangeMove {
    guards: Conditions,
    /// The earliest of its cells, and how many there are.
    start: Linear,
    count: Linear,
    stride: usize,
    /// One for each remainder by the stride. The lines that share one are swept one after another.
    windows: Counted<SlidingWindow>,
    /// The start and the count through the batch.
    spans: Box<PerCell<[usize; 2]>>,
    /// The window of the position at hand.
    current: Option<usize>,
}

pub(super) struct ValueSweep<'a> {
    domain: &'a Conditions,
    plan: &'a Plan,
    subject: Subject,
    misere: bool,
    fixed: Vec<FixedMove>,
    ranges: Vec<RangeMove>,
    /// Each fixed move's cell, through the batch.
    targets: Vec<PerCell<usize>>,
    is_in_the_game: Box<PerCell<bool>>,
    /// Two cells follow the box: where a move that is none leads, and where one that leaves
    /// nothing does.
    volume: usize,
    costs: WindowCosts,
}

impl<'a> ValueSweep<'a> {
    /// `None` if the box is too large to index.
    pub fn new(question: &Question, frame: &'a Frame, plan: &'a Plan) -> Option<Self> {
        let volume = usize::try_from(plan.size.volume()).ok().filter(|&it| it < usize::MAX / 4)?;
        let (mut fixed, mut ranges) = (Vec::new(), Vec::new());
        for each in &frame.moves {
            let cell = each
                .target
                .as_ref()
                .map_or(Some((volume as i128 + 1).into()), |it| plan.cell_of(it))?;
            match each.is_range {
                true => ranges.push(RangeMove::new(each, &cell, volume)?),
                false => fixed.push(FixedMove { guards: each.conditions.clone(), cell }),
            }
        }
        Some(Self {
            domain: &frame.domain,
            plan,
            subject: question.subject,
            misere: question.game.convention().misere,
            targets: vec![[0; Batch::MAX_LEN]; fixed.len()],
            fixed,
            ranges,
            is_in_the_game: Box::new([false; Batch::MAX_LEN]),
            volume,
            costs: WindowCosts::default(),
        })
    }

    /// The least work that it can take.
    pub fn steps(&self) -> u64 {
        let ranges = self.ranges.len() as u64 * (cost::WINDOW + cost::WINDOW_CELL);
        (self.fixed_steps() + ranges).saturating_mul(self.volume as u64)
    }

    fn fixed_steps(&self) -> u64 {
        cost::POSITION + self.fixed.len() as u64 * cost::FIXED_MOVE
    }

    /// The cells of the box. `None` if a move leads to a cell that is not yet solved, or past 64 bits.
    pub fn run(mut self, meter: &mut Meter) -> Result<Option<Cells>> {
        for range in &mut self.ranges {
            meter.room.reserve(&mut range.windows, range.stride)?;
            range.windows.resize(range.stride, SlidingWindow::default());
        }
        let mut cells = Grid::unknown(Size::of(&[self.volume as u64 + 2]), meter)?.cells;
        cells.set(self.volume, EXCLUDED, meter)?;
        cells.set(self.volume + 1, SOLVED + u32::from(self.misere), meter)?;

        let (mut columns, mut done, mut for_windows) =
            (Columns::new(self.plan), 0, Lease::default());
        while done < self.volume {
            let Some(len) = columns.advance(self.volume - done) else { return Ok(None) };
            if self.aim(&mut columns, len).is_none() {
                return Ok(None);
            }
            let steps = match &mut cells {
                Cells::Bytes(cells) if self.ranges.is_empty() => self.solve_fixed(cells, done, len),
                _ => self.solve(&mut cells, done, len, meter)?,
            };
            if self.costs.met_unsolved {
                return Ok(None);
            }
            done += len;
            meter.reached(done as u64);
            meter.spend_in_bulk(steps + std::mem::take(&mut columns.lanes.steps))?;
            meter.room.lease(&mut for_windows, self.costs.bytes)?;
        }
        cells.resize(self.volume, meter)?;
        Ok(Some(cells))
    }

    /// Works out where each move leads from each cell of the batch.
    fn aim(&mut self, columns: &mut Columns, len: usize) -> Option<()> {
        columns.with(|evaluator| {
            let holds = evaluator.holds(self.domain)?;
            let [holds] = evaluator.lanes.values([holds])?;
            self.is_in_the_game
                .iter_mut()
                .zip(holds)
                .for_each(|(is_in, &holds)| *is_in = holds != 0);
            Some(())
        })?;
        if !self.is_in_the_game[..len].contains(&true) {
            return Some(());
        }
        let nowhere = self.volume;
        for (FixedMove { guards, cell }, targets) in self.fixed.iter().zip(&mut self.targets) {
            columns.with(|evaluator| {
                let lanes = [evaluator.holds(guards)?, evaluator.lane(cell)?];
                let [holds, cells] = evaluator.lanes.values(lanes)?;
                for ((target, &holds), &cell) in targets.iter_mut().zip(holds).zip(cells) {
                    *target = std::hint::select_unpredictable(holds != 0, cell as usize, nowhere);
                }
                Some(())
            })?;
        }
        self.ranges.iter_mut().try_for_each(|range| columns.with(|evaluator| range.aim(evaluator)))
    }

    /// From the least value that no option has, and the options' values below 64.
    #[inline(always)]
    fn value(&self, mex: u32, options: u64) -> u32 {
        if self.misere && options == 0 { 1 } else { self.subject.of(mex) }
    }

    /// Without ranges every code is a bit of one word.
    fn solve_fixed(&mut self, cells: &mut [u8], first: usize, len: usize) -> u64 {
        let (mut all_codes, mut solved) = (0, 0);
        for at in 0..len {
            let mut code = EXCLUDED;
            if self.is_in_the_game[at] {
                let codes =
                    self.targets.iter().fold(0_u64, |codes, it| codes | 1 << (cells[it[at]] % 64));
                code = SOLVED + self.value((codes >> SOLVED).trailing_ones(), codes >> SOLVED);
                (all_codes, solved) = (all_codes | codes, solved + 1);
            }
            cells[first + at] = code as u8;
        }
        self.costs.met_unsolved |= all_codes >> UNKNOWN & 1 == 1;
        len as u64 + solved * self.fixed_steps()
    }

    fn solve(&mut self, cells: &mut Cells, first: usize, len: usize, meter: &Meter) -> Result<u64> {
        let (mut steps, mut fixed_values) = (len as u64, Vec::with_capacity(self.fixed.len()));
        for at in 0..len {
            if !self.is_in_the_game[at] {
                cells.set(first + at, EXCLUDED, meter)?;
                continue;
            }
            fixed_values.clear();
            for targets in &self.targets {
                let code = cells.get(targets[at]);
                self.costs.met_unsolved |= code == UNKNOWN;
                fixed_values.extend(value_of(code));
            }
            self.ranges.iter_mut().for_each(|range| range.move_window(at, cells, &mut self.costs));
            if self.costs.met_unsolved {
                break;
            }
            let (mex, options, words) = self.least_missing(&fixed_values);
            cells.set(first + at, code_of(self.value(mex, options))?, meter)?;
            steps +=
                self.fixed_steps() + self.ranges.len() as u64 * (cost::WINDOW + words * cost::WORD);
        }
        Ok(steps + std::mem::take(&mut self.costs.cells) * cost::WINDOW_CELL)
    }

    /// The mex, the word of options that it lies in, and how many words were read.
    #[inline(always)]
    fn least_missing(&self, fixed_values: &[u32]) -> (u32, u64, u64) {
        const BLOCK: usize = 4;
        let (mut at, mut words) = (0, 0);
        let sets = || self.ranges.iter().filter_map(RangeMove::values);
        loop {
            let mut block = [0; BLOCK];
            at = sets().fold(at, |at, set| set.skip_full(at));
            sets().for_each(|set| set.add_words(at, &mut block));
            for &value in fixed_values {
                if let Some(word) = block.get_mut((value as usize / 64).wrapping_sub(at)) {
                    *word |= 1 << (value % 64);
                }
            }
            words += BLOCK as u64;
            if let Some(open) = block.iter().position(|&word| word != u64::MAX) {
                return (64 * (at + open) as u32 + block[open].trailing_ones(), block[open], words);
            }
            at += BLOCK;
        }
    }
}

impl RangeMove {
    fn new(each: &LineMove, cell: &Linear, volume: usize) -> Option<Self> {
        let (([first, last], guards), step) = (each.range()?, cell.factor(&CHOICE));
        let start = cell.without(&CHOICE).plus(step, if step > 0 { &first } else { &last })?;
        // A step that the box has no room for is never taken, so any will do.
        let stride =
            Some(step.unsigned_abs()).filter(|&it| 0 < it && it < volume as u128).unwrap_or(1);
        Some(Self {
            guards,
            start,
            count: last.minus(&first)?.shifted(1)?,
            stride: stride as usize,
            windows: Counted::default(),
            spans: Box::new([[0; 2]; Batch::MAX_LEN]),
            current: None,
        })
    }

    fn aim(&mut self, evaluator: &mut Evaluator) -> Option<()> {
        let lanes = [
            evaluator.holds(&self.guards)?,
            evaluator.lane(&self.start)?,
            evaluator.lane(&self.count)?,
        ];
        let [holds, starts, counts] = evaluator.lanes.values(lanes)?;
        for (span, ((&holds, &start), &count)) in
            self.spans.iter_mut().zip(holds.iter().zip(starts).zip(counts))
        {
            *span = [start as usize, if holds != 0 { count.max(0) as usize } else { 0 }];
        }
        Some(())
    }

    #[inline(always)]
    fn move_window(&mut self, at: usize, cells: &Cells, costs: &mut WindowCosts) {
        let ([start, count], stride) = (self.spans[at], self.stride);
        self.current = (count > 0).then(|| {
            let (place, offset) = (start / stride, start % stride);
            self.windows[offset].move_to(
                place..place + count,
                Chain { cells, stride: Stride { first: offset, step: stride } },
                costs,
            );
            offset
        });
    }

    #[inline(always)]
    fn values(&self) -> Option<&GapSet> {
        Some(&self.windows[self.current?].values.present)
    }
}

/// The cells along which a window moves.
#[derive(Clone, Copy)]
struct Chain<'a> {
    pub cells: &'a Cells,
    pub stride: Stride,
}

/// What moving windows has taken.
#[derive(Default)]
struct WindowCosts {
    pub cells: u64,
    pub bytes: u64,
    pub met_unsolved: bool,
}

/// The values in a run of evenly spaced cells, kept up to date as the run moves.
#[derive(Clone, Default)]
struct SlidingWindow {
    /// The places along its chain.
    held: Range<usize>,
    pub values: ValueSet,
    /// A whole line only grows, so its values are not counted until a cell first leaves.
    is_counted: bool,
}

impl SlidingWindow {
    #[inline(always)]
    pub fn move_to(&mut self, wanted: Range<usize>, chain: Chain, costs: &mut WindowCosts) {
        if wanted.start == self.held.start && wanted.end == self.held.end + 1 {
            self.enter(self.held.end, chain, costs);
        } else {
            self.slide(wanted.clone(), chain, costs);
        }
        self.held = wanted;
    }

    fn slide(&mut self, wanted: Range<usize>, chain: Chain, costs: &mut WindowCosts) {
        let Range { start, end } = self.held;
        let kept = start.max(wanted.start)..end.min(wanted.end);
        if 2 * kept.len() <= self.held.len() {
            costs.cells += self.values.clear() / 64;
            self.is_counted = false;
            return wanted.for_each(|place| self.enter(place, chain, costs));
        }
        if !self.is_counted && kept != self.held {
            self.is_counted = true;
            (start..end).for_each(|place| self.enter(place, chain, costs));
        }
        (wanted.start..kept.start).for_each(|place| self.enter(place, chain, costs));
        (kept.end..wanted.end).for_each(|place| self.enter(place, chain, costs));
        for place in (start..kept.start).chain(kept.end..end) {
            costs.cells += 1;
            if let Some(value) = value_of(chain.cells.get(chain.stride.cell(place))) {
                self.values.remove(value);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, place: usize, chain: Chain, costs: &mut WindowCosts) {
        let code = chain.cells.get(chain.stride.cell(place));
        costs.cells += 1;
        let Some(value) = value_of(code) else {
            costs.met_unsolved |= code == UNKNOWN;
            return;
        };
        let values = &mut self.values;
        costs.bytes += if self.is_counted { values.add(value) } else { values.add_for_good(value) };
    }
}
