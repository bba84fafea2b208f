//! The sparse-space method for games that split a heap, a block of heaps at a time.
//!
//! A heap's value is the least one that no option has, so each value in turn must be shown to be
//! present or absent. [`classes`] settles most of that for a whole block at once, from the heaps
//! before the block. What it leaves open is searched for here, heap by heap.

mod classes;

use classes::{BLOCK, Classes, Doubt};

use crate::error::{Error, ErrorKind, Result};
use crate::game::heaps::Digits;
use crate::meter::{Meter, bytes_of};
use crate::simd::Vectors;

/// With more ways to split than this, values climb so fast that plain marking is quicker.
const MOST_SPLITS: usize = 16;
/// Splits compared at once.
const CHUNK: usize = 64;

pub(super) struct Splitter<'a> {
    digits: &'a Digits,
    vectors: Vectors,
    values: Vec<u16>,
    classes: Classes,
    /// For the even heaps of this block and for the odd: the values that some heap may lack, in
    /// order, and the first value that has not been looked at yet.
    doubts: [(Vec<Doubt>, usize); 2],
    /// The last heap at which a move that does not split had each value, plus one.
    last_taken: Vec<u32>,
}

impl<'a> Splitter<'a> {
    /// `None` if the method does not suit the game.
    pub fn new(digits: &'a Digits, vectors: Vectors) -> Option<Self> {
        (1..=MOST_SPLITS).contains(&digits.splits.len()).then(|| Self {
            digits,
            vectors,
            values: Vec::new(),
            classes: Classes::default(),
            doubts: Default::default(),
            last_taken: vec![0; 1 << u16::BITS],
        })
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.values) + self.classes.bytes()
    }

    pub fn solve_next(&mut self, meter: &mut Meter<'_>) -> Result<u16> {
        let heap = self.values.len();
        if heap.is_multiple_of(BLOCK) {
            self.classes.catch_up(&self.values);
            self.doubts.iter_mut().for_each(|(doubts, unseen)| (_, *unseen) = (doubts.clear(), 0));
        }
        let mut steps = 60;
        let value = self.vectors.run(
            #[inline(always)]
            || self.least_absent(heap, &mut steps),
        );
        meter.spend(steps)?;
        let value = value.filter(|_| heap < u32::MAX as usize - 1).ok_or_else(|| {
            Error::new(
                ErrorKind::FixedLimit,
                "a splitting game is solved only up to heap 2^32 and value 2^16",
            )
        })?;
        meter.reserve(&mut self.values, 1, self.classes.bytes())?;
        self.values.push(value);
        Ok(value)
    }

    #[inline(always)]
    fn least_absent(&mut self, heap: usize, steps: &mut u64) -> Option<u16> {
        let (digits, stamp) = (self.digits, heap as u32 + 1);
        if digits.clears.binary_search(&(heap as u64)).is_ok() {
            self.last_taken[0] = stamp;
        }
        for &take in digits.shrinks.iter().take_while(|&&take| take < heap as u64) {
            self.last_taken[usize::from(self.values[heap - take as usize])] = stamp;
            *steps += 3;
        }

        let (doubts, unseen) = &mut self.doubts[heap % 2];
        let mut next = 0;
        loop {
            let skipped = doubts[next..].iter().position(|doubt| doubt.concerns(heap));
            let Some(skipped) = skipped else {
                next = doubts.len();
                doubts.extend(self.classes.doubt(
                    (*unseen).try_into().ok()?,
                    heap,
                    &digits.splits,
                    steps,
                ));
                *unseen += 1;
                continue;
            };
            let doubt = &doubts[next + skipped];
            next += skipped + 1;
            *steps += 10 + skipped as u64;
            if self.last_taken[usize::from(doubt.value)] == stamp {
                continue;
            }
            let mut is_present = false;
            for &(take, may_be_equal) in digits.splits.iter().take_while(|it| it.0 < heap as u64) {
                let left = heap - take as usize;
                let mut largest = (left - usize::from(!may_be_equal)) / 2;
                if doubt.is_absent_before_block {
                    largest = largest.min(left.saturating_sub(heap - heap % BLOCK));
                }
                is_present =
                    is_present || has_split(&self.values[..left], largest, doubt.value, steps);
            }
            if !is_present {
                return Some(doubt.value);
            }
        }
    }
}

/// Whether a split of `values.len()` tokens, with a part from 1 to `largest`, has the value.
#[inline(always)]
fn has_split(values: &[u16], largest: usize, value: u16, steps: &mut u64) -> bool {
    let left = values.len();
    // Looking at some more splits is harmless, short of the equal one.
    let whole_chunks = largest.next_multiple_of(CHUNK);
    let largest = if whole_chunks * 2 < left { whole_chunks } else { largest };
    let (smalls, last_smalls) = values[1..=largest].as_chunks::<CHUNK>();
    let (last_larges, larges) = values[left - largest..].as_rchunks::<CHUNK>();
    for (small, large) in smalls.iter().zip(larges.iter().rev()) {
        *steps += 3;
        let mut nearest = u16::MAX;
        for at in 0..CHUNK {
            nearest = nearest.min(small[at] ^ large[CHUNK - 1 - at] ^ value);
        }
        if nearest == 0 {
            return true;
        }
    }
    last_smalls.iter().zip(last_larges.iter().rev()).any(|(small, large)| small ^ large == value)
}
