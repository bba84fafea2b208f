//! What the project's page needs to referee a game. None of it is API: it may change in any release.

use super::Game;
use crate::base::{Error, Limits, Meter, Result, cost, sort_by};
use crate::moves::{Column, Halt, Listing, Run, Sink, Splitting, finished};

/// A player waits for the answer, so this is about a second.
const STEPS_TO_FIND_A_MOVE: u64 = 1 << 30;

#[doc(hidden)]
impl Game {
    /// Whether endless play is allowed, and is a draw.
    pub fn allows_draws(&self) -> bool {
        self.convention.draws
    }

    /// Whether a move may leave several parts.
    pub fn splits(&self) -> bool {
        self.moves().splitting() == Splitting::Sometimes
    }

    /// The first `most` of the [`options`](Self::options), however many there are.
    pub fn first_options(&self, position: &[u64], most: usize) -> Result<Vec<Vec<Vec<u64>>>> {
        self.list_options(position, Some(most))
    }

    /// Whether a move from `position` leaves just these `parts`, in any order.
    pub fn has_option(&self, position: &[u64], parts: &[Vec<u64>]) -> Result<bool> {
        // Only rule text hands a long range over whole, as a `Run`.
        let game = &self.as_rule_text().unwrap_or_else(|| Ok(self.clone()))?;
        let mut meter = Limits { work: STEPS_TO_FIND_A_MOVE, ..Limits::DEFAULT }.meter();
        game.check(position, &mut meter)?;
        if parts.iter().any(|part| part.len() != game.dimensions())
            || !game.contains_all(&parts.concat(), &mut meter)?
        {
            return Ok(false);
        }
        let mut wanted = parts.to_vec();
        sort_by(&mut wanted, Ord::cmp);
        match game.moves().lister()(position, &mut Finder { game, meter, wanted }) {
            Err(Halt::Enough) => Ok(true),
            listing => finished(listing).map(|()| false).map_err(Error::past_raising),
        }
    }
}

/// Halts at the option that it wants.
struct Finder<'a> {
    game: &'a Game,
    meter: Meter<'static>,
    /// The parts in order.
    wanted: Vec<Vec<u64>>,
}

impl Sink<'static> for Finder<'_> {
    fn meter(&mut self) -> &mut Meter<'static> {
        &mut self.meter
    }

    fn option(&mut self, parts: &[u64]) -> Listing {
        self.meter.spend(cost::WINNING_MOVE)?;
        let mut option = self.game.apart(parts);
        sort_by(&mut option, Ord::cmp);
        if option == self.wanted { Err(Halt::Enough) } else { Ok(()) }
    }

    /// A coordinate that changes along the run equals that of a wanted part in one row at most.
    fn run(&mut self, run: &Run) -> Listing {
        let changing = run.columns.iter().enumerate().find_map(|(at, column)| match *column {
            Column::Line { start, step } if step != 0 => Some((at, start, step)),
            _ => None,
        });
        let rows = changing.map_or(vec![0], |(at, start, step)| {
            let axis = at % self.game.dimensions();
            let row =
                |part: &Vec<u64>| (i128::from(part[axis]) - i128::from(start)) / i128::from(step);
            self.wanted.iter().filter_map(|part| u64::try_from(row(part)).ok()).collect()
        });
        rows.into_iter().filter(|&row| row < run.len).try_for_each(|row| run.send_row(row, self))
    }

    /// Such an option is not the wanted one.
    fn past_64_bits(&mut self, _: &dyn Fn() -> Error) -> Listing {
        Ok(())
    }
}
