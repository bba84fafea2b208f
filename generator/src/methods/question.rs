//! What a method is asked, and what it can reply.

use super::solution::{Guess, Proof, Solution};
use super::turns::{Attempt, take_turns};
use crate::base::{Error, ErrorKind, Meter, Result, Size};
use crate::game::Game;
use crate::moves::Subject;
use crate::table::{Count, Dense, Grid};

/// A game and a subject, and the methods that may be asked about them.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub game: &'a Game,
    /// Values are asked only of a game that has them.
    pub subject: Subject,
    pub methods: &'a [&'static Method],
    /// Hears of each turn.
    pub report: &'a dyn Fn(&Attempt),
}

/// A method's function for the questions about some `Input`, if it has one.
type Answering<Input, Answer> = Option<fn(&Question, &Input, &mut Meter) -> Try<Answer>>;

/// A way to solve games: a function for each kind of question that it can answer.
pub(crate) struct Method {
    pub name: &'static str,
    pub role: Role,
    /// Every position within a size. Under normal play it may give values for outcomes.
    pub table: Answering<Size, Dense>,
    /// A pattern of the subject at every position, from solving no further than the size.
    pub prove: Answering<Option<Size>, Proof>,
    /// A pattern that fits all that was solved, and is not proved.
    pub observe: Answering<Grid, Guess>,
    /// How many positions within a size have each value, up to the last count that is not 0,
    /// without a table of them.
    pub counts: Answering<Size, Vec<Count>>,
    /// Each of these positions, which are part of the game, and each of their options.
    pub positions: Answering<[u64], Box<dyn Solution>>,
    /// The sum of these positions and its options, in a game that has no values to XOR.
    pub sum: Answering<[u64], Box<dyn Solution>>,
}

/// What a method's turns are worth, beside those of the others.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "full"), expect(dead_code))]
pub(crate) enum Role {
    /// It takes no work to speak of, so it is asked even before the glance.
    Formula,
    /// It takes only games of one form, and nothing is likely to solve those sooner.
    Specialist,
    /// It takes many games, and its work is known to end in an answer.
    Contender,
    /// It looks for a proof that there may not be.
    Guesser,
    /// It follows the moves, whatever they are. None gets further than the one before it.
    General,
}

pub(crate) type Try<T> = std::result::Result<T, Stop>;

/// Why a method, or the whole list, has no answer.
pub(crate) enum Stop {
    /// It does not apply, for this reason.
    Declined(&'static str),
    GaveUp(Setback),
    /// The game has a fault, or the caller broke off.
    Failed(Error),
}

#[derive(Default)]
pub(crate) struct Setback {
    /// `None` if it looked as far as it was asked to, and found nothing that it could prove.
    pub limit: Option<Error>,
    /// Whether that limit stopped only a [`Role::Guesser`], which might never have answered.
    pub was_guessing: bool,
    /// What it solved on its way, in which a pattern may be observed.
    pub seen: Option<Box<Grid>>,
}

impl Method {
    /// One that answers nothing, for a method to add its functions to.
    pub const fn new(name: &'static str, role: Role) -> Self {
        Self {
            name,
            role,
            table: None,
            prove: None,
            observe: None,
            counts: None,
            positions: None,
            sum: None,
        }
    }
}

impl Stop {
    /// For a search that ended with nothing to show.
    #[cfg(feature = "full")]
    pub const NO_PROOF: Self =
        Self::GaveUp(Setback { limit: None, was_guessing: false, seen: None });

    /// For a search that solved `grid`, and ended at the `limit` or else at the size it was given.
    pub fn unproved(mut grid: Grid, limit: Option<Error>) -> Self {
        grid.cells.release();
        Self::GaveUp(Setback { limit, was_guessing: false, seen: Some(Box::new(grid)) })
    }

    /// What was left by a list that met no fault.
    pub fn into_setback(self) -> Result<Setback> {
        match self {
            Self::Declined(_) => Ok(Setback::default()),
            Self::GaveUp(setback) => Ok(setback),
            Self::Failed(fault) => Err(fault),
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error.is_over_budget() {
            true => Self::GaveUp(Setback { limit: Some(error), ..Setback::default() }),
            false => Self::Failed(error),
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed(error) | Stop::GaveUp(Setback { limit: Some(error), .. }) => error,
            _ => Self::new(ErrorKind::Unproved, "no method in this build can answer the question"),
        }
    }
}

/// Each gives every method the work that `meter` has left, and charges it with all that they spent.
impl Question<'_> {
    pub fn table(&self, size: Size, meter: &mut Meter) -> Try<Dense> {
        let mut table = self.ask(|method| method.table, &size, false, meter)?;
        table.release();
        Ok(table)
    }

    pub fn prove(&self, within: Option<Size>, meter: &mut Meter) -> Try<Proof> {
        self.ask(|method| method.prove, &within, false, meter)
    }

    pub fn observe(&self, solved: &Grid, meter: &mut Meter) -> Try<Guess> {
        self.quietly().ask(|method| method.observe, solved, false, meter)
    }

    pub fn counts(&self, size: Size, meter: &mut Meter) -> Try<Vec<Count>> {
        /// A box of up to so many positions is solved sooner than a pattern is found.
        const SMALL: u64 = 1 << 14;
        if size.volume() <= SMALL.min(meter.room.left() / 8) {
            return Err(Stop::Declined("the box is small"));
        }
        self.ask(|method| method.counts, &size, false, meter)
    }

    pub fn positions(&self, positions: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
        self.ask(|method| method.positions, positions, true, meter)
    }

    pub fn sum(&self, sum: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
        self.ask(|method| method.sum, sum, true, meter)
    }

    /// A box that is solved on the way to another answer. It may hold values for outcomes.
    pub fn grid(&self, size: Size, meter: &mut Meter) -> Result<Grid> {
        self.quietly().table(size, meter)?.into_grid(meter)
    }

    /// For a question that is asked of one `method` by name, since only that will do.
    pub fn by<T>(
        &self,
        method: &'static Method,
        meter: &mut Meter,
        answer: impl Fn(&mut Meter) -> Result<T>,
    ) -> Result<T> {
        let mut found = None;
        take_turns(&[method], false, self.report, meter, &mut |_, meter| {
            found = Some(answer(meter)?);
            Ok(())
        })?;
        Ok(found.expect("the method answered"))
    }

    /// The same question, whose turns nobody hears of.
    pub fn quietly(&self) -> Self {
        Self { report: &|_| {}, ..*self }
    }

    fn ask<Input: ?Sized, Answer>(
        &self,
        function: fn(&Method) -> Answering<Input, Answer>,
        input: &Input,
        in_rounds: bool,
        meter: &mut Meter,
    ) -> Try<Answer> {
        let (mut methods, mut found) = (self.methods.to_vec(), None);
        methods.retain(|method| function(method).is_some());
        take_turns(&methods, in_rounds, self.report, meter, &mut |method, meter| {
            found = function(method).map(|answer| answer(self, input, meter)).transpose()?;
            Ok(())
        })?;
        Ok(found.expect("a method answered"))
    }
}

#[cfg(test)]
impl<'a> Question<'a> {
    /// For unit tests, which build far sooner with a few `methods` than with a whole `Solver`.
    pub fn of(game: &'a Game, subject: Subject, methods: &'a [&'static Method]) -> Self {
        Self { game, subject, methods, report: &|_| {} }
    }
}
