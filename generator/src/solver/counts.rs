//! How many positions have each value, in a box that may be far too large to visit.

use std::ops::Range;

use super::Solver;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::methods::{Known, Scope};
use crate::table::Layout;
use crate::table::count::Count;
use crate::table::forms::Periodic;
use crate::table::grid::Grid;
use crate::table::stretches::Fill;

/// A list of counts takes many times the memory of a table with such values.
const MOST_VALUES: u64 = 10_000_000;

impl Solver<'_> {
    /// How many positions within `size` have the value 0, 1, 2 and so on up to the largest; or with
    /// [`outcomes`](Self::outcomes), how many are lost, won and drawn.
    ///
    /// It counts from a proved pattern where it can, so the size may be far beyond any table.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table), and if a value is 10,000,000 or more.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let game: Game = "wythoff".parse()?;
    /// let counts = Solver::new(&game).outcomes(true).histogram([1_000_000_000; 2])?;
    /// assert_eq!(counts[0].to_string(), "763932023");
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn histogram(&self, size: impl AsRef<[u64]>) -> Result<Vec<Count>> {
        let size = Size::checked(size.as_ref(), self.game.dimensions())?;
        let meter = self.meter();
        let counts = match self.ask(self.subject(), Scope::Counts(size), &meter)?.map(|it| it.known)
        {
            Ok(Known::Counts(counts)) => Some(counts),
            Ok(Known::Proved(proved, _)) => proved.pattern().count(size, &mut self.meter())?,
            _ => None,
        };
        if let Some(counts) = counts {
            return Ok(counts);
        }
        let table = self.table(size.sides())?;
        if table.max_value() >= Some(MOST_VALUES) {
            let message = format!("the values pass the limit of {MOST_VALUES} that are counted");
            return Err(Error::new(ErrorKind::FixedLimit, message));
        }
        Ok(table.histogram().into_iter().flatten().map(Count::from).collect())
    }
}

impl Layout {
    /// `None` if the pattern cannot be counted without visiting the positions.
    pub(crate) fn count(&self, size: Size, meter: &mut Meter<'_>) -> Result<Option<Vec<Count>>> {
        if let Self::Automaton(automaton) = self {
            return automaton.histogram(size.sides(), meter).map(Some);
        }
        let Some(largest) = self.max_value().filter(|&largest| largest < MOST_VALUES) else {
            return Ok(None);
        };
        let (repeat, values, spans) = match self {
            Self::Periodic(Periodic { repeat, values, .. }) => (
                repeat,
                values,
                vec![(0..repeat.len(), Fill::Cycle { first: 0, period: repeat.len() })],
            ),
            Self::Stretches(it) => (&it.repeat, &it.values, it.spans().collect()),
            _ => return Ok(None),
        };
        // The heaps are the stored ones up to `end`, and some whole periods.
        let (end, mut counts) = (repeat.reduce(size.volume()), vec![0; largest as usize + 1]);
        let laps = (size.volume() - end) / repeat.period;
        for (heaps, times) in [(0..end, 1), (repeat.start..repeat.len(), laps)] {
            for (span, fill) in &spans {
                let offset = |heap: u64| heap.clamp(span.start, span.end) - span.start;
                let offsets = offset(heaps.start)..offset(heaps.end);
                tally(offsets, *fill, values, meter, |value, count| {
                    counts[value] += count * times
                })?;
            }
        }
        counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
        Ok(Some(counts.into_iter().map(Count::from).collect()))
    }
}

/// Gives `add` the values at some `offsets` of a stretch, each with how often it comes.
fn tally(
    offsets: Range<u64>,
    fill: Fill,
    values: &Grid,
    meter: &mut Meter<'_>,
    mut add: impl FnMut(usize, u64),
) -> Result<()> {
    let Range { mut start, end } = offsets;
    match fill {
        Fill::Cycle { first, period } => {
            meter.spend(period.min(end - start))?;
            for offset in offsets.take(period as usize) {
                if let Some(value) = values.value(&[first + offset % period]) {
                    add(value as usize, (end - offset).div_ceil(period));
                }
            }
        }
        Fill::Stairs { width } => {
            meter.spend((end - start) / width)?;
            while start < end {
                let count = (width - start % width).min(end - start);
                add((start / width) as usize, count);
                start += count;
            }
        }
    }
    Ok(())
}
