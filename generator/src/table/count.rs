//! Numbers of positions, which can pass 128 bits.

use std::cmp::Ordering;
use std::fmt;
use std::num::TryFromIntError;

use crate::base::{Error, ErrorKind, Result};

/// A box has at most eight sides, each below 2^64.
const LIMBS: usize = 8;

/// A list of counts takes many times the memory of a table with such values.
const MOST_VALUES: u128 = 10_000_000;

/// Fails if counts up to the `largest` value would be too many to list.
pub(crate) fn check_countable(largest: u128) -> Result<()> {
    if largest >= MOST_VALUES {
        let message = format!("the values pass the limit of {MOST_VALUES} that are counted");
        return Err(Error::new(ErrorKind::FixedLimit, message));
    }
    Ok(())
}

/// An exact number of positions. `Display` writes it in decimal, however long it is.
///
/// ```
/// use pregame_generator::Count;
///
/// let count = Count::from(1_000_000);
/// assert_eq!(count.to_string(), "1000000");
/// assert_eq!(u64::try_from(count), Ok(1_000_000));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Count {
    /// The lowest first.
    limbs: [u64; LIMBS],
}

impl Count {
    /// Adds the positions of another part of the same box, so the sum fits.
    pub(crate) fn add(&mut self, other: &Self) {
        let mut carry = false;
        for (limb, &other) in self.limbs.iter_mut().zip(&other.limbs) {
            (*limb, carry) = limb.carrying_add(other, carry);
        }
        assert!(!carry, "a box holds fewer than 2^512 positions");
    }

    /// Adds `a * b` positions of the same box.
    #[cfg(feature = "full")]
    pub(crate) fn add_product(&mut self, a: &Self, b: &Self) {
        for (shift, &factor) in a.limbs.iter().enumerate().filter(|&(_, &limb)| limb != 0) {
            let mut carry = 0;
            for (limb, &other) in self.limbs[shift..].iter_mut().zip(&b.limbs) {
                (*limb, carry) = factor.carrying_mul_add(other, *limb, carry);
            }
            let is_cut = carry != 0 || b.limbs[LIMBS - shift..].iter().any(|&limb| limb != 0);
            assert!(!is_cut, "a box holds fewer than 2^512 positions");
        }
    }

    /// Divides in place, and returns the remainder.
    fn divide(&mut self, divisor: u64) -> u64 {
        self.limbs.iter_mut().rev().fold(0, |rest, limb| {
            let dividend = u128::from(rest) << 64 | u128::from(*limb);
            *limb = (dividend / u128::from(divisor)) as u64;
            (dividend % u128::from(divisor)) as u64
        })
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        let mut limbs = [0; LIMBS];
        limbs[0] = count;
        Self { limbs }
    }
}

impl TryFrom<Count> for u64 {
    type Error = TryFromIntError;

    fn try_from(
        Count { limbs: [low, high @ ..] }: Count,
    ) -> std::result::Result<Self, Self::Error> {
        let is_long = high.iter().any(|&limb| limb != 0);
        Self::try_from(u128::from(is_long) << 64 | u128::from(low))
    }
}

impl<'a> std::iter::Sum<&'a Self> for Count {
    fn sum<I: Iterator<Item = &'a Self>>(counts: I) -> Self {
        let mut sum = Self::from(0);
        counts.for_each(|count| sum.add(count));
        sum
    }
}

impl Ord for Count {
    fn cmp(&self, other: &Self) -> Ordering {
        self.limbs.iter().rev().cmp(other.limbs.iter().rev())
    }
}

impl PartialOrd for Count {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The largest power of ten that a limb holds.
        const GROUP: u64 = 10_000_000_000_000_000_000;
        if let Ok(small) = u64::try_from(*self) {
            return fmt::Display::fmt(&small, f);
        }
        let mut leading = *self;
        let last = leading.divide(GROUP);
        f.pad_integral(true, "", &format!("{leading}{last:019}"))
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(all(test, feature = "full"))]
mod tests {
    use super::Count;

    #[test]
    fn doubles_past_128_bits() {
        let mut count = Count::from(1);
        for exponent in 0..130 {
            assert_eq!(u64::try_from(count).ok(), 1u64.checked_shl(exponent));
            let half = count;
            count.add(&half);
            assert!(half < count);
        }
        assert_eq!(count.to_string(), "1361129467683753853853498429727072845824");
        assert_eq!(format!("{:>3}", Count::default()), "  0");
    }

    #[test]
    fn multiplies_across_limbs() {
        let (most, mut square, mut fourth) =
            (Count::from(u64::MAX), Count::default(), Count::from(7));
        square.add_product(&most, &most);
        fourth.add_product(&square, &square);
        let expected =
            "115792089237316195398462578067141184799968521174335529155754622898352762650632";
        assert_eq!(fourth.to_string(), expected);
    }
}
