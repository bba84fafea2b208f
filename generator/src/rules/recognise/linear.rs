//! Expressions of the form `a*x + b*y + c*free + d`.

use crate::rules::arithmetic::Binary;

/// The symbols: the coordinates, and one loop variable whose range depends on them.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const FREE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Linear {
    pub factors: [i128; 3],
    pub constant: i128,
}

impl Linear {
    pub const fn constant(constant: i128) -> Self {
        Self { factors: [0; 3], constant }
    }

    pub fn symbol(symbol: usize) -> Self {
        Self { factors: std::array::from_fn(|at| (at == symbol).into()), constant: 0 }
    }

    pub fn as_constant(self) -> Option<i128> {
        (self.factors == [0; 3]).then_some(self.constant)
    }

    /// `self + times * other`. It is `None` where the rules themselves might overflow 128 bits at
    /// some position, since a game with such an error has no pattern.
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

    pub fn times(self, factor: i128) -> Option<Self> {
        Self::constant(0).plus(factor, self)
    }

    pub fn shifted(self, by: i128) -> Option<Self> {
        self.plus(by, Self::constant(1))
    }

    pub fn apply(operator: Binary, a: Self, b: Self) -> Option<Self> {
        match (operator, a.as_constant(), b.as_constant()) {
            (Binary::Add, ..) => a.plus(1, b),
            (Binary::Subtract, ..) => a.minus(b),
            (Binary::Multiply, Some(a), _) => b.times(a),
            (Binary::Multiply, _, Some(b)) => a.times(b),
            _ => None,
        }
    }
}

/// The least whole `v` with `factor * v + constant >= 0`, for a positive factor.
pub(super) fn least_solution(factor: i128, constant: i128) -> i128 {
    -constant.div_euclid(factor)
}
