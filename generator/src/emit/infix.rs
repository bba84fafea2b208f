//! What C++ and Python share: expressions and statements as indented text.

use super::expr::{Block, Expr, Operator};

/// What the two languages spell differently.
pub(super) struct Dialect {
    pub divide: &'static str,
    /// From the condition and the two values.
    pub select: fn([String; 3]) -> String,
    pub constant: fn(u64) -> String,
    pub statement_end: &'static str,
    /// The line that opens an `if`, from its condition.
    pub open_if: fn(String) -> String,
    pub open_else: &'static str,
    pub close_if: Option<&'static str>,
}

impl Dialect {
    pub fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Variable(name) => (*name).to_owned(),
            Expr::Constant(value) => (self.constant)(*value),
            Expr::Binary(operator, operands) => {
                let symbol =
                    if *operator == Operator::Divide { self.divide } else { operator.symbol() };
                format!("{} {symbol} {}", self.expr(&operands[0]), self.expr(&operands[1]))
            }
            Expr::Select(operands) => (self.select)(operands.each_ref().map(|it| self.expr(it))),
            Expr::Group(inner) => format!("({})", self.expr(inner)),
        }
    }

    /// Adds statements that leave the block's value in `at`.
    pub fn index(&self, block: &Block, depth: usize, code: &mut Lines) {
        let assignment =
            |name, value| format!("{name} = {}{}", self.expr(value), self.statement_end);
        match block {
            Block::Value(value) => code.add(depth, assignment("at", value)),
            Block::Assign(name, value, rest) => {
                code.add(depth, assignment(name, value));
                self.index(rest, depth, code);
            }
            Block::If(condition, arms) => {
                code.add(depth, (self.open_if)(self.expr(condition)));
                self.index(&arms[0], depth + 1, code);
                code.add(depth, self.open_else);
                self.index(&arms[1], depth + 1, code);
                if let Some(line) = self.close_if {
                    code.add(depth, line);
                }
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Lines(pub String);

impl Lines {
    pub fn add(&mut self, depth: usize, line: impl AsRef<str>) {
        self.0.extend(std::iter::repeat_n("    ", depth));
        self.0.push_str(line.as_ref());
        self.0.push('\n');
    }
}
