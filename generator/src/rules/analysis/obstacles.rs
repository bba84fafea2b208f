//! Finds what keeps an expression out of the logic of digit automata, so that a message can name it.

use crate::rules::{
    Binary, Clause, Expr, Node, Part, Rule, Rules, Set, SetKind, Slots, Span, Unary,
};

/// The first part of `expr` that is neither linear nor bitwise in the `varying` slots.
pub(crate) fn in_expr(expr: &Expr, varying: Slots) -> Option<Span> {
    let varies = |it: &Expr| it.uses & varying != 0;
    let own = || match &expr.node {
        _ if !varies(expr) => None,
        Node::Unary(function, _) if *function != Unary::Abs => Some(expr.span),
        Node::Binary(operator, operands) => {
            let is_obstacle = match operator {
                Binary::Multiply => operands.iter().all(varies),
                Binary::Divide | Binary::Remainder => varies(&operands[1]),
                Binary::ShiftLeft | Binary::ShiftRight => varies(&operands[1]),
                _ => matches!(operator, Binary::Gcd | Binary::Pow),
            };
            is_obstacle.then_some(expr.span)
        }
        Node::In(_, set) => (!is_plain(set)).then_some(set.span),
        Node::TupleIn(..) | Node::Extreme(..) => Some(expr.span),
        _ => None,
    };
    expr.node.children().into_iter().find_map(|it| in_expr(it, varying)).or_else(own)
}

pub(crate) fn in_rules(rules: &Rules) -> Option<Span> {
    let coordinates = (1 << rules.dimensions) - 1;
    let in_wheres = rules.wheres.iter().find_map(|it| in_expr(it, coordinates));
    let each = |rule: &Rule| in_clauses(&rule.clauses, &rule.parts, coordinates);
    in_wheres.or_else(|| rules.rules.iter().find_map(each))
}

fn is_plain(set: &Set) -> bool {
    matches!(set.kind, SetKind::Range { .. } | SetKind::Listed(_) | SetKind::Known(_))
}

/// A loop over constants can be written out, so its variables do not vary.
fn in_clauses(clauses: &[Clause], parts: &[Part], varying: Slots) -> Option<Span> {
    match clauses {
        [] => parts.iter().find_map(|part| match part {
            Part::One(coordinates) => coordinates.iter().find_map(|it| in_expr(it, varying)),
            Part::Many(part, clauses) => {
                let growing = clauses.iter().find_map(|clause| match clause {
                    Clause::For { set, .. } if varies(set, varying) => Some(set.span),
                    Clause::If(condition) if condition.uses & varying != 0 => Some(condition.span),
                    _ => None,
                });
                let part = part.as_deref().map_or(&[][..], std::slice::from_ref);
                growing.or_else(|| in_clauses(clauses, part, varying))
            }
        }),
        [Clause::If(condition), later @ ..] => {
            in_expr(condition, varying).or_else(|| in_clauses(later, parts, varying))
        }
        [Clause::For { set, .. }, later @ ..] if !varies(set, varying) => {
            in_clauses(later, parts, varying)
        }
        [Clause::For { names, slot, set }, later @ ..] => {
            let has_fixed_base =
                matches!(&set.kind, SetKind::Powers([base, _]) if base.uses & varying == 0);
            let bound: Slots = ((1 << names.len()) - 1) << slot;
            (set.kind.expressions().find_map(|it| in_expr(it, varying)))
                .or((!is_plain(set) && !has_fixed_base).then_some(set.span))
                .or_else(|| in_clauses(later, parts, varying | bound))
        }
    }
}

fn varies(set: &Set, varying: Slots) -> bool {
    set.kind.expressions().any(|it| it.uses & varying != 0)
}
