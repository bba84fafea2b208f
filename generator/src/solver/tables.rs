//! Tables and patterns.

use super::kept::Kept;
use super::{Pattern, Solver};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::methods::{Known, Question, Scope, Solution, Unsolved, recursion, tabulated};
use crate::moves::Subject;
use crate::table::{Layout, Table};

const THREE_OUTCOMES: &str =
    "0 if the player to move loses from a position, 1 for a win, and 2 for a draw.";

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
        self.sized_table("table", size.as_ref(), |size, meter| {
            let solved = self.ask(self.subject(), Scope::Size(size), meter)?;
            solved.map(|Solution { known, .. }| known).map_err(Unsolved::into_error)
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
        self.sized_table("table_by_recursion", size.as_ref(), |size, meter| {
            Ok(Known::Table(Layout::Dense(recursion::table(self.game, size, meter)?)))
        })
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
        let layout = self.proved_pattern()?.into_layout();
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
        let seen = match self.prove(None, &self.meter())? {
            Ok(pattern) => return Ok(pattern),
            Err(Unsolved { seen, .. }) => seen,
        };
        let cause = match seen.is_some() {
            true => self.observe(self.subject(), seen, None, &mut self.meter())?.to_string(),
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
        self.prove_or_observe(None, self.meter())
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
        self.prove_or_observe(Some(size), self.meter().per_position(size.volume()))
    }

    /// The proved pattern, which is kept; or else what the strategies saw.
    fn prove(
        &self,
        within: Option<Size>,
        meter: &Meter<'_>,
    ) -> Result<std::result::Result<Pattern, Unsolved>> {
        let subject = self.subject();
        let suits = |kept: &Kept| {
            within.is_none()
                && kept.subject == subject
                && matches!(kept.solution.known, Known::Proved(..))
        };
        let solution = match self.shelf.take_if(suits) {
            Some(kept) => kept.solution,
            None => match self.ask(subject, Scope::Everywhere(within), meter)? {
                Ok(solution) => solution,
                Err(unsolved) => return Ok(Err(unsolved)),
            },
        };
        let Known::Proved(proved, solved) = &solution.known else {
            return Ok(Err(Unsolved::default()));
        };
        let pattern = Pattern::proved(proved.clone(), *solved);
        if subject == Subject::Values || !self.needs_values_of_parts() {
            self.shelf.put(Kept { subject, solution, is_observed: false });
        }
        Ok(Ok(pattern))
    }

    fn prove_or_observe(&self, within: Option<Size>, mut meter: Meter<'_>) -> Result<Pattern> {
        match self.prove(within, &meter)? {
            Ok(pattern) => Ok(pattern),
            // A size is a promise to look that far.
            Err(Unsolved { limit: Some(limit), .. }) if within.is_some() => Err(limit),
            Err(Unsolved { seen, .. }) => self.observe(self.subject(), seen, within, &mut meter),
        }
    }

    fn sized_table(
        &self,
        method: &str,
        sides: &[u64],
        solve: impl FnOnce(Size, &mut Meter<'_>) -> Result<Known>,
    ) -> Result<Table> {
        let (game, subject) = (self.game, self.subject());
        let size = Size::checked(sides, game.dimensions())?;
        self.shelf.take_if(|_| false);
        let mut meter = self.meter().per_position(size.volume());
        meter.hold(self.least_bytes(size))?;
        let known = solve(size, &mut meter)?;
        let question = Question { game, subject, scope: Scope::Size(size) };
        Ok(self.wrap(&format!("{method}({sides:?})"), tabulated(&question, size, known, &meter)?))
    }

    /// What a table of `size` takes, if its values are small.
    pub(super) fn least_bytes(&self, size: Size) -> u64 {
        let in_bits = self.subject() == Subject::Outcomes && !self.game.convention().draws;
        size.volume().div_ceil(if in_bits { 8 } else { 1 })
    }

    /// `call` is how the table was asked for, such as `table([8, 8])`.
    pub(super) fn wrap(&self, call: &str, layout: Layout) -> Table {
        let (subject, draws) = (self.subject(), self.game.convention().draws);
        let meaning = match subject {
            #[cfg(feature = "full")]
            _ if matches!(layout, Layout::Reached(_)) => THREE_OUTCOMES,
            Subject::Values => {
                "The Grundy value of a position: the player to move loses if it is 0."
            }
            Subject::Outcomes if draws => THREE_OUTCOMES,
            Subject::Outcomes => "1 if the player to move wins from a position, and 0 if not.",
        };
        let setting = if subject == Subject::Outcomes { ".outcomes(true)" } else { "" };
        let call = format!("Solver::new(&game){setting}.{call}");
        Table::new(meaning, self.game.to_string(), call, layout)
    }
}
