//! Evaluates an expression once, as 128-bit arithmetic does. This defines what the rules mean.

use super::arithmetic::Cause;
use super::source::{Source, Span};
use super::tree::{Expr, Node, Set, SetKind};
use crate::error::{Error, ErrorKind};
use crate::integer::is_prime;
use crate::space::spell;

/// An expression that has no value.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Span, Cause)>);

impl Fault {
    #[cold]
    pub fn new(span: Span, cause: Cause) -> Self {
        Self(Box::new((span, cause)))
    }

    pub fn into_error(self, source: Source<'_>, position: &[i128]) -> Error {
        let (span, cause) = *self.0;
        let mut cause = format!("{} {cause}", source.quoted(span));
        if !position.is_empty() {
            cause += &format!(" at the position {}", spell(position));
        }
        source.error(ErrorKind::Arithmetic, span, &cause)
    }
}

/// `variables` holds the value in each slot.
#[inline(always)]
pub(crate) fn evaluate(expr: &Expr, variables: &[i128]) -> Result<i128, Fault> {
    match narrow(expr, variables) {
        Some(value) => Ok(value.into()),
        None => wide(expr, variables),
    }
}

/// The value, if it and every step to it fit 64 bits. These stay in registers, which makes a rule
/// several times faster.
#[inline(always)]
fn narrow(expr: &Expr, variables: &[i128]) -> Option<i64> {
    match expr.node {
        Node::Constant(value) => value.try_into().ok(),
        Node::Variable(slot) => variables[slot].try_into().ok(),
        _ => narrow_operation(expr, variables),
    }
}

fn narrow_operation(expr: &Expr, variables: &[i128]) -> Option<i64> {
    let Node::Binary(operator, operands) = &expr.node else {
        return wide(expr, variables).ok()?.try_into().ok();
    };
    let left = narrow(&operands[0], variables)?.into();
    let result = match operator.short_circuit(left) {
        Some(settled) => settled,
        None => operator.apply(left, narrow(&operands[1], variables)?.into()).ok()?,
    };
    result.try_into().ok()
}

fn wide(expr: &Expr, variables: &[i128]) -> Result<i128, Fault> {
    let result = match &expr.node {
        Node::Constant(value) => Ok(*value),
        Node::Variable(slot) => Ok(variables[*slot]),
        Node::In(element, set) => {
            return is_member(wide(element, variables)?, set, variables).map(i128::from);
        }
        Node::Unary(operator, operand) => operator.apply(wide(operand, variables)?),
        Node::Binary(operator, operands) => {
            let left = wide(&operands[0], variables)?;
            match operator.short_circuit(left) {
                Some(settled) => Ok(settled),
                None => operator.apply(left, wide(&operands[1], variables)?),
            }
        }
    };
    result.map_err(|cause| Fault::new(expr.span, cause))
}

fn is_member(value: i128, set: &Set, variables: &[i128]) -> Result<bool, Fault> {
    Ok(match &set.kind {
        SetKind::Range { first, end, includes_end } => {
            let (first, end) = (wide(first, variables)?, wide(end, variables)?);
            first <= value && (value < end || (*includes_end && value == end))
        }
        SetKind::Listed(elements) => elements
            .iter()
            .try_fold(false, |found, it| Ok(found | (wide(&it[0], variables)? == value)))?,
        SetKind::Known(rows) => rows.contains(value),
        SetKind::Divisors(of) => {
            let of = divisible(wide(of, variables)?, set)?;
            value > 0 && of > 0 && i128::from(of) % value == 0
        }
        SetKind::Primes(most) => {
            let too_large = |_| Fault::new(set.span, "is asked about a number past 64 bits");
            (2..=wide(most, variables)?).contains(&value)
                && is_prime(value.try_into().map_err(too_large)?)
        }
    })
}

/// The argument of `divisors`.
pub(crate) fn divisible(argument: i128, set: &Set) -> Result<u64, Fault> {
    (argument.try_into()).map_err(|_| Fault::new(set.span, "needs a number from 0 to 2^64 - 1"))
}
