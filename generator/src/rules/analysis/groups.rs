//! A game whose rules keep to separate groups of coordinates is a sum of smaller games.

use std::sync::Arc;

use crate::base::sort_by;
use crate::moves::Convention;
use crate::rules::{Binary, Clause, Expr, JoinIndex, Node, Part, Rule, Rules, Set, Slots};

/// At least two groups of coordinates, each with its own rules under normal play, such that each
/// rule and each condition of `where` moves and reads the coordinates of one alone. No move splits
/// or removes a position.
pub(crate) fn of(whole: &Rules) -> Option<Vec<(Vec<usize>, Rules)>> {
    let coordinates: Slots = (1 << whole.dimensions) - 1;
    let mut conditions = Vec::new();
    whole.wheres.iter().for_each(|it| it.operands(Binary::And, &mut conditions));
    let rules = whole.rules.iter().map(|it| Some((touched(it)? & coordinates, it)));
    let rules: Vec<(Slots, &Rule)> = rules.collect::<Option<_>>()?;

    let mut groups: Vec<Slots> = (0..whole.dimensions).map(|axis| 1 << axis).collect();
    for tied in rules.iter().map(|it| it.0).chain(conditions.iter().map(|it| it.uses)) {
        let joined = groups.extract_if(.., |it| *it & tied != 0).reduce(|a, b| a | b);
        groups.extend(joined);
    }
    sort_by(&mut groups, Ord::cmp);
    let project = |&group: &Slots| {
        let axes: Vec<usize> = (0..whole.dimensions).filter(|it| group >> it & 1 == 1).collect();
        let mut wheres: Vec<Expr> =
            conditions.iter().filter(|it| it.uses & !group == 0).map(|&it| it.clone()).collect();
        wheres.iter_mut().for_each(|it| renumber(it, &axes, coordinates));
        let own = rules.iter().filter(|(touched, _)| touched & group != 0);
        let rules = own.map(|(_, rule)| projected(rule, &axes, coordinates)).collect();
        let rules =
            Rules { dimensions: axes.len(), convention: Convention::default(), wheres, rules };
        (axes, rules)
    };
    (groups.len() > 1).then(|| groups.iter().map(project).collect())
}

/// The variables that `rule` moves or reads, if it leaves one part and moves something.
fn touched(rule: &Rule) -> Option<Slots> {
    let [Part::One(coordinates)] = &rule.parts[..] else { return None };
    let moved = coordinates.iter().enumerate();
    let moved =
        moved.filter(|&(axis, it)| !matches!(it.node, Node::Variable(slot) if slot == axis));
    let moved = moved.map(|(axis, it)| 1 << axis | it.uses).reduce(|a, b| a | b)?;
    Some(rule.clauses.iter().fold(moved, |all, clause| match clause {
        Clause::If(condition) => all | condition.uses,
        Clause::For { set, .. } => set.kind.expressions().fold(all, |all, it| all | it.uses),
    }))
}

/// The loops' variables keep their slots.
fn projected(rule: &Rule, axes: &[usize], coordinates: Slots) -> Rule {
    let mut rule = rule.clone();
    rule.names = axes.iter().map(|&axis| rule.names[axis]).collect();
    if let [Part::One(part)] = &mut rule.parts[..] {
        *part = axes.iter().map(|&axis| part[axis].clone()).collect();
        part.iter_mut().for_each(|it| renumber(it, axes, coordinates));
    }
    for clause in &mut rule.clauses {
        match clause {
            Clause::If(condition) => renumber(condition, axes, coordinates),
            Clause::For { set, .. } => renumber_set(set, axes, coordinates),
        }
    }
    rule
}

/// Makes the `axes` the first coordinates. `expr` reads no other of the `coordinates`.
fn renumber(expr: &mut Expr, axes: &[usize], coordinates: Slots) {
    let used = axes.iter().enumerate().map(|(new, old)| (expr.uses >> old & 1) << new);
    expr.uses = used.fold(expr.uses & !coordinates, |all, it| all | it);
    let each = |operand: &mut Expr| renumber(operand, axes, coordinates);
    match &mut expr.node {
        Node::Constant(_) => {}
        Node::Variable(slot) => *slot = axes.iter().position(|it| it == slot).unwrap_or(*slot),
        Node::Unary(_, operand) => each(operand),
        Node::Binary(_, operands) => operands.iter_mut().for_each(each),
        Node::Choice(operands) => operands.iter_mut().for_each(each),
        Node::In(element, set) => {
            each(element);
            renumber_set(set, axes, coordinates);
        }
        Node::TupleIn(tuple, set) => {
            tuple.iter_mut().for_each(each);
            renumber_set(set, axes, coordinates);
        }
        Node::Extreme(_, set) => renumber_set(set, axes, coordinates),
    }
}

fn renumber_set(set: &mut Set, axes: &[usize], coordinates: Slots) {
    set.kind.expressions_mut().into_iter().for_each(|it| renumber(it, axes, coordinates));
    for index in &mut set.indexes {
        let mut keys = index.keys.clone();
        keys.iter_mut().for_each(|key| renumber(key, axes, coordinates));
        *index =
            Arc::new(JoinIndex { keys, starts: index.starts.clone(), rows: index.rows.clone() });
    }
}
