//! Fixed leaps on two coordinates: sweeps squares of the board, until a fold of it is proved.
//!
//! A square is solved one level at a time. Every leap lowers the height `p*x + q*y`, so the
//! positions of one height depend only on a few levels below, and a leap takes a run of them to a
//! run of a lower level. With each value held as one set bit, the mex of a whole run is a few vector
//! operations.

use std::ops::Range;
use std::sync::Arc;

use super::{Guess, Lookup, Method, Proof, Question, Role, Solution, Stop, Try};
use crate::base::{Error, Limits, Meter, Result, Size, cost, unless_over_budget};
use crate::moves::{Leaps, Potentials, Shape, Subject, height};
use crate::pattern::{fold_search, outgrows};
use crate::proof::{Proved, check_fold};
use crate::table::fold::Fold;
use crate::table::{Cells, Dense, EXCLUDED, Grid, SOLVED};

const FIRST_SIDE: u64 = 32;
const LONGEST_ASPECT: u64 = 64;

pub(crate) const METHOD: Method = Method {
    table: Some(|question, &size, meter| LeapSolver::of(question)?.table(size, meter)),
    prove: Some(prove),
    observe: Some(observe),
    positions: Some(positions),
    ..Method::new("leaps", Role::Specialist)
};

fn prove(question: &Question, within: &Option<Size>, meter: &mut Meter) -> Try<Proof> {
    let board = LeapSolver::of(question)?;
    let [width, height] = [0, 1].map(|axis| within.map_or(u64::MAX, |size| size.sides()[axis]));
    // A sliver shows no fold, and leaps out of it can cost the square of its length.
    let longest = width.min(height).saturating_mul(LONGEST_ASPECT).max(FIRST_SIDE);
    match board.search([width.min(longest), height.min(longest)], meter)? {
        FoldOrSquare::Fold(proof) => Ok(proof),
        FoldOrSquare::Square(grid, limit) => Err(Stop::unproved(grid, limit)),
    }
}

/// A fold may show in any game of two coordinates.
fn observe(question: &Question, solved: &Grid, meter: &mut Meter) -> Try<Guess> {
    let game = question.game;
    if game.dimensions() != 2 || !outgrows(solved.size, game.largest_constant()) {
        return Err(Stop::Declined("what was solved can show no fold"));
    }
    let corner = if let Shape::Leaps(leaps) = game.shape() { leaps.corner } else { [0, 0] };
    // This reads the solved values only a few times, so it needs no limit on work.
    let mut meter = Limits { work: u64::MAX, ..meter.limits() }.meter();
    let fold = fold_search::propose(solved, corner, true, &mut meter)?;
    let fold = fold.filter(|fold| fold_search::fits(fold, solved));
    Ok(Guess { pattern: Arc::new(fold.ok_or(Stop::Declined("no fold shows"))?), guide: None })
}

fn positions(question: &Question, positions: &[u64], meter: &mut Meter) -> Try<Box<dyn Solution>> {
    let board = LeapSolver::of(question)?;
    // A fold is seen in a square, and the options of the positions must be in it.
    let reach = positions.iter().max().unwrap_or(&0).saturating_add(1);
    let side = reach.saturating_add(board.leaps.largest_rise());
    Ok(Box::new(match board.search([side; 2], meter)? {
        FoldOrSquare::Fold(proof) => proof.into_lookup(question.subject),
        FoldOrSquare::Square(grid, None) => {
            Lookup::within(Dense::Cells(grid), question.subject, Size::of(&[reach; 2]))
        }
        FoldOrSquare::Square(grid, limit) => return Err(Stop::unproved(grid, limit)),
    }))
}

/// Where the search for a fold ended.
enum FoldOrSquare {
    Fold(Proof),
    /// The last box that was solved, and the limit that ended the search, if one did.
    Square(Grid, Option<Error>),
}

struct LeapSolver<'a> {
    question: &'a Question<'a>,
    leaps: &'a Leaps,
}

impl<'a> LeapSolver<'a> {
    fn of(question: &'a Question<'a>) -> Try<Self> {
        match question.game.shape() {
            Shape::Leaps(leaps) => Ok(Self { question, leaps }),
            _ => Err(Stop::Declined("the rules are not fixed leaps on two coordinates")),
        }
    }

