//! Some of a sample's rows.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

const WORDS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Subset([u64; WORDS]);

impl Subset {
    pub const MOST_ROWS: usize = 64 * WORDS;

    pub fn every(rows: usize) -> Self {
        Self::of(&vec![0; rows], |_| true)
    }

    /// The rows in which `column` passes `test`.
    #[inline(always)]
    pub fn of(column: &[i64], test: impl Fn(i64) -> bool) -> Self {
        Self::of_pairs(column, column, |value, _| test(value))
    }

    #[inline(always)]
    pub fn of_pairs(a: &[i64], b: &[i64], test: impl Fn(i64, i64) -> bool) -> Self {
        let mut words = [0; WORDS];
        for (word, (a, b)) in words.iter_mut().zip(a.chunks(64).zip(b.chunks(64))) {
            for (bit, (&a, &b)) in a.iter().zip(b).enumerate() {
                *word |= u64::from(test(a, b)) << bit;
            }
        }
        Self(words)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn has(self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn rows(self) -> impl Iterator<Item = usize> {
        (0..Self::MOST_ROWS).filter(move |&row| self.has(row))
    }

    pub fn fingerprint(self) -> u64 {
        crate::base::hash::of_list(&self.0)
    }

    #[inline(always)]
    fn with(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $join:expr) => {
        impl $trait for Subset {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(other, $join)
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);
