//! A table as C++17.

use super::Operator::{Add, And, Divide, Multiply, Remainder, ShiftRight};
use super::infix::{Dialect, Indented};
use super::{
    Accessor, Array, Block, Comment, Data, Function, Operator, Past, Returns, Variable, apply, cell,
};
use crate::base::join;

/// A header that defines the function `name`.
pub(crate) fn source(name: &str, accessor: &Accessor, comment: &Comment) -> String {
    let (mut code, cpp) = (Indented::default(), Cpp(accessor.returns));
    let lookup = accessor.lookup_name(name);
    code.text += &comment.of_lookup(accessor).behind("//");
    let arguments = accessor.arguments.iter().map(|&it| match accessor.lookup.uses(it) {
        true => format!("uint64_t {it}"),
        false => "uint64_t".to_owned(),
    });
    let arguments = join(arguments, ", ");
    cpp.define(&lookup, &arguments, &accessor.lookup, &mut code, |it| data(&accessor.data, it));
    for view in &accessor.views {
        code.text += &format!("\n{}", comment.of_view(view).behind("//"));
        cpp.define(
            &format!("{name}{}", view.suffix),
            &arguments,
            &view.function,
            &mut code,
            |it| {
                it.add(format!(
                    "const int64_t found = {lookup}({});",
                    accessor.arguments.join(", ")
                ));
                it.add("if (found < 0) return -1;");
                it.add("const uint64_t entry = static_cast<uint64_t>(found);");
            },
        );
    }
    if accessor.has_best {
        code.text += &BEST.replace("NAME", name);
    }
    header(
        &code.text,
        if accessor.returns == Returns::Unsigned { "" } else { "#include <optional>\n" },
    )
}

/// The `code` within a guard, after `<stdint.h>` and any more `includes`.
pub(crate) fn header(code: &str, includes: &str) -> String {
    // With a guard of the name alone, a second game of that name would be dropped in silence.
    let digest = code.bytes().fold(0_u64, |sum, it| sum.wrapping_mul(257).wrapping_add(it.into()));
    let guard = format!("PREGAME_{digest:016X}");
    format!("#ifndef {guard}\n#define {guard}\n#include <stdint.h>\n{includes}\n{code}\n#endif\n")
}

const BEST: &str = "
// Given the key after each of a player's moves, the index of the first that wins fastest, or else
// holds the draw, or else loses slowest. -1 if no key has an outcome.
inline int64_t NAME_best(const uint64_t *successors, uint64_t len) {
    int64_t best = -1, lowest = INT64_MAX;
    for (uint64_t index = 0; index < len; index += 1) {
        const int64_t entry = NAME_entry(successors[index]);
        const int64_t rank = entry % 2 == 1 ? entry : entry == 0 ? 1LL << 32 : (1LL << 34) - entry;
        if (entry >= 0 && rank < lowest) {
            best = static_cast<int64_t>(index);
            lowest = rank;
        }
    }
    return best;
}
";

impl Cpp {
    fn define(
        &self,
        name: &str,
        arguments: &str,
        function: &Function,
        code: &mut Indented,
        opening: impl FnOnce(&mut Indented),
    ) {
        // The sum is taken modulo 2^64, where it cannot overflow.
        let (output, least) = match self.0 {
            Returns::Unsigned => ("int64_t", 0),
            Returns::Signed { least } => ("std::optional<int64_t>", least),
        };
        code.add(format!("inline {output} {name}({arguments}) {{"));
        code.nested(|code| {
            opening(code);
            self.statements(&function.body, function, code);
            let result = self.expr(&function.result.clone().plus(least));
            code.add(format!("return static_cast<int64_t>({result});"));
        });
        code.add("}");
    }
}

fn data(data: &Data, code: &mut Indented) {
    if data.arrays.is_empty() {
        return;
    }
    code.add("static const uint64_t data[] = {");
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    for line in data.bytes.chunks(4 * 8) {
        let words = join(line.chunks(8).map(|bytes| format!("{:#x},", word(bytes))), " ");
        code.nested(|code| code.add(words));
    }
    code.add("};");
    for &array in &data.arrays {
        code.add(format!("const auto {} = [](uint64_t at) -> uint64_t {{", array.name));
        code.nested(|code| entry(array, code));
        code.add("};");
    }
}

fn entry(array: Array, code: &mut Indented) {
    let cpp = Cpp(Returns::Unsigned);
    let bits = if array.is_plain() {
        let per_word = 64 / array.bits;
        let word = cpp.expr(&apply(array.start / 8, Add, apply("at", Divide, per_word)));
        code.add(format!("const uint64_t word = data[{word}];"));
        apply("word", ShiftRight, apply("at", Remainder, per_word).then(Multiply, array.bits))
    } else {
        let bit = cpp.expr(&cell("at", array.stride, array.start * 8));
        code.add(format!("const uint64_t bit = {bit}, *word = data + bit / 64;"));
        "((word[0] >> (bit % 64)) | (word[1] << 1 << (63 - bit % 64)))".into()
    };
    code.add(format!("return {};", cpp.expr(&bits.then(And, array.mask()))));
}

struct Cpp(Returns);

impl Dialect for Cpp {
    const LARGEST: &str = "uint64_t{INT64_MAX}";
    const BOUND: Past = Past::Signed;

    fn constant(&self, value: u64, is_mask: bool) -> String {
        let suffix = if value > i32::MAX as u64 { "ULL" } else { "" };
        if is_mask { format!("{value:#x}{suffix}") } else { format!("{value}{suffix}") }
    }

    fn select(&self, [condition, then, otherwise]: [String; 3]) -> String {
        format!("{condition} ? {then} : {otherwise}")
    }

    fn flag(&self, condition: String) -> String {
        format!("uint64_t{{{condition}}}")
    }

    fn open(&self, keyword: &str, condition: String) -> String {
        format!("{keyword} ({condition}) {{")
    }

    fn declaration(&self, variable: Variable, changes: bool) -> String {
        format!("{}uint64_t {variable}", if changes { "" } else { "const " })
    }

    fn notes(&self, array: Variable, len: u64) -> String {
        format!("uint64_t {array}[{len}] = {{}};")
    }

    fn no_value(&self) -> &'static str {
        if self.0 == Returns::Unsigned { "return -1;" } else { "return std::nullopt;" }
    }

    fn special(&self, _: Operator, _: &[String; 2]) -> Option<String> {
        None
    }

    fn declare(&self, variable: Variable, _: bool, block: &Block, code: &mut Indented) {
        code.add(format!("uint64_t {variable};"));
        self.steps(variable, block, code);
    }

    fn guard(&self, condition: String, statement: &str, code: &mut Indented) {
        code.add(format!("if ({condition}) {statement}"));
    }
}
