//! The front door: it picks the route through solving and proving for each question.

mod answer;
mod dense;
mod moves;
mod pattern;
mod search;

use std::fmt;
use std::sync::Arc;

pub use answer::{Answer, Basis};
pub use moves::Move;
pub use pattern::{Pattern, Period, Sector, Status};
use search::Goal;

use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Shape};
use crate::meter::{Limits, Meter, Progress};
use crate::pattern::check::Subject;
use crate::solve::grid::Grid;
use crate::space::Size;
use crate::table::{Layout, Table};

/// Answers questions about a [`Game`], within limits on memory and work.
///
/// ```
/// use pregame_generator::{Game, Solver};
///
/// let kayles = Game::octal("0.77")?;
/// let solver = Solver::new(&kayles).max_work(1_000_000);
/// assert_eq!(solver.table([10])?.get([5]), Some(4));
/// assert_eq!(solver.proved_table()?.get([1_000_000_000_000]), Some(1));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver<'a> {
    game: &'a Game,
    limits: Limits,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync + 'a>>,
    subject: Subject,
    trusts_observed: bool,
}

impl<'a> Solver<'a> {
    /// The default for [`max_positions`](Self::max_positions): about a gigabyte.
    pub const DEFAULT_MAX_POSITIONS: u64 = Limits::DEFAULT.positions;
    /// The default for [`max_work`](Self::max_work): a few seconds in an optimised build.
    pub const DEFAULT_MAX_WORK: u64 = Limits::DEFAULT.work;

    /// A solver with the default limits.
    pub fn new(game: &'a Game) -> Self {
        let (limits, subject) = (Limits::DEFAULT, Subject::Values);
        Self { game, limits, listener: None, subject, trusts_observed: false }
    }

    /// Limits the positions stored. A position in a table of small values takes one byte and counts
    /// as one; any other counts as the bytes that it takes.
    #[must_use]
    pub fn max_positions(mut self, positions: u64) -> Self {
        self.limits.positions = positions;
        self
    }

    /// Limits the work, in steps that are the same on every machine. One move in the tightest loop
    /// is one step. Where a size is given, it limits only the work on one position.
    #[must_use]
    pub fn max_work(mut self, steps: u64) -> Self {
        self.limits.work = steps;
        self
    }

    /// Calls `listener` many times a second during long work.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Makes tables and patterns hold 1 where the player to move wins and 0 where not, in place of
    /// the values. [`value`](Self::value) always uses the values, which a sum needs.
    #[must_use]
    pub fn outcomes(mut self, outcomes: bool) -> Self {
        self.subject = if outcomes { Subject::Outcomes } else { Subject::Values };
        self
    }

    /// Lets [`value`](Self::value) fall back on a pattern that was only observed. Such an answer
    /// may be wrong, and has the basis [`Basis::Observed`].
    #[must_use]
    pub fn trust_observed(mut self, trust: bool) -> Self {
        self.trusts_observed = trust;
        self
    }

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
        self.dense_table(size.as_ref(), |size, meter| self.solve(size, meter))
    }

    /// The same table as [`table`](Self::table), but always by the memoised recursion, never by a
    /// faster route that the game's shape allows.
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
        self.dense_table(size.as_ref(), |size, meter| self.recurse(size, meter))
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
        let layout = self.proved_pattern()?.layout;
        Ok(self.wrap(layout.expect("a proved pattern has values")))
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
        let unproved = |cause: &str| {
            Error::new(ErrorKind::Unproved, format!("no pattern was proved. {cause}"))
        };
        if matches!(self.game.shape(), Shape::Unknown) {
            return Err(unproved(
                "Only a subtraction game, an octal game, Nim, Lasker's Nim and fixed leaps on two \
                 coordinates that must end can be; any other table needs a size.",
            ));
        }
        let pattern = self.pattern()?;
        if pattern.status() == Status::Proved {
            Ok(pattern)
        } else {
            Err(unproved(&pattern.to_string()))
        }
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
        self.conclude(self.search(Goal::Pattern(None), self.subject, &mut self.meter())?)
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
        let mut meter = self.meter().per_position(size.volume());
        self.conclude(self.search(Goal::Pattern(Some(size)), self.subject, &mut meter)?)
    }

    fn meter(&self) -> Meter<'_> {
        Meter::total(self.limits, self.listener.as_deref().map(|listener| listener as _))
    }

    fn dense_table(
        &self,
        sides: &[u64],
        solve: impl FnOnce(Size, &mut Meter<'_>) -> Result<Grid>,
    ) -> Result<Table> {
        let size = Size::checked(sides, self.game.dimensions())?;
        let mut meter = self.meter().per_position(size.volume());
        meter.hold(size.volume())?;
        let mut grid = solve(size, &mut meter)?;
        if self.subject == Subject::Outcomes {
            grid.reduce_to_outcomes();
        }
        Ok(self.wrap(Layout::Dense(grid)))
    }

    fn wrap(&self, layout: Layout) -> Table {
        let meaning = match self.subject {
            Subject::Values => {
                "The Grundy value of a position: the player to move loses if it is 0."
            }
            Subject::Outcomes => "1 if the player to move wins from a position, and 0 if not.",
        };
        Table { meaning, source: self.game.to_string(), layout }
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("game", self.game)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
