//! Which integers a formula needs, and where it has no value in them.

use crate::base::{Error, ErrorKind, Result};
use crate::emit::Language;
use crate::rules::Binary::{self, *};
use crate::rules::analysis::bounds::{self, is_empty, narrowed};
use crate::rules::interval::{self, Interval, hull};
use crate::rules::{Expr, Node, SetKind, Unary};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    /// Unsigned, of 64 bits.
    Narrow,
    /// Unsigned, of 128 bits, which hold the product of two coordinates.
    Wide,
    /// Signed, of 128 bits, as in the rules. Only this can overflow, which is then tested for.
    Signed,
    Unbounded,
}

impl Width {
    /// The first in which neither expression can overflow. `result` is needed only within `scope`.
    pub fn of(scope: &Expr, result: &Expr, slots: &[Interval]) -> Self {
        let whole = scope.clone().picks(result.clone(), 0);
        let fits =
            |limit| slots.iter().all(|it| it[0] >= 0) && most(&whole, slots, limit).is_some();
        match fits(u64::MAX.into()) {
            true => Self::Narrow,
            false if fits(u128::MAX) => Self::Wide,
            false => Self::Signed,
        }
    }

    pub fn name(self, language: Language) -> &'static str {
        let names = match self {
            Self::Narrow => ["u64", "uint64_t"],
            Self::Wide => ["u128", "__uint128_t"],
            Self::Signed => ["i128", "__int128_t"],
            Self::Unbounded => ["int"; 2],
        };
        names[usize::from(language != Language::Rust)]
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Narrow | Self::Wide)
    }
}

/// The operands of `abs(a - b)`, which unsigned integers can work out.
pub(super) fn as_distance(expr: &Expr) -> Option<&[Expr; 2]> {
    let Node::Unary(Unary::Abs, operand) = &expr.node else { return None };
    if let Node::Binary(Subtract, operands) = &operand.node { Some(operands) } else { None }
}

/// The most that `expr` can be, if no step on the way to it can be negative or pass the `limit`.
fn most(expr: &Expr, slots: &[Interval], limit: u128) -> Option<u128> {
    if is_empty(slots) {
        return Some(0);
    }
    let within = |it: &Expr| most(it, slots, limit);
    let given =
        |it: &Expr, condition: &Expr, holds| most(it, &narrowed(condition, holds, slots), limit);
    let exact = bounds::of(expr, slots).filter(|it| it[0] >= 0).map(|it| it[1].unsigned_abs());
    let own = match &expr.node {
        _ if let Some([a, b]) = as_distance(expr) => within(a)?.max(within(b)?),
        Node::Constant(_) | Node::Variable(_) => exact?,
        Node::Unary(Unary::Abs | Unary::Isqrt, operand) => within(operand)?,
        Node::Unary(_, operand) => within(operand)?.max(1).ilog2() as u128 + 1,
        Node::Choice(it) => within(&it[0])
            .and(given(&it[1], &it[0], true).zip(given(&it[2], &it[0], false)))
            .map(|(a, b)| a.max(b))?,
        Node::Binary(operator @ (And | Or), it) => {
            within(&it[0]).and(given(&it[1], &it[0], *operator == And)).map(|_| 1)?
        }
        Node::Binary(operator, operands) => {
            let (a, b) = (within(&operands[0])?, within(&operands[1])?);
            let shift = u32::try_from(b).ok().filter(|&it| it <= limit.ilog2());
            match operator {
                Add => a.checked_add(b)?,
                Subtract => exact?,
                Multiply => a.checked_mul(b)?,
                ShiftLeft => a.checked_mul(1 << shift?)?,
                ShiftRight => shift.map(|_| a)?,
                Pow => a.checked_pow(shift?)?.max(1),
                Divide => a,
                Remainder | BitAnd | Min => a.min(b),
                BitOr | BitXor => u128::MAX >> (a | b | 1).leading_zeros(),
                Max | Gcd => a.max(b),
                _ => 1,
            }
        }
        Node::In(_, set) | Node::TupleIn(_, set) | Node::Extreme(_, set) => {
            let largest = expr
                .node
                .children()
                .into_iter()
                .try_fold(1, |all, it| Some(within(it)?.max(all)))?;
            let SetKind::Known(rows) = &set.kind else { return Some(largest) };
            let members = (0..rows.len())
                .flat_map(|row| (0..rows.width().unwrap_or(0)).map(move |at| rows.get(row, at)));
            members.map(u128::try_from).try_fold(largest, |all, it| Some(it.ok()?.max(all)))?
        }
    };
    (own <= limit).then(|| exact.map_or(own, |exact| exact.min(own)))
}

