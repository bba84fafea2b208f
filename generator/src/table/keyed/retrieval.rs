//! A static function, by ribbon retrieval: it stores no keys, and little more than the bits of the
//! values' prefix codes.
//!
//! A key's hash picks a window of 64 stored bits, and each bit of its code is the parity of a
//! pseudorandom subset of that window. Those are linear equations, whose matrix is a narrow band.
//! Keys are hashed into shards, and each shard gets the fewest bytes that make it solvable.

use std::collections::BinaryHeap;

use super::Entries;
use crate::base::{Result, Room, sort_by};
use crate::emit::{MIXERS, Packed, width_of};

/// Smaller shards need more offsets, and larger ones more slack.
const EQUATIONS_PER_SHARD: u64 = 1024;
/// A shard that fails this often has equations that contradict each other at any length.
const MOST_TRIES: usize = 256;
/// A longer code saves little, and costs a lookup one more parity a bit.
const MOST_EXTRA_BITS: u32 = 3;

/// A prefix code for the numbers, in which the common ones are short.
pub(super) struct PrefixCode {
    /// The bits that a lookup computes.
    longest: u32,
    /// Each number's length, and its bits at the top of `longest`.
    words: Vec<(u32, u64)>,
    /// About what a table with this code takes.
    pub bits: u64,
}

impl PrefixCode {
    /// For numbers that occur `counts` times.
    pub fn shortest(counts: &[u64]) -> Self {
        let least = width_of(counts.len() as u64 - 1);
        let longer = (least + 1..=least + MOST_EXTRA_BITS).map(|it| Self::limited(counts, it));
        longer.fold(Self::limited(counts, least), |best, code| {
            if code.bits + code.bits / 32 < best.bits { code } else { best }
        })
    }

    /// All words start at the longest. Then, while there is room, the word is shortened that saves
    /// most for the room that it takes.
    fn limited(counts: &[u64], longest: u32) -> Self {
        let mut lengths = vec![longest; counts.len()];
        let mut room = (1_u64 << longest) - counts.len() as u64;
        let mut gains: BinaryHeap<_> =
            counts.iter().map(|&count| u128::from(count) << longest).zip(0..).collect();
        while let Some((gain, number)) = gains.pop() {
            let taken = 1 << (longest - lengths[number]);
            if taken <= room {
                room -= taken;
                lengths[number] -= 1;
                gains.push((gain / 2, number));
            }
        }
        let mut order: Vec<usize> = (0..counts.len()).collect();
        sort_by(&mut order, |&a, &b| lengths[a].cmp(&lengths[b]));
        let (mut words, mut next) = (vec![(0, 0); counts.len()], 0);
        for number in order {
            words[number] = (lengths[number], next);
            next += 1 << (longest - lengths[number]);
        }
        let stored: u64 = counts.iter().zip(lengths).map(|(n, length)| n * u64::from(length)).sum();
        let (slack, meanings) = (stored / 16 + 128, u64::from(longest) << longest);
        Self { longest, words, bits: stored + slack + meanings }
    }

    /// The number that each string of `longest` bits stands for.
    pub fn meanings(&self) -> impl Iterator<Item = usize> {
        let mut meanings = vec![0; 1 << self.longest];
        for (number, &(length, word)) in self.words.iter().enumerate() {
            meanings[word as usize..][..1 << (self.longest - length)].fill(number);
        }
        meanings.into_iter()
    }
}

pub(crate) struct Retrieval {
    pub seed: u64,
    pub shards: u64,
    /// The byte where each shard's first window starts, and where a next shard's would.
    pub starts: Packed,
    /// A window of 64 bits at each byte.
    pub windows: Packed,
    pub code_bits: u32,
}

/// The top half picks the shard, the bottom half the window, and its multiples are the subsets.
fn hash(key: u64, seed: u64) -> u64 {
    let hash = (key ^ seed).wrapping_mul(MIXERS[0]);
    let hash = (hash ^ hash >> 32).wrapping_mul(MIXERS[1]);
    hash ^ hash >> 32
}

