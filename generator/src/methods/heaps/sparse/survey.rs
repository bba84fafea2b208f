//! Which heaps of a block may lack each value, as far as the heaps before the block can tell.
//!
//! A *block* is the next heaps to be solved. Its even heaps have one survey, and its odd heaps another.
//! Each heap is a *lane*: one bit of a few words. A *pairing* is two [`Classes`] of solved heaps whose
//! values XOR to the one that is sought, and an *anchor* is one heap of the rarer. The values are taken
//! in order. For each, anchors clear the lanes that have a split of that value, and the value becomes a
//! *candidate* for the lanes that are left.
//!
//! **Invariant.** A lane is cleared only by a split that exists. So below `next_value`, every value
//! that no split of a heap has is among its candidates, and its mex is the first candidate that a
//! scan of that heap does not find. Giving up on the anchors early only leaves more candidates, so
//! the tuned numbers here change the speed and never a value.
//!
//! **Example.** In 0.6 a move takes one token and may split the rest, and the heaps from 1 on have
//! the values 0 1 2 0 1 2 3. Say that a block starts at heap 8, and the value 3 is sought for the
//! heaps 8, 10 and 12. The anchor 7, of value 3, is read against the bitset of the value 0, which has
//! heap 4. As 7 + 4 + 1 is 12, that clears the lane of 12. The anchors of value 1, against the bitset
//! of 2, clear no other. So 3 is a candidate for 8 and 10, and only splits with a part in the block
//! are left to scan. Heap 10 has none of value 3, nor a take, and 3 is its mex.

use super::SPLITS_PER_STEP;
use super::classes::{Classes, HeapBits, MOST_WORDS, Pairing, ShiftedReads};

/// Anchors before the first decision on whether to go on. A decision costs about ten anchors, so
/// they come no sooner, and the gaps then grow.
const FIRST_REVIEW: usize = 96;
/// Anchors of one class tend to find the same lanes, so the pairings take turns of this many.
const ANCHORS_PER_TURN: u32 = 32;
/// What a scan costs, on average, when it finds a value that the anchors missed.
const LUCKY_SCAN_STEPS: usize = 250;

/// A value that was not found among the splits of some heaps.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub value: u16,
    /// Whether every split into two heaps from before the block was tried.
    pub is_absent_before_block: bool,
}

#[derive(Clone, Copy)]
struct Query<'a> {
    value: u16,
    heap: usize,
    classes: &'a Classes,
    splits: &'a [(u64, bool)],
}

/// For the even heaps of a block, or the odd. Values are looked at in order, when first needed.
#[derive(Default)]
pub(super) struct Survey {
    candidates: Vec<Candidate>,
    /// For each 64 candidates, and each lane: a bit for each candidate of its heap.
    candidates_by_heap: Vec<u64>,
    next_value: usize,
    /// The heaps with at least one candidate, and at least two. They may never need a later value.
    with_candidates: [HeapBits; 2],
    pairings: Vec<Pairing>,
}

impl Survey {
    pub fn restart(&mut self) {
        self.candidates.clear();
        self.candidates_by_heap.clear();
        (self.next_value, self.with_candidates) = (0, [[0; MOST_WORDS]; 2]);
    }

    /// The first candidate about `heap` from the `next` on, which it moves past it. `None` only if
    /// every 16-bit value is present.
    #[inline(always)]
    pub fn next_candidate(
        &mut self,
        next: &mut usize,
        heap: usize,
        classes: &Classes,
        splits: &[(u64, bool)],
        steps: &mut u64,
    ) -> Option<Candidate> {
        let block = classes.block;
        loop {
            while *next < self.candidates.len() {
                let word = *next / 64 * 64 * block.words + block.lane(heap);
                let later = self.candidates_by_heap[word] >> (*next % 64);
                if later != 0 {
                    *next += later.trailing_zeros() as usize + 1;
                    return Some(self.candidates[*next - 1]);
                }
                *next = (*next + 1).next_multiple_of(64).min(self.candidates.len());
            }
            self.look_at_next_value(heap, classes, splits, steps)?;
        }
    }

    /// Looks at the values up to `last` for the heaps from `heap` on, before any needs them. Returns
    /// the steps that this took.
    #[inline(always)]
    pub fn look_ahead(
        &mut self,
        last: u16,
        heap: usize,
        classes: &Classes,
        splits: &[(u64, bool)],
    ) -> u64 {
        let mut steps = 0;
        for _ in 0..=last {
            self.look_at_next_value(heap, classes, splits, &mut steps);
        }
        steps
    }

