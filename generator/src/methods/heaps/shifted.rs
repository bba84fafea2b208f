//! Values from a big set of takes, a block of heaps at a time. The set is a bitset, and one shifted
//! read of it shows which heaps of the block have some heap as an option.

use super::cost;
use crate::base::error::Result;
use crate::base::meter::{Meter, bytes_of};
use crate::base::simd::Vectors;
use crate::moves::heaps::Digits;
use crate::table::grid::{Cells, value_of};

const WORDS: usize = 64;
const BLOCK: usize = 64 * WORDS;

/// A bit for each heap of the block.
type Lanes = [u64; WORDS];

pub(super) struct Shifted {
    vectors: Vectors,
    /// Bit `BLOCK + amount` for each amount that the heaps so far can take, and a block of room.
    takes: Vec<u64>,
    /// For each value, the heaps that have an option with it.
    reaching: Vec<Lanes>,
    values: Vec<u32>,
}

impl Shifted {
    pub fn new(vectors: Vectors) -> Self {
        Self { vectors, takes: Vec::new(), reaching: Vec::new(), values: vec![0; BLOCK] }
    }

    pub fn bytes(&self) -> u64 {
        bytes_of(&self.takes) + bytes_of(&self.reaching)
    }

    /// It must be called for each heap in turn. The takes must have an end.
    #[inline]
    pub fn solve(
        &mut self,
        digits: &Digits,
        cells: &Cells,
        heap: usize,
        meter: &mut Meter<'_>,
    ) -> Result<u32> {
        if heap.is_multiple_of(BLOCK) {
            let window = digits.shrinks.horizon().min(heap as u64) as usize;
            meter.spend_in_bulk((window + BLOCK) as u64 * (cost::HEAP + WORDS as u64) / 2)?;
            self.takes.resize((window + 2 * BLOCK) / 64 + 2, 0);
            for amount in (heap..heap + BLOCK).filter(|&it| digits.shrinks.contains(it as u64)) {
                self.takes[(BLOCK + amount) / 64] |= 1 << (amount % 64);
            }
            self.vectors.run(
                #[inline(always)]
                || self.solve_block(digits, cells, heap - window..heap, meter),
            )?;
        }
        Ok(self.values[heap % BLOCK])
    }

    /// The block follows the `window`. Value by value, each heap without one takes it if it can.
    #[inline(always)]
    fn solve_block(
        &mut self,
        digits: &Digits,
        cells: &Cells,
        window: std::ops::Range<usize>,
        meter: &Meter<'_>,
    ) -> Result<()> {
        let (start, mut unsolved) = (window.end, [0_u64; WORDS]);
        self.reaching.fill([0; WORDS]);
        for heap in window.start.max(1)..start {
            if let Some(value) = value_of(cells.get(heap)) {
                add_read(&mut self.reaching[value as usize], &self.takes, BLOCK + start - heap);
            }
        }
        self.reaching.resize(self.reaching.len().max(1), [0; WORDS]);
        for (lane, heap) in (start as u64..).take(BLOCK).enumerate() {
            unsolved[lane / 64] |= u64::from(heap >= digits.least.max(1)) << (lane % 64);
            self.reaching[0][lane / 64] |= u64::from(digits.clears.contains(heap)) << (lane % 64);
        }
        for value in 0.. {
            if unsolved == [0; WORDS] {
                break;
            }
            if value == self.reaching.len() {
                meter.reserve(&mut self.reaching, 1, cells.bytes() + bytes_of(&self.takes))?;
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
fn add_read(lanes: &mut Lanes, bits: &[u64], first_bit: usize) {
    let (words, shift) = (&bits[first_bit / 64..][..=WORDS], first_bit % 64);
    for at in 0..WORDS {
        lanes[at] |= words[at] >> shift | words[at + 1] << 1 << (63 - shift);
    }
}
