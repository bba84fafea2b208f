//! What each operator means. Nothing wraps or clamps.

use crate::base::integer::gcd;

/// Why an operation has no result, to follow the expression in a sentence.
pub(crate) type Cause = &'static str;

const OVERFLOW: Cause = "overflows 128 bits";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Unary {
    Abs,
    Isqrt,
    CountOnes,
    BitLength,
    TrailingZeros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Min,
    Max,
    Gcd,
    Pow,
}

/// How tightly `? :` binds, and the comparisons. A higher number binds more tightly.
pub(crate) const CHOICE: u8 = 0;
pub(crate) const COMPARISON: u8 = 3;

/// How each operator is written, with Rust's precedence.
pub(crate) const INFIXES: [(&str, Binary, u8); 18] = [
    ("||", Binary::Or, 1),
    ("&&", Binary::And, 2),
    ("==", Binary::Equal, COMPARISON),
    ("!=", Binary::Unequal, COMPARISON),
    ("<", Binary::Less, COMPARISON),
    ("<=", Binary::AtMost, COMPARISON),
    (">", Binary::Greater, COMPARISON),
    (">=", Binary::AtLeast, COMPARISON),
    ("|", Binary::BitOr, 4),
    ("^", Binary::BitXor, 5),
    ("&", Binary::BitAnd, 6),
    ("<<", Binary::ShiftLeft, 7),
    (">>", Binary::ShiftRight, 7),
    ("+", Binary::Add, 8),
    ("-", Binary::Subtract, 8),
    ("*", Binary::Multiply, 9),
    ("/", Binary::Divide, 9),
    ("%", Binary::Remainder, 9),
];

impl Unary {
    pub const ALL: [Self; 5] =
        [Self::Abs, Self::Isqrt, Self::CountOnes, Self::BitLength, Self::TrailingZeros];

    pub fn name(self) -> &'static str {
        match self {
            Self::Abs => "abs",
            Self::Isqrt => "isqrt",
            Self::CountOnes => "count_ones",
            Self::BitLength => "bit_length",
            Self::TrailingZeros => "trailing_zeros",
        }
    }

    #[inline]
    pub fn apply(self, a: i128) -> Result<i128, Cause> {
        match self {
            Self::Abs => a.checked_abs().ok_or(OVERFLOW),
            Self::Isqrt => match u64::try_from(a) {
                Ok(a) => Ok(a.isqrt().into()),
                Err(_) => a.checked_isqrt().ok_or("takes the root of a negative number"),
            },
            _ if a < 0 => Err("counts the bits of a negative number"),
            _ if a == 0 => Ok(0),
            Self::CountOnes => Ok(a.count_ones().into()),
            Self::BitLength => Ok(i128::from(a.ilog2()) + 1),
            Self::TrailingZeros => Ok(a.trailing_zeros().into()),
        }
    }

    /// Steps of work for one row of a batch.
    pub fn cost(self) -> u64 {
        match self {
            Self::Abs => 1,
            Self::Isqrt => 20,
            Self::CountOnes | Self::BitLength | Self::TrailingZeros => 6,
        }
    }
}

impl Binary {
    /// Its symbol and its precedence; or else the name of its function.
    pub fn spelling(self) -> (&'static str, Option<u8>) {
        match (self, INFIXES.iter().find(|it| it.1 == self)) {
            (_, Some(&(symbol, _, precedence))) => (symbol, Some(precedence)),
            (Self::Min, _) => ("min", None),
            (Self::Max, _) => ("max", None),
            (Self::Gcd, _) => ("gcd", None),
            _ => ("pow", None),
        }
    }

    /// For a comparison, the one that holds just where it does not.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
            _ => return None,
        })
    }

    pub fn is_bitwise(self) -> bool {
        matches!(
            self,
            Self::BitAnd | Self::BitOr | Self::BitXor | Self::ShiftLeft | Self::ShiftRight
        )
    }

    #[inline(always)]
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Cause> {
        let shift = || {
            u32::try_from(b)
                .ok()
                .filter(|&b| b < 128)
                .ok_or("shifts by less than 0 or more than 127")
        };
        Ok(match self {
            Self::Add => a.checked_add(b).ok_or(OVERFLOW)?,
            Self::Subtract => a.checked_sub(b).ok_or(OVERFLOW)?,
            Self::Multiply => a.checked_mul(b).ok_or(OVERFLOW)?,
            Self::Divide => divide(a, b)?.0,
            Self::Remainder => divide(a, b)?.1,
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::ShiftLeft => Some(a << shift()?).filter(|it| it >> b == a).ok_or(OVERFLOW)?,
            Self::ShiftRight => a >> shift()?,
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().or(Err(OVERFLOW))?,
            Self::Pow => power(a, b)?,
        })
    }

    /// The result, if the left operand alone settles it.
    #[inline]
    pub fn short_circuit(self, a: i128) -> Option<i128> {
        match self {
            Self::And if a == 0 => Some(0),
            Self::Or if a != 0 => Some(1),
            _ => None,
        }
    }

    /// Steps of work for one row of a batch.
    pub fn cost(self) -> u64 {
        match self {
            Self::Divide | Self::Remainder => 7,
            Self::Pow => 6,
            Self::Gcd => 120,
            _ => 1,
        }
    }
}

/// The quotient rounded down, and the remainder with the divisor's sign.
#[inline(always)]
fn divide(a: i128, b: i128) -> Result<(i128, i128), Cause> {
    if b == 0 {
        return Err("divides by zero");
    }
    // 128-bit division is a library call, several times slower.
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        return Ok(((a / b).into(), (a % b).into()));
    }
    let (quotient, rest) = (a.checked_div(b).ok_or(OVERFLOW)?, a % b);
    let rounded_up = rest != 0 && (rest < 0) != (b < 0);
    Ok(if rounded_up { (quotient - 1, rest + b) } else { (quotient, rest) })
}

fn power(base: i128, exponent: i128) -> Result<i128, Cause> {
    if exponent < 0 {
        return Err("has a negative exponent");
    }
    // Past 127 only 0, 1 and -1 have a power that fits, and it depends on the parity alone.
    let exponent = if exponent > 129 { 128 + exponent % 2 } else { exponent };
    base.checked_pow(exponent as u32).ok_or(OVERFLOW)
}
