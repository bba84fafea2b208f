//! Values from ranges of takes, however long: from one heap to the next, each range gains one
//! option and loses one.

use super::cost;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::moves::heaps::Digits;
use crate::table::grid::{Cells, value_of};

#[derive(Default)]
pub(super) struct Sliding {
    /// How many options have each value. There is room for more values than any heap has.
    counts: Vec<u64>,
    /// A bit for each value that an option has; then a bit for each full word of those; and so on.
    levels: Vec<Vec<u64>>,
}

impl Sliding {
    pub fn bytes(&self) -> u64 {
        bytes_of(&self.counts) + self.levels.iter().map(bytes_of).sum::<u64>()
    }

    /// It must be called for each heap in turn.
    #[inline]
    pub fn solve(
        &mut self,
        digits: &Digits,
        cells: &Cells,
        heap: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u32> {
        if self.counts.is_empty() {
            self.grow(cells.bytes(), meter)?;
        }
        let value_left_by = |take: u64| match take < heap {
            true => value_of(cells.get((heap - take) as usize)),
            false => None,
        };
        let mut ranges = 1;
        for &[first, last] in digits.shrinks.iter().take_while(|&&[first, _]| first < heap) {
            value_left_by(first).into_iter().for_each(|value| self.add(value));
            value_left_by(last.saturating_add(1)).into_iter().for_each(|value| self.remove(value));
            ranges += 1;
        }
        meter.spend(cost::HEAP + cost::SLIDING_RANGE * ranges)?;
        let clears = digits.clears.contains(heap);
        clears.then(|| self.add(0));
        let mex = self.least_missing();
        clears.then(|| self.remove(0));
        if mex + 2 > self.counts.len() {
            self.grow(cells.bytes(), meter)?;
        }
        Ok(mex.try_into().unwrap_or(u32::MAX))
    }

    #[inline]
    fn add(&mut self, value: u32) {
        let mut at = value as usize;
        self.counts[at] += 1;
        for level in &mut self.levels {
            level[at / 64] |= 1 << (at % 64);
            if level[at / 64] != u64::MAX {
                break;
            }
            at /= 64;
        }
    }

    #[inline]
    fn remove(&mut self, value: u32) {
        let mut at = value as usize;
        self.counts[at] -= 1;
        if self.counts[at] == 0 {
            for level in &mut self.levels {
                level[at / 64] &= !(1 << (at % 64));
                at /= 64;
            }
        }
    }

    #[inline]
    fn least_missing(&self) -> usize {
        self.levels.iter().rev().fold(0, |at, level| 64 * at + level[at].trailing_ones() as usize)
    }

    #[cold]
    fn grow(&mut self, beside: u64, meter: &Meter<'_>) -> Result<()> {
        meter.reserve(&mut self.counts, 64, beside)?;
        self.counts.resize(self.counts.capacity(), 0);
        let mut level = packed(&self.counts, |count| count > 0);
        self.levels.clear();
        while level.len() > 1 {
            let above = packed(&level, |word| word == u64::MAX);
            self.levels.push(std::mem::replace(&mut level, above));
        }
        self.levels.push(level);
        Ok(())
    }
}

/// A bit for each item.
#[inline]
pub(super) fn packed<T: Copy>(items: &[T], is_set: impl Fn(T) -> bool) -> Vec<u64> {
    let word =
        |items: &[T]| items.iter().rev().fold(0, |word, &it| word << 1 | u64::from(is_set(it)));
    items.chunks(64).map(word).collect()
}
