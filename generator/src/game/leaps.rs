//! A piece that makes fixed leaps on a quarter-infinite board.

use std::sync::Arc;

use super::moves::{Lister, Moves, Splitting};
use super::{Game, Shape};
use crate::cost;
use crate::error::{Error, ErrorKind, Result};
use crate::integer::gcd;
use crate::meter::Meter;
use crate::space::{join, spell};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leaps {
    /// The least coordinates on the board.
    pub corner: [u64; 2],
    pub leaps: Vec<[i64; 2]>,
}

/// Weights `[p, q]`, which give a position the height `p*x + q*y`.
pub(crate) type Weights = [i128; 2];

pub(crate) fn height([p, q]: Weights, [x, y]: [i64; 2]) -> i128 {
    p * i128::from(x) + q * i128::from(y)
}

/// The weightings under which no leap climbs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
    /// Positive, coprime weights under which every leap falls. They show that the game ends.
    pub falling: Weights,
    /// The two extremes, which fence in what a position can reach.
    pub fences: [Weights; 2],
}

impl Leaps {
    /// Longer leaps could overflow the sums here, and no table could span one.
    const LONGEST: u64 = 1 << 40;

    /// The most by which a leap raises a coordinate.
    pub fn largest_rise(&self) -> u64 {
        self.leaps.as_flattened().iter().copied().fold(0, i64::max).unsigned_abs()
    }

    /// `None` if there is no falling weighting: then the game loops or runs away.
    pub fn descent(&self) -> Option<Descent> {
        let mut steps = self.leaps.iter().flatten();
        if steps.any(|step| step.unsigned_abs() > Self::LONGEST) {
            return None;
        }
        let (mut flat, mut steep) = ([1, 0], [0, 1]);
        for &leap @ [dx, dy] in &self.leaps {
            if dx > 0 && dy < 0 && height(flat, leap) > 0 {
                flat = [-dy, dx].map(i128::from);
            }
            if dy > 0 && dx < 0 && height(steep, leap) > 0 {
                steep = [dy, -dx].map(i128::from);
            }
        }
        let [p, q] = [flat[0] + steep[0], flat[1] + steep[1]];
        let common = gcd(p as u128, q as u128) as i128;
        let falling = [p / common, q / common];
        let fences = [flat, steep];
        (self.leaps.iter())
            .all(|&leap| height(falling, leap) < 0)
            .then_some(Descent { falling, fences })
    }
}

impl Moves for Leaps {
    fn contains(&self, cell: &[u64], _: &mut Meter<'_>) -> Result<bool> {
        Ok(cell[0] >= self.corner[0] && cell[1] >= self.corner[1])
    }

    fn splitting(&self) -> Splitting {
        Splitting::Never
    }

    fn lister(&self) -> Lister<'_> {
        Box::new(|cell, sink| {
            let (x, y) = (cell[0], cell[1]);
            for &[dx, dy] in &self.leaps {
                match (x.checked_add_signed(dx), y.checked_add_signed(dy)) {
                    (Some(x), Some(y)) => sink.option(&[x, y])?,
                    (None, _) if dx < 0 => sink.meter().spend(cost::FIXED_MOVE)?,
                    (_, None) if dy < 0 => sink.meter().spend(cost::FIXED_MOVE)?,
                    _ => {
                        let message = format!("the leap ({dx}, {dy}) from ({x}, {y}) passes 2^64");
                        return Err(Error::new(ErrorKind::Arithmetic, message).into());
                    }
                }
            }
            Ok(())
        })
    }
}

impl Game {
    /// A piece at `(x, y)` that may leap by any of the `(dx, dy)`, as long as both coordinates stay
    /// at or above 0.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let king = Game::leaps([(-1, 0), (0, -1), (-1, -1)]);
    /// assert_eq!(Solver::new(&king).table([8, 8])?.get([4, 6]), Some(0));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn leaps(leaps: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let leaps: Vec<[i64; 2]> = leaps.into_iter().map(Into::into).collect();
        let listed = join(leaps.iter().map(|leap| spell(leap)), ", ");
        let rules = format!("(x, y) -> (x+a, y+b) for (a, b) in {{{listed}}}");
        let corner = [0, 0];
        let leaps = Leaps { corner, leaps };
        Self::assemble(&rules, 2, Arc::new(leaps.clone()), Shape::Leaps(leaps))
    }
}
