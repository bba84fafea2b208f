//! Games that split a heap in three, from the values of each heap's splits in two.
//!
//! Most values below a heap's own are those of a part beside two equal ones. Only the rest are
//! sought, a word of them at a time, among the pairs that go with each smallest part.

use super::cost;
use super::values::HeapMex;
use crate::base::bits::{packed, set};
use crate::base::{Counted, Meter, Result};
use crate::moves::Digits;
use crate::table::Cells;

/// Steps of work: a heap apart from its options; and reading a word of one set of pairs, and again
/// for adding a third part to those.
const HEAP: u64 = 100;
const PROBE: u64 = 12;

/// For a game that splits in three, whose parts may be equal, and that has no move without a choice.
pub(super) fn suited(digits: &Digits) -> Option<Box<dyn HeapMex>> {
    let mut triples = Triples::default();
    triples.starts.push(0);
    let suits = digits.most_parts() == 3 && digits.allows_equal_parts() && digits.jumps.is_empty();
    suits.then(|| Box::new(triples) as _)
}

/// A set of values has a bit for each, and may end after the last that is set.
#[derive(Default)]
struct Triples {
    values: Counted<u32>,
    /// The OR of them all, which no XOR of them passes.
    all_bits: u32,
    /// For each heap in turn, the values of its splits in two; and where each heap's set starts.
    pairs: Counted<u64>,
    starts: Counted<usize>,
    /// For even heaps and for odd: the values of the options that have two equal parts of three.
    twinned: [Vec<u64>; 2],
    marks: Vec<bool>,
}

impl HeapMex for Triples {
    fn mex(&mut self, digits: &Digits, _: &Cells, heap: usize, meter: &mut Meter) -> Result<u32> {
        self.add_pairs(meter)?;
        let left_by = |take: u64| (heap as u64).checked_sub(take).map(|left| left as usize);
        let lefts = Vec::from_iter(digits.triples.iter().map_while(|&take| left_by(take)));
        let insert = |values: &mut [u64], value: u32| set(values, value as usize);

        let twinned = &mut self.twinned[heap % 2];
        twinned.resize(self.all_bits as usize / 64 + 2, 0);
        for left in lefts.iter().filter(|&&left| left > 2) {
            insert(twinned, self.values[left - 2]);
        }
        let (mut present, mut steps) = (twinned.clone(), HEAP);
        present[0] |= u64::from(digits.clears.contains(heap as u64));
        for take in digits.shrinks.below(heap as u64) {
            insert(&mut present, self.values[heap - take as usize]);
            steps += cost::MARK;
        }
        for left in digits.splits.iter().map_while(|&(take, _)| left_by(take)) {
            present.iter_mut().zip(self.pairs_of(left)).for_each(|(word, pairs)| *word |= pairs);
            steps += present.len() as u64;
        }

        let least_absent = present.iter().enumerate().find_map(|(word, present)| {
            let narrow = |unseen, &left| self.without_triples(left, word, unseen, &mut steps);
            let absent = lefts.iter().fold(!present, narrow);
            (absent != 0).then(|| 64 * word + absent.trailing_zeros() as usize)
        });
        let value = least_absent.expect("the last word is past every XOR of the values");
        meter.spend(steps + present.len() as u64)?;
        self.values.push(value as u32);
        self.all_bits |= value as u32;
        Ok(value as u32)
    }
}

impl Triples {
    /// Stores the pairs of the next heap, whose parts are all solved.
    fn add_pairs(&mut self, meter: &mut Meter) -> Result<()> {
        let parts = self.values.get(1..).unwrap_or_default();
        meter.spend(2 * parts.len() as u64 + u64::from(self.all_bits))?;
        self.marks.clear();
        self.marks.resize(self.all_bits as usize + 1, false);
        let marks = &mut self.marks[..];
        for (small, large) in parts[..parts.len().div_ceil(2)].iter().zip(parts.iter().rev()) {
            marks[(small ^ large) as usize] = true;
        }
        marks.iter().rposition(|&it| it).into_iter().for_each(|last| self.marks.truncate(last + 1));
        let pairs = packed(&self.marks, |it| it);
        meter.room.reserve(&mut self.pairs, pairs.len())?;
        meter.room.reserve(&mut self.starts, 1)?;
        meter.room.reserve(&mut self.values, 1)?;
        self.pairs.extend(pairs);
        self.starts.push(self.pairs.len());
        Ok(())
    }

    #[inline]
    fn pairs_of(&self, heap: usize) -> &[u64] {
        &self.pairs[self.starts[heap]..self.starts[heap + 1]]
    }

    /// Those of the `unseen` values, which are one `word` of them, that no split of `left` in three has.
    fn without_triples(&self, left: usize, word: usize, mut unseen: u64, steps: &mut u64) -> u64 {
        // Near heaps have like values, and so rule out the same ones.
        let stride = (left / 3).isqrt() | 1;
        for first in 1..=stride {
            for smallest in (first..=left / 3).step_by(stride) {
                if unseen == 0 {
                    return 0;
                }
                let value = self.values[smallest];
                let pairs = self.pairs_of(left - smallest).get(word ^ (value as usize / 64));
                if let Some(&pairs @ 1..) = pairs {
                    unseen &= !xored(pairs, value);
                    *steps += PROBE;
                }
                *steps += PROBE;
            }
        }
        unseen
    }
}

/// Moves each bit of `word` to its place XOR the low six bits of `value`.
#[inline]
fn xored(word: u64, value: u32) -> u64 {
    (0..6).fold(word, |word, bit| {
        let (distance, lower_halves) = (1 << bit, u64::MAX / ((1 << (1 << bit)) + 1));
        let swapped = (word & lower_halves) << distance | (word >> distance) & lower_halves;
        std::hint::select_unpredictable(value & distance != 0, swapped, word)
    })
}