/// What `expr` can be where it has a value. An end of `i128` stands for any number that far out.
pub(super) fn range(expr: &Expr, slots: &[Interval]) -> Interval {
    if is_empty(slots) {
        return [0, 0];
    }
    bounds::of(expr, slots).unwrap_or_else(|| match &expr.node {
        _ if expr.is_condition() => [0, 1],
        Node::Unary(Unary::Abs | Unary::Isqrt, _) => [0, i128::MAX],
        Node::Unary(..) => [0, u32::MAX.into()],
        Node::Choice(it) => hull(
            range(&it[1], &narrowed(&it[0], true, slots)),
            range(&it[2], &narrowed(&it[0], false, slots)),
        ),
        Node::Binary(operator, operands) => {
            let [a, mut b] = operands.each_ref().map(|it| range(it, slots));
            match operator {
                Divide | Remainder if b[0] == 0 => b = b.map(|it| it.max(1)),
                ShiftLeft | ShiftRight => b = b.map(|it| it.clamp(0, 127)),
                _ => {}
            }
            let least = match operator {
                Add => a[0].saturating_add(b[0]),
                _ if *operator != Subtract && a[0] >= 0 && b[0] >= 0 => 0,
                _ => i128::MIN,
            };
            let is_bounded = !is_open(b) && (!is_open(a) || *operator == Remainder);
            interval::binary(*operator, a, b).filter(|_| is_bounded).unwrap_or([least, i128::MAX])
        }
        _ => [i128::MIN, i128::MAX],
    })
}

pub(super) fn is_open([least, most]: Interval) -> bool {
    least == i128::MIN || most == i128::MAX
}

/// A condition that holds where `expr` has no value in this `width`. It has a value itself.
pub(super) fn faults(expr: &Expr, slots: &[Interval], width: Width) -> Result<Expr> {
    if is_empty(slots) || bounds::of(expr, slots).is_some() {
        return Ok(0.into());
    }
    let given = |it: &Expr, condition: &Expr, holds| -> Result<Expr> {
        let later = faults(it, &narrowed(condition, holds, slots), width)?;
        let is_reached =
            if holds { condition.clone().truth() } else { condition.clone().negated() };
        Ok(if later.constant() == Some(0) { later } else { is_reached.then(And, later) })
    };
    let in_turn = |operands: Vec<&Expr>| {
        operands.into_iter().try_fold(Expr::from(0), |all, it| {
            Ok::<_, Error>(all.then(Or, faults(it, slots, width)?))
        })
    };
    Ok(match &expr.node {
        Node::Choice(it) => in_turn(vec![&it[0]])?
            .then(Or, given(&it[1], &it[0], true)?)
            .then(Or, given(&it[2], &it[0], false)?),
        Node::Binary(operator @ (And | Or), it) => {
            in_turn(vec![&it[0]])?.then(Or, given(&it[1], &it[0], *operator == And)?)
        }
        Node::Binary(operator, operands) => {
            in_turn(expr.node.children())?.then(Or, own_faults(*operator, operands, slots, width)?)
        }
        Node::Unary(function, operand) => {
            let own = match (function, range(operand, slots)[0]) {
                _ if width.is_unsigned() => 0.into(),
                (Unary::Abs, i128::MIN) if width == Width::Signed => {
                    (**operand).clone().then(Equal, i128::MIN)
                }
                (Unary::Abs, _) | (_, 0..) => 0.into(),
                _ => (**operand).clone().then(Less, 0),
            };
            in_turn(vec![operand])?.then(Or, own)
        }
        other => in_turn(other.children())?,
    })
}

