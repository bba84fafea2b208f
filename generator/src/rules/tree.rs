//! Parsed rules. The parser builds the shape, and `resolve` gives the names their meaning.

use std::sync::Arc;

use super::arithmetic::{Binary, Unary};
use super::rows::Rows;
use super::source::Span;

/// Where a variable's value is kept: the coordinates come first, then the loops' variables from the
/// outermost in.
pub(super) type Slot = usize;
/// A set of slots, one bit each.
pub(super) type Slots = u128;

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub dimensions: usize,
    pub wheres: Vec<Expr>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub names: Vec<Span>,
    pub parts: Vec<Part>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    One(Vec<Expr>),
    /// `[part clauses]`, or `[]`.
    Many(Option<Box<Part>>, Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(super) enum Clause {
    /// Binds the names to the slots from `slot` on.
    For {
        names: Vec<Span>,
        slot: Slot,
        set: Set,
    },
    If(Expr),
}

#[derive(Clone, Debug)]
pub(super) struct Set {
    pub span: Span,
    pub kind: SetKind,
}

#[derive(Clone, Debug)]
pub(super) enum SetKind {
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
}

#[derive(Clone, Debug)]
pub(super) struct Expr {
    pub node: Node,
    pub span: Span,
    pub depth: usize,
    /// The variables that it reads.
    pub uses: Slots,
    /// The steps of work that evaluating it once is charged.
    pub cost: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Constant(i128),
    Variable(Slot),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    In(Box<Expr>, Box<Set>),
}

impl SetKind {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let (few, listed): ([Option<&Expr>; 2], &[Vec<Expr>]) = match self {
            Self::Range { first, end, .. } => ([Some(first), Some(end)], &[]),
            Self::Listed(elements) => ([None; 2], elements),
            Self::Known(_) => ([None; 2], &[]),
            Self::Divisors(only) | Self::Primes(only) => ([Some(only), None], &[]),
        };
        few.into_iter().flatten().chain(listed.iter().flatten())
    }
}

impl Expr {
    pub fn new(node: Node, span: Span) -> Self {
        let (mut uses, mut depth) = (0, 0);
        let (mut cost, operands): (u64, Vec<&Self>) = match &node {
            Node::Constant(_) => (4, Vec::new()),
            Node::Variable(slot) => {
                uses = 1 << slot;
                (4, Vec::new())
            }
            Node::Unary(operator, operand) => (10 + 4 * operator.cost(), vec![operand]),
            Node::Binary(operator, operands) => {
                (10 + 4 * operator.cost(), operands.iter().collect())
            }
            Node::In(element, set) => {
                let own = if matches!(set.kind, SetKind::Primes(_)) { 1500 } else { 50 };
                (own, set.kind.expressions().chain([&**element]).collect())
            }
        };
        for operand in operands {
            uses |= operand.uses;
            depth = depth.max(operand.depth + 1);
            cost += operand.cost;
        }
        Self { node, span, depth, uses, cost }
    }

    pub fn constant(&self) -> Option<i128> {
        if let Node::Constant(value) = self.node { Some(value) } else { None }
    }
}
