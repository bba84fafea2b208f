//! Families with one choice at most, whose expressions are all `a*x + b*y + c*free + d`.

use crate::relation::{Atom, Choice, Family, Linear};

/// The symbols: the coordinates, and the choice.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const FREE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plane {
    pub factors: [i128; 3],
    pub constant: i128,
}

impl Plane {
    pub const fn constant(constant: i128) -> Self {
        Self { factors: [0; 3], constant }
    }

    pub fn symbol(symbol: usize) -> Self {
        Self { factors: std::array::from_fn(|at| (at == symbol).into()), constant: 0 }
    }

    pub fn as_constant(self) -> Option<i128> {
        (self.factors == [0; 3]).then_some(self.constant)
    }

    pub fn of(linear: &Linear) -> Option<Self> {
        linear.terms.iter().try_fold(
            Self::constant(0).shifted(linear.constant)?,
            |sum, (atom, factor)| {
                let symbol = match *atom {
                    Atom::Coordinate(axis) => axis,
                    Atom::Choice(0) => FREE,
                    _ => return None,
                };
                sum.plus(*factor, Self::symbol(symbol))
            },
        )
    }

    /// `self + times * other`, if its numbers stay so small that sums of them cannot overflow.
    pub fn plus(self, times: i128, other: Self) -> Option<Self> {
        let term = |own: i128, other: i128, bits: u32| {
            own.checked_add(other.checked_mul(times)?).filter(|sum| sum.unsigned_abs() >> bits == 0)
        };
        let [x, y, free] = [X, Y, FREE].map(|at| term(self.factors[at], other.factors[at], 16));
        Some(Self { factors: [x?, y?, free?], constant: term(self.constant, other.constant, 80)? })
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        self.plus(-1, other)
    }

    pub fn shifted(self, by: i128) -> Option<Self> {
        self.plus(by, Self::constant(1))
    }
}

/// A [`Family`] in this form.
pub(super) struct Flat {
    pub parts: Vec<Vec<Plane>>,
    pub not_negative: Vec<Plane>,
    pub not_zero: Vec<Plane>,
    pub has_free: bool,
}

impl Flat {
    pub fn of(family: &Family) -> Option<Self> {
        let all = |each: &[Linear]| each.iter().map(Plane::of).collect::<Option<Vec<_>>>();
        let parts = family.parts.iter().map(|it| all(&it.coordinates).filter(|_| it.copies == 1));
        Some(Self {
            has_free: match family.choices[..] {
                [] => false,
                [Choice::Integer] => true,
                _ => return None,
            },
            parts: parts.collect::<Option<_>>()?,
            not_negative: all(&family.conditions.not_negative)?,
            not_zero: all(&family.conditions.not_zero)?,
        })
    }
}
