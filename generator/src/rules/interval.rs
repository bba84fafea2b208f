//! The operators on intervals.

use super::{Binary, Unary};
use crate::base::Size;

/// The least and the greatest value. It is empty if the first is the greater.
pub(crate) type Interval = [i128; 2];

/// Bounds on the result. `None` if it might have none.
pub(crate) fn unary(operator: Unary, [low, high]: Interval) -> Option<Interval> {
    let [at_low, at_high] = [operator.apply(low).ok()?, operator.apply(high).ok()?];
    Some(match operator {
        Unary::CountOnes if low < high => [low.min(1), Unary::BitLength.apply(high).ok()?],
        Unary::TrailingZeros if low < high => [0, high.ilog2().into()],
        _ => [if low < 0 && high > 0 { 0 } else { at_low.min(at_high) }, at_low.max(at_high)],
    })
}

/// The least interval that holds both.
pub(crate) fn hull(a: Interval, b: Interval) -> Interval {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Bounds on the result. `None` if it might have none.
#[inline]
pub(crate) fn binary(operator: Binary, a: Interval, b: Interval) -> Option<Interval> {
    let magnitude = |[low, high]: Interval| Some(low.checked_abs()?.max(high.checked_abs()?));
    // For operators that are monotonic in each operand.
    let corners = || {
        let mut bounds = [i128::MAX, i128::MIN];
        for (a, b) in [(a[0], b[0]), (a[0], b[1]), (a[1], b[0]), (a[1], b[1])] {
            let corner = operator.apply(a, b).ok()?;
            bounds = [bounds[0].min(corner), bounds[1].max(corner)];
        }
        Some(bounds)
    };
    match operator {
        Binary::Add => Some([a[0].checked_add(b[0])?, a[1].checked_add(b[1])?]),
        Binary::Subtract => Some([a[0].checked_sub(b[1])?, a[1].checked_sub(b[0])?]),
        _ if a[0] == a[1] && b[0] == b[1] => Some([operator.apply(a[0], b[0]).ok()?; 2]),
        Binary::Multiply | Binary::Min | Binary::Max => corners(),
        Binary::ShiftLeft | Binary::ShiftRight => corners(),
        Binary::Divide if b[0] > 0 || b[1] < 0 => corners(),
        Binary::Remainder if b[0] > 0 => Some([0, b[1] - 1]),
        Binary::Remainder if b[1] < 0 && a[0] > i128::MIN => Some([b[0] + 1, 0]),
        Binary::BitAnd | Binary::BitOr | Binary::BitXor => {
            let all_bits = i128::MAX >> ((magnitude(a)? | magnitude(b)? | 1).leading_zeros() - 1);
            Some([if a[0] < 0 || b[0] < 0 { !all_bits } else { 0 }, all_bits])
        }
        Binary::Gcd => Some([0, magnitude(a)?.max(magnitude(b)?)]),
        Binary::Pow if b[0] >= 0 => {
            let largest = operator.apply(magnitude(a)?, b[1]).ok()?.max(1);
            Some([if a[0] < 0 { -largest } else { 0 }, largest])
        }
        Binary::Divide | Binary::Remainder | Binary::Pow => None,
        Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast => corners(),
        Binary::And | Binary::Or if a[0] >= 0 && b[0] >= 0 => corners(),
        Binary::Equal | Binary::Unequal | Binary::And | Binary::Or => Some([0, 1]),
    }
}

/// The coordinates that the positions within `size` have.
pub(crate) fn intervals_of(size: Size) -> Vec<Interval> {
    size.sides().iter().map(|&side| [0, i128::from(side) - 1]).collect()
}
