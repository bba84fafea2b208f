//! A map from 64-bit keys to values, packed for reading in constant time.
//!
//! | the keys are | another key must be told apart | another key may give anything |
//! |---|---|---|
//! | dense | [`Levels`] | [`Levels`], whose blocks also merge over the gaps |
//! | scattered | [`Buckets`] | [`Retrieval`] |
//!
//! Which row applies is measured, not guessed. The lookups are in `emitted`.

mod buckets;
pub(crate) mod emitted;
mod levels;
pub(crate) mod positions;
mod retrieval;

use std::collections::BTreeMap;

use self::buckets::Buckets;
use self::levels::Levels;
use self::retrieval::{PrefixCode, Retrieval};
use super::Packing;
use crate::base::{Counted, Result, Room};
use crate::emit::{Others, Packed, width_of};

pub(crate) struct Keyed {
    others: Others,
    squeeze: Squeeze,
    /// From a squeezed key to a number that stands for its value.
    store: Store,
    /// The value that each number stands for, unless it is that number.
    palette: Option<Packed>,
}

enum Store {
    Levels(Levels),
    Buckets(Buckets),
    Retrieval(Retrieval),
}

/// Keys in ascending order, each with a number below `alphabet`.
#[derive(Default)]
struct Entries {
    keys: Counted<u64>,
    numbers: Counted<u32>,
    alphabet: u32,
}

impl Keyed {
    /// Packs at least one pair of a key and its value. The keys ascend.
    pub fn of(
        pairs: &mut dyn Iterator<Item = (u64, u64)>,
        others: Others,
        packing: Packing,
        room: &Room,
    ) -> Result<Self> {
        let (mut entries, mut counts, mut values) = (Entries::default(), BTreeMap::new(), vec![]);
        for (key, value) in pairs {
            entries.reserve(1, room)?;
            entries.keys.push(key);
            values.push(value);
            *counts.entry(value).or_insert(0_u64) += 1;
        }
        let (mut palette, counts): (Vec<u64>, Vec<u64>) = counts.into_iter().unzip();
        let squeeze = Squeeze::of(&entries.keys);
        for (key, value) in entries.keys.iter_mut().zip(values) {
            *key = squeeze.apply(*key);
            entries.numbers.push(palette.partition_point(|&it| it < value) as u32);
        }
        entries.alphabet = palette.len() as u32;

        let code = (others == Others::Anything).then(|| PrefixCode::shortest(&counts));
        let hashed_bits =
            code.as_ref().map_or_else(|| Buckets::bits(&entries, squeeze.width()), |it| it.bits);
        let store = match (Levels::against(hashed_bits, &entries, others, packing, room)?, code) {
            (Some(levels), _) => Store::Levels(levels),
            (None, None) => Store::Buckets(Buckets::of(&entries, squeeze.width(), room)?),
            (None, Some(code)) => {
                palette = code.meanings().map(|number| palette[number]).collect();
                Store::Retrieval(Retrieval::of(&entries, &code, room)?)
            }
        };
        let is_plain = palette.iter().zip(0..).all(|(&value, number)| value == number);
        let palette = (!is_plain).then(|| {
            let largest = palette.iter().copied().max().unwrap_or(0);
            let bits = width_of(largest).next_power_of_two();
            Packed::of(bits, palette)
        });
        Ok(Self { others, squeeze, store, palette })
    }
}

impl Entries {
    #[inline(always)]
    fn reserve(&mut self, extra: usize, room: &Room) -> Result<()> {
        room.reserve(&mut self.keys, extra)?;
        room.reserve(&mut self.numbers, extra)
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

/// Each run costs the lookup a shift and a mask.
const MOST_RUNS: usize = 8;

/// Drops the bits that all keys share, such as the gaps between a bitboard's columns. It keeps the
/// order of the keys that it was made from.
pub(crate) struct Squeeze {
    /// The bits of a key that are kept.
    pub kept: u64,
    /// What every key has in the other bits.
    pub shared: u64,
    pub runs: Vec<BitRun>,
}

/// Neighbouring bits, which `key >> shift & mask` puts in their new place.
pub(crate) struct BitRun {
    pub shift: u32,
    pub mask: u64,
}

impl Squeeze {
    fn of(keys: &[u64]) -> Self {
        let mut kept = keys.iter().fold(0, |differing, key| differing | (key ^ keys[0])).max(1);
        while runs_of(kept).len() > MOST_RUNS {
            let between = !kept & u64::MAX >> kept.leading_zeros() & !(kept ^ (kept - 1));
            kept |= runs_of(between).into_iter().min_by_key(|gap| gap.count_ones()).unwrap_or(0);
        }
        let mut width = 0;
        let place = |run: u64| {
            let shift = run.trailing_zeros() - width;
            width += run.count_ones();
            BitRun { shift, mask: run >> shift }
        };
        Self { kept, shared: keys[0] & !kept, runs: runs_of(kept).into_iter().map(place).collect() }
    }

    pub fn width(&self) -> u32 {
        self.kept.count_ones()
    }

    fn apply(&self, key: u64) -> u64 {
        self.runs.iter().fold(0, |squeezed, run| squeezed | key >> run.shift & run.mask)
    }
}

/// The runs of ones, lowest first.
fn runs_of(mut bits: u64) -> Vec<u64> {
    let mut runs = Vec::new();
    while bits != 0 {
        let higher = bits & bits.wrapping_add(1 << bits.trailing_zeros());
        runs.push(bits ^ higher);
        bits = higher;
    }
    runs
}
