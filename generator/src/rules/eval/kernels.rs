//! The operators on many 64-bit rows at once, and the bounds that show when that is exact.

use crate::base::integer::gcd;
use crate::rules::interval::{self, Interval};
use crate::rules::{Binary, Unary};

/// The least and the greatest value that a column can hold.
pub(crate) type Bounds = [i64; 2];

/// Bounds on the result. `None` if some row might fail or pass 64 bits.
pub(crate) fn binary_bounds(operator: Binary, a: Bounds, b: Bounds) -> Option<Bounds> {
    let is_in_range = match operator {
        // The commonest, without the cost of 128 bits.
        Binary::Multiply if a[0] >= 0 && b[0] >= 0 => {
            return Some([a[0].checked_mul(b[0])?, a[1].checked_mul(b[1])?]);
        }
        Binary::Divide | Binary::Remainder => b[0] > 0,
        Binary::ShiftLeft | Binary::ShiftRight => b[1] < 64,
        Binary::Pow => b[1] <= u32::MAX.into(),
        _ => true,
    };
    narrow(
        interval::binary(operator, a.map(i128::from), b.map(i128::from)).filter(|_| is_in_range)?,
    )
}

pub(crate) fn unary_bounds(operator: Unary, a: Bounds) -> Option<Bounds> {
    narrow(interval::unary(operator, a.map(i128::from))?)
}

fn narrow([low, high]: Interval) -> Option<Bounds> {
    Some([low.try_into().ok()?, high.try_into().ok()?])
}

/// Exact wherever [`binary_bounds`] gives bounds.
#[inline(always)]
pub(crate) fn binary(operator: Binary, a: &[i64], b: &[i64], out: &mut [i64]) {
    #[inline(always)]
    fn each(a: &[i64], b: &[i64], out: &mut [i64], apply: impl Fn(i64, i64) -> i64) {
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            *out = apply(a, b);
        }
    }
    match operator {
        Binary::Add => each(a, b, out, |a, b| a + b),
        Binary::Subtract => each(a, b, out, |a, b| a - b),
        Binary::Multiply => each(a, b, out, |a, b| a * b),
        Binary::Divide => each(a, b, out, i64::div_euclid),
        Binary::Remainder => each(a, b, out, i64::rem_euclid),
        Binary::BitAnd => each(a, b, out, |a, b| a & b),
        Binary::BitOr => each(a, b, out, |a, b| a | b),
        Binary::BitXor => each(a, b, out, |a, b| a ^ b),
        Binary::ShiftLeft => each(a, b, out, |a, b| a << b),
        Binary::ShiftRight => each(a, b, out, |a, b| a >> b),
        Binary::Equal => each(a, b, out, |a, b| (a == b).into()),
        Binary::Unequal => each(a, b, out, |a, b| (a != b).into()),
        Binary::Less => each(a, b, out, |a, b| (a < b).into()),
        Binary::AtMost => each(a, b, out, |a, b| (a <= b).into()),
        Binary::Greater => each(a, b, out, |a, b| (a > b).into()),
        Binary::AtLeast => each(a, b, out, |a, b| (a >= b).into()),
        Binary::And => each(a, b, out, |a, b| ((a != 0) & (b != 0)).into()),
        Binary::Or => each(a, b, out, |a, b| (a | b != 0).into()),
        Binary::Min => each(a, b, out, i64::min),
        Binary::Max => each(a, b, out, i64::max),
        Binary::Gcd => {
            each(a, b, out, |a, b| gcd(a.unsigned_abs().into(), b.unsigned_abs().into()) as i64)
        }
        Binary::Pow => each(a, b, out, |a, b| a.pow(b as u32)),
    }
}

/// Divides by a constant through a multiplication, which vectors can do.
#[derive(Clone, Copy)]
pub(crate) struct Divider {
    divisor: u32,
    /// So many times the divisor brings the least operand to 0 or just above.
    lift: i64,
    multiplier: u32,
    shift: u32,
}

impl Divider {
    /// `None` unless the operands span less than 31 bits.
    pub fn new(divisor: i64, [low, high]: Bounds) -> Option<Self> {
        let divisor = i32::try_from(divisor).ok().filter(|&it| it > 0)?.unsigned_abs();
        let lift = low.div_euclid(divisor.into()).checked_neg()?;
        i32::try_from(high.checked_add(lift.checked_mul(divisor.into())?)?).ok()?;
        // Rounding up errs by less than the divisor, so by less than 2^shift in any product.
        let shift = 31 + divisor.next_power_of_two().ilog2();
        let multiplier = (1_u64 << shift).div_ceil(divisor.into()).try_into().ok()?;
        Some(Self { divisor, lift, multiplier, shift })
    }

