//! An expression as rule text.

use super::{Binary, CHOICE, COMPARISON, Expr, Node, SetKind};
use crate::base::join;

/// Binds more tightly than any operator.
pub(crate) const OPERAND: u8 = 10;

/// For an expression that a program put together. `names` has the name in each slot.
pub(crate) fn spelled(expr: &Expr, names: &[&str]) -> String {
    binding(expr, CHOICE, names)
}

/// Whether `inner` gets parentheses under `outer`, though it binds more tightly. Few readers know
/// how the bit operations bind, and C puts them below the comparisons.
fn is_unclear(outer: Binary, inner: &Expr) -> bool {
    let Node::Binary(operator, operands) = &inner.node else { return false };
    match operator {
        Binary::Add => outer.is_bitwise(),
        Binary::Subtract => outer.is_bitwise() && operands[0].constant() != Some(0),
        _ => {
            operator.is_bitwise()
                && *operator != outer
                && (outer.is_bitwise() || outer.opposite().is_some())
        }
    }
}

/// In parentheses, unless it binds at least as tightly as `loosest`.
fn binding(expr: &Expr, loosest: u8, names: &[&str]) -> String {
    let within = |expr: &Expr, loosest| binding(expr, loosest, names);
    let (text, precedence) = match &expr.node {
        _ if let Some(condition) = expr.negation_of() => {
            (format!("!{}", within(condition, OPERAND)), OPERAND)
        }
        Node::Constant(value) => (value.to_string(), OPERAND),
        Node::Variable(slot) => (names[*slot].to_owned(), OPERAND),
        Node::Unary(function, operand) => {
            (format!("{}({})", function.name(), within(operand, CHOICE)), OPERAND)
        }
        Node::Binary(Binary::Subtract, operands) if operands[0].constant() == Some(0) => {
            (format!("-{}", within(&operands[1], OPERAND)), OPERAND)
        }
        Node::Binary(operator, operands) => {
            let mut chain = Vec::new();
            match operator {
                Binary::Min
                | Binary::Max
                | Binary::Gcd
                | Binary::BitXor
                | Binary::And
                | Binary::Or => {
                    expr.operands(*operator, &mut chain);
                }
                _ => chain.extend(operands.iter()),
            }
            match operator.spelling() {
                (name, None) => {
                    let arguments = chain.iter().map(|it| within(it, CHOICE));
                    (format!("{name}({})", join(arguments, ", ")), OPERAND)
                }
                (symbol, Some(own)) => {
                    let operand = |(place, it): (usize, &&Expr)| match is_unclear(*operator, it) {
                        true => within(it, OPERAND),
                        false => within(it, own + u8::from(place > 0 || own == COMPARISON)),
                    };
                    (join(chain.iter().enumerate().map(operand), &format!(" {symbol} ")), own)
                }
            }
        }
        Node::Choice(operands) => {
            let [condition, then] = [0, 1].map(|at| within(&operands[at], CHOICE + 1));
            (format!("{condition} ? {then} : {}", within(&operands[2], CHOICE)), CHOICE)
        }
        Node::In(element, set) => {
            let members = match &set.kind {
                SetKind::Known(rows) => {
                    format!("{{{}}}", join((0..rows.len()).map(|row| rows.get(row, 0)), ", "))
                }
                range => join(range.expressions().map(|it| within(it, OPERAND)), "..="),
            };
            (format!("{} in {members}", within(element, COMPARISON + 1)), COMPARISON)
        }
        Node::TupleIn(..) | Node::Extreme(..) => unreachable!("only the parser makes these"),
    };
    if precedence < loosest { format!("({text})") } else { text }
}