    #[inline(always)]
    fn look_at_next_value(
        &mut self,
        heap: usize,
        classes: &Classes,
        splits: &[(u64, bool)],
        steps: &mut u64,
    ) -> Option<()> {
        let block = classes.block;
        let value = self.next_value.try_into().ok()?;
        self.next_value += 1;
        let mut lanes = [0; MOST_WORDS];
        for (word, lanes) in lanes[..block.words].iter_mut().enumerate() {
            let solved = block.lane(heap).saturating_sub(word * 64);
            *lanes = u64::MAX.checked_shl(solved as u32).unwrap_or(0);
        }
        let query = Query { value, heap, classes, splits };
        let is_absent_before_block = match block.words {
            8 => self.look_for::<8>(query, &mut lanes, steps),
            16 => self.look_for::<16>(query, &mut lanes, steps),
            _ => self.look_for::<MOST_WORDS>(query, &mut lanes, steps),
        };
        self.record(Candidate { value, is_absent_before_block }, &lanes[..block.words]);
        *steps += 30 * block.words as u64;
        Some(())
    }

    /// Clears the lanes in which it finds `value`. Returns whether every anchor was tried.
    #[inline(always)]
    fn look_for<const WORDS: usize>(
        &mut self,
        query: Query<'_>,
        lanes: &mut HeapBits,
        steps: &mut u64,
    ) -> bool {
        let Query { value, heap, classes, splits } = query;
        // A bitset cannot leave out the equal split, whose value is 0.
        if value == 0 && splits.iter().any(|&(_, may_be_equal)| !may_be_equal) {
            return false;
        }
        let mut untried = classes.pairings(value, heap % 2, splits, &mut self.pairings);
        *steps += 4 * (classes.current * splits.len()) as u64;

        let anchor_steps = 4 + WORDS / 6;
        let whole_scan_steps = 50 + heap / 2 * splits.len() / SPLITS_PER_STEP;
        let lucky_scan_steps = LUCKY_SCAN_STEPS.min(whole_scan_steps);
        let mut scans = self.scans_likely(&lanes[..WORDS]);
        let (mut since_review, mut gap) = (0, FIRST_REVIEW);
        let mut found = ShiftedReads::<WORDS>::NONE;
        while untried > 0 {
            for at in 0..self.pairings.len() {
                let tried =
                    classes.find_splits(&mut self.pairings[at], ANCHORS_PER_TURN, &mut found);
                *steps += (15 + anchor_steps * tried) as u64;
                (untried, since_review) = (untried - tried, since_review + tried);
                if since_review < gap || untried < gap {
                    continue;
                }
                found.clear_from(lanes);
                let before = std::mem::replace(&mut scans, self.scans_likely(&lanes[..WORDS]));
                *steps += 8 * WORDS as u64;
                // Go on if the last anchors spared scans worth eight times their cost, or if all the rest cost
                // little beside whole scans. The weights are measured on the benchmark's games.
                let has_paid =
                    (before - scans) * lucky_scan_steps >= 64 * since_review * anchor_steps;
                let will_pay = scans * whole_scan_steps >= 3 * untried * anchor_steps;
                if scans == 0 || !(has_paid || will_pay) {
                    return false;
                }
                (since_review, gap) = (0, if has_paid { gap + gap / 8 } else { 2 * gap });
            }
            self.pairings.retain(|pairing| pairing.untried > 0);
        }
        found.clear_from(lanes);
        true
    }

    /// In eighths, how many of these heaps will come to need the value. About half of the candidates
    /// turn out to be the mex, so each earlier one halves the chance.
    #[inline(always)]
    fn scans_likely(&self, lanes: &[u64]) -> usize {
        let [once, twice] = &self.with_candidates;
        let mut eighths = 0;
        for ((lanes, once), twice) in lanes.iter().zip(once).zip(twice) {
            eighths += 2 * lanes.count_ones()
                + 2 * (lanes & !twice).count_ones()
                + 4 * (lanes & !once).count_ones();
        }
        eighths as usize
    }

    #[inline(always)]
    fn record(&mut self, candidate: Candidate, lanes: &[u64]) {
        if lanes.iter().all(|&word| word == 0) {
            return;
        }
        let number = self.candidates.len();
        self.candidates.push(candidate);
        let first = number / 64 * 64 * lanes.len();
        self.candidates_by_heap.resize(first + 64 * lanes.len(), 0);
        let (by_word, _) = self.candidates_by_heap[first..].as_chunks_mut::<64>();
        for (word, (by_lane, &lanes)) in by_word.iter_mut().zip(lanes).enumerate() {
            for (lane, candidates) in by_lane.iter_mut().enumerate() {
                *candidates |= ((lanes >> lane) & 1) << (number % 64);
            }
            self.with_candidates[1][word] |= self.with_candidates[0][word] & lanes;
            self.with_candidates[0][word] |= lanes;
        }
    }
}
