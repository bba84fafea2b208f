//! What a term measures. A formula that mixes unlike things, as `min(n, 4) % 2 == n % 3` does, is
//! right only by accident and reads as a riddle, so each such step costs more.

use super::Cost;
use crate::rules::Binary::{self, *};
use crate::rules::{Expr, Node, Slots, Unary};

pub(super) const MIXING: Cost = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Constant(i64),
    /// A sum or a multiple of parameters, and of nothing else.
    Parameter,
    /// A heap, or a sum, a share or an XOR of heaps.
    Size,
    /// A remainder, with its modulus if that is a constant.
    Residue(Option<i64>),
    /// Some of the bits of a size.
    Mask,
    /// A number of bits.
    Count,
    /// What is cut off at a constant, or made of unlike things.
    Odd,
}

impl Sort {
    pub fn of(formula: &Expr, coordinates: Slots) -> Self {
        match &formula.node {
            Node::Constant(value) => i64::try_from(*value).map_or(Self::Odd, Self::Constant),
            Node::Variable(_) if formula.uses & coordinates == 0 => Self::Parameter,
            Node::Variable(_) => Self::Size,
            Node::Unary(function, operand) => Self::of(operand, coordinates).called(*function).0,
            Node::Binary(operator, it) => {
                Self::of(&it[0], coordinates).then(*operator, Self::of(&it[1], coordinates)).0
            }
            _ => Self::Odd,
        }
    }

    /// The sort of the result, and what the step costs beyond its price.
    pub fn called(self, function: Unary) -> (Self, Cost) {
        match (function, self) {
            (Unary::Abs | Unary::Isqrt, Self::Size | Self::Parameter) => (self, 0),
            (Unary::Abs | Unary::Isqrt, _) => (Self::Odd, MIXING),
            (_, Self::Size | Self::Parameter | Self::Mask) => (Self::Count, 0),
            _ => (Self::Odd, MIXING),
        }
    }

    /// The same, with this as the left operand.
    pub fn then(self, operator: Binary, other: Self) -> (Self, Cost) {
        use Sort::{Constant, Count, Mask, Odd, Parameter, Residue, Size};
        let plain = match (self, operator, other) {
            (Odd, ..) | (_, _, Odd) | (Mask, Remainder, _) | (Parameter, Remainder, Parameter) => {
                None
            }
            (_, Remainder, Constant(modulus)) => Some(Residue(Some(modulus))),
            (_, Remainder, Parameter | Size) => Some(Residue(None)),
            (_, Min | Max, Constant(_)) => Some(Odd),
            (Size | Mask, BitAnd | BitOr, Size | Mask | Parameter | Constant(_)) => Some(Mask),
            (Constant(_), ShiftLeft, Count | Size | Parameter) => Some(Mask),
            (Size, ShiftRight, Count) | (Size, Add | Subtract | Divide, Mask) => Some(Size),
            (Residue(_), BitXor, Residue(_)) | (Residue(_), Divide, Constant(_) | Parameter) => {
                Some(self)
            }
            (Residue(_), ..) | (_, _, Residue(_)) => None,
            (Constant(_), _, sort) | (sort, _, Constant(_)) => Some(sort),
            (Parameter, _, Size) | (Size, _, Parameter) => Some(Size),
            _ => (self == other).then_some(self),
        };
        plain.map_or((Odd, MIXING), |sort| (sort, 0))
    }

    /// What it costs beyond the price to compare the two.
    pub fn comparing(self, other: Self) -> Cost {
        use Sort::{Constant, Mask, Odd, Parameter, Residue, Size};
        let is_like = |a, b| match (a, b) {
            (Odd, _) | (Mask, Constant(1..)) => false,
            (_, Constant(_)) | (Residue(None), Size | Parameter) | (Size, Parameter) => true,
            _ => a == b,
        };
        if is_like(self, other) || is_like(other, self) { 0 } else { MIXING }
    }
}
