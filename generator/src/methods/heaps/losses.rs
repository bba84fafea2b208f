//! Outcomes of a game that only takes, at a bit for each heap.
//!
//! Each word of losses marks the later heaps that can move to it, with one shift for a single take
//! or a short range. A long range marks a run, and no heap twice. Where the takes are many and the
//! losses few, each loss marks with the whole set of takes, as a bitset.

use std::ops::Range;

use super::cost;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::base::space::Size;
use crate::moves::heaps::Digits;
use crate::table::bits::Bits;

pub(super) struct Losses<'a> {
    digits: &'a Digits,
    is_misere: bool,
    /// The heaps solved so far. They stay valid after an error, but the sweep cannot go on.
    pub len: u64,
    /// The losses in each word that is solved; and in later ones, the heaps known not to lose.
    words: Vec<u64>,
    /// For each range of takes, the heap up to which it has marked.
    marked: Vec<u64>,
    /// Bit `64 + amount` for each take, and a word of room; empty if that would never pay.
    takes: Vec<u64>,
}

impl<'a> Losses<'a> {
    pub fn new(digits: &'a Digits, is_misere: bool) -> Self {
        let (ranges, mut takes) = (&digits.shrinks, Vec::new());
        let words = ranges.last().map_or(0, |&[_, last]| last / 64 + 3);
        if ranges.len() >= 64 && words < cost::WORD_RANGE * ranges.len() as u64 {
            takes.resize(words as usize, 0);
            ranges.iter().for_each(|&[first, last]| _ = fill(&mut takes, 64 + first..65 + last));
        }
        Self { digits, is_misere, len: 0, words: Vec::new(), marked: vec![0; ranges.len()], takes }
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.words)
    }

    #[inline]
    pub fn outcome(&self, heap: u64) -> Option<u32> {
        let word = self.words[(heap / 64) as usize];
        (heap >= self.digits.least).then_some((!word >> (heap % 64) & 1) as u32)
    }

    pub fn extend_to(&mut self, len: u64, meter: &mut Meter<'_>) -> Result<()> {
        let solved = self.words.len();
        let end = usize::try_from(len.div_ceil(64)).unwrap_or(usize::MAX);
        meter.reserve(&mut self.words, end - solved, 0)?;
        self.words.resize(end, 0);
        self.mark_endings(64 * solved as u64);
        self.marked.fill(0);
        let longest = self.digits.shrinks.last().map_or(0, |&[_, last]| last);
        for at in ((64 * solved as u64).saturating_sub(longest) / 64) as usize..solved {
            meter.spend_in_bulk(self.mark_from(at, solved))?;
        }
        let short_takes = self.digits.shrinks.below(64).fold(0, |mask, take| mask | 1 << take);
        for at in solved..end {
            let (mut free, mut losses) = (!self.words[at], 0);
            while free != 0 {
                let (heap, is_left) = (free.trailing_zeros(), at > 0 || free & 1 == 0);
                losses |= 1 << heap;
                free &= !((if is_left { short_takes | 1 } else { 1 }) << heap);
            }
            self.words[at] = losses;
            self.len = len.min(64 * (at as u64 + 1));
            meter.reached(self.len);
            let steps = cost::LOSS * u64::from(losses.count_ones()) + self.mark_from(at, at + 1);
            meter.spend(steps)?;
            meter.solved_one();
        }
        self.len = len;
        Ok(())
    }

    /// Marks the heaps from `first` on that do not lose, whatever heaps they can leave.
    fn mark_endings(&mut self, first: u64) {
        let Digits { least, ref clears, ref shrinks, .. } = *self.digits;
        let mut mark =
            |heaps: Range<u64>| _ = fill(&mut self.words, heaps.start.max(first)..heaps.end);
        mark(0..least);
        if !self.is_misere {
            return clears.iter().for_each(|&[first, last]| mark(first..last.saturating_add(1)));
        }
        // Those with no move.
        let can_shrink = shrinks.first().map_or(u64::MAX, |it| it[0].saturating_add(least.max(1)));
        let mut stuck = 0;
        for &[first, last] in clears.iter() {
            mark(stuck..first.min(can_shrink));
            stuck = last.saturating_add(1);
        }
        mark(stuck..can_shrink);
    }

    /// Marks the heaps in the words from `first` on that can leave a loss of the word `at`. Returns
    /// the steps taken.
    #[inline]
    fn mark_from(&mut self, at: usize, first: usize) -> u64 {
        // Heap 0 is never left by a take.
        let (losses, mut steps) = (self.words[at] & !u64::from(at == 0), cost::WORD);
        if losses == 0 {
            return steps;
        }
        let by_bitset = u64::from(losses.count_ones()) * self.takes.len() as u64;
        if (1..cost::WORD_RANGE * self.marked.len() as u64).contains(&by_bitset) {
            return steps + self.mark_by_bitset(losses, first - at, first);
        }
        let (base, words) = (64 * at as u64, &mut self.words[..]);
        let ranges = self.digits.shrinks.reaching(64 * (first - at) as u64 - 63);
        let room = 64 * words.len() as u64 - base;
        let skipped = self.marked.len() - ranges.len();
        for (&[low, high], marked) in ranges.iter().zip(&mut self.marked[skipped..]) {
            if low >= room {
                break;
            }
            steps += cost::WORD_RANGE;
            if high - low >= 63 {
                let start = (base + low + u64::from(losses.trailing_zeros())).max(*marked);
                *marked = (base + u64::from(losses.ilog2()) + 1).saturating_add(high);
                steps += fill(words, start.max(64 * first as u64)..*marked);
                continue;
            }
            let (mut reach, mut spread) = (u128::from(losses), 0);
            while spread < high - low {
                let by = (spread + 1).min(high - low - spread);
                (reach, spread) = (reach | reach << by, spread + by);
            }
            let (target, shift) = (at + (low / 64) as usize, low % 64);
            let beyond = reach >> (64 - shift);
            let marks = [(reach as u64) << shift, beyond as u64, (beyond >> 64) as u64];
            for (target, marks) in (target..words.len()).zip(marks).filter(|it| it.0 >= first) {
                words[target] |= marks;
            }
        }
        steps
    }

    /// The same for `losses` in the word that is `distance` before the `first`.
    fn mark_by_bitset(&mut self, losses: u64, distance: usize, first: usize) -> u64 {
        let (takes, mut steps) = (self.takes.get(distance..).unwrap_or_default(), 0);
        for loss in (0..64).filter(|loss| losses >> loss & 1 == 1) {
            let targets = self.words[first..].iter_mut().zip(takes.windows(2));
            steps += targets.len() as u64;
            targets
                .for_each(|(word, takes)| *word |= takes[1] << loss | takes[0] >> 1 >> (63 - loss));
        }
        steps
    }

    pub fn into_bits(mut self, meter: &Meter<'_>) -> Result<Bits> {
        self.words.truncate(self.len.div_ceil(64) as usize);
        if let (Some(last), spare @ 1..) = (self.words.last_mut(), self.len.wrapping_neg() % 64) {
            *last &= u64::MAX >> spare;
        }
        let mut bits =
            Bits { size: Size::of(&[self.len]), losses: self.words, excluded: Vec::new() };
        if self.digits.least > 0 {
            fill(bits.excluded_mut(meter)?, 0..self.digits.least.min(self.len));
        }
        Ok(bits)
    }
}

/// Sets those of the `bits` that the `words` have. Returns how many words that took.
#[inline]
fn fill(words: &mut [u64], bits: Range<u64>) -> u64 {
    let (start, end) = (bits.start, bits.end.min(64 * words.len() as u64));
    if start >= end {
        return 0;
    }
    let (first, last) = ((start / 64) as usize, ((end - 1) / 64) as usize);
    let (head, tail) = (u64::MAX << (start % 64), u64::MAX >> (63 - (end - 1) % 64));
    if first == last {
        words[first] |= head & tail;
    } else {
        words[first] |= head;
        words[first + 1..last].fill(u64::MAX);
        words[last] |= tail;
    }
    (last - first) as u64
}
