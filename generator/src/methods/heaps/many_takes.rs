//! Values of a game that only takes, where the takes are too many to mark one by one.

use super::cost;
use super::values::HeapMex;
use crate::base::bits::{or_shifted, set};
use crate::base::simd::Vectors;
use crate::base::{Counted, Lease, Meter, Result};
use crate::methods::value_set::ValueSet;
use crate::moves::Digits;
use crate::table::{Cells, value_of};

/// The steps of moving one range of takes on by a heap.
const SLIDING_RANGE: u64 = 20;

/// The cheaper of the two ways here, unless marking is cheaper still.
pub(super) fn suited(digits: &Digits) -> Option<Box<dyn HeapMex>> {
    let lengths = digits.shrinks.iter().map(|[first, last]| last - first + 1);
    let marking = lengths.sum::<u64>().saturating_mul(cost::MARK);
    let sliding = SLIDING_RANGE * (1 + digits.shrinks.len() as u64);
    let shifted = digits.shrinks.last().map_or(0, |&[_, last]| last / 64) + cost::HEAP;
    (digits.only_takes() && marking > sliding.min(shifted)).then(|| match sliding <= shifted {
        true => Box::<Sliding>::default() as _,
        false => Box::new(Shifted::new(Vectors::default())) as _,
    })
}

/// For a few ranges, however long: from one heap to the next, each gains one option and loses one.
#[derive(Default)]
pub(super) struct Sliding {
    options: ValueSet,
    /// The bytes that the `options` have grown by.
    bytes: u64,
    lease: Lease,
}

impl HeapMex for Sliding {
    fn mex(&mut self, game: &Digits, cells: &Cells, heap: usize, meter: &mut Meter) -> Result<u32> {
        let (heap, options) = (heap as u64, &mut self.options);
        let value_left_by = |take: u64| match take < heap {
            true => value_of(cells.get((heap - take) as usize)),
            false => None,
        };
        let (mut ranges, mut grown) = (1, 0);
        for &[first, last] in game.shrinks.iter().take_while(|&&[first, _]| first < heap) {
            grown += value_left_by(first).map_or(0, |value| options.add(value));
            if let Some(value) = value_left_by(last.saturating_add(1)) {
                options.remove(value);
            }
            ranges += 1;
        }
        meter.spend(cost::HEAP + SLIDING_RANGE * ranges)?;
        if grown > 0 {
            self.bytes += grown;
            meter.room.lease(&mut self.lease, self.bytes)?;
        }
        // Taking the whole heap is an option of value 0.
        let mex = options.present.next_gap(game.clears.contains(heap).into());
        Ok(mex.try_into().unwrap_or(u32::MAX))
    }
}

const WORDS: usize = 64;
const BLOCK: usize = 64 * WORDS;

/// A bit for each heap of the block.
type BlockBits = [u64; WORDS];

/// For a big set of takes that has an end. The set is a bitset, and one shifted read of it shows
/// which heaps of a block have some heap as an option.
#[derive(Default)]
pub(super) struct Shifted {
    vectors: Vectors,
    /// Bit `BLOCK + amount` for each amount that the heaps so far can take, and a block of room.
    takes: Counted<u64>,
    /// For each value, the heaps that have an option with it.
    reaching: Counted<BlockBits>,
    values: Vec<u32>,
}

impl Shifted {
    pub fn new(vectors: Vectors) -> Self {
        Self { vectors, values: vec![0; BLOCK], ..Self::default() }
    }

    /// The block follows the `window`. Value by value, each heap without one takes it if it can.
    #[inline(always)]
    fn solve_block(
        &mut self,
        digits: &Digits,
        cells: &Cells,
        window: std::ops::Range<usize>,
        meter: &Meter,
    ) -> Result<()> {
        let (start, mut unsolved) = (window.end, [0_u64; WORDS]);
        self.reaching.fill([0; WORDS]);
        for heap in window.start.max(1)..start {
            if let Some(value) = value_of(cells.get(heap)) {
                add_read(&mut self.reaching[value as usize], &self.takes, BLOCK + start - heap);
            }
        }
        if self.reaching.is_empty() {
            self.reaching.push([0; WORDS]);
        }
        for (lane, heap) in (start as u64..).take(BLOCK).enumerate() {
            unsolved[lane / 64] |= u64::from(heap >= digits.least.max(1)) << (lane % 64);
            self.reaching[0][lane / 64] |= u64::from(digits.clears.contains(heap)) << (lane % 64);
        }
        for value in 0.. {
            if unsolved == [0; WORDS] {
                break;
            }
            if value == self.reaching.len() {
                meter.room.reserve(&mut self.reaching, 1)?;
                self.reaching.push([0; WORDS]);
            }
            let reaching = &mut self.reaching[value];
            for word in 0..WORDS {
                while let free @ 1.. = unsolved[word] & !reaching[word] {
                    let lane = 64 * word + free.trailing_zeros() as usize;
                    unsolved[word] ^= 1 << (lane % 64);
                    self.values[lane] = value as u32;
                    add_read(reaching, &self.takes, BLOCK - lane);
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn add_read(lanes: &mut BlockBits, bits: &[u64], first_bit: usize) {
    // With a fixed length, the loop is unrolled.
    or_shifted(lanes, &bits[first_bit / 64..][..=WORDS], first_bit % 64);
}

impl HeapMex for Shifted {
    fn mex(&mut self, game: &Digits, cells: &Cells, heap: usize, meter: &mut Meter) -> Result<u32> {
        if heap.is_multiple_of(BLOCK) {
            let window = game.shrinks.horizon().min(heap as u64) as usize;
            meter.spend_in_bulk((window + BLOCK) as u64 * (cost::HEAP + WORDS as u64) / 2)?;
            let (words, held) = ((window + 2 * BLOCK) / 64 + 2, self.takes.len());
            meter.room.reserve(&mut self.takes, words - held)?;
            self.takes.resize(words, 0);
            for amount in (heap..heap + BLOCK).filter(|&it| game.shrinks.contains(it as u64)) {
                set(&mut self.takes, BLOCK + amount);
            }
            self.vectors.run(
                #[inline(always)]
                || self.solve_block(game, cells, heap - window..heap, meter),
            )?;
        }
        Ok(self.values[heap % BLOCK])
    }
}
