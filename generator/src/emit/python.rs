//! A table as Python 3.

use super::accessor::Accessor;
use super::infix::{Dialect, Lines};
use super::names;
use crate::error::Result;
use crate::space::join;
use crate::table::Table;
use crate::table::packed::Format;

const PYTHON: Dialect = Dialect {
    divide: "//",
    select: |[condition, then, otherwise]| format!("{then} if {condition} else {otherwise}"),
    constant: |value| value.to_string(),
    statement_end: "",
    open_if: |condition| format!("if {condition}:"),
    open_else: "else:",
    close_if: None,
};

impl Table {
    /// The table as a Python 3 module that defines the function `name`. It returns `None` where
    /// there is no value, negative coordinates included.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier, or is reserved.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let code = Solver::new(&Game::octal("0.77")?).proved_table()?.python("kayles")?;
    /// assert!(code.contains("def kayles(n: int)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn python(&self, name: &str) -> Result<String> {
        names::check(name, "Python", names::PYTHON)?;
        let accessor = Accessor::of(self);
        let mut code = Lines(accessor.comment.behind("#"));
        let data = format!("_{name}_data");
        code.add(0, format!("{data} = bytes.fromhex("));
        for line in accessor.data.chunks(40) {
            code.add(1, format!("\"{}\"", join(line.iter().map(|it| format!("{it:02x}")), "")));
        }
        code.add(0, ")\n\n");

        let arguments = join(accessor.arguments.iter().map(|it| format!("{it}: int")), ", ");
        code.add(0, format!("def {name}({arguments}) -> \"int | None\":"));
        let negative = accessor.arguments.iter().map(|argument| format!("{argument} < 0"));
        let outside = negative.chain(accessor.outside.iter().map(|it| PYTHON.expr(it)));
        code.add(1, format!("if {}:", join(outside, " or ")));
        code.add(2, "return None");
        if let Some(growth) = &accessor.growth {
            code.add(1, format!("rise = {}", PYTHON.expr(&growth.rise)));
        }
        PYTHON.index(&accessor.index, 1, &mut code);
        code.add(1, format!("stored = {}", read(accessor.format, &data)));
        if let Some(hole) = accessor.format.hole {
            code.add(1, format!("if stored == {hole}:"));
            code.add(2, "return None");
        }
        code.add(
            1,
            if accessor.growth.is_some() { "return stored + rise" } else { "return stored" },
        );
        Ok(code.0)
    }
}

fn read(format: Format, data: &str) -> String {
    let (bits, mask) = (format.bits, format.mask());
    match bits {
        1 | 2 | 4 => format!("({data}[at // {0}] >> (at % {0} * {bits})) & {mask}", 8 / bits),
        8 => format!("{data}[at]"),
        _ => format!("int.from_bytes({data}[at * {0} : (at + 1) * {0}], \"little\")", bits / 8),
    }
}