    fn table(&self, size: Size, meter: &mut Meter) -> Try<Dense> {
        // Leaps that raise a coordinate reach most of the square from a thin table.
        let beyond_the_corner =
            |axis: usize| size.sides()[axis].saturating_sub(self.leaps.corner[axis]);
        let [width, height] = [0, 1].map(beyond_the_corner);
        let square = width.max(height).saturating_pow(2);
        let is_thin = square / 16 > width.saturating_mul(height).max(1 << 16);
        // And outcomes may fit as bits, where the sweep's bytes do not.
        let fits_only_in_bits = !meter.limits_the_total() && size.volume() > meter.room.left();
        if (is_thin && self.leaps.largest_rise() > 0) || fits_only_in_bits {
            let found =
                unless_over_budget(meter.share(square, |it| self.search([u64::MAX; 2], it)))?;
            if let Some(FoldOrSquare::Fold(proof)) = found {
                let in_bits = self.question.subject == Subject::Outcomes;
                return Ok(Dense::of(&**proof.pattern.pattern(), size, in_bits, meter)?);
            }
        }
        LeapSweep::plan(self.leaps, size)
            .ok_or(Stop::Declined("the leaps are too many or too long to sweep"))?;
        Ok(Dense::Cells(self.solve(size, meter)?))
    }

    /// Solves boxes of twice the side each time, up to `last`.
    fn search(&self, last: [u64; 2], meter: &mut Meter) -> Result<FoldOrSquare> {
        let (mut side, mut solved, mut spent_before) = (FIRST_SIDE, None, 0);
        loop {
            let sides =
                [0, 1].map(|axis| last[axis].min(side.saturating_add(self.leaps.corner[axis])));
            // The work grows at least as it last did, so a box that must fail is not begun.
            let growth = meter.spent().checked_div(spent_before).unwrap_or(1).min(4);
            spent_before = meter.spent();
            let is_foreseen = sides != last && meter.limits_the_total();
            let foreseen = if is_foreseen { spent_before.saturating_mul(growth - 1) } else { 0 };

            let size = Size::of(&sides);
            let proof = (meter.foresee(foreseen))
                .and_then(|()| self.solve(size, meter))
                .and_then(|grid| self.prove(solved.insert(grid), meter));
            match (proof, solved) {
                (Ok(Some(fold)), _) => {
                    let proof = Proof { pattern: fold.into_layout(), searched: size, guide: None };
                    return Ok(FoldOrSquare::Fold(proof));
                }
                (Ok(None), Some(grid)) if sides == last => {
                    return Ok(FoldOrSquare::Square(grid, None));
                }
                (Ok(None), grid) => (solved, side) = (grid, side.saturating_mul(2)),
                (Err(limit), Some(grid)) if limit.is_over_budget() => {
                    return Ok(FoldOrSquare::Square(grid, Some(limit)));
                }
                (Err(error), _) => return Err(error),
            }
        }
    }

    fn solve(&self, size: Size, meter: &mut Meter) -> Result<Grid> {
        let mut grid = match LeapSweep::plan(self.leaps, size) {
            Some(sweep) => sweep.run(self.question.game.convention().misere, meter)?,
            // The list's own turn for this method declines such a size.
            None => self.question.grid(size, meter)?,
        };
        grid.cells.release();
        if self.question.subject == Subject::Outcomes {
            grid.reduce_to_outcomes();
        }
        Ok(grid)
    }

    fn prove(&self, grid: &Grid, meter: &mut Meter) -> Result<Option<Proved<Fold>>> {
        let Some(fold) = fold_search::propose(grid, self.leaps.corner, false, meter)? else {
            return Ok(None);
        };
        let misere = self.question.game.convention().misere;
        check_fold(self.leaps, self.question.subject, misere, fold, meter)
    }
}

/// The plan for one table, in coordinates from the board's corner.
struct LeapSweep<'a> {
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
    pub fn run(&self, misere: bool, meter: &mut Meter) -> Result<Grid> {
        let mut table = Grid::unknown(self.size, meter)?;
        let Cells::Bytes(cells) = &mut table.cells else { unreachable!("a new grid is narrow") };
        let ([p, q], rows) = (self.weights, self.size.sides()[1] as usize);
        let [corner_x, corner_y] = self.leaps.corner.map(|least| least as usize);
        cells[..corner_x * rows].fill(EXCLUDED as u8);
        cells.chunks_mut(rows).for_each(|column| column[..corner_y].fill(EXCLUDED as u8));

        let mut kept = vec![0_u32; self.depth * self.width];
        let mut options = vec![0_u32; self.width];
        let kept_at = |height: i64| (height as u64 % self.depth as u64) as usize * self.width;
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
