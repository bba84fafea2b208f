//! Evaluates an expression once, as 128-bit arithmetic does. This defines what the rules mean.

use super::arithmetic::Cause;
use super::sets;
use super::source::{Source, Span};
use super::tree::{Expr, Node};
use crate::error::{Error, ErrorKind};
use crate::space::{MAX_DIMENSIONS, spell};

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
            return sets::has(set, &[wide(element, variables)?], variables).map(i128::from);
        }
        Node::TupleIn(tuple, set) => {
            let mut member = [0; MAX_DIMENSIONS];
            for (item, expr) in member.iter_mut().zip(tuple) {
                *item = wide(expr, variables)?;
            }
            return sets::has(set, &member[..tuple.len()], variables).map(i128::from);
        }
        Node::Extreme(which, set) => return sets::extreme(*which, set, variables),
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
