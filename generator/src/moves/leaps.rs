//! A piece that makes fixed leaps on a quarter-infinite board.

use super::{Lister, Moves, Splitting};
use crate::base::integer::gcd;
use crate::base::{Error, ErrorKind, Meter, Result, cost};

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
pub(crate) struct Potentials {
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
    pub fn descent(&self) -> Option<Potentials> {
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
            .then_some(Potentials { falling, fences })
    }
}

impl Moves for Leaps {
    fn contains(&self, cell: &[u64], _: &mut Meter) -> Result<bool> {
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
                    _ => sink.past_64_bits(&|| {
                        let message = format!("the leap ({dx}, {dy}) from ({x}, {y}) passes 2^64");
                        Error::new(ErrorKind::Arithmetic, message)
                    })?,
                }
            }
            Ok(())
        })
    }
}
