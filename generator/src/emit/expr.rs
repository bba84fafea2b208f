//! The little arithmetic that an accessor needs, in no particular language.
//!
//! The constructors drop what does nothing (`x * 1`, an unused variable), because compilers and
//! linters warn of it.

pub(super) type Variable = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    /// A subtraction in an arm of an `If`, which may be negative if that arm is not the one taken.
    Cross,
    Multiply,
    Divide,
    Remainder,
    Below,
    AtLeast,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract | Self::Cross => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Below => "<",
            Self::AtLeast => ">=",
        }
    }

    /// The same in every language that is emitted.
    fn precedence(self) -> u8 {
        match self {
            Self::Below | Self::AtLeast => 1,
            Self::Add | Self::Subtract | Self::Cross => 2,
            Self::Multiply | Self::Divide | Self::Remainder => 3,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expr {
    Variable(Variable),
    Constant(u64),
    Binary(Operator, Box<[Expr; 2]>),
    /// A condition, the value if it holds, and the value if not.
    Select(Box<[Expr; 3]>),
    /// Parentheses.
    Group(Box<Expr>),
}

impl From<Variable> for Expr {
    fn from(name: Variable) -> Self {
        Self::Variable(name)
    }
}

impl From<u64> for Expr {
    fn from(value: u64) -> Self {
        Self::Constant(value)
    }
}

pub(super) fn apply(left: impl Into<Expr>, operator: Operator, right: impl Into<Expr>) -> Expr {
    use Expr::Constant;
    use Operator::{Add, Divide, Multiply, Remainder, Subtract};
    match (left.into(), operator, right.into()) {
        (kept, Add | Subtract, Constant(0))
        | (Constant(0), Add, kept)
        | (kept, Multiply | Divide, Constant(1)) => kept,
        (Constant(0), Multiply, _) | (_, Remainder, Constant(1)) => Constant(0),
        (left, _, right) => {
            let precedence = operator.precedence();
            let operands = [left.binding(precedence), right.binding(precedence + 1)];
            Expr::Binary(operator, Box::new(operands))
        }
    }
}

pub(super) fn select(condition: Expr, then: impl Into<Expr>, otherwise: Expr) -> Expr {
    Expr::Select(Box::new([condition, then.into(), otherwise]))
}

impl Expr {
    /// In parentheses, unless it binds at least as tightly as `precedence`.
    fn binding(self, precedence: u8) -> Self {
        match self {
            Self::Binary(operator, _) if operator.precedence() >= precedence => self,
            Self::Binary(..) | Self::Select(_) => Self::Group(Box::new(self)),
            _ => self,
        }
    }

    pub fn uses(&self, variable: Variable) -> bool {
        match self {
            Self::Variable(name) => *name == variable,
            Self::Constant(_) => false,
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.uses(variable)),
            Self::Select(operands) => operands.iter().any(|operand| operand.uses(variable)),
            Self::Group(inner) => inner.uses(variable),
        }
    }
}

/// Statements that end in a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Value(Expr),
    /// Gives a variable a new value for the rest of the block.
    Assign(Variable, Expr, Box<Block>),
    If(Expr, Box<[Block; 2]>),
}

pub(super) fn assign(variable: Variable, value: Expr, rest: Block) -> Block {
    if value == Expr::Variable(variable) || !rest.uses(variable) {
        rest
    } else if rest == Block::Value(variable.into()) {
        Block::Value(value)
    } else {
        Block::Assign(variable, value, Box::new(rest))
    }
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
