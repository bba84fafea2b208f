//! A hash table that stores only the part of each key that its bucket does not give away.

use super::Entries;
use crate::base::{Counted, Result, Room, sort_by_first};
use crate::emit::{MIXERS, Packed, mask_of, width_of};

/// A key is scrambled, one to one. Its top bits then name a bucket, in which its rest is found by a
/// binary search of a fixed number of steps.
pub(crate) struct Buckets {
    pub key_bits: u32,
    pub rest_bits: u32,
    /// Where each bucket starts, and where the last ends.
    pub starts: Packed,
    /// Ascending within each bucket.
    pub rests: Packed,
    pub numbers: Packed,
    /// No bucket holds more than `1 << steps` keys.
    pub steps: u32,
}

/// How far the top of a key is folded down, between the two multiplications.
pub(crate) fn fold_of(key_bits: u32) -> u32 {
    key_bits.div_ceil(2)
}

fn scramble(key: u64, key_bits: u32) -> u64 {
    let key = key.wrapping_mul(MIXERS[0]) & mask_of(key_bits);
    (key ^ key >> fold_of(key_bits)).wrapping_mul(MIXERS[1]) & mask_of(key_bits)
}

/// A bucket holds two to four keys on average. Fewer would save a step, but cost cache misses.
fn bucket_bits(entries: &Entries, key_bits: u32) -> u32 {
    width_of(entries.keys.len() as u64).saturating_sub(2).clamp(1, key_bits)
}

impl Buckets {
    /// About how many bits [`Self::of`] would take.
    pub(super) fn bits(entries: &Entries, key_bits: u32) -> u64 {
        let (len, bucket_bits) = (entries.keys.len() as u64, bucket_bits(entries, key_bits));
        let each = key_bits - bucket_bits + width_of(u64::from(entries.alphabet) - 1);
        len * u64::from(each) + (u64::from(width_of(len)) << bucket_bits)
    }

    pub(super) fn of(entries: &Entries, key_bits: u32, room: &Room) -> Result<Self> {
        let bucket_bits = bucket_bits(entries, key_bits);
        let rest_bits = key_bits - bucket_bits;
        let scrambled = entries.keys.iter().map(|&key| scramble(key, key_bits));
        let mut rows = Counted::default();
        room.reserve(&mut rows, entries.keys.len())?;
        rows.extend(scrambled.zip(entries.numbers.iter().map(|&number| u64::from(number))));
        sort_by_first(&mut rows);

        let mut starts = room.zeroed::<u64>((1 << bucket_bits) + 1)?;
        rows.iter().for_each(|row| starts[(row.0 >> rest_bits) as usize + 1] += 1);
        let steps = starts.iter().max().map_or(0, |fullest| fullest.next_power_of_two().ilog2());
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);

        // The search reads ahead before it knows whether the bucket reaches so far.
        let spare = std::iter::repeat_n(0, 1 << steps);
        let rests = rows.iter().map(|row| row.0 & mask_of(rest_bits)).chain(spare);
        let numbers = rows.iter().map(|row| row.1);
        Ok(Self {
            key_bits,
            rest_bits,
            starts: Packed::of(width_of(rows.len() as u64), starts.iter().copied()),
            rests: Packed::of(width_of(mask_of(rest_bits)), rests),
            numbers: Packed::of(width_of(u64::from(entries.alphabet) - 1), numbers),
            steps,
        })
    }
}