    #[inline(always)]
    pub fn apply(self, operator: Binary, a: &[i64], out: &mut [i64]) {
        let Self { divisor, lift, multiplier, shift } = self;
        let lifted = |a: i64| u64::from((a + lift * i64::from(divisor)) as u32);
        let quotient = |a: i64| u64::from(((lifted(a) * u64::from(multiplier)) >> shift) as u32);
        let rows = out.iter_mut().zip(a);
        match operator {
            Binary::Divide => rows.for_each(|(out, &a)| *out = quotient(a) as i64 - lift),
            _ => rows
                .for_each(|(out, &a)| *out = (lifted(a) - quotient(a) * u64::from(divisor)) as i64),
        }
    }
}

/// Exact wherever [`unary_bounds`] gives bounds.
pub(crate) fn unary(operator: Unary, a: &[i64], out: &mut [i64]) {
    let apply = match operator {
        Unary::Abs => i64::abs,
        Unary::Isqrt => i64::isqrt,
        Unary::CountOnes => |a: i64| a.count_ones().into(),
        Unary::BitLength => |a: i64| (i64::BITS - a.leading_zeros()).into(),
        Unary::TrailingZeros => |a: i64| (a.trailing_zeros() % i64::BITS).into(),
    };
    out.iter_mut().zip(a).for_each(|(out, &a)| *out = apply(a));
}

/// `start + step * row`.
#[inline(always)]
pub(crate) fn line(start: i64, step: i64, out: &mut [i64]) {
    let mut value = start;
    for out in out {
        *out = value;
        // Only the value after the last row can overflow.
        value = value.wrapping_add(step);
    }
}

#[inline(always)]
pub(crate) fn bounds_of(values: &[i64]) -> Bounds {
    let (mut low, mut high) = (i64::MAX, i64::MIN);
    for &value in values {
        (low, high) = (low.min(value), high.max(value));
    }
    [low, high]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd::Vectors;

    #[test]
    fn division_by_a_constant_is_exact_over_its_whole_span() {
        for divisor in [1, 2, 3, 7, 10, 641, 65_537, 1 << 30, (1 << 30) + 1, i32::MAX.into()] {
            for low in [0, -5 * divisor, 1_000_000 * divisor] {
                let (high, last) =
                    (low + i64::from(i32::MAX), i64::from(i32::MAX) / divisor * divisor);
                let a = [low, low + 1, low + divisor - 1, low + last - 1, low + last, high];
                let divider = Divider::new(divisor, [low, high]).unwrap();
                let mut out = [0; 6];
                divider.apply(Binary::Divide, &a, &mut out);
                assert_eq!(out, a.map(|it| it.div_euclid(divisor)));
                divider.apply(Binary::Remainder, &a, &mut out);
                assert_eq!(out, a.map(|it| it.rem_euclid(divisor)));
                assert!(Divider::new(divisor, [low, high + 1]).is_none());
            }
        }
    }

    #[test]
    fn within_their_bounds_the_kernels_are_exact_on_every_processor_level() {
        use Binary::*;
        let operators = [
            Add, Subtract, Multiply, Divide, Remainder, BitAnd, BitOr, BitXor, ShiftLeft,
            ShiftRight, Equal, Unequal, Less, AtMost, Greater, AtLeast, And, Or, Min, Max, Gcd,
            Pow,
        ];
        let edges =
            [i64::MIN, -1 << 32, -64, -8, -3, -1, 0, 1, 2, 5, 62, 63, 64, 1 << 32, i64::MAX];
        let spans =
            || (0..edges.len()).flat_map(|low| (low..edges.len()).map(move |high| (low, high)));
        let mut exact_batches = 0;
        for operator in operators {
            for (a, b) in spans().flat_map(|a| spans().map(move |b| (a, b))) {
                let (a, b) = (&edges[a.0..=a.1], &edges[b.0..=b.1]);
                let Some([low, high]) = binary_bounds(operator, bounds_of(a), bounds_of(b)) else {
                    continue;
                };
                let (a, b): (Vec<i64>, Vec<i64>) =
                    a.iter().flat_map(|&a| b.iter().map(move |&b| (a, b))).unzip();
                for vectors in Vectors::available() {
                    let mut out = vec![0; a.len()];
                    vectors.run(
                        #[inline(always)]
                        || binary(operator, &a, &b, &mut out),
                    );
                    for ((&a, &b), out) in a.iter().zip(&b).zip(out) {
                        assert_eq!(operator.apply(a.into(), b.into()), Ok(out.into()));
                        assert!((low..=high).contains(&out), "{operator:?} {a} {b}");
                    }
                }
                exact_batches += 1;
            }
        }
        assert!(exact_batches > 100_000);
    }
}
