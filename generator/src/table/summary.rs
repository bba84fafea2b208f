//! A few lines that stand for a whole table, for a snapshot test.

use std::collections::BTreeMap;

use super::{Layout, Table};
use crate::base::count_of;
use crate::emit::MIXERS;

/// The rest are counted together.
const MOST_LISTED_VALUES: usize = 16;

impl Table {
    /// A short text that changes if any entry does, for `insta::assert_snapshot!` or the like: what
    /// the table covers, how often it stores each value, and a digest of all the values.
    ///
    /// It is the same on every host, and does not depend on how the values are packed.
    ///
    /// ```
    /// use pregame_generator::Table;
    ///
    /// let summary = Table::from_fn("thirds", [10], |[n]| n % 3)?.summary();
    /// assert!(summary.starts_with("size: 10\nvalue 0: 4\nvalue 1: 3\nvalue 2: 3\ndigest: "));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn summary(&self) -> String {
        self.layout.summary()
    }
}

/// The summary of a `layout`. `shape` has all the numbers but its stored values that decide an answer.
pub(super) fn of(layout: &dyn Layout, coverage: String, shape: &[u64]) -> String {
    let (mut lines, holes) = (vec![coverage], layout.stored().filter(Option::is_none).count());
    lines.extend((holes > 0).then(|| format!("no value: {holes}")));
    lines.extend(value_lines(&mut layout.stored().flatten().map(i64::from)));
    let values = layout.stored().map(|value| value.map_or(u64::MAX, u64::from));
    with_digest(&lines, &mut shape.iter().copied().chain(values))
}

/// How often each of the `values` occurs.
pub(crate) fn value_lines(values: &mut dyn Iterator<Item = i64>) -> Vec<String> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0_u64) += 1);
    let listed = counts.iter().take(MOST_LISTED_VALUES);
    let mut lines = Vec::from_iter(listed.map(|(value, count)| format!("value {value}: {count}")));
    let rest = counts.iter().skip(MOST_LISTED_VALUES);
    if let Some((largest, _)) = rest.clone().next_back() {
        let (values, count) = (count_of(rest.len(), "more value"), rest.map(|it| it.1));
        lines.push(format!("{values}, up to {largest}: {}", count.sum::<u64>()));
    }
    lines
}

/// Each step is one to one, so a change in one number always changes the digest.
pub(crate) fn with_digest(lines: &[String], numbers: &mut dyn Iterator<Item = u64>) -> String {
    let step = |digest: u64, number: u64| (digest ^ number).wrapping_mul(MIXERS[0]).rotate_left(29);
    format!("{}\ndigest: {:016x}\n", lines.join("\n"), numbers.fold(MIXERS[2], step))
}
