//! Parsed rules. The parser builds the shape, and `resolve` gives the names their meaning.

use std::ops::Range;
use std::sync::Arc;

use super::{Binary, Rows, Span, Unary};
use crate::base::cost;
use crate::moves::Convention;

/// Where a variable's value is kept: the coordinates come first, then the loops' variables from the
/// outermost in.
pub(crate) type Slot = usize;
/// A set of slots, one bit each.
pub(crate) type Slots = u128;

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub dimensions: usize,
    pub convention: Convention,
    pub wheres: Vec<Expr>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub names: Vec<Span>,
    pub parts: Vec<Part>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    One(Vec<Expr>),
    /// `[part clauses]`, or `[]`.
    Many(Option<Box<Part>>, Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    /// Binds the names to the slots from `slot` on.
    For {
        names: Vec<Span>,
        slot: Slot,
        set: Set,
    },
    If(Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub span: Span,
    pub kind: SetKind,
    /// For a loop over a known set: a member can pass the conditions only if one of these finds it.
    pub indexes: Vec<Arc<JoinIndex>>,
}

/// The rows of a known set, in buckets by a hash of what some equalities read of them.
#[derive(Debug)]
pub(crate) struct JoinIndex {
    /// The other side of each equality.
    pub keys: Vec<Expr>,
    /// Where each bucket starts in `rows`, and where the last ends. The buckets are a power of two.
    pub starts: Vec<u32>,
    pub rows: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) enum SetKind {
    Range {
        first: Expr,
        end: Expr,
        includes_end: bool,
    },
    /// `{...}`: each element is one expression, or a tuple of them.
    Listed(Vec<Vec<Expr>>),
    /// A parameter, empty until it is resolved; or a listed set of constants.
    Known(Arc<Rows>),
    Divisors(Expr),
    Primes(Expr),
    /// The number, and the base.
    Digits([Expr; 2]),
    /// The base, and the bound.
    Powers([Expr; 2]),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub node: Node,
    pub span: Span,
    pub depth: usize,
    /// The variables that it reads.
    pub uses: Slots,
    /// The steps of work that evaluating it once is charged.
    pub cost: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Constant(i128),
    Variable(Slot),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// `c ? a : b`.
    Choice(Box<[Expr; 3]>),
    In(Box<Expr>, Box<Set>),
    TupleIn(Vec<Expr>, Box<Set>),
    /// `min` or `max` of a set.
    Extreme(Extreme, Box<Set>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    Least,
    Greatest,
}

impl Rules {
    /// The sizes of the numbers that stand in them and fit 64 bits, in ascending order. A large set
    /// gives only its last members.
    pub fn constants(&self) -> Vec<u64> {
        let (mut exprs, mut sets, mut found) =
            (Vec::from_iter(&self.wheres), Vec::new(), Vec::new());
        let mut bodies =
            Vec::from_iter(self.rules.iter().map(|it| (&it.clauses[..], &it.parts[..])));
        while let Some((clauses, parts)) = bodies.pop() {
            for clause in clauses {
                match clause {
                    Clause::If(condition) => exprs.push(condition),
                    Clause::For { set, .. } => sets.push(&set.kind),
                }
            }
            for part in parts {
                match part {
                    Part::One(coordinates) => exprs.extend(coordinates),
                    Part::Many(part, clauses) => {
                        bodies.push((clauses, part.as_deref().map_or(&[], std::slice::from_ref)));
                    }
                }
            }
        }
        for set in sets {
            exprs.extend(set.expressions());
            if let SetKind::Known(rows) = set {
                found.extend(last_members(rows));
            }
        }
        sizes(exprs, found)
    }
}

/// The sizes of the constants in the `exprs`, and of those already `found`, as for [`Rules::constants`].
pub(crate) fn sizes(mut exprs: Vec<&Expr>, mut found: Vec<i128>) -> Vec<u64> {
    while let Some(expr) = exprs.pop() {
        found.extend(expr.constant());
        exprs.extend(expr.node.children());
        if let Node::In(_, set) = &expr.node
            && let SetKind::Known(rows) = &set.kind
        {
            found.extend(last_members(rows));
        }
    }
    let mut sizes =
        Vec::from_iter(found.into_iter().filter_map(|it| it.unsigned_abs().try_into().ok()));
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

fn last_members(rows: &Rows) -> impl Iterator<Item = i128> {
    (0..rows.len()).rev().take(8).map(|row| rows.get(row, 0))
}

impl Part {
    /// Whether it reads one of the `slots`, or the `clauses` before it do.
    pub fn reads(&self, clauses: &[Clause], slots: &Range<Slot>) -> bool {
        let read = |expr: &Expr| slots.clone().any(|slot| expr.uses >> slot & 1 == 1);
        let in_clause = |clause: &Clause| match clause {
            Clause::If(condition) => read(condition),
            Clause::For { set, .. } => set.kind.expressions().any(read),
        };
        clauses.iter().any(in_clause)
            || match self {
                Self::One(coordinates) => coordinates.iter().any(read),
                Self::Many(part, clauses) => {
                    part.as_ref().is_some_and(|it| it.reads(clauses, slots))
                }
            }
    }
}

impl SetKind {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let (few, listed): ([Option<&Expr>; 2], &[Vec<Expr>]) = match self {
            Self::Range { first, end, .. } => ([Some(first), Some(end)], &[]),
            Self::Listed(elements) => ([None; 2], elements),
            Self::Known(_) => ([None; 2], &[]),
            Self::Divisors(only) | Self::Primes(only) => ([Some(only), None], &[]),
            Self::Digits(both) | Self::Powers(both) => (both.each_ref().map(Some), &[]),
        };
        few.into_iter().flatten().chain(listed.iter().flatten())
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Range { first, end, .. } => vec![first, end],
            Self::Listed(elements) => elements.iter_mut().flatten().collect(),
            Self::Known(_) => Vec::new(),
            Self::Divisors(only) | Self::Primes(only) => vec![only],
            Self::Digits(both) | Self::Powers(both) => both.iter_mut().collect(),
        }
    }

    /// The steps of work for one question about a member.
    fn cost(&self) -> u64 {
        match self {
            Self::Primes(_) => cost::PRIME_TEST,
            Self::Digits(_) | Self::Powers(_) => cost::SET,
            // A search of a large set waits for memory.
            Self::Known(rows) if rows.len() > 1 << 16 => 6 * cost::COLD_HASH_LOOKUP,
            _ => cost::SET_SEARCH,
        }
    }
}

impl Node {
    /// The expressions that stand directly within it.
    pub fn children(&self) -> Vec<&Expr> {
        match self {
            Self::Constant(_) | Self::Variable(_) => Vec::new(),
            Self::Unary(_, operand) => vec![operand],
            Self::Binary(_, operands) => operands.iter().collect(),
            Self::Choice(operands) => operands.iter().collect(),
            Self::In(element, set) => set.kind.expressions().chain([&**element]).collect(),
            Self::TupleIn(tuple, set) => set.kind.expressions().chain(tuple).collect(),
            Self::Extreme(_, set) => set.kind.expressions().collect(),
        }
    }
}

impl Expr {
    pub fn new(node: Node, span: Span) -> Self {
        let (mut uses, mut depth) = (0, 0);
        let mut cost = match &node {
            Node::Constant(_) => cost::OPERAND,
            Node::Variable(slot) => {
                uses = 1 << slot;
                cost::OPERAND
            }
            Node::Unary(operator, _) => cost::OPERATOR + cost::OPERAND * operator.cost(),
            Node::Binary(operator, _) => cost::OPERATOR + cost::OPERAND * operator.cost(),
            Node::Choice(_) => cost::OPERATOR,
            Node::In(_, set) => set.kind.cost(),
            Node::TupleIn(_, set) => 2 * set.kind.cost(),
            Node::Extreme(which, set) => {
                // The greatest prime is found by testing the numbers below the bound.
                let is_search =
                    *which == Extreme::Greatest && matches!(set.kind, SetKind::Primes(_));
                set.kind.cost() * if is_search { 10 } else { 1 }
            }
        };
        for operand in node.children() {
            uses |= operand.uses;
            depth = depth.max(operand.depth + 1);
            cost += operand.cost;
        }
        Self { node, span, depth, uses, cost }
    }

    /// Pushes the operands of a chain of `operator`, from left to right.
    pub fn operands<'a>(&'a self, operator: Binary, found: &mut Vec<&'a Self>) {
        match &self.node {
            Node::Binary(used, pair) if *used == operator => {
                pair.iter().for_each(|it| it.operands(operator, found))
            }
            _ => found.push(self),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        if let Node::Constant(value) = self.node { Some(value) } else { None }
    }
}
