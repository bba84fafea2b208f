//! The little arithmetic that an accessor needs, on `u64`, in no particular language.
//!
//! The constructors drop what does nothing (`x * 1`), because compilers and linters warn of it.

pub(crate) type Variable = &'static str;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    /// A subtraction in an arm of an `If`, which may be negative if that arm is not the one taken.
    Cross,
    Multiply,
    /// A variable's product, modulo 2^64.
    Scramble,
    Divide,
    Remainder,
    Below,
    Above,
    AtLeast,
    Equal,
    Differs,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

/// Languages disagree on how tightly these bind, so they get parentheses on every side.
const BITWISE: u8 = 0;
const ATOM: u8 = 4;

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract | Self::Cross => "-",
            Self::Multiply | Self::Scramble => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Below => "<",
            Self::Above => ">",
            Self::AtLeast => ">=",
            Self::Equal => "==",
            Self::Differs => "!=",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
        }
    }

    /// The same in every language that is emitted.
    fn precedence(self) -> u8 {
        match self {
            Self::And | Self::Or | Self::Xor | Self::ShiftLeft | Self::ShiftRight => BITWISE,
            Self::Below | Self::Above | Self::AtLeast | Self::Equal | Self::Differs => 1,
            Self::Add | Self::Subtract | Self::Cross => 2,
            Self::Multiply | Self::Scramble | Self::Divide | Self::Remainder => 3,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Variable(Variable),
    Constant(u64),
    /// The largest value that the function's return type holds.
    Largest,
    Binary(Operator, Box<[Expr; 2]>),
    /// A condition, the value if it holds, and the value if not.
    Select(Box<[Expr; 3]>),
    /// 1 if the condition holds, and otherwise 0.
    Flag(Box<Expr>),
    /// An entry of an array in the data.
    Read(Variable, Box<Expr>),
    /// An entry of a local array.
    Recall(Variable, Box<Expr>),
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

pub(crate) fn apply(left: impl Into<Expr>, operator: Operator, right: impl Into<Expr>) -> Expr {
    use Expr::Constant;
    use Operator::{Add, And, Cross, Divide, Multiply, Or, Remainder};
    use Operator::{ShiftLeft, ShiftRight, Subtract, Xor};
    match (left.into(), operator, right.into()) {
        (kept, Add | Subtract | Cross | Or | Xor | ShiftLeft | ShiftRight, Constant(0))
        | (Constant(0), Add | Or | Xor, kept)
        | (kept, And, Constant(u64::MAX))
        | (Constant(1), Multiply, kept)
        | (kept, Multiply | Divide, Constant(1)) => kept,
        (Constant(0), Multiply | ShiftLeft, _)
        | (_, Remainder, Constant(1))
        | (_, And, Constant(0)) => Constant(0),
        (left, _, right) => {
            let operands = match operator.precedence() {
                BITWISE => [left.binding(ATOM), right.binding(ATOM)],
                precedence => [left.binding(precedence), right.binding(precedence + 1)],
            };
            Expr::Binary(operator, Box::new(operands))
        }
    }
}

pub(crate) fn select(condition: Expr, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Expr {
    Expr::Select(Box::new([condition, then.into(), otherwise.into()]))
}

pub(crate) fn flag(condition: Expr) -> Expr {
    Expr::Flag(Box::new(condition))
}

pub(crate) fn read(array: Variable, index: impl Into<Expr>) -> Expr {
    Expr::Read(array, Box::new(index.into()))
}

/// Where a table with rows of `len` keeps `column` of `row`.
pub(crate) fn cell(row: impl Into<Expr>, len: u64, column: impl Into<Expr>) -> Expr {
    apply(apply(row, Operator::Multiply, len), Operator::Add, column)
}

impl Expr {
    /// This expression as the left operand, so that a long one reads in order.
    pub fn then(self, operator: Operator, right: impl Into<Self>) -> Self {
        apply(self, operator, right)
    }

    pub fn plus(self, number: i64) -> Self {
        self.then(
            if number < 0 { Operator::Subtract } else { Operator::Add },
            number.unsigned_abs(),
        )
    }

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
            Self::Constant(_) | Self::Largest => false,
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.uses(variable)),
            Self::Select(operands) => operands.iter().any(|operand| operand.uses(variable)),
            Self::Flag(inner) | Self::Group(inner) => inner.uses(variable),
            Self::Read(_, index) | Self::Recall(_, index) => index.uses(variable),
        }
    }
}

/// Odd multipliers that spread a key's bits upward: those of `SplitMix64`, and the golden ratio.
/// Emitted code and summaries hold them, so they never change.
pub(crate) const MIXERS: [u64; 3] =
    [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0x9e37_79b9_7f4a_7c15];

/// What a key that is not in the map gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Others {
    Absent,
    Anything,
}
