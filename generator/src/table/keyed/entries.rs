//! Keys, each with a small number that stands for its value.

use crate::base::interner::Words;
use crate::base::{Counted, Result, Room, sort_by_first};
use crate::emit::{Packed, width_of};

/// A palette of up to this many values is always worth its room.
const SMALL_PALETTE: usize = 256;
/// A larger value cannot stand for itself.
const LARGEST_NUMBER: u64 = (1 << 31) - 1;

/// Keys in ascending order, each with a number below `alphabet`.
#[derive(Default)]
pub(super) struct Entries {
    pub keys: Counted<u64>,
    pub numbers: Counted<u32>,
    pub alphabet: u32,
}

/// The value that each number stands for, in ascending order. With none, each stands for itself.
pub(super) struct Values(Vec<u64>);

impl Entries {
    #[inline(always)]
    pub fn reserve(&mut self, extra: usize, room: &Room) -> Result<()> {
        room.reserve(&mut self.keys, extra)?;
        room.reserve(&mut self.numbers, extra)
    }

    /// From at least one pair of a key and its value.
    pub fn gather(
        pairs: &mut dyn Iterator<Item = (u64, u64)>,
        room: &Room,
    ) -> Result<(Self, Values)> {
        let (mut entries, mut met) = (Self::default(), Words::default());
        entries.reserve(pairs.size_hint().1.unwrap_or(0), room)?;
        for (key, value) in pairs {
            entries.reserve(1, room)?;
            entries.keys.push(key);
            entries.numbers.push(met.number(value, room)? as u32);
        }
        let mut sorted = Vec::from_iter(met.words.iter().copied().zip(0..));
        drop(met);
        sort_by_first(&mut sorted);
        let (len, largest) = (sorted.len() as u64, sorted[sorted.len() - 1].0);
        let saved = entries.keys.len() as u64 * u64::from(width_of(largest) - width_of(len - 1));
        let is_direct = sorted.len() > SMALL_PALETTE
            && largest <= LARGEST_NUMBER
            && saved <= len * u64::from(width_of(largest));

        let mut renumbered = vec![0; sorted.len()];
        for (&(value, number), rank) in sorted.iter().zip(0..) {
            renumbered[number as usize] = if is_direct { value as u32 } else { rank };
        }
        entries.numbers.iter_mut().for_each(|number| *number = renumbered[*number as usize]);
        entries.alphabet = if is_direct { largest + 1 } else { len } as u32;
        sorted.retain(|_| !is_direct);
        Ok((entries, Values(sorted.into_iter().map(|(value, _)| value).collect())))
    }

    /// About one entry in `share`, in a few runs that are spread evenly.
    pub fn sample(&self, share: usize, room: &Room) -> Result<Self> {
        const RUNS: usize = 8;
        let (mut sample, stride) = (Self::default(), self.keys.len() / RUNS);
        sample.reserve(self.keys.len() / share, room)?;
        for start in (0..RUNS).map(|run| run * stride + stride / 2) {
            sample.keys.extend(&self.keys[start..][..stride / share]);
            sample.numbers.extend(&self.numbers[start..][..stride / share]);
        }
        Ok(Self { alphabet: self.alphabet, ..sample })
    }
}

impl Values {
    /// The bits of a value in a palette, for numbers below `alphabet`.
    pub fn width(&self, alphabet: u32) -> u32 {
        width_of(self.0.last().copied().unwrap_or(u64::from(alphabet) - 1))
    }

    /// The value of each of `numbers`, or else of each number, unless those are 0, 1, 2 and so on.
    pub fn palette(self, numbers: Option<Vec<usize>>) -> Option<Packed> {
        let value = |number: usize| self.0.get(number).copied().unwrap_or(number as u64);
        let values = numbers.map(|it| it.into_iter().map(value).collect()).unwrap_or(self.0);
        if values.iter().zip(0..).all(|(&value, number)| value == number) {
            return None;
        }
        // A width that is a power of two is quicker to read.
        let bits = width_of(values.iter().copied().max().unwrap_or(0));
        let is_small = values.len() <= SMALL_PALETTE;
        Some(Packed::of(if is_small { bits.next_power_of_two() } else { bits }, values))
    }
}
