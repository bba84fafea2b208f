//! Ways to write a number in digits.

use std::fmt;
use std::iter::successors;

/// The place values `U(i+1) = a*U(i) + b*U(i-1)`, where `b <= a`. A number's digits are found
/// greedily, from the top place down.
///
/// With `b = 0` this is base `a`. Otherwise the places start 1, `a + 1`, and the strings that occur
/// are those in which the digit `a` is always followed by one below `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numeration {
    pub a: u32,
    pub b: u32,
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
        self.a as usize + usize::from(!self.is_base())
    }

    /// The place values from 1 up, for as long as they fit.
    pub fn places(self) -> impl Iterator<Item = u128> {
        let next = move |&(place, above): &(u128, Option<u128>)| {
            let above = above?;
            let (near, far) = (above.checked_mul(self.a.into()), place.checked_mul(self.b.into()));
            Some((above, near.zip(far).and_then(|(near, far)| near.checked_add(far))))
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
