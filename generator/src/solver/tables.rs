//! Tables and patterns.

use std::sync::Arc;

use super::kept::Kept;
use super::pattern::Status;
use super::{Pattern, Solver};
use crate::base::{Error, ErrorKind, Meter, Result, Size, plain_names};
use crate::methods::{Question, Setback, Stop, Try, recursion};
use crate::moves::{Splitting, Subject};
use crate::table::{Count, Dense, Layout, Maker, Table};

type Tabulate<'a> = dyn Fn(&Question, Size, &mut Meter) -> Result<Dense> + 'a;

pub(super) const THREE_OUTCOMES: &str =
    "0 if the player to move loses from a position, 1 for a win, and 2 for a draw.";

/// What an emitted function gives.
pub(super) fn meaning(subject: Subject, has_draws: bool) -> &'static str {
    match subject {
        Subject::Values => "The Grundy value of a position: the player to move loses if it is 0.",
        Subject::Outcomes if has_draws => THREE_OUTCOMES,
        Subject::Outcomes => "1 if the player to move wins from a position, and 0 if not.",
    }
}

impl Solver<'_> {
    /// The values of all positions within `size`, which has a side for each coordinate. Play is
    /// followed beyond the table wherever it leads.
    ///
    /// # Errors
    ///
    /// If the size does not fit the game, the game has a cycle, a rule has no value, or a limit is
    /// met.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let wythoff: Game = "wythoff".parse()?;
    /// assert_eq!(Solver::new(&wythoff).table([20, 20])?.get([8, 13]), Some(0));
    /// assert_eq!(Solver::new(&wythoff).outcomes(true).table([20, 20])?.get([8, 12]), Some(1));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn table(&self, size: impl AsRef<[u64]>) -> Result<Table> {
        self.sized_table("table", size.as_ref(), &|question, size, meter| {
            Ok(question.table(size, meter)?)
        })
    }

    /// The same table as [`table`](Self::table), but always by the memoised recursion, never by a
    /// faster route that the game's shape allows. The recursion finds Grundy values, so for a game
    /// that has none this is `table` itself.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table).
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let game = Game::octal("0.6")?;
    /// let solver = Solver::new(&game);
    /// assert_eq!(solver.table_by_recursion([500])?, solver.table([500])?);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn table_by_recursion(&self, size: impl AsRef<[u64]>) -> Result<Table> {
        if !self.game.has_values() {
            return self.table(size);
        }
        self.sized_table("table_by_recursion", size.as_ref(), &|question, size, meter| {
            let grid =
                question.by(&recursion::METHOD, meter, |it| recursion::grid(self.game, size, it));
            grid.map(Dense::Cells)
        })
    }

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
        self.counts(Size::checked(size.as_ref(), self.game.dimensions())?)
    }

    /// A small table that answers for every position, by a proved pattern.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unproved`] if no proof is found within the limits, and otherwise as for
    /// [`table`](Self::table).
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let table = Solver::new(&Game::subtraction([1, 2])?).proved_table()?;
    /// assert_eq!((table.cells(), table.get([u64::MAX])), (3, Some(0)));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn proved_table(&self) -> Result<Table> {
        let layout = self.proved_pattern()?.layout().cloned();
        Ok(self.wrap("proved_table()", layout.expect("a proved pattern has values")))
    }

    /// As [`pattern`](Self::pattern), but anything short of a proof is an error. Rules that cannot
    /// be proved are refused at once.
    ///
    /// # Errors
    ///
    /// As for [`proved_table`](Self::proved_table).
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let pattern = Solver::new(&"hyper-knights".parse::<Game>()?).proved_pattern()?;
    /// assert_eq!(pattern.sectors()[0].rays, [[1, 0], [2, 1]]);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn proved_pattern(&self) -> Result<Pattern> {
        let seen = match self.prove(None, &mut self.meter()) {
            Ok(pattern) => return Ok(pattern),
            Err(stop) => stop.into_setback()?.seen,
        };
        let cause = match seen.is_some() {
            true => self.observe(self.subject(), seen, None, &mut self.meter())?.0.to_string(),
            false => "A proof needs linear rules that end, and values with a period or a digit \
                      automaton; any other table needs a size."
                .to_owned(),
        };
        Err(Error::new(ErrorKind::Unproved, format!("no pattern was proved. {cause}")))
    }

    /// Looks for a pattern until one is proved or a limit is met.
    ///
    /// # Errors
    ///
    /// If the game has a cycle, a rule has no value, or a limit is met before anything is solved.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver, Status};
    ///
    /// let pattern = Solver::new(&Game::octal("0.77")?).pattern()?;
    /// let period = pattern.period().unwrap();
    /// assert_eq!((pattern.status(), period.preperiod, period.period), (Status::Proved, 71, 12));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn pattern(&self) -> Result<Pattern> {
        self.prove_or_observe(None)
    }

    /// Looks for a pattern no further than `size`, however long that takes.
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table).
    ///
    /// ```
    /// use pregame_generator::{Game, Solver, Status};
    ///
    /// let pattern = Solver::new(&Game::octal("0.77")?).pattern_within([160])?;
    /// assert_eq!((pattern.status(), pattern.searched()), (Status::Observed, &[160][..]));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn pattern_within(&self, size: impl AsRef<[u64]>) -> Result<Pattern> {
        let size = Size::checked(size.as_ref(), self.game.dimensions())?;
        self.prove_or_observe(Some(size))
    }

    fn counts(&self, size: Size) -> Result<Vec<Count>> {
        let setback = match self.ask(self.subject(), |it| it.counts(size, &mut self.meter())) {
            Ok(counts) => return Ok(counts),
            Err(stop) => stop.into_setback()?,
        };
        match (self.table(size.sides()), setback.limit) {
            (Ok(table), _) => table.layout.as_form::<Dense>().expect("it has a size").counts(),
            // A little more work may find the pattern, however large the table would be.
            (Err(no_room), Some(limit))
                if no_room.kind() == ErrorKind::PositionLimit
                    && limit.kind() == ErrorKind::WorkLimit =>
            {
                let work = format!("a table of {size} has no room, and the search for a pattern");
                Err(limit.during(&work))
            }
            (Err(error), _) => Err(error),
        }
    }

    /// The proved pattern, which is kept.
    fn prove(&self, within: Option<Size>, meter: &mut Meter) -> Try<Pattern> {
        let subject = self.subject();
        if let Some(kept) = self.kept.take()
            && let Some(pattern) = kept.pattern.clone().filter(|it| it.status() == Status::Proved)
            && within.is_none()
            && kept.solution.subject() == subject
        {
            self.kept.put(kept);
            return Ok(pattern);
        }
        let proof = self.ask(subject, |question| question.prove(within, meter))?;
        let pattern = Pattern::proved(proof.pattern.clone(), proof.searched, self.origin(subject));
        // Outcomes alone would not show the winning moves of a game that splits.
        if subject == Subject::Values || self.game.moves().splitting() == Splitting::Never {
            let solution = Box::new(proof.into_lookup(subject));
            self.kept.put(Kept { solution, pattern: Some(pattern.clone()) });
        }
        Ok(pattern)
    }

    fn prove_or_observe(&self, within: Option<Size>) -> Result<Pattern> {
        let meter =
            || within.map_or_else(|| self.meter(), |it| self.meter().per_position(it.volume()));
        match self.prove(within, &mut meter()).map_err(Stop::into_setback) {
            Ok(pattern) => Ok(pattern),
            Err(Err(fault)) => Err(fault),
            // A size is a promise to look that far.
            Err(Ok(Setback { limit: Some(limit), was_guessing: false, seen }))
                if within.is_some_and(|size| {
                    seen.as_ref().is_none_or(|it| it.size.volume() < size.volume())
                }) =>
            {
                Err(limit)
            }
            Err(Ok(Setback { seen, .. })) => {
                Ok(self.observe(self.subject(), seen, within, &mut meter())?.0)
            }
        }
    }

    fn sized_table(&self, method: &str, sides: &[u64], solve: &Tabulate) -> Result<Table> {
        let size = Size::checked(sides, self.game.dimensions())?;
        drop(self.kept.take());
        let mut meter = self.meter().per_position(size.volume());
        // Equal tables must have one form, whichever method made them.
        let in_bits = self.subject() == Subject::Outcomes && !self.game.convention().draws;
        meter.room.foresee(size.volume().div_ceil(if in_bits { 8 } else { 1 }))?;
        let mut table = self.ask(self.subject(), |question| solve(question, size, &mut meter))?;
        table.release();
        if in_bits != matches!(table, Dense::Bits(_)) {
            table = Dense::of(&table, size, in_bits, &meter)?;
        }
        Ok(self.wrap(&format!("{method}({sides:?})"), Arc::new(table)))
    }

    /// `call` is how the table was asked for, such as `table([8, 8])`.
    pub(super) fn wrap(&self, call: &str, layout: Arc<dyn Layout>) -> Table {
        let (subject, draws) = (self.subject(), self.game.convention().draws);
        let meaning = meaning(subject, draws);
        let setting = if subject == Subject::Outcomes { ".outcomes(true)" } else { "" };
        let maker = Maker::Call(format!("Solver::new(&game){setting}.{call}"));
        let (source, room) = (self.game.to_string(), self.budget.limits.positions);
        // Callers rely on the usual names. But where the rules have those in another order, a call
        // by keyword must mean what the rules do.
        let usual = plain_names(self.game.dimensions());
        let own =
            self.game.coordinate_names().map(|name| usual.iter().copied().find(|it| *it == name));
        let arguments = own.collect::<Option<_>>().unwrap_or_else(|| usual.to_vec());
        Table { meaning, source, layout, arguments, maker, packing: None, room }
    }
}
