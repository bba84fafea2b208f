//! How Rust spells an accessor's steps. The text is parsed and formatted afterwards.

use crate::base::join;
use crate::emit::Operator::{Add, And, Cross, Divide, Multiply, Remainder, Scramble, ShiftRight};
use crate::emit::infix::{Dialect, Indented};
use crate::emit::{Array, Block, Expr, Function, Operator, Past, Variable, apply, cell};

/// Working out this many sectors and keeping one is about twice as fast as branching at random.
const MOST_EAGER_ENDS: usize = 4;

pub(super) struct Rust;

impl Rust {
    /// The function that reads `array`. An index is a `u64` until it counts bytes, which fits a
    /// `usize` on every target that holds the data.
    pub fn reader(&self, array: Array) -> String {
        let Array { name, start, bits, stride } = array;
        let body = if !array.is_plain() {
            let bit = self.expr(&cell("at", stride, start * 8));
            let word = apply("u64::from_le_bytes(*word)", ShiftRight, apply("bit", Remainder, 8));
            let entry = self.expr(&word.then(And, array.mask()));
            let word = "DATA.split_at((bit / 8) as usize).1.first_chunk()";
            format!("let bit = {bit}; match {word} {{ Some(word) => {entry}, None => 0 }}")
        } else if bits < 8 {
            let byte = self.index(&apply(start, Add, apply("at", Divide, 8 / bits)));
            let turn = self.expr(&apply("at", Remainder, 8 / bits).then(Multiply, bits));
            // A rotation takes its count modulo 8 for free, where a shift needs a mask.
            format!("(DATA[{byte}].rotate_right(({turn}) as u32) & {}) as u64", array.mask())
        } else if bits == 8 {
            format!("DATA[{}] as u64", self.index(&apply(start, Add, "at")))
        } else {
            let byte = self.index(&cell("at", bits / 8, start));
            let later = join((1..bits / 8).map(|later| format!("DATA[at + {later}]")), ", ");
            format!("let at = {byte}; u{bits}::from_le_bytes([DATA[at], {later}]) as u64")
        };
        format!("#[inline] const fn {name}(at: u64) -> u64 {{ {body} }}")
    }

    fn index(&self, index: &Expr) -> String {
        match index {
            Expr::Variable(name) => format!("{name} as usize"),
            _ => format!("({}) as usize", self.expr(index)),
        }
    }

    fn block(&self, tree: &Block) -> String {
        match tree {
            Block::Value(value) => self.expr(value),
            Block::Assign(name, value, rest) => {
                format!("let {name} = {}; {}", self.expr(value), self.block(rest))
            }
            Block::If(condition, arms) if tree.ends() <= MOST_EAGER_ENDS => {
                let [first, second] = arms.each_ref().map(|arm| self.block_as_value(arm));
                let chosen = format!("[second, first][{}]", self.index(condition));
                format!("let first = {first}; let second = {second}; {chosen}")
            }
            Block::If(condition, arms) => {
                let [then, otherwise] = arms.each_ref().map(|arm| self.block(arm));
                // An `else` that holds only an `if` is written `else if`.
                let otherwise = match &arms[1] {
                    Block::If(..) if arms[1].ends() > MOST_EAGER_ENDS => otherwise,
                    _ => format!("{{ {otherwise} }}"),
                };
                format!("if {} {{ {then} }} else {otherwise}", self.expr(condition))
            }
        }
    }

    fn block_as_value(&self, tree: &Block) -> String {
        match tree {
            Block::Value(_) => self.block(tree),
            Block::If(..) if tree.ends() > MOST_EAGER_ENDS => self.block(tree),
            _ => format!("{{ {} }}", self.block(tree)),
        }
    }
}

impl Dialect for Rust {
    const LARGEST: &str = "u64::MAX";
    const BOUND: Past = Past::Unsigned;

    fn constant(&self, value: u64, is_mask: bool) -> String {
        let (prefix, mut digits, group) =
            if is_mask { ("0x", format!("{value:x}"), 4) } else { ("", value.to_string(), 3) };
        if digits.len() > 4 {
            let len = digits.len();
            (1..len.div_ceil(group)).for_each(|it| digits.insert(len - it * group, '_'));
        }
        format!("{prefix}{digits}")
    }

    fn select(&self, [condition, then, otherwise]: [String; 3]) -> String {
        format!("if {condition} {{ {then} }} else {{ {otherwise} }}")
    }

    fn flag(&self, condition: String) -> String {
        format!("({condition}) as u64")
    }

    fn open(&self, keyword: &str, condition: String) -> String {
        format!("{keyword} {condition} {{")
    }

    fn declaration(&self, variable: Variable, changes: bool) -> String {
        format!("let {}{variable}: u64", if changes { "mut " } else { "" })
    }

    fn notes(&self, array: Variable, len: u64) -> String {
        format!("let mut {array} = [0_u64; {len}];")
    }

    fn no_value(&self) -> &'static str {
        "return None;"
    }

    fn special(&self, operator: Operator, [left, right]: &[String; 2]) -> Option<String> {
        match operator {
            Cross => Some(format!("{left}.wrapping_sub({right})")),
            Scramble => Some(format!("{left}.wrapping_mul({right})")),
            _ => None,
        }
    }

    fn recall(&self, array: Variable, index: String) -> String {
        format!("{array}[{index} as usize]")
    }

    fn declare(&self, variable: Variable, changes: bool, block: &Block, code: &mut Indented) {
        let declaration = self.declaration(variable, changes);
        code.add(format!("{declaration} = {};", self.block_as_value(block)));
    }

    fn too_large(&self, condition: &Expr, function: &Function, code: &mut Indented) {
        if function.is_partial() {
            return self.guard(self.expr(condition), self.no_value(), code);
        }
        code.add(format!("let overflows = {};", self.expr(condition)));
        code.add("assert!(!overflows, \"the value does not fit 64 bits\");");
    }
}
