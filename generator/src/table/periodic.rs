//! The values of one heap that repeat, perhaps with a saltus.

use std::ops::Range;

use super::count::{Count, check_countable};
use super::grid::Grid;
use super::layout::{PatternLayout, Stored};
use super::{Layout, Packing, summary};
use crate::base::{Meter, Result, Room};
use crate::emit::Operator::{Above, Add, AtLeast, Below, Divide, Multiply, Remainder, Subtract};
use crate::emit::{Accessor, Block, Expr, Past, Statement, Variable, apply, select};

/// From `start` on, a sequence repeats every `period` places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Repeat {
    pub start: u64,
    pub period: u64,
}

impl Repeat {
    /// How many places must be stored.
    pub fn len(self) -> u64 {
        self.start + self.period
    }

    /// The stored place that stands for `place`.
    #[inline]
    pub fn reduce(self, place: u64) -> u64 {
        match place.checked_sub(self.start) {
            Some(past) => self.start + past % self.period,
            None => place,
        }
    }
}

/// The values of one heap: each period is the last one plus `saltus`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Periodic {
    pub repeat: Repeat,
    pub saltus: u64,
    /// The first `repeat.len()` values.
    pub values: Grid,
}

impl Periodic {
    /// `None` for an excluded heap. The value can pass 64 bits only with a saltus.
    #[inline]
    pub fn value(&self, heap: u64) -> Option<u128> {
        let stored = self.values.value(&[self.repeat.reduce(heap)])?;
        let laps = if self.saltus > 0 {
            heap.saturating_sub(self.repeat.start) / self.repeat.period
        } else {
            0
        };
        Some(u128::from(stored) + u128::from(laps) * u128::from(self.saltus))
    }

    /// How many of the first `heaps` have each value.
    pub fn counts(&self, heaps: u64, meter: &mut Meter) -> Result<Vec<Count>> {
        counts_by_laps((self.repeat, self.saltus), heaps, meter, &|heaps, add| {
            heaps.filter_map(|heap| self.values.value(&[heap])).try_for_each(|it| add(it.into(), 1))
        })
    }
}

impl Layout for Periodic {
    fn dimensions(&self) -> usize {
        1
    }

    fn value(&self, position: &[u64]) -> Option<u128> {
        self.value(position[0])
    }

    fn stored(&self) -> Stored<'_> {
        Box::new(self.values.values())
    }

    fn cells(&self) -> u64 {
        self.repeat.len()
    }

    fn max_value(&self) -> Option<u64> {
        self.values.max_value().filter(|_| self.saltus == 0).map(u64::from)
    }

    fn summary(&self) -> String {
        summary_of_period(self, &[])
    }

    fn plan(&self, plan: &mut Accessor, _: Option<Packing>, _: &Room) -> Result<Expr> {
        let stored = plan.cell(self, Block::Value(reduce("n", self.repeat)));
        let largest = self.values.max_value().unwrap_or(0).into();
        Ok(plan.grown(stored, largest, self.repeat, self.saltus))
    }
}

impl PatternLayout for Periodic {
    fn period(&self) -> Option<(Repeat, u64)> {
        Some((self.repeat, self.saltus))
    }
}

/// For a `layout` that has a period. `shape` has the other numbers that decide its answers.
pub(super) fn summary_of_period(layout: &dyn PatternLayout, shape: &[u64]) -> String {
    let (Repeat { start, period }, saltus) =
        layout.period().expect("it is the pattern of one heap");
    let coverage = format!("period {period} from heap {start}, saltus {saltus}");
    summary::of(layout, coverage, &[&[start, period, saltus], shape].concat())
}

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

/// Takes a value, and how many heaps have it.
pub(super) type AddCount<'a> = dyn FnMut(u64, u64) -> Result<()> + 'a;

/// How many of the first `heaps` have each value. `tally` gives the counts of some stored heaps.
pub(super) fn counts_by_laps(
    (repeat, saltus): (Repeat, u64),
    heaps: u64,
    meter: &mut Meter,
    tally: &dyn Fn(Range<u64>, &mut AddCount) -> Result<()>,
) -> Result<Vec<Count>> {
    let (end, mut counts) = (repeat.reduce(heaps), Vec::new());
    let laps = (heaps - end) / repeat.period;
    // The preperiod, the whole periods, and what there is of the next.
    let pieces = [
        (0..end.min(repeat.start), 0..1),
        (repeat.start..repeat.len(), 0..laps),
        (repeat.start..end, laps..laps.saturating_add(1)),
    ];
    for (stored, laps) in
        pieces.into_iter().filter(|(stored, laps)| !stored.is_empty() && !laps.is_empty())
    {
        // Without a saltus, all the laps add to one count.
        let (rises, times) = if saltus == 0 { (0..1, laps.end - laps.start) } else { (laps, 1) };
        tally(stored, &mut |value, count| {
            let largest = u128::from(value) + u128::from(rises.end - 1) * u128::from(saltus);
            check_countable(largest)?;
            meter.spend(rises.end - rises.start)?;
            counts.resize(counts.len().max(largest as usize + 1), 0);
            rises.clone().for_each(|lap| counts[(value + lap * saltus) as usize] += count * times);
            Ok(())
        })?;
    }
    Ok(counts.into_iter().map(Count::from).collect())
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;
    use std::sync::Arc;

    use super::*;
    use crate::base::{Limits, Size};
    use crate::table::Table;

    /// No known rules prove such a pattern, so the command's tests cannot reach it.
    #[test]
    fn a_saltus_above_the_period_is_exact_for_as_long_as_it_fits() {
        let mut stored = |heap: &[u64]| Some([5, 0, 200][heap[0] as usize]);
        let values = Grid::tabulate(Size::of(&[3]), &Limits::DEFAULT.meter(), &mut stored).unwrap();
        let periodic = Periodic { repeat: Repeat { start: 1, period: 2 }, saltus: 7, values };
        let any = Table::from_fn("steep", [1], |_| 0).unwrap();
        let table = Table { layout: Arc::new(periodic), ..any };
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
