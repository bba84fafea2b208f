//! The sparse-space method for games that split a heap, a block of heaps at a time.
//!
//! A heap's value is the least one that no option has, so each value in turn must be shown to be
//! present or absent. A [`Survey`] settles most of that for a whole block at once, from the heaps
//! before the block. The candidates that it leaves are scanned for, heap by heap.

mod classes;
mod survey;

use std::panic::resume_unwind;
use std::thread;

use self::classes::{Classes, HeapBlock};
use self::survey::Survey;
use super::cost;
use super::values::HeapMex;
use crate::base::simd::Vectors;
use crate::base::{Counted, Error, ErrorKind, Lease, Meter, Result, Room};
use crate::moves::Digits;
use crate::table::Cells;

/// Steps of work: a heap, and each candidate for its value, apart from the scans.
const SPARSE_HEAP: u64 = 100;
const CANDIDATE: u64 = 50;
/// With more ways to split than this, values climb so fast that plain marking is quicker.
const MOST_SPLITS: usize = 16;
/// A block's surveys are worth a second thread if they take this long.
const STEPS_WORTH_A_THREAD: u64 = 1 << 20;

#[derive(Default)]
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
        .then(|| Box::new(Sparse::new(digits, Vectors::default())) as _)
}

impl HeapMex for Sparse {
    fn mex(&mut self, _: &Digits, _: &Cells, heap: usize, meter: &mut Meter) -> Result<u32> {
        let mut steps = SPARSE_HEAP;
        if heap == self.classes.block.end() {
            steps += self.start_block();
            meter.room.lease(&mut self.lease, self.classes.bytes)?;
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
        let last_taken = vec![0; 1 << u16::BITS];
        Self { digits: digits.clone(), vectors, last_taken, ..Self::default() }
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

/// Splits compared at once.
const CHUNK: usize = 128;
/// A scan reads this many splits in a step.
const SPLITS_PER_STEP: usize = 40;

/// The values of the solved heaps.
#[derive(Default)]
struct SolvedValues {
    pub exact: Counted<u16>,
    /// A byte for each, which rules out twice as many splits for each vector that is read.
    low: Counted<u8>,
    /// The same from the end backwards, so that both parts of a split are read in one direction.
    low_reversed: Counted<u8>,
    /// The OR of all values.
    all_bits: u16,
    /// What each high byte adds to the low one. It respects XOR, and grows with the values.
    folds: Vec<u8>,
}

impl SolvedValues {
    #[inline]
    pub fn push(&mut self, value: u16, room: &Room) -> Result<()> {
        if self.low.len() == self.low_reversed.len() {
            self.grow(room)?;
        }
        self.all_bits |= value;
        while self.folds.len() <= usize::from(value >> 8) {
            self.fold_another_bit();
        }
        let low = self.low_of(value);
        self.exact.push(value);
        self.low.push(low);
        let at = self.low_reversed.len() - self.low.len();
        self.low_reversed[at] = low;
        Ok(())
    }

    #[inline(always)]
    fn low_of(&self, value: u16) -> u8 {
        value as u8 ^ self.folds.get(usize::from(value >> 8)).unwrap_or(&0)
    }

    /// A new bit is most likely a common value, so it shares its byte with another. A value that is
    /// absent from the splits is then seldom taken for one that they are full of.
    #[cold]
    fn fold_another_bit(&mut self) {
        let common = self.low.iter().nth_back(1).copied().unwrap_or(0);
        let folded: Vec<u8> = self.folds.iter().map(|fold| fold ^ common).collect();
        self.folds.extend(if folded.is_empty() { vec![0] } else { folded });
    }

    #[cold]
    fn grow(&mut self, room: &Room) -> Result<()> {
        let extra = self.low.len() / 2 + 1024;
        room.reserve(&mut self.exact, extra)?;
        room.reserve(&mut self.low, extra)?;
        room.reserve(&mut self.low_reversed, extra)?;
        self.low_reversed.splice(..0, std::iter::repeat_n(0, extra));
        Ok(())
    }

    /// Whether a split of `left` tokens, with a part from 1 to `largest`, has the value.
    #[inline(always)]
    pub fn has_split(&self, left: usize, largest: usize, value: u16, steps: &mut u64) -> bool {
        // Looking at some more splits is harmless, short of the equal one.
        let whole_chunks = largest.next_multiple_of(CHUNK);
        let largest = if whole_chunks * 2 < left { whole_chunks } else { largest };
        let smalls = &self.low_reversed[self.low_reversed.len() - 1 - largest..][..largest];
        let (mut smalls, mut larges) = (smalls, &self.low[left - largest..left]);
        let low = self.low_of(value);
        // The smallest parts come first, because rare heaps crowd there.
        while let (Some(small), Some(large)) =
            (smalls.split_last_chunk::<CHUNK>(), larges.split_last_chunk::<CHUNK>())
        {
            (smalls, larges) = (small.0, large.0);
            let mut may_have = false;
            for at in 0..CHUNK {
                may_have |= small.1[at] ^ large.1[at] == low;
            }
            let read = largest - smalls.len();
            if may_have && (self.all_bits | value <= 0xff || self.chunk_has(left, read, value)) {
                *steps += (20 + read / SPLITS_PER_STEP) as u64;
                return true;
            }
        }
        *steps += (largest / SPLITS_PER_STEP + 2 * smalls.len()) as u64;
        let mut rest = largest - largest % CHUNK + 1..=largest;
        rest.any(|small| self.exact[small] ^ self.exact[left - small] == value)
    }

    /// The exact answer for the chunk of splits whose smaller parts end at `largest`.
    #[inline(always)]
    fn chunk_has(&self, left: usize, largest: usize, value: u16) -> bool {
        let smalls = &self.exact[largest + 1 - CHUNK..][..CHUNK];
        let larges = &self.exact[left - largest..][..CHUNK];
        let mut has = false;
        for at in 0..CHUNK {
            has |= smalls[CHUNK - 1 - at] ^ larges[at] == value;
        }
        has
    }
}
