//! A map from 64-bit keys to values, packed for reading in constant time.
//!
//! | the keys are | another key must be told apart | another key may give anything |
//! |---|---|---|
//! | dense | [`Levels`] | [`Levels`], whose blocks also merge over the gaps |
//! | scattered | [`Buckets`] | [`Retrieval`] |
//!
//! Which row applies is measured, not guessed. The lookups are in `emit/plan/keyed.rs`.

mod blocks;
pub(crate) mod buckets;
pub(crate) mod levels;
pub(crate) mod retrieval;
pub(crate) mod squeeze;

use std::collections::BTreeMap;

use super::Packing;
use super::packed::{Packed, width_of};
use buckets::Buckets;
use levels::Levels;
use retrieval::{Code, Retrieval};
use squeeze::Squeeze;

/// Odd multipliers that spread a key's bits upward: those of `SplitMix64`, and the golden ratio.
pub(crate) const MIXERS: [u64; 3] =
    [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0x9e37_79b9_7f4a_7c15];

/// What a key that is not in the map gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Others {
    Absent,
    Anything,
}

pub(crate) struct Keyed {
    pub others: Others,
    pub squeeze: Squeeze,
    /// From a squeezed key to a number that stands for its value.
    pub store: Store,
    /// The value that each number stands for, unless it is that number.
    pub palette: Option<Packed>,
}

pub(crate) enum Store {
    Levels(Levels),
    Buckets(Buckets),
    Retrieval(Retrieval),
}

/// Keys in ascending order, each with a number below `alphabet`.
#[derive(Clone, Default)]
struct Entries {
    keys: Vec<u64>,
    numbers: Vec<u32>,
    alphabet: u32,
}

impl Keyed {
    /// Packs at least one key. The keys ascend.
    pub fn of(keys: &[u64], values: &[u32], others: Others, packing: Packing) -> Self {
        let mut counts = BTreeMap::new();
        values.iter().for_each(|&value| *counts.entry(value).or_insert(0_u64) += 1);
        let (mut palette, counts): (Vec<u32>, Vec<u64>) = counts.into_iter().unzip();
        let squeeze = Squeeze::of(keys);
        let number = |&value: &u32| palette.partition_point(|&it| it < value) as u32;
        let entries = Entries {
            keys: keys.iter().map(|&key| squeeze.apply(key)).collect(),
            numbers: values.iter().map(number).collect(),
            alphabet: palette.len() as u32,
        };

        let levels_against = |hashed_bits| {
            Levels::against(hashed_bits, &entries, others, packing).map(Store::Levels)
        };
        let store = match others {
            Others::Absent => levels_against(Buckets::bits(&entries, squeeze.width()))
                .unwrap_or_else(|| Store::Buckets(Buckets::of(&entries, squeeze.width()))),
            Others::Anything => {
                let code = Code::shortest(&counts);
                levels_against(code.bits).unwrap_or_else(|| {
                    palette = code.meanings().map(|number| palette[number]).collect();
                    Store::Retrieval(Retrieval::of(&entries, &code))
                })
            }
        };
        let is_plain = palette.iter().zip(0..).all(|(&value, number)| value == number);
        let palette = (!is_plain).then(|| {
            let largest = palette.iter().copied().max().unwrap_or(0);
            let bits = width_of(largest.into()).next_power_of_two();
            Packed::of(bits, palette.into_iter().map(u64::from))
        });
        Self { others, squeeze, store, palette }
    }
}

impl Packing {
    /// The bits that an array gives to each number up to `largest`.
    pub(crate) fn width(self, largest: u64) -> u32 {
        match self {
            Self::Smallest => width_of(largest),
            Self::Fastest => width_of(largest).next_power_of_two(),
        }
    }
}
