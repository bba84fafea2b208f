//! A few lines that stand for a whole table, for a snapshot test.

use std::collections::BTreeMap;

use super::forms::Repeat;
use super::keyed::MIXERS;
use super::stretches::Fill;
use super::{Layout, Table};
use crate::base::space::{count_of, join};
use crate::tablebase::Tablebase;
use crate::tablebase::solved::{Code, DRAW, distance_of};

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
        if let Layout::Reached(reached) = &self.layout {
            return of_positions(reached.positions().flatten().copied(), &reached.codes);
        }
        let (coverage, shape) = coverage_and_shape(&self.layout);
        let mut counts = BTreeMap::new();
        self.layout.stored().for_each(|value| *counts.entry(value).or_insert(0_u64) += 1);
        let mut lines = vec![coverage];
        lines.extend(counts.remove(&None).map(|count| format!("no value: {count}")));
        let counts: Vec<_> =
            counts.into_iter().filter_map(|(it, count)| Some((it?, count))).collect();
        let (listed, rest) = counts.split_at(counts.len().min(MOST_LISTED_VALUES));
        lines.extend(listed.iter().map(|(value, count)| format!("value {value}: {count}")));
        if let Some((largest, _)) = rest.last() {
            let (values, count) = (count_of(rest.len(), "more value"), rest.iter().map(|it| it.1));
            lines.push(format!("{values}, up to {largest}: {}", count.sum::<u64>()));
        }
        let values = self.layout.stored().map(|value| value.map_or(u64::MAX, u64::from));
        with_digest(&lines, shape.into_iter().chain(values))
    }
}

impl Tablebase {
    /// A short text that changes if any key, outcome or distance does, for
    /// `insta::assert_snapshot!` or the like. It is the same on every host.
    ///
    /// ```text
    /// positions: 5478
    /// wins: 2836, the longest in 5
    /// losses: 1574, the longest in 4
    /// draws: 1068
    /// digest: 16 hexadecimal digits
    /// ```
    pub fn summary(&self) -> String {
        of_positions(self.keys(), &self.solved.codes)
    }
}

fn of_positions(positions: impl Iterator<Item = u64>, codes: &[Code]) -> String {
    let decided = |name: &str, wins: Code| {
        let distances =
            || codes.iter().filter(|&&it| it & 1 == wins).filter_map(|&it| distance_of(it));
        let longest = distances().max().map(|longest| format!(", the longest in {longest}"));
        format!("{name}: {}{}", distances().count(), longest.unwrap_or_default())
    };
    let draws = format!("draws: {}", codes.iter().filter(|&&code| code == DRAW).count());
    let lines =
        [format!("positions: {}", codes.len()), decided("wins", 1), decided("losses", 0), draws];
    with_digest(&lines, positions.chain(codes.iter().map(|&code| code.into())))
}

/// What the layout covers, and all the numbers but its stored values that decide an answer.
fn coverage_and_shape(layout: &Layout) -> (String, Vec<u64>) {
    let periodic = |Repeat { start, period }, saltus: u64| {
        (format!("period {period} from heap {start}, saltus {saltus}"), vec![start, period, saltus])
    };
    match layout {
        Layout::Periodic(it) => periodic(it.repeat, it.saltus),
        Layout::Stretches(it) => {
            let (coverage, mut shape) = periodic(it.repeat, it.saltus);
            shape.extend(it.list.iter().flat_map(|stretch| match stretch.fill {
                Fill::Cycle { first, period } => [stretch.start, first, period],
                Fill::Stairs { width } => [stretch.start, width, 0],
            }));
            (coverage, shape)
        }
        Layout::Fold(fold) => {
            let (leaves, mut shape) = (fold.root.leaves(), fold.corner.to_vec());
            for (leaf, rays) in &leaves {
                shape.extend(rays.as_flattened());
                shape.extend(leaf.repeats.iter().flat_map(|it| [it.start, it.period]));
            }
            (count_of(leaves.len(), "periodic sector"), shape)
        }
        Layout::Automaton(it) => {
            let mut shape = it.numeration.narrow_places();
            shape.extend(it.next.iter().map(|&state| u64::from(state)));
            (
                format!("an automaton of {} in {}", count_of(it.states(), "state"), it.numeration),
                shape,
            )
        }
        Layout::Dense(_) | Layout::Bits(_) | Layout::Reached(_) => {
            let sides = layout.size().map_or(&[][..], |size| size.sides());
            (format!("size: {}", join(sides, "x")), sides.to_vec())
        }
    }
}

/// Each step is one to one, so a change in one number always changes the digest.
fn with_digest(lines: &[String], numbers: impl Iterator<Item = u64>) -> String {
    let step = |digest: u64, number: u64| (digest ^ number).wrapping_mul(MIXERS[0]).rotate_left(29);
    format!("{}\ndigest: {:016x}\n", lines.join("\n"), numbers.fold(MIXERS[2], step))
}
