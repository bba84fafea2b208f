//! The statements of an accessor, in no particular language.

use super::{Expr, Variable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    /// Declares a variable. No two in a function that can see each other have one name.
    Let(Variable, Block),
    Set(Variable, Expr),
    /// Declares a local array of this length.
    Notes(Variable, u64),
    /// Sets an entry of a local array: its index, then its value.
    Note(Variable, Expr, Expr),
    While(Expr, Vec<Statement>),
    /// If any of these holds, the position has no value.
    Outside(Vec<Expr>),
    /// If this holds, the position has a value that the function cannot return.
    TooLarge(Past, Expr),
}

/// How far a value that is too large can go, which decides the languages that must test for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Past {
    /// Past `i64`.
    Signed,
    /// Past `u64` too.
    Unsigned,
    /// Past what the data can tell, even to a language whose integers have no bound.
    Data,
}

pub(crate) fn bind(variable: Variable, value: impl Into<Expr>) -> Statement {
    Statement::Let(variable, Block::Value(value.into()))
}

impl Statement {
    pub fn uses(&self, variable: Variable) -> bool {
        match self {
            Self::Let(_, block) => block.uses(variable),
            Self::Set(_, value) | Self::TooLarge(_, value) => value.uses(variable),
            Self::Notes(..) => false,
            Self::Note(_, index, value) => index.uses(variable) || value.uses(variable),
            Self::While(condition, body) => {
                condition.uses(variable) || body.iter().any(|it| it.uses(variable))
            }
            Self::Outside(conditions) => conditions.iter().any(|it| it.uses(variable)),
        }
    }

    pub fn sets(&self, variable: Variable) -> bool {
        match self {
            Self::Set(name, _) => *name == variable,
            Self::While(_, body) => body.iter().any(|it| it.sets(variable)),
            _ => false,
        }
    }
}

/// Steps that end in a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Value(Expr),
    /// Gives a variable a new value for the rest of the block. Nothing may read it after the block.
    Assign(Variable, Expr, Box<Block>),
    If(Expr, Box<[Block; 2]>),
}

pub(crate) fn assign(variable: Variable, value: Expr, rest: Block) -> Block {
    if value == Expr::Variable(variable) || !rest.uses(variable) {
        rest
    } else if rest == Block::Value(variable.into()) {
        Block::Value(value)
    } else {
        Block::Assign(variable, value, Box::new(rest))
    }
}

pub(crate) fn branch(condition: Expr, then: Block, otherwise: Block) -> Block {
    if then == otherwise { then } else { Block::If(condition, Box::new([then, otherwise])) }
}

impl Block {
    /// How many ways it can end.
    pub fn ends(&self) -> usize {
        match self {
            Self::Value(_) => 1,
            Self::Assign(.., rest) => rest.ends(),
            Self::If(_, arms) => arms.iter().map(Self::ends).sum(),
        }
    }

    /// Whether it reads the value that `variable` has on entry.
    pub fn uses(&self, variable: Variable) -> bool {
        match self {
            Self::Value(value) => value.uses(variable),
            Self::Assign(name, value, rest) => {
                value.uses(variable) || (*name != variable && rest.uses(variable))
            }
            Self::If(condition, arms) => {
                condition.uses(variable) || arms.iter().any(|arm| arm.uses(variable))
            }
        }
    }
}
