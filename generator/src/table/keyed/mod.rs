//! A map from 64-bit keys to values, packed for reading in constant time.
//!
//! | the keys are | another key must be told apart | another key may give anything |
//! |---|---|---|
//! | dense, and their values repeat in blocks | [`Levels`] | [`Levels`], whose blocks also merge over the gaps |
//! | dense, and their values do not | [`Levels`] for the keys, and [`Retrieval`] for the values | [`Retrieval`] |
//! | scattered | [`Buckets`] | [`Retrieval`] |
//!
//! Which row applies is measured, not guessed. The lookups are in `emitted`.

mod buckets;
mod code;
pub(crate) mod emitted;
mod entries;
mod levels;
pub(crate) mod positions;
mod retrieval;
mod squeeze;

use self::buckets::Buckets;
use self::code::Code;
use self::entries::{Entries, Values};
use self::levels::{Levels, SplitSearch, allowance};
use self::retrieval::Retrieval;
use self::squeeze::Squeeze;
use super::Packing;
use crate::base::{Result, Room};
use crate::emit::{Others, Packed, width_of};

/// The most that a table's arrays are padded by.
const PADDING_BITS: u64 = 5 * 128;
/// Keys are dense if an exact table spends at most this on each, beside its value.
const DENSE_KEY_BITS: u64 = 3;

pub(crate) struct Keyed {
    others: Others,
    squeeze: Squeeze,
    /// From a squeezed key to a number that stands for its value.
    arrangement: Arrangement,
    /// The value that each number stands for, unless it is that number.
    palette: Option<Packed>,
}

enum Arrangement {
    Levels(Levels),
    Buckets(Buckets),
    /// With levels that know the keys, if another must be told apart.
    Retrieval(Retrieval, Option<Levels>),
}

/// An arrangement that is not yet built, and about how many bits it would take.
struct Plan {
    bits: u64,
    /// The widths of its levels: those of a retrieval hold only the keys.
    widths: Option<Vec<u32>>,
    is_retrieval: bool,
}

/// Weighs the layouts against each other.
struct Packer<'a> {
    entries: Entries,
    code: Code,
    key_bits: u32,
    room: &'a Room,
}

impl Keyed {
    /// Packs at least one pair of a key and its value. The keys ascend.
    pub fn of(
        pairs: &mut dyn Iterator<Item = (u64, u64)>,
        others: Others,
        packing: Packing,
        room: &Room,
    ) -> Result<Self> {
        let (mut entries, values) = Entries::gather(pairs, room)?;
        let squeeze = Squeeze::of(&entries.keys);
        if squeeze.kept != u64::MAX {
            entries.keys.iter_mut().for_each(|key| *key = squeeze.apply(*key));
        }
        let code = Code::shortest(&entries, &values);
        let mut packer = Packer { entries, code, key_bits: squeeze.width(), room };
        let (plan, packing) = match (others, packing) {
            (Others::Absent, _) => (packer.exact(packing)?, packing),
            (Others::Anything, Packing::Smallest) => (packer.compact(packing, u64::MAX)?, packing),
            (Others::Anything, Packing::Fastest) => packer.fastest_compact()?,
        };
        let meanings = packer.code.meanings().filter(|_| plan.is_retrieval);
        let palette = values.palette(meanings);
        Ok(Self { others, squeeze, arrangement: packer.build(plan, others, packing)?, palette })
    }
}

impl Packer<'_> {
    fn levels(&self, others: Others, packing: Packing, most_bits: u64) -> Result<Option<Plan>> {
        let split = SplitSearch::new(&self.entries, others, packing, self.room).best(most_bits)?;
        Ok(split.map(|(widths, bits)| Plan { bits, widths: Some(widths), is_retrieval: false }))
    }

    fn exact(&mut self, packing: Packing) -> Result<Plan> {
        let bits = Buckets::bits(&self.entries, self.key_bits);
        let levels =
            self.levels(Others::Absent, packing, allowance(&self.entries, bits, packing))?;
        let plan = levels.unwrap_or(Plan { bits, widths: None, is_retrieval: false });
        // A retrieval is slower to read, so it must save more than a little.
        let for_keys = (plan.bits - plan.bits / 16).saturating_sub(self.code.bits + PADDING_BITS);
        if packing == Packing::Fastest || for_keys == 0 {
            return Ok(plan);
        }
        let keys = self.without_values(|it| it.levels(Others::Absent, packing, for_keys))?;
        Ok(keys.map_or(plan, |it| Plan {
            bits: it.bits + self.code.bits,
            is_retrieval: true,
            ..it
        }))
    }

    fn compact(&self, packing: Packing, most_bits: u64) -> Result<Plan> {
        let bits = self.code.bits;
        let levels = self.levels(
            Others::Anything,
            packing,
            allowance(&self.entries, bits, packing).min(most_bits),
        )?;
        Ok(levels.unwrap_or(Plan { bits, widths: None, is_retrieval: true }))
    }

    /// Nobody gives up the keys to get a larger table. So it must be smaller than the fastest exact
    /// one, and also than the smallest, unless the keys are so dense that a plain array suits them.
    fn fastest_compact(&mut self) -> Result<(Plan, Packing)> {
        let mut exact = self.exact(Packing::Smallest)?;
        if exact.bits <= self.code.stored + DENSE_KEY_BITS * self.entries.keys.len() as u64 {
            exact = self.exact(Packing::Fastest)?;
        }
        let plan = self.compact(Packing::Fastest, exact.bits)?;
        if plan.is_retrieval {
            return Ok((self.compact(Packing::Smallest, u64::MAX)?, Packing::Smallest));
        }
        Ok((plan, Packing::Fastest))
    }

    /// Does `work` as if every key had one value.
    fn without_values<T>(&mut self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let zeros = self.room.zeroed(self.entries.keys.len() as u64)?;
        let numbers = std::mem::replace(&mut self.entries.numbers, zeros);
        let alphabet = std::mem::replace(&mut self.entries.alphabet, 1);
        let result = work(self);
        (self.entries.numbers, self.entries.alphabet) = (numbers, alphabet);
        result
    }

    fn build(mut self, plan: Plan, others: Others, packing: Packing) -> Result<Arrangement> {
        let levels = |it: &Self| {
            let search = SplitSearch::new(&it.entries, others, packing, it.room);
            plan.widths.as_ref().map(|widths| search.build(widths)).transpose()
        };
        if plan.is_retrieval {
            let keys = self.without_values(levels)?;
            return Ok(Arrangement::Retrieval(
                Retrieval::of(&self.entries, &self.code, self.room)?,
                keys,
            ));
        }
        Ok(match levels(&self)? {
            Some(levels) => Arrangement::Levels(levels),
            None => Arrangement::Buckets(Buckets::of(&self.entries, self.key_bits, self.room)?),
        })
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
