//! Ways to write a number in digits.

use std::fmt;
use std::iter::successors;

/// The place values `U(i+1) = a*U(i) + b*U(i-1)`. A number's digits are found greedily, from the
/// top place down.
///
/// | `b` | first places | the strings that occur |
/// |---|---|---|
/// | 0 | 1, `a` | all: this is base `a` |
/// | 1 to `a` | 1, `a + 1` | the digit `a` is followed by one below `b` |
/// | -1, for `a >= 3` | 1, `a` | between two digits `a - 1` lies one below `a - 2` |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numeration {
    pub a: u32,
    pub b: i32,
}

impl Numeration {
    pub const BINARY: Self = Self::base(2);
    pub const ZECKENDORF: Self = Self { a: 1, b: 1 };

    pub const fn base(base: u32) -> Self {
        Self { a: base, b: 0 }
    }

    /// Whether the places are the powers of `a`.
    pub fn is_base(self) -> bool {
        self.b == 0
    }

    /// How many different digits there are, which is also the second place value.
    pub fn radix(self) -> usize {
        self.a as usize + usize::from(self.b > 0)
    }

    /// Whether the digits so far limit the next one, after `digit`. `None` if it breaks the limit
    /// that those before it set.
    #[inline]
    pub fn limits(self, is_limited: bool, digit: usize) -> Option<bool> {
        let is_top = digit + 1 == self.radix();
        match (self.b, is_limited) {
            (0, _) => Some(false),
            (_, false) => Some(is_top),
            (1.., true) => (digit < self.b as usize).then_some(false),
            (..0, true) => (!is_top).then_some(digit + 2 == self.radix()),
        }
    }

    /// The place values from 1 up, for as long as they fit.
    pub fn places(self) -> impl Iterator<Item = u128> {
        let next = move |&(place, above): &(u128, Option<u128>)| {
            let above = above?;
            let near = above.checked_mul(self.a.into());
            let far = i128::try_from(place).ok().and_then(|it| it.checked_mul(self.b.into()));
            Some((above, near.zip(far).and_then(|(near, far)| near.checked_add_signed(far))))
        };
        successors(Some((1, Some(self.radix() as u128))), next).map(|(place, _)| place)
    }

    /// The place values that a `u64` needs, from 1 up.
    pub fn narrow_places(self) -> Vec<u64> {
        self.places().map_while(|place| place.try_into().ok()).collect()
    }

    /// The digits of `number`, the top one first, with no leading zero.
    pub fn digits(self, mut number: u128) -> Vec<usize> {
        let places: Vec<u128> = self.places().take_while(|&place| place <= number).collect();
        let digit = |place| {
            let digit = number / place;
            number %= place;
            digit as usize
        };
        places.into_iter().rev().map(digit).collect()
    }

    /// The number that has `digits`, the top one first, if it fits.
    pub fn number(self, digits: &[usize]) -> Option<u64> {
        let mut places = self.places();
        digits.iter().rev().try_fold(0u64, |sum, &digit| match (digit, places.next()) {
            (0, _) => Some(sum),
            (_, place) => sum.checked_add(u64::try_from(place?).ok()?.checked_mul(digit as u64)?),
        })
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { a, b: 0 } => write!(f, "base {a}"),
            Self::ZECKENDORF => write!(f, "zeckendorf"),
            Self { a, b } => write!(f, "recurrence {a},{b}"),
        }
    }
}
