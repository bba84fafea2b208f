//! A table as C++17.

use super::accessor::Accessor;
use super::infix::{Dialect, Lines};
use super::names;
use crate::error::Result;
use crate::space::join;
use crate::table::Table;

const CPP: Dialect = Dialect {
    divide: "/",
    select: |[condition, then, otherwise]| format!("{condition} ? {then} : {otherwise}"),
    constant: |value| format!("{value}{}", if value > i32::MAX as u64 { "ULL" } else { "" }),
    statement_end: ";",
    open_if: |condition| format!("if ({condition}) {{"),
    open_else: "} else {",
    close_if: Some("}"),
};

impl Table {
    /// The table as C++17 that defines `int64_t name(uint64_t, ...)`, and can be `#include`d.
    ///
    /// The function returns -1 where there is no value, and from 2^62 on if the values grow
    /// without bound.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier, or is reserved.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let code = Solver::new(&Game::octal("0.77")?).proved_table()?.cpp("kayles")?;
    /// assert!(code.contains("inline int64_t kayles(uint64_t n)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn cpp(&self, name: &str) -> Result<String> {
        names::check(name, "C++", names::CPP)?;
        // The header's types end in `_t`, and its macros are in capitals with an underscore.
        if name.ends_with("_t") || (name.contains('_') && name == name.to_ascii_uppercase()) {
            return Err(names::taken(name, "C++"));
        }
        let accessor = Accessor::of(self);
        let mut code = Lines::default();
        code.0 += &accessor.comment.behind("//");
        let arguments = accessor.arguments.iter().map(|&argument| match accessor.uses(argument) {
            true => format!("uint64_t {argument}"),
            false => "uint64_t".to_owned(),
        });
        code.add(0, format!("inline int64_t {name}({}) {{", join(arguments, ", ")));
        code.add(1, "static const uint64_t data[] = {");
        for line in accessor.data.chunks(4 * 8) {
            let word =
                |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
            code.add(2, join(line.chunks(8).map(|bytes| format!("{:#x},", word(bytes))), " "));
        }
        code.add(1, "};");
        body(&accessor, &mut code);
        code.add(0, "}");
        // With a guard of the name alone, a second game of that name would be dropped in silence.
        let digest =
            code.0.bytes().fold(0_u64, |sum, it| sum.wrapping_mul(257).wrapping_add(it.into()));
        let guard = format!("PREGAME_{digest:016X}");
        Ok(format!("#ifndef {guard}\n#define {guard}\n#include <stdint.h>\n\n{}\n#endif\n", code.0))
    }
}

fn body(accessor: &Accessor, code: &mut Lines) {
    if !accessor.outside.is_empty() {
        let outside = join(accessor.outside.iter().map(|it| CPP.expr(it)), " || ");
        code.add(1, format!("if ({outside}) return -1;"));
    }
    if let Some(growth) = &accessor.growth {
        code.add(1, "if (n >> 62) return -1;");
        code.add(1, format!("const uint64_t rise = {};", CPP.expr(&growth.rise)));
    }
    code.add(1, "uint64_t at;");
    CPP.index(&accessor.index, 1, code);
    let (bits, mask) = (accessor.format.bits, accessor.format.mask());
    let per_word = 64 / bits;
    let read = format!("(data[at / {per_word}] >> (at % {per_word} * {bits})) & {mask}U");
    code.add(1, format!("const uint64_t stored = {read};"));
    if let Some(hole) = accessor.format.hole {
        code.add(1, format!("if (stored == {hole}U) return -1;"));
    }
    let rise = if accessor.growth.is_some() { " + rise" } else { "" };
    code.add(1, format!("return static_cast<int64_t>(stored{rise});"));
}
