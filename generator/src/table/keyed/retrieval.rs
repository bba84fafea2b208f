//! A static function, by ribbon retrieval: it stores no keys, and little more than the bits of the
//! values' codes.
//!
//! A key's hash picks a window of 63 stored bits, and each bit of its code is the parity of a
//! pseudorandom subset of that window. Those are linear equations, whose matrix is a narrow band.
//! Keys are hashed into shards, and each shard gets the fewest bytes that one of a few seeds makes
//! solvable. A shard's windows reach into the next, so a *segment* of shards ends in an empty one.
//! Threads solve a segment each.

use super::{Code, Entries};
use crate::base::threads::{available, share};
use crate::base::{Result, Room};
use crate::emit::{MIXERS, Packed, width_of};

/// Smaller shards need more offsets, and larger ones more slack.
const EQUATIONS_PER_SHARD: u64 = 1024;
pub(super) const SHARDS_PER_SEGMENT: u64 = 128;
pub(super) const SEEDS: u64 = 8;
/// A shard that fails at this many lengths has equations that contradict each other at any.
const MOST_LENGTHS: usize = 256;
/// With more equations waiting than this, a window seldom has room for them all.
const MOST_WAITING: u32 = 60;
/// Keys with longer words than this would bring their equations in bursts that need much slack. So
/// each bit then has its own window, which costs a lookup a little time.
const LONGEST_MEAN_WORD: u64 = 4;

/// An equation is a subset of a window, with its parity in the top bit.
const PARITY: u64 = 1 << 63;

pub(crate) struct Retrieval {
    pub seed: u64,
    /// Without the empty ones.
    pub shards: u64,
    /// For each shard, the byte where its first window starts, times [`SEEDS`], plus its seed.
    pub starts: Packed,
    /// A window at each byte.
    pub windows: Packed,
    pub code_bits: u32,
    /// The last code that stands for a number, if another key can give a later one.
    pub last_code: Option<u64>,
    /// Whether each bit of a code has its own window.
    pub is_spread: bool,
}

/// The top half picks the shard, the bottom half the window, and its multiples are the subsets.
#[inline(always)]
fn hash(key: u64, seed: u64) -> u64 {
    let hash = (key ^ seed).wrapping_mul(MIXERS[0]);
    let hash = (hash ^ hash >> 32).wrapping_mul(MIXERS[1]);
    hash ^ hash >> 32
}

/// The byte where the window starts, in a shard of `len` bytes.
#[inline(always)]
fn window(hash: u64, seed: u64, len: u64) -> usize {
    let fraction = hash.wrapping_mul(2 * (len * SEEDS + seed) + 1) >> 16 & 0xffff;
    ((fraction * len) >> 16) as usize
}

impl Retrieval {
    pub(super) fn of(entries: &Entries, code: &Code, room: &Room) -> Result<Self> {
        // The segments' lists, in vectors that double, and two copies of the result.
        drop(room.zeroed::<u8>(8 * entries.keys.len() as u64 + code.bits / 4)?);
        let mut seed = MIXERS[2];
        loop {
            match Self::with_seed(seed, entries, code) {
                Some(retrieval) => return Ok(retrieval),
                None => seed = hash(seed, 1),
            }
        }
    }

    fn with_seed(seed: u64, entries: &Entries, code: &Code) -> Option<Self> {
        let shards = code.stored.div_ceil(EQUATIONS_PER_SHARD).max(1);
        let is_spread = code.stored > LONGEST_MEAN_WORD * entries.keys.len() as u64;
        let shard_of = |hash: u64| ((hash >> 32) * shards) >> 32;
        let firsts = (0..shards).step_by(SHARDS_PER_SEGMENT as usize);
        let mut jobs = Vec::from_iter(firsts.map(|first| (first, Vec::<u32>::new(), None)));
        for (&key, index) in entries.keys.iter().zip(0..) {
            jobs[(shard_of(hash(key, seed)) / SHARDS_PER_SEGMENT) as usize].1.push(index);
        }
        share(available(), &mut jobs, |(first, members, solved)| {
            // In a loop of their own, the cache misses overlap.
            let entry =
                |&index: &u32| (entries.keys[index as usize], entries.numbers[index as usize]);
            let members = Vec::from_iter(std::mem::take(members).iter().map(entry));
            let list = |_| Vec::with_capacity(EQUATIONS_PER_SHARD as usize);
            let mut lists =
                Vec::from_iter((*first..shards.min(*first + SHARDS_PER_SEGMENT)).map(list));
            for (key, number) in members {
                let mut hash = hash(key, seed);
                let list = &mut lists[(shard_of(hash) - *first) as usize];
                let (length, word) = code.word(number);
                let bits = word << (u32::BITS - code.longest);
                if !is_spread {
                    list.push(Burst { hash, length, bits });
                    continue;
                }
                for bit in 0..length {
                    list.push(Burst { hash, length: 1, bits: bits << bit });
                    hash = hash.wrapping_mul(MIXERS[2]);
                }
            }
            *solved = solve_segment(&lists);
        });

        let (mut starts, mut bytes) = (Vec::new(), Vec::new());
        for (.., solved) in jobs {
            let (own_starts, own_bytes) = solved?;
            starts.extend(own_starts.iter().map(|start| start + bytes.len() as u64 * SEEDS));
            bytes.extend(own_bytes);
        }
        let starts = Packed::of(width_of(bytes.len() as u64 * SEEDS), starts);
        let is_partial = code.is_plain() && entries.alphabet < 1 << code.longest;
        let last_code = is_partial.then(|| u64::from(entries.alphabet) - 1);
        Some(Self {
            seed,
            last_code,
            shards,
            starts,
            windows: Packed::windows(bytes),
            code_bits: code.longest,
            is_spread,
        })
    }
}

