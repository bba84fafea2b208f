//! The sparse-space method for games that split a heap, a block of heaps at a time.
//!
//! A heap's value is the least one that no option has, so each value in turn must be shown to be
//! present or absent. A [`Survey`] settles most of that for a whole block at once, from the heaps
//! before the block. The candidates that it leaves are scanned for, heap by heap.

mod classes;
mod scan;
mod survey;

use std::panic::resume_unwind;
use std::thread;

use super::cost;
use super::values::HeapMex;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::memory::Lease;
use crate::base::meter::Meter;
use crate::base::simd::Vectors;
use crate::moves::heaps::Digits;
use crate::table::grid::Cells;
use classes::{Classes, HeapBlock};
use scan::SolvedValues;
use survey::Survey;

/// Steps of work: a heap, and each candidate for its value, apart from the scans.
const SPARSE_HEAP: u64 = 100;
const CANDIDATE: u64 = 50;
/// With more ways to split than this, values climb so fast that plain marking is quicker.
const MOST_SPLITS: usize = 16;
/// A block's surveys are worth a second thread if they take this long.
const STEPS_WORTH_A_THREAD: u64 = 1 << 20;

pub(super) struct Sparse {
    digits: Digits,
    vectors: Vectors,
    values: SolvedValues,
    classes: Classes,
    /// What the classes take.
    lease: Lease,
    /// For the even heaps of the block, and for the odd.
    surveys: [Survey; 2],
    /// The last heap at which a move that does not split had each value, plus one.
    last_taken: Vec<u32>,
    /// The work in this block that a longer block would lessen, and that which it would add to.
    survey_steps: u64,
    within_block_steps: u64,
}

/// For a game that splits in two, in a few ways, and has no move without a choice.
pub(super) fn suited(digits: &Digits) -> Option<Box<dyn HeapMex>> {
    let is_octal = digits.most_parts() == 2 && digits.jumps.is_empty();
    // Where any amount may be taken, the values climb too.
    (is_octal && digits.splits.len() <= MOST_SPLITS && !digits.shrinks.is_endless())
        .then(|| Box::new(Sparse::new(digits, Vectors::widest())) as _)
}

impl HeapMex for Sparse {
    fn solve(&mut self, _: &Digits, _: &Cells, heap: usize, meter: &mut Meter<'_>) -> Result<u32> {
        let mut steps = SPARSE_HEAP;
        if heap == self.classes.block.end() {
            steps += self.start_block();
            meter.room.lease(&mut self.lease, self.classes.bytes())?;
        }
        let value = self.vectors.run(
            #[inline(always)]
            || self.least_absent(heap, &mut steps),
        );
        meter.spend(steps)?;
        let value = value.filter(|_| heap < u32::MAX as usize - 1).ok_or_else(|| {
            let message = "a game that splits is solved only up to heap 2^32 and value 2^16";
            Error::new(ErrorKind::FixedLimit, message)
        })?;
        self.values.push(value, &meter.room)?;
        Ok(value.into())
    }
}

impl Sparse {
    pub fn new(digits: &Digits, vectors: Vectors) -> Self {
        Self {
            digits: digits.clone(),
            vectors,
            values: SolvedValues::default(),
            classes: Classes::new(),
            lease: Lease::default(),
            surveys: Default::default(),
            last_taken: vec![0; 1 << u16::BITS],
            survey_steps: 0,
            within_block_steps: 0,
        }
    }

    /// The block's length is steered to balance the two kinds of work. Returns the steps taken.
    fn start_block(&mut self) -> u64 {
        let HeapBlock { start: last_start, words } = self.classes.block;
        let words = match (self.survey_steps, self.within_block_steps) {
            (survey, within) if survey > 3 * within => words * 2,
            (survey, within) if 4 * survey < 3 * within => words / 2,
            _ => words,
        };
        self.classes.start_block(&self.values.exact, words, self.digits.largest_take());
        self.surveys.iter_mut().for_each(Survey::restart);
        let steps =
            if self.survey_steps >= STEPS_WORTH_A_THREAD { self.look_ahead(last_start) } else { 0 };
        (self.survey_steps, self.within_block_steps) = (steps, 0);
        steps
    }

    /// Runs both surveys side by side, up to the largest value that the heaps from `since` on had.
    /// The work is the same with one core.
    fn look_ahead(&mut self, since: usize) -> u64 {
        let Self { digits, vectors, values, classes, surveys: [even, odd], .. } = self;
        let look = |survey: &mut Survey, parity: usize| {
            let last = values.exact[since + parity..].iter().step_by(2).max().map_or(0, |&it| it);
            let heap = classes.block.start + parity;
            vectors.run(
                #[inline(always)]
                || survey.look_ahead(last, heap, classes, &digits.splits),
            )
        };
        let (even_steps, odd_steps) = thread::scope(|scope| {
            let other = thread::Builder::new().spawn_scoped(scope, || look(odd, 1));
            (
                look(even, 0),
                other.ok().map(|it| it.join().unwrap_or_else(|cause| resume_unwind(cause))),
            )
        });
        even_steps + odd_steps.unwrap_or_else(|| look(odd, 1))
    }

    #[inline(always)]
    fn least_absent(&mut self, heap: usize, steps: &mut u64) -> Option<u16> {
        let (digits, stamp) = (&self.digits, heap as u32 + 1);
        if digits.clears.contains(heap as u64) {
            self.last_taken[0] = stamp;
        }
        for take in digits.shrinks.below(heap as u64) {
            self.last_taken[usize::from(self.values.exact[heap - take as usize])] = stamp;
            *steps += cost::MARK;
        }
        let (survey, mut next) = (&mut self.surveys[heap % 2], 0);
        loop {
            let before_survey = *steps;
            let candidate =
                survey.next_candidate(&mut next, heap, &self.classes, &digits.splits, steps)?;
            self.survey_steps += *steps - before_survey;
            if self.last_taken[usize::from(candidate.value)] == stamp {
                continue;
            }
            let (before_scan, mut is_present) = (*steps, false);
            for &(take, may_be_equal) in digits.splits.iter().take_while(|it| it.0 < heap as u64) {
                let left = heap - take as usize;
                let mut largest = (left - usize::from(!may_be_equal)) / 2;
                if candidate.is_absent_before_block {
                    largest = largest.min(left.saturating_sub(self.classes.block.start));
                }
                is_present =
                    is_present || self.values.has_split(left, largest, candidate.value, steps);
            }
            *steps += CANDIDATE;
            if candidate.is_absent_before_block {
                self.within_block_steps += *steps - before_scan;
            }
            if !is_present {
                return Some(candidate.value);
            }
        }
    }
}
