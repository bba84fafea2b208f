//! The lookups of one heap whose values repeat, perhaps with a saltus.

use crate::emit::accessor::Accessor;
use crate::emit::expr::Operator::{
    Above, Add, AtLeast, Below, Divide, Multiply, Remainder, Subtract,
};
use crate::emit::expr::{Expr, Variable, apply, select};
use crate::emit::statement::{Block, Past, Statement};
use crate::table::Layout;
use crate::table::forms::{Periodic, Repeat};

const SIGNED_HEAPS: u64 = 1 << 62;

/// The stored place that stands for `place`.
pub(super) fn reduce(place: Variable, Repeat { start, period }: Repeat) -> Expr {
    let past = apply(apply(place, Subtract, start), Remainder, period);
    if start == 0 {
        return past;
    }
    select(apply(place, Below, start), place, apply(start, Add, past))
}

impl Accessor {
    pub(super) fn periodic(&mut self, layout: &Layout, periodic: &Periodic) -> Expr {
        let stored = self.cell(layout, Block::Value(reduce("n", periodic.repeat)));
        let largest = layout.largest_stored().unwrap_or(0).into();
        self.grown(stored, largest, periodic.repeat, periodic.saltus)
    }

    /// Adds a saltus for each period between `index` and the heap, to a value of at most `largest`.
    pub(super) fn grown(&mut self, value: Expr, largest: u64, repeat: Repeat, saltus: u64) -> Expr {
        if saltus == 0 {
            return value;
        }
        // C++ promises -1 from here on.
        self.push(Statement::TooLarge(Past::Signed, apply("n", AtLeast, SIGNED_HEAPS)));
        self.bind("base", value);
        self.bind("laps", apply("n", Subtract, "index").then(Divide, repeat.period));
        let most_at = |heap: u64| {
            let laps = heap.saturating_sub(repeat.start) / repeat.period;
            u128::from(largest) + u128::from(laps) * u128::from(saltus)
        };
        let past = if most_at(u64::MAX) > u64::MAX.into() { Past::Unsigned } else { Past::Signed };
        if past == Past::Unsigned || most_at(SIGNED_HEAPS) > i64::MAX as u128 {
            let room = apply(Expr::Largest, Subtract, "base").then(Divide, saltus);
            self.push(Statement::TooLarge(past, apply("laps", Above, room)));
        }
        apply("base", Add, apply("laps", Multiply, saltus))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::table::Table;

    /// No known rules prove such a pattern, so the command's tests cannot reach it.
    #[test]
    fn a_saltus_above_the_period_is_exact_for_as_long_as_it_fits() {
        let stored = Table::from_fn("", [3], |[n]| [5, 0, 200][n as usize]).unwrap();
        let Layout::Dense(values) = stored.layout else { unreachable!() };
        let periodic = Periodic { repeat: Repeat { start: 1, period: 2 }, saltus: 7, values };
        let table = Table::new("Steep.", String::new(), String::new(), Layout::Periodic(periodic));
        let edges = [80, i64::MAX as u64 / 7 * 2, u64::MAX / 7 * 2, u64::MAX - 80];
        let heaps: Vec<u64> = edges.into_iter().flat_map(|it| it - 80..=it + 80).collect();

        let values: Vec<_> = heaps.iter().map(|&heap| (heap, table.get([heap]))).collect();
        let check = "assert_eq!(std::panic::catch_unwind(|| f(heap)).ok(), value);";
        let rust = format!("for (heap, value) in {values:?} {{ {check} }}");
        let mut cpp = String::new();
        for (heap, value) in values {
            let signed = value.and_then(|it| i64::try_from(it).ok()).unwrap_or(-1);
            cpp += &format!("if (f({heap}U) != {signed}) return 1;");
        }
        let folder = tempfile::tempdir().unwrap();
        let programs = [
            (
                ["rustc", "-Coverflow-checks=off"],
                "main.rs",
                format!("{}fn main() {{ {rust} }}", table.rust("f").unwrap()),
            ),
            (
                ["g++", "-std=c++17"],
                "main.cpp",
                format!("{}int main() {{ {cpp} }}", table.cpp("f").unwrap()),
            ),
        ];
        for ([compiler, flag], file, source) in programs {
            let (file, program) = (folder.path().join(file), folder.path().join("main"));
            fs::write(&file, source).unwrap();
            // An overflow must not pass for the promised panic, so it wraps.
            let mut build = Command::new(compiler);
            assert!(build.arg(flag).arg(file).arg("-o").arg(&program).status().unwrap().success());
            let mut run = Command::new(program);
            assert!(
                run.env("RUST_BACKTRACE", "0").output().unwrap().status.success(),
                "{compiler}"
            );
        }
    }
}
