//! A table as Python 3.

use super::Operator::{Add, And, Divide, Multiply, Remainder, Scramble, ShiftRight};
use super::infix::{Dialect, Indented};
use super::{
    Accessor, Array, Block, Comment, Data, Function, Operator, Past, Returns, Variable, apply, cell,
};
use crate::base::join;

/// A module that defines the function `name`.
pub(crate) fn source(name: &str, accessor: &Accessor, comment: &Comment) -> String {
    let python = Python { name, arguments: &accessor.arguments, returns: accessor.returns };
    let mut code = Indented::default();
    code.text += &comment.behind("#");
    python.data(&accessor.data, &mut code);

    let hidden = if accessor.views.is_empty() { "" } else { "_" };
    let lookup = format!("{hidden}{}", accessor.lookup_name(name));
    let outside = accessor.arguments.iter().map(|it| match accessor.needs_narrow_arguments {
        true => format!("not 0 <= {it} < 2**64"),
        false => format!("{it} < 0"),
    });
    python.define(&lookup, &accessor.lookup, &mut code, |code| {
        code.add(as_plain_integers(&accessor.arguments));
        python.guard(join(outside, " or "), python.no_value(), code);
    });
    for view in &accessor.views {
        python.define(&format!("{name}{}", view.suffix), &view.function, &mut code, |code| {
            view.meaning.into_iter().for_each(|it| code.add(format!("\"\"\"{it}\"\"\"")));
            code.add(format!("entry = {lookup}({})", accessor.arguments.join(", ")));
            python.guard("entry is None".to_owned(), python.no_value(), code);
        });
    }
    if accessor.has_best {
        code.text += &BEST.replace("NAME", name);
    }
    code.text
}

/// The statement that makes an `int` of each argument. NumPy's integers would wrap.
pub(crate) fn as_plain_integers(arguments: &[&str]) -> String {
    format!(
        "{} = {}",
        arguments.join(", "),
        join(arguments.iter().map(|it| format!("{it}.__index__()")), ", ")
    )
}

const BEST: &str = r#"

def NAME_best(successors: "list[int]") -> "int | None":
    """Given the key after each of a player's moves, the index of the first that wins fastest, or
    else holds the draw, or else loses slowest. None if no key has an outcome."""
    best, lowest, index = None, 2**34, 0
    for key in successors:
        entry = _NAME_entry(key)
        if entry is not None:
            rank = entry if entry % 2 == 1 else 2**32 if entry == 0 else 2**34 - entry
            if rank < lowest:
                best, lowest = index, rank
        index += 1
    return best
"#;

struct Python<'a> {
    name: &'a str,
    arguments: &'a [Variable],
    returns: Returns,
}

impl Python<'_> {
    fn define(
        &self,
        name: &str,
        function: &Function,
        code: &mut Indented,
        opening: impl FnOnce(&mut Indented),
    ) {
        let arguments = join(self.arguments.iter().map(|it| format!("{it}: int")), ", ");
        code.add(format!("\n\ndef {name}({arguments}) -> \"int | None\":"));
        code.nested(|code| {
            opening(code);
            self.statements(&function.body, function, code);
            let result = match self.returns {
                Returns::Unsigned => function.result.clone(),
                Returns::Signed { least } => function.result.clone().plus(least),
            };
            code.add(format!("return {}", self.expr(&result)));
        });
    }

    fn data(&self, data: &Data, code: &mut Indented) {
        if data.arrays.is_empty() {
            return;
        }
        code.add(format!("_{}_data = bytes.fromhex(", self.name));
        for line in data.bytes.chunks(40) {
            let digits = join(line.iter().map(|it| format!("{it:02x}")), "");
            code.nested(|code| code.add(format!("\"{digits}\"")));
        }
        code.add(")");
        for &array in &data.arrays {
            code.add(format!("\n\ndef {} -> int:", self.read(array.name, "at: int".to_owned())));
            code.nested(|code| self.entry(array, code));
        }
    }

    fn entry(&self, array: Array, code: &mut Indented) {
        let data = format!("_{}_data", self.name);
        let bits = if array.is_plain() && array.bits <= 8 {
            let per_byte = 8 / array.bits;
            let byte = self.expr(&apply(array.start, Add, apply("at", Divide, per_byte)));
            code.add(format!("byte = {data}[{byte}]"));
            apply("byte", ShiftRight, apply("at", Remainder, per_byte).then(Multiply, array.bits))
        } else {
            code.add(format!("bit = {}", self.expr(&cell("at", array.stride, array.start * 8))));
            code.add(format!("word = int.from_bytes({data}[bit // 8 : bit // 8 + 8], \"little\")"));
            apply("word", ShiftRight, apply("bit", Remainder, 8))
        };
        code.add(format!("return {}", self.expr(&bits.then(And, array.mask()))));
    }
}

impl Dialect for Python<'_> {
    const OR: &'static str = " or ";
    const END: &'static str = "";
    const ELSE: &'static str = "else:";
    const CLOSE: Option<&'static str> = None;
    const LARGEST: &'static str = "float(\"inf\")";
    const BOUND: Past = Past::Data;

    fn constant(&self, value: u64, is_mask: bool) -> String {
        if is_mask { format!("{value:#x}") } else { value.to_string() }
    }

    fn select(&self, [condition, then, otherwise]: [String; 3]) -> String {
        format!("{then} if {condition} else {otherwise}")
    }

    fn flag(&self, condition: String) -> String {
        format!("int({condition})")
    }

    fn open(&self, keyword: &str, condition: String) -> String {
        format!("{keyword} {condition}:")
    }

    fn declaration(&self, variable: Variable, _: bool) -> String {
        variable.to_owned()
    }

    fn notes(&self, array: Variable, len: u64) -> String {
        format!("{array} = [0] * {len}")
    }

    fn no_value(&self) -> &'static str {
        "return None"
    }

    fn special(&self, operator: Operator, [left, right]: &[String; 2]) -> Option<String> {
        match operator {
            Divide => Some(format!("{left} // {right}")),
            Scramble => Some(format!("{left} * {right} % 2**64")),
            _ => None,
        }
    }

    fn read(&self, array: Variable, index: String) -> String {
        format!("_{}_{array}({index})", self.name)
    }

    fn declare(&self, variable: Variable, _: bool, block: &Block, code: &mut Indented) {
        self.steps(variable, block, code);
    }
}
