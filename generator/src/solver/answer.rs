//! Who wins a sum of positions.

use super::moves::{Move, Reach, winning_moves};
use super::search::{Findings, Goal};
use super::{Pattern, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::game::Shape;
use crate::pattern::check::Subject;
use crate::solve::recursion::Recursion;
use crate::space::{Point, Size, count_of, point, spell};
use crate::table::Layout;

/// The most positions that the recursion keeps in its fastest store for one question.
const LARGEST_GRID: u64 = 1 << 26;

/// The value of a sum of positions, and how to win it: see [`Solver::value`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer {
    /// The XOR of the positions' Grundy values. The player to move wins unless it is 0.
    pub value: u64,
    /// From one to ten winning moves, unless the value is 0.
    pub winning_moves: Vec<Move>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// What an [`Answer`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// Every position that can be reached was solved.
    Search,
    /// A proved pattern.
    Proved,
    /// A pattern that was only observed, so the answer may be wrong: see
    /// [`Solver::trust_observed`].
    Observed,
}

impl Solver<'_> {
    /// Who wins when each turn is a move in one of `positions`, and how.
    ///
    /// It uses a proved pattern, or solves only the positions that can be reached. It never guesses.
    ///
    /// # Errors
    ///
    /// If a position is not part of the game, the game has a cycle, a rule has no value, or a limit
    /// is met. The message for a limit says what pattern was observed.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let answer = Solver::new(&"nim".parse::<Game>()?).value([[3], [4], [5]])?;
    /// assert_eq!(answer.value, 2);
    /// assert_eq!(answer.winning_moves[0].index, 0);
    /// assert_eq!(answer.winning_moves[0].to, [[1]]);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn value(&self, positions: impl IntoIterator<Item = impl AsRef<[u64]>>) -> Result<Answer> {
        let checked = positions.into_iter().map(|position| self.point(position.as_ref()));
        self.settle(&checked.collect::<Result<Vec<Point>>>()?)
    }

    /// Checks that `position` has the right number of coordinates and is part of the game.
    ///
    /// # Errors
    ///
    /// If it is not, or a condition has no value there.
    pub fn check_position(&self, position: impl AsRef<[u64]>) -> Result<()> {
        self.point(position.as_ref()).map(drop)
    }

    fn point(&self, position: &[u64]) -> Result<Point> {
        let dimensions = self.game.dimensions();
        let Some(point) = point(position, dimensions) else {
            let example = ["7", "3,5", "3,5,1"][dimensions - 1];
            return Err(Error::argument(format!(
                "a position of this game has {}, like {example}, but this one has {}",
                count_of(dimensions, "coordinate"),
                position.len()
            )));
        };
        if !self.game.moves().contains(point, &mut self.meter())? {
            let position = spell(position);
            return Err(Error::argument(format!("the rules exclude the position {position}")));
        }
        Ok(point)
    }

    /// Tries each route in turn, until one does not meet a limit.
    fn settle(&self, positions: &[Point]) -> Result<Answer> {
        let (mut first_limit, mut seen) = (None, None);
        if !matches!(self.game.shape(), Shape::Unknown) {
            // Long moves may leave so few positions to reach that no pattern is needed.
            if let Ok(answer) = self.by_recursion(positions, self.limits.work / 2000) {
                return Ok(answer);
            }
            match self.by_search(positions, &mut seen) {
                Err(limit) if limit.is_over_budget() => first_limit = Some(limit),
                settled => return settled,
            }
        }
        match self.by_recursion(positions, self.limits.work) {
            Err(limit) if limit.is_over_budget() => {
                self.by_observation(positions, seen, first_limit.unwrap_or(limit))
            }
            settled => settled,
        }
    }

    /// By a proof, or by a sweep as far as the positions. At a limit it leaves what it has `seen`.
    fn by_search(&self, positions: &[Point], seen: &mut Option<Pattern>) -> Result<Answer> {
        let rise = match self.game.shape() {
            Shape::Leaps(leaps) => leaps.largest_rise(),
            _ => 0,
        };
        let largest = positions.as_flattened().iter().copied().max().unwrap_or(0);
        let square = Size::of(&vec![largest.saturating_add(rise + 1); self.game.dimensions()]);
        match self.search(Goal::Values(square), Subject::Values, &mut self.meter())? {
            Findings::Proved(layout, _) => self.by_layout(positions, &layout, Basis::Proved),
            Findings::Unproved(grid, None) => {
                self.by_layout(positions, &Layout::Dense(grid), Basis::Search)
            }
            Findings::Unproved(grid, Some(limit)) => {
                *seen = self.conclude(Findings::Unproved(grid, None)).ok();
                Err(limit)
            }
        }
    }

    /// The last resort, if it is trusted; or else the `limit`, with what was observed.
    fn by_observation(
        &self,
        positions: &[Point],
        seen: Option<Pattern>,
        limit: Error,
    ) -> Result<Answer> {
        let pattern = seen.or_else(|| {
            let work = self.limits.work / if self.trusts_observed { 1 } else { 10 };
            let findings = self.search(
                Goal::Pattern(None),
                Subject::Values,
                &mut self.meter().with_work(work),
            );
            self.conclude(findings.ok()?).ok()
        });
        // Values that some move has not yet had a hand in say nothing about larger positions.
        let longest_move = self.game.shape().longest_move();
        match pattern.filter(|it| it.searched().iter().all(|side| side / 2 >= longest_move)) {
            Some(Pattern { layout: Some(layout), .. }) if self.trusts_observed => {
                self.by_layout(positions, &layout, Basis::Observed)
            }
            Some(pattern) => Err(limit.adding(pattern.to_string().lines().next().unwrap_or(""))),
            None => Err(limit),
        }
    }

    fn by_recursion(&self, positions: &[Point], work: u64) -> Result<Answer> {
        let mut meter = self.meter().with_work(work);
        let side =
            |axis: usize| positions.iter().map(|it| it[axis].saturating_add(1)).max().unwrap_or(1);
        let mut sides = Vec::from_iter((0..self.game.dimensions()).map(side));
        while Size::of(&sides).volume() > LARGEST_GRID.min(meter.room() / 8).max(1) {
            sides.iter_mut().max().into_iter().for_each(|longest| *longest = longest.div_ceil(2));
        }
        let mut recursion = Recursion::new(self.game, Size::of(&sides), &mut meter)?;
        let value = |position| Ok(recursion.solve(position)?.map(u128::from));
        self.answer(positions, value, Reach::Everything, Basis::Search)
    }

    fn by_layout(&self, positions: &[Point], layout: &Layout, basis: Basis) -> Result<Answer> {
        let reach = match (self.game.shape(), layout) {
            (Shape::Heaps(heaps), Layout::Periodic(periodic)) => Reach::OnePeriod(heaps, periodic),
            _ => Reach::Everything,
        };
        self.answer(positions, |position| Ok(layout.value(position)), reach, basis)
    }

    fn answer(
        &self,
        positions: &[Point],
        mut look_up: impl FnMut(Point) -> Result<Option<u128>>,
        reach: Reach<'_>,
        basis: Basis,
    ) -> Result<Answer> {
        let unsure =
            |cause: &str| Error::new(ErrorKind::Unproved, format!("the observed pattern {cause}"));
        let known =
            |&position| look_up(position)?.ok_or_else(|| unsure("excludes a position of the game"));
        let values: Vec<u128> = positions.iter().map(known).collect::<Result<_>>()?;
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let value = u64::try_from(sum).map_err(|_| {
            Error::new(ErrorKind::FixedLimit, format!("the value {sum} does not fit 64 bits"))
        })?;
        let winning_moves =
            winning_moves(self.game, positions, &values, &mut look_up, reach, self.meter())?;
        if value != 0 && winning_moves.is_empty() {
            return Err(unsure("breaks here: it gives a win, but no winning move"));
        }
        Ok(Answer { value, winning_moves, basis })
    }
}
