//! Solves a game of leaps one level at a time.
//!
//! Every leap lowers the height `p*x + q*y`, so the positions of one height depend only on a few
//! levels below, and a leap takes a run of them to a run of a lower level. With each value held as
//! one set bit, the mex of a whole run is a few vector operations.

use std::ops::Range;

use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::moves::leaps::{Leaps, Potentials, height};
use crate::table::grid::{Cells, EXCLUDED, Grid, SOLVED};

/// The plan for one table, in coordinates from the board's corner.
pub(super) struct LeapSweep<'a> {
    leaps: &'a Leaps,
    size: Size,
    /// The table's last position.
    far: [i64; 2],
    weights: [i64; 2],
    /// Nothing that the table reaches has a height above the limit under either weighting.
    fences: [([i64; 2], i64); 2],
    /// How many levels are kept, and the room for each.
    depth: usize,
    width: usize,
}

/// The positions of one height: `(x + q*j, y - p*j)` for j = 0, 1, and so on.
#[derive(Clone, Copy)]
struct Diagonal {
    x: i64,
    y: i64,
}

impl<'a> LeapSweep<'a> {
    /// `None` if the game or the size does not suit the method.
    pub fn plan(leaps: &'a Leaps, size: Size) -> Option<Self> {
        let Potentials { falling, fences } = leaps.descent()?;
        let far = |axis: usize| {
            i32::try_from((size.sides()[axis] - 1).checked_sub(leaps.corner[axis])?).ok()
        };
        let far = [far(0)?, far(1)?].map(i64::from);
        let small = |[p, q]: [i128; 2]| (p.max(q) <= 64).then_some([p as i64, q as i64]);
        let fence = |weights| Some((small(weights)?, height(weights, far) as i64));
        let (weights, fences) = (small(falling)?, [fence(fences[0])?, fence(fences[1])?]);

        let largest_x = fences[0].1 / fences[0].0[0];
        let width = largest_x / weights[1] + 1;
        let depth = leaps.leaps.iter().map(|&leap| 1 - height(falling, leap)).max().unwrap_or(1);
        let kept_bytes = depth * i128::from(width) * 4;
        // A value is at most the number of leaps, and must be a bit of a `u32`.
        let suits = leaps.leaps.len() < 32 && kept_bytes <= (size.volume() / 2).max(1 << 20).into();
        let (depth, width) = (depth.try_into().ok()?, width.try_into().ok()?);
        suits.then_some(Self { leaps, size, far, weights, fences, depth, width })
    }

    /// The values; or under `misere`, the outcomes.
    pub fn run(&self, misere: bool, meter: &mut Meter<'_>) -> Result<Grid> {
        let mut table = Grid::unknown(self.size, meter)?;
        let Cells::Bytes(cells) = &mut table.cells else { unreachable!("a new grid is narrow") };
        let ([p, q], rows) = (self.weights, self.size.sides()[1] as usize);
        let [corner_x, corner_y] = self.leaps.corner.map(|least| least as usize);
        cells[..corner_x * rows].fill(EXCLUDED as u8);
        cells.chunks_mut(rows).for_each(|column| column[..corner_y].fill(EXCLUDED as u8));

        let mut kept = vec![0_u32; self.depth * self.width];
        let mut options = vec![0_u32; self.width];
        let kept_at = |height: i64| height as usize % self.depth * self.width;
        let x_per_height = (0..q).find(|x| p * x % q == 1 % q).unwrap_or(0);
        let mut done = 0;
        for height in 0..=p * self.far[0] + q * self.far[1] {
            let x = height % q * x_per_height % q;
            let level = Diagonal { x, y: (height - p * x) / q };
            let reached = self.reached(level);
            meter.spend_in_bulk(
                (reached.len() as u64 + cost::LEVEL_IN_POSITIONS)
                    * (cost::LEVEL_POSITION + self.leaps.leaps.len() as u64 / 2),
            )?;
            options[reached.clone()].fill(0);
            for &[dx, dy] in &self.leaps.leaps {
                let shift = (level.x + dx).div_euclid(q);
                let movers = within(&reached, -shift, (level.y + dy).div_euclid(p));
                if !movers.is_empty() {
                    let targets =
                        kept_at(height + p * dx + q * dy) + (movers.start as i64 + shift) as usize;
                    options[movers]
                        .iter_mut()
                        .zip(&kept[targets..])
                        .for_each(|(all, one)| *all |= one);
                }
            }
            let values = &mut kept[kept_at(height)..][..self.width];
            for (value, &options) in
                values[reached.clone()].iter_mut().zip(&options[reached.clone()])
            {
                // Under misère play a position is lost only if it has moves, and all lead to wins.
                *value =
                    if misere { 2 - u32::from(options == 2) } else { !options & (options + 1) };
            }

            let first = -(self.far[1] - level.y).div_euclid(p);
            let in_table = within(&reached, first, (self.far[0] - level.x).div_euclid(q));
            done += in_table.len() as u64;
            for j in in_table {
                let (x, y) = (level.x + q * j as i64, level.y - p * j as i64);
                let index = (corner_x + x as usize) * rows + corner_y + y as usize;
                cells[index] = (values[j].trailing_zeros() + SOLVED) as u8;
            }
            meter.reached(done);
        }
        Ok(table)
    }

    /// The positions of a level that are on the board and inside the fences.
    fn reached(&self, level: Diagonal) -> Range<usize> {
        let [p, q] = self.weights;
        let (mut first, mut last) = (0, level.y.div_euclid(p));
        for ([of_x, of_y], limit) in self.fences {
            let (slack, slope) = (limit - of_x * level.x - of_y * level.y, of_x * q - of_y * p);
            match slope {
                1.. => last = last.min(slack.div_euclid(slope)),
                0 => {}
                _ => first = first.max(-slack.div_euclid(-slope)),
            }
        }
        within(&(0..self.width), first, last)
    }
}

/// The part of `range` from `first` to `last`.
fn within(range: &Range<usize>, first: i64, last: i64) -> Range<usize> {
    let (start, end) = (first.max(range.start as i64), (last + 1).min(range.end as i64));
    if start < end { start as usize..end as usize } else { 0..0 }
}
