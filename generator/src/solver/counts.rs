//! How many positions have each value, in a box that may be far too large to visit.

use super::Solver;
use crate::error::{Error, ErrorKind, Result};
use crate::space::Size;
use crate::strategy::{Known, Scope};
use crate::table::count::Count;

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

impl crate::table::Layout {
    /// `None` if the pattern cannot be counted without visiting the positions.
    pub(crate) fn count(
        &self,
        size: Size,
        meter: &mut crate::meter::Meter<'_>,
    ) -> Result<Option<Vec<Count>>> {
        if let Self::Automaton(automaton) = self {
            return automaton.histogram(size.sides(), meter).map(Some);
        }
        let Self::Periodic(periodic @ crate::table::forms::Periodic { saltus: 0, repeat, .. }) =
            self
        else {
            return Ok(None);
        };
        let (heaps, mut counts) = (size.volume(), Vec::new());
        meter.spend(repeat.len())?;
        for (heap, value) in (0..heaps).zip(periodic.values.values()) {
            let Some(value) = value.map(|it| it as usize) else { continue };
            counts.resize(counts.len().max(value + 1), 0);
            counts[value] +=
                if heap < repeat.start { 1 } else { (heaps - heap).div_ceil(repeat.period) };
        }
        Ok(Some(counts.into_iter().map(Count::from).collect()))
    }
}
