//! Which heaps of a block can split into two earlier heaps whose values XOR to a given one.
//!
//! Heaps are classed by value and parity, and each class is a bitset. One heap, the *anchor*, and
//! one shifted read of its partner class then answer for [`LANES`] heaps at once. Of two classes
//! that XOR to the value, the rarer supplies the anchors. So a value that occurs is found after a
//! few anchors, because the commonest partners are tried first. And in a sparse space a value that
//! does not occur costs one anchor for each rare heap, with no need to find the mask.

use std::cmp::Reverse;

use crate::meter::bytes_of;

const WORDS: usize = 8;
/// The heaps of one parity in a block.
const LANES: usize = WORDS * 64;
pub(super) const BLOCK: usize = 2 * LANES;
/// Anchors between looks at whether any heap is still in doubt.
const ANCHORS_AT_ONCE: usize = 12;
/// Searching one heap reads this many splits in the time that one anchor takes.
const SPLITS_PER_ANCHOR: usize = 96;

type Lanes = [u64; WORDS];

/// A value that was not found among the splits of some heaps of the block.
pub(super) struct Doubt {
    pub value: u16,
    /// Whether every split into two heaps from before the block was tried.
    pub is_absent_before_block: bool,
    lanes: Lanes,
}

impl Doubt {
    #[inline(always)]
    pub fn concerns(&self, heap: usize) -> bool {
        let lane = heap % BLOCK / 2;
        (self.lanes[lane / 64] >> (lane % 64)) & 1 != 0
    }
}

#[derive(Default)]
struct Class {
    heaps: Vec<u32>,
    /// Bit `LANES + heap / 2` for each heap. Enough zero words follow the last set bit that a read
    /// which runs past the end holds no set bit.
    bits: Vec<u64>,
    /// Its place in `commonest_first`.
    rank: usize,
}

#[derive(Default)]
pub(super) struct Classes {
    /// At `2 * value + parity`.
    classes: Vec<Class>,
    /// The classes that are not empty.
    commonest_first: Vec<usize>,
    /// The first heap of the block. Those before it are classed, but for heap 0, which is no part.
    block_start: usize,
    bytes: u64,
}

impl Classes {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Starts the block that follows `values`.
    pub fn catch_up(&mut self, values: &[u16]) {
        for (heap, &value) in values.iter().enumerate().skip(self.block_start.max(1)) {
            let number = 2 * usize::from(value) + heap % 2;
            if number >= self.classes.len() {
                self.classes.resize_with(number + 1, Class::default);
            }
            let (class, bit) = (&mut self.classes[number], LANES + heap / 2);
            if class.heaps.is_empty() {
                self.commonest_first.push(number);
            }
            class.heaps.push(heap as u32);
            class.bits.resize(bit / 64 + WORDS + 1, 0);
            class.bits[bit / 64] |= 1 << (bit % 64);
        }
        self.block_start = values.len();
        self.commonest_first.sort_by_key(|&number| Reverse(self.classes[number].heaps.len()));
        self.bytes = 0;
        for (rank, &number) in self.commonest_first.iter().enumerate() {
            let class = &mut self.classes[number];
            class.rank = rank;
            self.bytes += bytes_of(&class.heaps) + bytes_of(&class.bits);
        }
    }

    /// Looks for `value` among the splits of `heap` and of the later heaps of its parity in the
    /// block. Returns `None` if all of them have it.
    #[inline(always)]
    pub fn doubt(
        &self,
        value: u16,
        heap: usize,
        splits: &[(u64, bool)],
        steps: &mut u64,
    ) -> Option<Doubt> {
        let first_lane = heap % BLOCK / 2;
        let mut lanes: Lanes = std::array::from_fn(|word| {
            u64::MAX.checked_shl(first_lane.saturating_sub(word * 64) as u32).unwrap_or(0)
        });
        let unfinished = |lanes| Some(Doubt { value, is_absent_before_block: false, lanes });
        // A bitset cannot leave out the equal split, whose value is 0.
        if value == 0 && splits.iter().any(|&(_, may_be_equal)| !may_be_equal) {
            return unfinished(lanes);
        }
        let first_heap = self.block_start + heap % 2;
        let anchors_per_search = 1 + heap / 2 * splits.len() / SPLITS_PER_ANCHOR;
        let (mut anchors_tried, mut next_review) = (0, anchors_per_search);
        for (rank, &number) in self.commonest_first.iter().enumerate() {
            let partners = &self.classes[number].bits[..];
            for &(take, _) in splits.iter().take_while(|it| it.0 < (first_heap + BLOCK) as u64) {
                *steps += 3;
                let take = take as usize;
                let anchor_class = number ^ (2 * usize::from(value)) ^ ((first_heap + take) % 2);
                let anchors = self.classes.get(anchor_class).filter(|class| class.rank >= rank);
                let Some(anchors) = anchors else { continue };
                // The partner of `anchor` in the first lane is this heap less the anchor.
                let padded_left = first_heap + BLOCK - take;
                for group in anchors.heaps.chunks(ANCHORS_AT_ONCE) {
                    for &anchor in group {
                        clear_partners(
                            &mut lanes,
                            partners,
                            padded_left.wrapping_sub(anchor as usize) / 2,
                        );
                    }
                    *steps += 3 + 3 * group.len() as u64;
                    if lanes.iter().fold(0, |any, word| any | word) == 0 {
                        return None;
                    }
                    anchors_tried += group.len();
                    if anchors_tried >= next_review {
                        // Give up once the anchors have cost what searching each heap left would.
                        let left: u32 = lanes.iter().map(|word| word.count_ones()).sum();
                        if anchors_tried >= left as usize * anchors_per_search {
                            return unfinished(lanes);
                        }
                        next_review += anchors_per_search;
                    }
                }
            }
        }
        Some(Doubt { value, is_absent_before_block: true, lanes })
    }
}

/// Clears each lane whose bit is set in `partners`, counting from `first_bit`.
#[inline(always)]
fn clear_partners(lanes: &mut Lanes, partners: &[u64], first_bit: usize) {
    let (word, shift) = (first_bit / 64, first_bit % 64);
    if let Some(window) = partners.get(word..word + WORDS + 1) {
        for at in 0..WORDS {
            lanes[at] &= !((window[at] >> shift) | ((window[at + 1] << 1) << (63 - shift)));
        }
    }
}
