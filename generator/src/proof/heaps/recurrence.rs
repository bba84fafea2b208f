//! Checks that solved heaps are the mex of their options, with no code of the solvers.
//!
//! Where no heap is split, it checks them all. Where one is, a heap has too many options for that.
//! It then checks the first heaps, and as many again that are spread over the rest.

use super::SolvedHeaps;
use crate::base::Meter;
use crate::base::bits::{is_set, or_shifted, set};
use crate::moves::{Digits, ENDLESS, Subject};

/// How many splits may be read however little the solver did, and one for each so many of its steps.
const FREE_SPLITS: u64 = 1 << 17;
const STEPS_FOR_A_SPLIT: u64 = 256;
/// So many words of a bitset cost about what one range does in [`SolvedHeaps::by_counts`].
const WORDS_FOR_A_RANGE: u64 = 16;

impl SolvedHeaps<'_> {
    /// It charges no work, and takes at most a few times what solving the heaps did.
    pub(super) fn follows_the_rules(&self, digits: &Digits, meter: &Meter) -> bool {
        let is_sound = |heap| (self.at)(heap).is_some() == (heap >= digits.least);
        let longest = digits.shrinks.last().map_or(0, |&[_, last]| last);
        let is_big_set = longest / 64 < WORDS_FOR_A_RANGE * digits.shrinks.len() as u64
            && digits.shrinks.len() > 16
            && digits.most_parts() == 1
            && digits.jumps.is_empty();
        (0..self.len).all(is_sound)
            && match is_big_set {
                true => self.by_bitsets(digits, longest),
                false => self.by_counts(digits, FREE_SPLITS + meter.spent() / STEPS_FOR_A_SPLIT),
            }
    }

    /// The value of an option that leaves nothing.
    fn nothing(&self) -> u32 {
        self.is_misere.into()
    }

    /// Keeps count of the values that the ranges of takes reach. At most so many `splits` are read.
    fn by_counts(&self, digits: &Digits, splits: u64) -> bool {
        let largest = (0..self.len).filter_map(self.at).max().unwrap_or(0) as usize;
        let (mut counts, mut total) = (vec![0_u64; (largest + 2).next_power_of_two()], 0_u64);
        // Every value below `least_absent` has a count. It is only a place to start looking.
        let mut least_absent = 0;
        // The last heap that had each value by another move, plus 1.
        let mut stamps = vec![0; counts.len()];
        let (mut credit, per_heap) = (splits / 2, (splits / 2).div_ceil(self.len));
        (0..self.len).all(|heap| {
            // Heap 0 is never left by a take.
            let left_by = |take: u64| (take < heap).then(|| (self.at)(heap - take)).flatten();
            for &[first, last] in digits.shrinks.iter().take_while(|&&[first, _]| first < heap) {
                if let Some(value) = left_by(first) {
                    (counts[value as usize], total) = (counts[value as usize] + 1, total + 1);
                }
                if let Some(value) = left_by(last.saturating_add(1)) {
                    (counts[value as usize], total) = (counts[value as usize] - 1, total - 1);
                    if counts[value as usize] == 0 {
                        least_absent = least_absent.min(value as usize);
                    }
                }
            }
            let cost = splits_of(digits, heap);
            credit = credit.saturating_add(per_heap);
            let Some(value) = (self.at)(heap).filter(|_| cost <= credit) else { return true };
            credit -= cost;
            let mut has_a_move = total > 0;
            self.other_options(digits, heap, &mut |option| {
                (stamps[option as usize], has_a_move) = (heap + 1, true);
            });
            least_absent += counts[least_absent..].iter().take_while(|&&it| it > 0).count();
            let mex =
                (least_absent..counts.len()).find(|&it| counts[it] == 0 && stamps[it] != heap + 1);
            let by_the_mex = self.subject.of(mex.unwrap_or(counts.len()) as u32);
            value == if self.is_misere && !has_a_move { 1 } else { by_the_mex }
        })
    }

    /// Gives `meet` the value of each option but those that take from `heap` and leave one part.
    fn other_options(&self, digits: &Digits, heap: u64, meet: &mut dyn FnMut(u32)) {
        let at = |part| (self.at)(part).unwrap_or(0);
        if digits.clears.contains(heap) {
            meet(self.nothing());
        }
        for parts in digits.jumps.iter().filter_map(|jump| jump.parts_from(heap)) {
            meet(parts.map(at).reduce(|a, b| a ^ b).unwrap_or(self.nothing()));
        }
        // No theorem covers a game whose parts must differ, so equal ones are always allowed.
        for left in digits.splits.iter().filter_map(|&(take, _)| heap.checked_sub(take)) {
            (1..left / 2 + 1).for_each(|small| meet(at(small) ^ at(left - small)));
        }
        for left in digits.triples.iter().filter_map(|&take| heap.checked_sub(take)) {
            for least in 1..left / 3 + 1 {
                let (own, rest) = (at(least), left - least);
                (least..rest / 2 + 1).for_each(|middle| meet(own ^ at(middle) ^ at(rest - middle)));
            }
        }
    }

    /// For a big set of takes. Value by value, the heaps that have it mark all those that can move
    /// to them: which must be each heap of a higher value, and none of the same.
    fn by_bitsets(&self, digits: &Digits, longest: u64) -> bool {
        let words = self.len.div_ceil(64) as usize;
        // After a word of room, so that a read can start before the take 0.
        let mut takes = vec![0; (longest / 64) as usize + 2];
        digits.shrinks.below(ENDLESS).for_each(|take| set(&mut takes, 64 + take as usize));
        let mut unjudged = Vec::from_iter(digits.least..self.len);
        let has_a_move = |heap: u64| {
            digits.clears.contains(heap)
                || heap.saturating_sub(digits.shrinks[0][0]) >= digits.least.max(1)
        };
        // Under misère play a heap with no move is won.
        let mut stuck = unjudged.extract_if(.., |&mut heap| self.is_misere && !has_a_move(heap));
        if !stuck.all(|heap| (self.at)(heap) == Some(1)) {
            return false;
        }
        drop(stuck);
        // A win needs a lost option, and no more.
        for value in 0..if self.subject == Subject::Outcomes { 1 } else { u32::MAX } {
            let (mut reaches, mut holds) = (vec![0; words], true);
            unjudged.retain(|&heap| {
                let can_clear = value == self.nothing() && digits.clears.contains(heap);
                let has_it = (self.at)(heap) == Some(value);
                holds &= has_it != (can_clear || is_set(&reaches, heap as usize));
                if has_it && heap > 0 {
                    or_shifted(&mut reaches[heap as usize / 64..], &takes, 64 - heap as usize % 64);
                }
                !has_it
            });
            if !holds || unjudged.is_empty() {
                return holds;
            }
        }
        true
    }
}

/// About how many ways `heap` can be split.
fn splits_of(digits: &Digits, heap: u64) -> u64 {
    let in_three = (heap / 3).saturating_mul(heap / 4).saturating_mul(digits.triples.len() as u64);
    in_three.saturating_add(heap / 2 * digits.splits.len() as u64)
}
