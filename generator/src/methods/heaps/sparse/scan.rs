//! Searches the splits of one heap for a value.

use crate::base::error::Result;
use crate::base::memory::{Counted, Room};

/// Splits compared at once.
const CHUNK: usize = 128;
/// A scan reads this many splits in a step.
pub(super) const SPLITS_PER_STEP: usize = 40;

/// The values of the solved heaps.
#[derive(Default)]
pub(super) struct SolvedValues {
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
