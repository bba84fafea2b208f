//! Outcomes of a game that only takes, at a bit for each heap.
//!
//! Each word of losses marks the later heaps that can move to it, with one shift for a single take
//! or a short range. A long range marks a run, and no heap twice.

use std::ops::Range;

use super::{Prefix, Request};
use crate::base::bits::fill;
use crate::base::{Counted, Meter, Result, Size};
use crate::methods::{Stop, Try};
use crate::moves::{Digits, Subject};
use crate::table::{Bits, Dense};

/// Steps of work: one heap's share of a search for a period, which reads the bits one by one.
const LOOK_AT_A_BIT: u64 = 24;
/// Solving a word of outcomes, each loss in it, and marking the heaps that one range leads from.
const WORD: u64 = 20;
const LOSS: u64 = 4;
const WORD_RANGE: u64 = 10;
const HEAPS_PER_BYTE: u64 = 8;
/// With so many ranges, a sieve of the set is quicker than marking for each range.
const MANY_RANGES: usize = 64;

pub(super) fn start(digits: &Digits, goal: Request) -> Try<Option<Box<dyn Prefix + '_>>> {
    if goal.subject != Subject::Outcomes || !digits.only_takes() {
        return Ok(None);
    }
    let seeks_a_period = goal.last_look(HEAPS_PER_BYTE, u64::MAX) > digits.largest_take();
    let is_big_set = digits.shrinks.len() >= MANY_RANGES && !digits.shrinks.is_endless();
    if goal.wants_heaps && is_big_set && digits.floor() == Some(0) && !seeks_a_period {
        return Err(Stop::Declined("the takes are a big set, and the heaps too few to repeat"));
    }
    let (words, marked) = (Counted::default(), vec![0; digits.shrinks.len()]);
    Ok(Some(Box::new(Losses { digits, is_misere: goal.is_misere, len: 0, words, marked })))
}

struct Losses<'a> {
    digits: &'a Digits,
    is_misere: bool,
    len: u64,
    /// The losses in each word that is solved; and in later ones, the heaps known not to lose.
    words: Counted<u64>,
    /// For each range of takes, the heap up to which it has marked.
    marked: Vec<u64>,
}

impl Prefix for Losses<'_> {
    fn len(&self) -> u64 {
        self.len
    }

    #[inline]
    fn at(&self, heap: u64) -> Option<u32> {
        let word = self.words[(heap / 64) as usize];
        (heap >= self.digits.least).then_some((!word >> (heap % 64) & 1) as u32)
    }

    fn extend_to(&mut self, len: u64, meter: &mut Meter) -> Result<()> {
        let solved = self.words.len();
        let end = usize::try_from(len.div_ceil(64)).unwrap_or(usize::MAX);
        meter.room.reserve(&mut self.words, end - solved)?;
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
            let steps = LOSS * u64::from(losses.count_ones()) + self.mark_from(at, at + 1);
            meter.spend(steps)?;
            meter.solved_one();
        }
        self.len = len;
        Ok(())
    }

    fn finish(mut self: Box<Self>, meter: &Meter) -> Result<Dense> {
        self.words.truncate(self.len.div_ceil(64) as usize);
        if let (Some(last), spare @ 1..) = (self.words.last_mut(), self.len.wrapping_neg() % 64) {
            *last &= u64::MAX >> spare;
        }
        let mut bits =
            Bits { size: Size::of(&[self.len]), losses: self.words, excluded: Counted::default() };
        if self.digits.least > 0 {
            fill(bits.excluded_mut(meter)?, 0..self.digits.least.min(self.len));
        }
        Ok(Dense::Bits(bits))
    }

    fn density(&self) -> (u64, u64) {
        (HEAPS_PER_BYTE, LOOK_AT_A_BIT)
    }
}

impl Losses<'_> {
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
        let (losses, mut steps) = (self.words[at] & !u64::from(at == 0), WORD);
        if losses == 0 {
            return steps;
        }
        let (base, words) = (64 * at as u64, &mut self.words[..]);
        let ranges = self.digits.shrinks.reaching(64 * (first - at) as u64 - 63);
        let room = 64 * words.len() as u64 - base;
        let skipped = self.marked.len() - ranges.len();
        for (&[low, high], marked) in ranges.iter().zip(&mut self.marked[skipped..]) {
            if low >= room {
                break;
            }
            steps += WORD_RANGE;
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
}
