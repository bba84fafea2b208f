//! Who wins a sum of positions.

use super::moves::{Move, Reach, winning_moves};
use super::search::{Findings, Goal};
use super::{Solver, Status};
use crate::error::{Error, ErrorKind, Result};
use crate::game::Shape;
use crate::meter::Meter;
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
    Proof,
    /// A pattern that was only observed, so the answer may be wrong: see
    /// [`Solver::trust_observed`].
    Observation,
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
        self.value_of(&checked.collect::<Result<Vec<Point>>>()?)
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
            return Err(Error::argument(format!(
                "a position of this game has {}, but this one has {}",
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

    fn value_of(&self, positions: &[Point]) -> Result<Answer> {
        let (limit, findings) = match self.game.shape() {
            Shape::Unknown => match self.by_recursion(positions, self.meter()) {
                Err(limit) if limit.is_over_budget() => (limit, None),
                settled => return settled,
            },
            shape => {
                // Long moves may leave so few positions to reach that no pattern is needed.
                match self.by_recursion(positions, self.meter().with_share(2000)) {
                    Err(limit)
                        if limit.is_over_budget() || limit.kind() == ErrorKind::Arithmetic => {}
                    settled => return settled,
                }
                let goal = Goal::Values(self.bounds(positions, shape));
                let (grid, limit) = match self.search(goal, Subject::Values, &mut self.meter())? {
                    Findings::Periodic(proved, _) => {
                        return self.by_layout(
                            positions,
                            &Layout::Periodic(proved.into_pattern()),
                            Basis::Proof,
                        );
                    }
                    Findings::Fold(proved, _) => {
                        return self.by_layout(
                            positions,
                            &Layout::Fold(proved.into_pattern()),
                            Basis::Proof,
                        );
                    }
                    Findings::Unproved(grid, None) => {
                        return self.by_layout(positions, &Layout::Dense(grid), Basis::Search);
                    }
                    Findings::Unproved(grid, Some(limit)) => (grid, limit),
                };
                let pattern = self.conclude(Findings::Unproved(grid, None))?;
                // A split reaches every smaller heap, so there the recursion can only be slower.
                let splits =
                    matches!(shape, Shape::Heaps(heaps) if !heaps.digits().splits.is_empty());
                match (!splits).then(|| self.by_recursion(positions, self.meter())) {
                    Some(Err(limit)) if limit.is_over_budget() => (limit, Some(pattern)),
                    Some(settled) => return settled,
                    None => (limit, Some(pattern)),
                }
            }
        };
        let pattern = findings.or_else(|| {
            let mut meter = self.meter().with_share(if self.trusts_observed { 1 } else { 10 });
            self.conclude(self.search(Goal::Pattern(None), Subject::Values, &mut meter).ok()?).ok()
        });
        match pattern {
            Some(pattern) if self.trusts_observed && pattern.status == Status::Observed => pattern
                .layout
                .map_or(Err(limit), |it| self.by_layout(positions, &it, Basis::Observation)),
            Some(pattern) => Err(limit.adding(pattern.to_string().lines().next().unwrap_or(""))),
            None => Err(limit),
        }
    }

    /// The least size that holds the positions and their options.
    fn bounds(&self, positions: &[Point], shape: &Shape) -> Size {
        let side = |axis: usize| {
            let rise = match shape {
                Shape::Leaps(it) => it.leaps.iter().map(|leap| leap[axis]).fold(0, i64::max),
                _ => 0,
            };
            let largest = positions.iter().map(|position| position[axis]).max().unwrap_or(0);
            largest.saturating_add(rise as u64 + 1)
        };
        Size::of(&Vec::from_iter((0..self.game.dimensions()).map(side)))
    }

    fn by_recursion(&self, positions: &[Point], mut meter: Meter<'_>) -> Result<Answer> {
        let mut sides = self.bounds(positions, &Shape::Unknown).sides().to_vec();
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
        mut value_of: impl FnMut(Point) -> Result<Option<u128>>,
        reach: Reach<'_>,
        basis: Basis,
    ) -> Result<Answer> {
        let unsure =
            |cause: &str| Error::new(ErrorKind::Unproved, format!("the observed pattern {cause}"));
        let known = |&position| {
            value_of(position)?.ok_or_else(|| unsure("excludes a position of the game"))
        };
        let values: Vec<u128> = positions.iter().map(known).collect::<Result<_>>()?;
        let sum = values.iter().fold(0, |sum, value| sum ^ value);
        let value = u64::try_from(sum).map_err(|_| {
            Error::new(ErrorKind::FixedLimit, format!("the value {sum} does not fit 64 bits"))
        })?;
        let winning_moves =
            winning_moves(self.game, positions, &values, &mut value_of, reach, self.meter())?;
        if value != 0 && winning_moves.is_empty() {
            return Err(unsure("breaks here: it gives a win, but no winning move"));
        }
        Ok(Answer { value, winning_moves, basis })
    }
}