impl Retrieval {
    pub(super) fn of(entries: &Entries, code: &PrefixCode, room: &Room) -> Result<Self> {
        // The shards' lists, and the band: nine bytes for each bit, in vectors that double.
        drop(room.zeroed::<u8>(32 * entries.keys.len() as u64 + 18 * code.bits)?);
        let mut seed = MIXERS[2];
        loop {
            match Self::with_seed(seed, entries, code) {
                Some(retrieval) => return Ok(retrieval),
                None => seed = hash(seed, 1),
            }
        }
    }

    fn with_seed(seed: u64, entries: &Entries, code: &PrefixCode) -> Option<Self> {
        let shards = code.bits.div_ceil(EQUATIONS_PER_SHARD);
        let mut members = vec![Vec::new(); shards as usize];
        for (&key, &number) in entries.keys.iter().zip(entries.numbers.iter()) {
            let hash = hash(key, seed);
            members[(((hash >> 32) * shards) >> 32) as usize].push((hash, number));
        }
        let (mut band, mut starts, mut start) = (Band::default(), vec![0], 0);
        for shard in members {
            let equations: u64 =
                shard.iter().map(|&(_, number)| u64::from(code.words[number as usize].0)).sum();
            // A shard's length is also the seed of its windows.
            let least = (equations + equations / 32).div_ceil(8);
            let lengths = std::iter::successors(Some(least), |bytes| Some(bytes + 1 + bytes / 128));
            start += lengths.take(MOST_TRIES).find(|&it| band.add(&shard, code, start, it))?;
            starts.push(start);
        }
        Some(Self {
            seed,
            shards,
            starts: Packed::of(width_of(start), starts),
            windows: Packed::windows(band.solve()),
            code_bits: code.longest,
        })
    }
}

/// Equations in echelon form: each is kept at its first unknown, which is its lowest bit.
#[derive(Default)]
struct Band {
    subsets: Vec<u64>,
    parities: Vec<bool>,
}

impl Band {
    /// Adds all of a shard's equations, with windows that start within `bytes` of `start`, or none.
    fn add(&mut self, shard: &[(u64, u32)], code: &PrefixCode, start: u64, bytes: u64) -> bool {
        let unknowns = (start + bytes + 8) as usize * 8;
        self.subsets.resize(unknowns, 0);
        self.parities.resize(unknowns, false);
        let mut added = Vec::new();
        for &(hash, number) in shard {
            let fraction = hash.wrapping_mul(2 * bytes + 1) >> 16 & 0xffff;
            let window = (start + ((fraction * bytes) >> 16)) as usize * 8;
            let ((length, word), mut subset) = (code.words[number as usize], hash);
            for bit in 1..=length {
                subset = subset.wrapping_mul(MIXERS[2]);
                if !self.insert(window, subset, word >> (code.longest - bit) & 1 == 1, &mut added) {
                    added
                        .into_iter()
                        .for_each(|at| (self.subsets[at], self.parities[at]) = (0, false));
                    return false;
                }
            }
        }
        true
    }

    /// Whether the equation agrees with the earlier ones.
    fn insert(
        &mut self,
        mut at: usize,
        mut subset: u64,
        mut parity: bool,
        added: &mut Vec<usize>,
    ) -> bool {
        let (subsets, parities) = (&mut self.subsets[..], &mut self.parities[..]);
        while subset != 0 {
            let skipped = subset.trailing_zeros();
            (at, subset) = (at + skipped as usize, subset >> skipped);
            if subsets[at] == 0 {
                (subsets[at], parities[at]) = (subset, parity);
                added.push(at);
                return true;
            }
            (subset, parity) = (subset ^ subsets[at], parity ^ parities[at]);
        }
        !parity
    }

    fn solve(&self) -> Vec<u8> {
        let (mut bytes, mut later) = (vec![0; self.subsets.len() / 8], 0_u64);
        for at in (0..self.subsets.len()).rev() {
            later <<= 1;
            later |= u64::from(self.parities[at])
                ^ u64::from((later & self.subsets[at]).count_ones() & 1);
            bytes[at / 8] = later as u8;
        }
        bytes
    }
}
