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