/// The same for one operation, whose operands have values.
fn own_faults(
    operator: Binary,
    operands: &[Expr; 2],
    slots: &[Interval],
    width: Width,
) -> Result<Expr> {
    let [first, second] = operands.each_ref().map(|it| range(it, slots));
    if interval::binary(operator, first, second).is_some() {
        return Ok(0.into());
    }
    let [a, b] = [0, 1].map(|at| move || operands[at].clone());
    let [least, most] = [i128::MIN, i128::MAX].map(|it| move || Expr::from(it));
    let only_if =
        |is_possible: bool, condition: Expr| if is_possible { condition } else { 0.into() };
    let is_negative = only_if(second[0] < 0 && !width.is_unsigned(), b().then(Less, 0));
    let undefined = match operator {
        Divide | Remainder => only_if(second[0] <= 0 && second[1] >= 0, b().then(Equal, 0)),
        ShiftLeft | ShiftRight => {
            is_negative.then(Or, only_if(second[1] > 127, b().then(Greater, 127)))
        }
        Pow => is_negative,
        _ => 0.into(),
    };
    // A power is bounded in Python too, where a large one would take for ever.
    if width.is_unsigned() || width == Width::Unbounded && operator != Pow {
        return Ok(undefined);
    }
    let is_least = only_if(first[0] == i128::MIN, a().then(Equal, least()));
    let either_is_least =
        is_least.clone().then(Or, only_if(second[0] == i128::MIN, b().then(Equal, least())));
    let size = |it: Expr, range: Interval| if range[0] < 0 { it.called(Unary::Abs) } else { it };
    // The greatest number for which `fits` holds, as it does for 0.
    let greatest = |fits: &dyn Fn(i128) -> bool| {
        (0..127)
            .rev()
            .fold(0, |found, bit| if fits(found | 1 << bit) { found | 1 << bit } else { found })
    };
    let overflows = match (operator, operands[0].constant(), operands[1].constant()) {
        (Add, ..) => b().then(Less, 0).picks(
            a().then(Less, least().then(Subtract, b())),
            a().then(Greater, most().then(Subtract, b())),
        ),
        (Subtract, ..) => b().then(Less, 0).picks(
            a().then(Greater, most().then(Add, b())),
            a().then(Less, least().then(Add, b())),
        ),
        (Multiply, ..) => {
            let is_large = size(a(), first).then(Greater, most().then(Divide, size(b(), second)));
            either_is_least.then(Or, b().then(Unequal, 0).then(And, is_large))
        }
        (ShiftLeft, ..) => {
            is_least.then(Or, size(a(), first).then(Greater, most().then(ShiftRight, b())))
        }
        (Pow, Some(base), _) if base.unsigned_abs() > 1 => {
            b().then(Greater, greatest(&|it| Pow.apply(base, it).is_ok()))
        }
        (Pow, _, Some(exponent)) => is_least.then(
            Or,
            size(a(), first).then(Greater, greatest(&|it| Pow.apply(it, exponent).is_ok())),
        ),
        (Pow, ..) => {
            return Err(unwritable("a power that may overflow needs a constant base or exponent"));
        }
        (ShiftRight, ..) => 0.into(),
        _ => either_is_least,
    };
    Ok(undefined.then(Or, overflows))
}

pub(super) fn unwritable(cause: &str) -> Error {
    Error::new(ErrorKind::FixedLimit, format!("the formula cannot be written as code: {cause}"))
}