/// Equations that share a window. Their parities are the top `length` of `bits`.
#[derive(Clone, Copy)]
struct Burst {
    hash: u64,
    length: u32,
    bits: u32,
}

/// The `starts` of the shards and of an empty one after them, and the bytes.
fn solve_segment(shards: &[Vec<Burst>]) -> Option<(Vec<u64>, Vec<u8>)> {
    let (mut band, mut starts, mut counts) = (Band::default(), Vec::new(), Vec::new());
    for shard in shards {
        let least = shard.iter().map(|burst| u64::from(burst.length)).sum::<u64>().div_ceil(8);
        let lengths =
            std::iter::successors(Some(least + least / 64), |len| Some(len + 1 + len / 64));
        let mut tries =
            lengths.take(MOST_LENGTHS).flat_map(|len| (0..SEEDS).map(move |it| (it, len)));
        let start = band.pivots.len() as u64 / 8;
        let (seed, _) = tries.find(|&(seed, len)| {
            counts.clear();
            counts.resize(len as usize + 1, 0);
            shard.iter().for_each(|burst| counts[window(burst.hash, seed, len)] += burst.length);
            band.may_take(&counts[..len as usize]) && band.take(shard, seed, &mut counts)
        })?;
        starts.push(start * SEEDS + seed);
    }
    starts.push(band.pivots.len() as u64 / 8 * SEEDS);
    (0..8).for_each(|_| band.eliminate_byte());
    Some((starts, band.solve()))
}

/// Gaussian elimination, from the first unknown to the last.
#[derive(Default)]
struct Band {
    /// For each unknown that is eliminated, the equation that settles it or else 0. Its subset
    /// starts at the unknown's byte.
    pivots: Vec<u64>,
    /// The other equations, whose subsets start at the next byte.
    waiting: Vec<u64>,
}

impl Band {
    /// Whether equations seem to fit, if so many start at each of the next bytes. It costs far less
    /// than trying.
    fn may_take(&self, counts: &[u32]) -> bool {
        let mut waiting = self.waiting.len() as u32;
        counts.iter().all(|count| {
            let most = waiting + count;
            waiting = most.saturating_sub(8);
            most <= MOST_WAITING
        })
    }

    /// Adds all of a shard's equations, or none. `counts` has one more entry than it has bytes.
    fn take(&mut self, shard: &[Burst], seed: u64, counts: &mut [u32]) -> bool {
        let (len, mut total) = (counts.len() - 1, 0);
        counts.iter_mut().for_each(|count| (*count, total) = (total, total + *count));
        let mut equations = vec![0; total as usize];
        for &Burst { mut hash, length, mut bits } in shard {
            let cursor = &mut counts[window(hash, seed, len as u64)];
            for equation in &mut equations[*cursor as usize..][..length as usize] {
                hash = hash.wrapping_mul(MIXERS[2]);
                *equation = hash & !PARITY | u64::from(bits >> 31) << 63;
                bits <<= 1;
            }
            *cursor += length;
        }
        let (before, settled, mut start) = (self.waiting.clone(), self.pivots.len(), 0);
        for &end in &counts[..len] {
            self.waiting.extend(&equations[start..end as usize]);
            self.eliminate_byte();
            start = end as usize;
        }
        // A contradiction may show only once every unknown of its window is eliminated.
        self.waiting.retain(|&equation| equation != 0);
        let mut ahead = Self { pivots: Vec::new(), waiting: self.waiting.clone() };
        (0..8).for_each(|_| ahead.eliminate_byte());
        let is_solvable = !ahead.waiting.contains(&PARITY);
        if !is_solvable {
            self.waiting = before;
            self.pivots.truncate(settled);
        }
        is_solvable
    }

    fn eliminate_byte(&mut self) {
        for bit in 0..8 {
            let has_bit = |equation: &u64| equation >> bit & 1 == 1;
            // One of the first few nearly always has the bit, but no branch could foresee which.
            let early = self.waiting.first_chunk::<4>().map_or(0, |few| {
                few.iter().rfold(0_u32, |mask, it| mask << 1 | u32::from(has_bit(it)))
            });
            let found = match early {
                0 => self.waiting.iter().position(has_bit),
                _ => Some(early.trailing_zeros() as usize),
            };
            let pivot = found.map_or(0, |place| self.waiting.swap_remove(place));
            // With no branch, this takes several equations at a time.
            for equation in &mut self.waiting[..] {
                *equation ^= pivot & (*equation >> bit & 1).wrapping_neg();
            }
            self.pivots.push(pivot);
        }
        self.waiting.iter_mut().for_each(|it| *it = (*it & !PARITY) >> 8 | *it & PARITY);
    }

    fn solve(&self) -> Vec<u8> {
        let (mut bytes, mut known) = (vec![0; self.pivots.len() / 8], 0_u64);
        for (byte, pivots) in bytes.iter_mut().zip(self.pivots.chunks(8)).rev() {
            known = known << 8 | PARITY;
            for bit in (0..8).rev() {
                known |= u64::from((known & pivots[bit]).count_ones() & 1) << bit;
            }
            *byte = known as u8;
        }
        bytes
    }
}
