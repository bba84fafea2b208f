//! Evaluates an expression once, as 128-bit arithmetic does. This defines what the rules mean.

use std::iter::successors;

use crate::base::integer::is_prime;
use crate::base::{Error, ErrorKind, MAX_DIMENSIONS, spell};
use crate::rules::{Cause, Expr, Extreme, Node, Set, SetKind, Source, Span};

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
            return has(set, &[wide(element, variables)?], variables).map(i128::from);
        }
        Node::TupleIn(tuple, set) => {
            let mut member = [0; MAX_DIMENSIONS];
            for (item, expr) in member.iter_mut().zip(tuple) {
                *item = wide(expr, variables)?;
            }
            return has(set, &member[..tuple.len()], variables).map(i128::from);
        }
        Node::Extreme(which, set) => return extreme(*which, set, variables),
        Node::Choice(operands) => {
            let picked = 1 + usize::from(evaluate(&operands[0], variables)? == 0);
            return wide(&operands[picked], variables);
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

/// Whether `set` has `member`, which is one integer or a tuple of them.
pub(super) fn has(set: &Set, member: &[i128], variables: &[i128]) -> Result<bool, Fault> {
    let (number, value) = (member[0], |expr| evaluate(expr, variables));
    Ok(match &set.kind {
        SetKind::Range { first, end, includes_end } => {
            let (first, end) = (value(first)?, value(end)?);
            first <= number && (number < end || (*includes_end && number == end))
        }
        // Every element is evaluated, so that a fault in one does not depend on their order.
        SetKind::Listed(elements) => elements.iter().try_fold(false, |found, tuple| {
            let mut pairs = tuple.iter().zip(member);
            Ok(found | pairs.try_fold(true, |same, (expr, &it)| Ok(same & (value(expr)? == it)))?)
        })?,
        SetKind::Known(rows) => rows.contains_tuple(member),
        SetKind::Divisors(of) => {
            let of = divisible(value(of)?, set)?;
            number > 0 && of > 0 && i128::from(of) % number == 0
        }
        SetKind::Primes(most) => {
            (2..=value(most)?).contains(&number) && is_prime(within_64_bits(number, set)?)
        }
        SetKind::Digits(arguments) => digits(arguments, set, variables)?.any(|it| it == number),
        SetKind::Powers(arguments) => powers(arguments, set, variables)?.any(|it| it == number),
    })
}

/// The least or the greatest member of a set of integers.
pub(super) fn extreme(which: Extreme, set: &Set, variables: &[i128]) -> Result<i128, Fault> {
    let value = |expr| evaluate(expr, variables);
    let pick = |members: &mut dyn Iterator<Item = i128>| match which {
        Extreme::Least => members.min(),
        Extreme::Greatest => members.max(),
    };
    let either = |ends: [i128; 2]| pick(&mut ends.into_iter());
    let found = match &set.kind {
        SetKind::Range { first, end, includes_end } => {
            let (first, last) = (value(first)?, value(end)?.checked_sub((!includes_end).into()));
            last.filter(|&last| first <= last).and_then(|last| either([first, last]))
        }
        SetKind::Listed(elements) => {
            let members = elements.iter().map(|element| value(&element[0]));
            pick(&mut members.collect::<Result<Vec<_>, _>>()?.into_iter())
        }
        SetKind::Known(rows) => {
            rows.len().checked_sub(1).and_then(|last| either([0, last].map(|row| rows.get(row, 0))))
        }
        SetKind::Divisors(of) => match divisible(value(of)?, set)? {
            0 => None,
            of => either([1, of.into()]),
        },
        SetKind::Primes(most) => match (value(most)?, which) {
            (..2, _) => None,
            (_, Extreme::Least) => Some(2),
            (most, _) => (2..=within_64_bits(most, set)?).rfind(|&it| is_prime(it)).map(i128::from),
        },
        SetKind::Digits(arguments) => pick(&mut digits(arguments, set, variables)?),
        SetKind::Powers(arguments) => pick(&mut powers(arguments, set, variables)?),
    };
    found.ok_or_else(|| Fault::new(set.span, "is empty, so it has no least or greatest member"))
}

/// The digits from the lowest on, with any repeats.
pub(super) fn digits(
    [number, base]: &[Expr; 2],
    set: &Set,
    variables: &[i128],
) -> Result<impl Iterator<Item = i128> + use<>, Fault> {
    let (number, base) = (evaluate(number, variables)?, evaluate(base, variables)?);
    if number < 0 || base < 2 {
        return Err(Fault::new(set.span, "needs a number from 0 and a base from 2"));
    }
    let split = move |rest: i128| match (u64::try_from(rest), u64::try_from(base)) {
        // 128-bit division is a library call, several times slower.
        (Ok(rest), Ok(base)) => ((rest / base).into(), (rest % base).into()),
        _ => (rest / base, rest % base),
    };
    let splits = successors(Some(split(number)), move |&(rest, _)| (rest > 0).then(|| split(rest)));
    Ok(splits.map(|(_, digit)| digit))
}

/// The powers in order.
pub(super) fn powers(
    [base, most]: &[Expr; 2],
    set: &Set,
    variables: &[i128],
) -> Result<impl Iterator<Item = i128> + use<>, Fault> {
    let (base, most) = (evaluate(base, variables)?, evaluate(most, variables)?);
    if base < 1 {
        return Err(Fault::new(set.span, "needs a base from 1"));
    }
    let all = successors(Some(1_i128), move |power| power.checked_mul(base).filter(|_| base > 1));
    Ok(all.take_while(move |&power| power <= most))
}

/// The argument of `divisors`.
pub(super) fn divisible(argument: i128, set: &Set) -> Result<u64, Fault> {
    (argument.try_into()).map_err(|_| Fault::new(set.span, "needs a number from 0 to 2^64 - 1"))
}

fn within_64_bits(number: i128, set: &Set) -> Result<u64, Fault> {
    number.try_into().map_err(|_| Fault::new(set.span, "is asked about a number past 64 bits"))
}
