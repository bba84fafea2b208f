//! What C++ and Python share: expressions as text, and indented lines.

use super::expr::Expr;

/// What the two languages spell differently in an expression.
pub(super) struct Dialect {
    pub divide: &'static str,
    /// From the condition and the two values.
    pub select: fn([String; 3]) -> String,
    pub constant: fn(u64) -> String,
}

impl Dialect {
    pub fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Variable(name) => (*name).to_owned(),
            Expr::Constant(value) => (self.constant)(*value),
            Expr::Binary(operator, operands) => {
                let symbol = if operator.symbol() == "/" { self.divide } else { operator.symbol() };
                format!("{} {symbol} {}", self.expr(&operands[0]), self.expr(&operands[1]))
            }
            Expr::Select(operands) => (self.select)(operands.each_ref().map(|it| self.expr(it))),
            Expr::Group(inner) => format!("({})", self.expr(inner)),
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
