//! The bits that stand for each number in a retrieval.

use std::collections::BinaryHeap;

use super::{Entries, Values};
use crate::base::sort_by;
use crate::emit::width_of;

/// A longer code saves little, and costs a lookup one more parity a bit.
const MOST_EXTRA_BITS: u32 = 3;
/// With more numbers, a list of what each word means would take more than the code saves.
const LARGEST_ALPHABET: u32 = 1 << 16;

pub(super) struct Code {
    /// The bits that a lookup computes.
    pub longest: u32,
    /// For a prefix code, each number's length, and its bits at the top of `longest`. A number that
    /// does not occur has the length `u32::MAX`. With no words, each number is its own.
    words: Vec<(u32, u32)>,
    /// The sum of the lengths of all the entries' words.
    pub stored: u64,
    /// About what a table with this code takes.
    pub bits: u64,
}

impl Code {
    fn new(longest: u32, words: Vec<(u32, u32)>, stored: u64, for_meanings: u64) -> Self {
        Self { longest, words, stored, bits: stored + stored / 16 + 256 + for_meanings }
    }

    /// Common numbers get short words, if that saves enough.
    pub fn shortest(entries: &Entries, values: &Values) -> Self {
        let width = width_of(u64::from(entries.alphabet) - 1);
        let plain = Self::new(width, Vec::new(), entries.keys.len() as u64 * u64::from(width), 0);
        if entries.alphabet > LARGEST_ALPHABET {
            return plain;
        }
        let mut counts = vec![0; entries.alphabet as usize];
        entries.numbers.iter().for_each(|&number| counts[number as usize] += 1);
        let value_bits = values.width(entries.alphabet).next_power_of_two();
        let codes =
            (width..=width + MOST_EXTRA_BITS).map(|it| Self::limited(&counts, it, value_bits));
        codes.fold(
            plain,
            |best, code| if code.bits + code.bits / 64 < best.bits { code } else { best },
        )
    }

    /// All words start at the longest. Then, while there is room, the word is shortened that saves
    /// most for the room that it takes.
    fn limited(counts: &[u64], longest: u32, value_bits: u32) -> Self {
        let mut order = Vec::from_iter((0..counts.len()).filter(|&number| counts[number] > 0));
        let (mut lengths, mut room) = (vec![longest; counts.len()], (1 << longest) - order.len());
        let gain = |&number: &usize| (u128::from(counts[number]) << longest, number);
        let mut gains = BinaryHeap::from_iter(order.iter().map(gain));
        while let Some((gain, number)) = gains.pop() {
            let taken = 1 << (longest - lengths[number]);
            if taken <= room {
                room -= taken;
                lengths[number] -= 1;
                gains.push((gain / 2, number));
            }
        }
        sort_by(&mut order, |&a, &b| lengths[a].cmp(&lengths[b]));
        let (mut words, mut next) = (vec![(u32::MAX, 0); counts.len()], 0);
        for number in order {
            words[number] = (lengths[number], next);
            next += 1 << (longest - lengths[number]);
        }
        let stored = counts.iter().zip(lengths).map(|(n, length)| n * u64::from(length)).sum();
        Self::new(longest, words, stored, u64::from(value_bits) << longest)
    }

    pub fn is_plain(&self) -> bool {
        self.words.is_empty()
    }

    /// The length of a number's word, and its bits at the top of `longest`.
    #[inline(always)]
    pub fn word(&self, number: u32) -> (u32, u32) {
        self.words.get(number as usize).copied().unwrap_or((self.longest, number))
    }

    /// The number that each string of `longest` bits stands for, unless each is its own. A key that
    /// is not in the table may give any string.
    pub fn meanings(&self) -> Option<Vec<usize>> {
        let mut meanings = (!self.is_plain()).then(|| vec![0; 1 << self.longest])?;
        for (number, &(length, word)) in self.words.iter().enumerate() {
            if let Some(free) = self.longest.checked_sub(length) {
                meanings[word as usize..][..1 << free].fill(number);
            }
        }
        Some(meanings)
    }
}
