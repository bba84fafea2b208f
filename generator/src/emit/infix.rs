//! What the languages share: expressions and statements as indented text.

use super::{Block, Expr, Function, Operator, Past, Statement, Variable};
use crate::base::join;

/// What the languages spell differently. The defaults are those of the languages with braces.
pub(super) trait Dialect {
    const OR: &str = " || ";
    const END: &str = ";";
    const ELSE: &str = "} else {";
    const CLOSE: Option<&str> = Some("}");
    const LARGEST: &str;
    /// The least excess that the return type cannot hold.
    const BOUND: Past;

    fn constant(&self, value: u64, is_mask: bool) -> String;
    /// From the condition and the two values.
    fn select(&self, parts: [String; 3]) -> String;
    fn flag(&self, condition: String) -> String;
    /// The line that opens an `if` or a `while`.
    fn open(&self, keyword: &str, condition: String) -> String;
    /// What stands before `=` where a variable is first set.
    fn declaration(&self, variable: Variable, changes: bool) -> String;
    fn notes(&self, array: Variable, len: u64) -> String;
    /// The statement that says that there is no value.
    fn no_value(&self) -> &'static str;

    /// An operation, if it is not spelled with its symbol between the operands.
    fn special(&self, operator: Operator, operands: &[String; 2]) -> Option<String>;

    fn read(&self, array: Variable, index: String) -> String {
        format!("{array}({index})")
    }

    fn recall(&self, array: Variable, index: String) -> String {
        format!("{array}[{index}]")
    }

    fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Variable(name) => (*name).to_owned(),
            Expr::Constant(value) => self.constant(*value, false),
            Expr::Largest => Self::LARGEST.to_owned(),
            Expr::Binary(operator, operands) => {
                let operands = operands.each_ref().map(|it| self.operand(*operator, it));
                (self.special(*operator, &operands))
                    .unwrap_or_else(|| operands.join(&format!(" {} ", operator.symbol())))
            }
            Expr::Select(operands) => self.select(operands.each_ref().map(|it| self.expr(it))),
            Expr::Flag(condition) => self.flag(self.expr(condition)),
            Expr::Read(array, index) => self.read(array, self.expr(index)),
            Expr::Recall(array, index) => self.recall(array, self.expr(index)),
            Expr::Group(inner) => format!("({})", self.expr(inner)),
        }
    }

    fn operand(&self, operator: Operator, operand: &Expr) -> String {
        use Operator::{And, Or, Scramble, Xor};
        match (operator, operand) {
            (And | Or | Xor | Scramble, Expr::Constant(mask)) => self.constant(*mask, *mask > 9),
            _ => self.expr(operand),
        }
    }

    /// `variable = value`, or the short form such as `variable += 1`.
    fn assignment(&self, variable: Variable, value: &Expr) -> String {
        if let Expr::Binary(operator, operands) = value
            && operands[0] == Expr::Variable(variable)
            && self.special(*operator, &[variable, ""].map(String::from)).is_none()
        {
            let right = if let Expr::Group(inner) = &operands[1] { inner } else { &operands[1] };
            let right = self.operand(*operator, right);
            return format!("{variable} {}= {right}{}", operator.symbol(), Self::END);
        }
        format!("{variable} = {}{}", self.expr(value), Self::END)
    }

    /// Declares `variable` with the value of a block that has steps.
    fn declare(&self, variable: Variable, changes: bool, block: &Block, code: &mut Indented);

    /// Leaves the block's value in `variable`, in a language whose blocks have no value.
    fn steps(&self, variable: Variable, block: &Block, code: &mut Indented) {
        match block {
            Block::Value(value) => code.add(self.assignment(variable, value)),
            Block::Assign(name, value, rest) => {
                code.add(self.assignment(name, value));
                self.steps(variable, rest, code);
            }
            Block::If(condition, arms) => {
                code.add(self.open("if", self.expr(condition)));
                code.nested(|code| self.steps(variable, &arms[0], code));
                code.add(Self::ELSE);
                code.nested(|code| self.steps(variable, &arms[1], code));
                Self::CLOSE.into_iter().for_each(|line| code.add(line));
            }
        }
    }

    fn guard(&self, condition: String, statement: &str, code: &mut Indented) {
        code.add(self.open("if", condition));
        code.nested(|code| code.add(statement));
        Self::CLOSE.into_iter().for_each(|line| code.add(line));
    }

    fn too_large(&self, condition: &Expr, _: &Function, code: &mut Indented) {
        self.guard(self.expr(condition), self.no_value(), code);
    }

    fn statements(&self, statements: &[Statement], function: &Function, code: &mut Indented) {
        for statement in statements {
            match statement {
                Statement::Let(name, Block::Value(value)) => {
                    let declaration = self.declaration(name, function.sets(name));
                    code.add(format!("{declaration} = {}{}", self.expr(value), Self::END));
                }
                Statement::Let(name, block) => self.declare(name, function.sets(name), block, code),
                Statement::Set(name, value) => code.add(self.assignment(name, value)),
                Statement::Notes(array, len) => code.add(self.notes(array, *len)),
                Statement::Note(array, index, value) => {
                    let entry = self.recall(array, self.expr(index));
                    code.add(format!("{entry} = {}{}", self.expr(value), Self::END));
                }
                Statement::While(condition, body) => {
                    code.add(self.open("while", self.expr(condition)));
                    code.nested(|code| self.statements(body, function, code));
                    Self::CLOSE.into_iter().for_each(|line| code.add(line));
                }
                Statement::Outside(conditions) => {
                    let any = join(conditions.iter().map(|it| self.expr(it)), Self::OR);
                    self.guard(any, self.no_value(), code);
                }
                Statement::TooLarge(past, condition) if *past >= Self::BOUND => {
                    self.too_large(condition, function, code);
                }
                Statement::TooLarge(..) => {}
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Indented {
    pub text: String,
    depth: usize,
}

impl Indented {
    pub fn add(&mut self, line: impl AsRef<str>) {
        self.text.extend(std::iter::repeat_n("    ", self.depth));
        self.text.push_str(line.as_ref());
        self.text.push('\n');
    }

    /// Indents what `add` adds.
    pub fn nested(&mut self, add: impl FnOnce(&mut Self)) {
        self.depth += 1;
        add(self);
        self.depth -= 1;
    }
}
