//! Boxes that were swept, read by the game's own coordinates.

use std::collections::HashMap;

use super::plan::Plan;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::{Point, Size, Stride};
use crate::game::Game;
use crate::methods::solution::Solution;
use crate::moves::Subject;
use crate::table::grid::{Cells, EXCLUDED, Grid, value_of};

pub(super) struct Swept {
    pub plan: Plan,
    pub cells: Cells,
}

impl Swept {
    /// The table of `size`, whose positions outside the box are excluded.
    pub fn cut_out(&self, size: Size, meter: &Meter<'_>) -> Result<Grid> {
        let mut table = Grid::unknown(size, meter)?;
        let (last, mut position) = (size.sides().len() - 1, Point::origin(size.sides().len()));
        let len = size.sides()[last] as usize;
        for row in (0..table.cells.len()).step_by(len) {
            let mut cell_at = |step: usize| {
                position[last] = step as u64;
                self.plan.cell_at(&position)
            };
            let stride = Stride::of(len as u64, |step| cell_at(step as usize));
            for step in 0..len {
                let cell = stride.map_or_else(|| cell_at(step), |stride| Some(stride.cell(step)));
                table.cells.set(
                    row + step,
                    cell.map_or(EXCLUDED, |it| self.cells.get(it)),
                    meter,
                )?;
            }
            position[last] = len as u64 - 1;
            size.advance(&mut position);
        }
        Ok(table)
    }

    /// `None` outside the box, and where a position is excluded.
    #[inline]
    fn value(&self, position: &[u64]) -> Option<u32> {
        value_of(self.cells.get(self.plan.cell_at(position)?))
    }
}

/// Boxes that differ in the coordinates which no move changes.
pub(super) struct Slices {
    pub subject: Subject,
    pub kept_axes: Vec<usize>,
    pub boxes: HashMap<Point, Swept>,
}

impl Slices {
    pub fn key(&self, position: &[u64]) -> Point {
        let mut key = Point::origin(self.kept_axes.len());
        key.iter_mut().zip(&self.kept_axes).for_each(|(key, &axis)| *key = position[axis]);
        key
    }

    fn stored(&self, position: &[u64]) -> Option<u32> {
        self.boxes.get(&self.key(position))?.value(position)
    }
}

impl Solution for Slices {
    fn subject(&self) -> Subject {
        self.subject
    }

    fn value(&mut self, game: &Game, parts: &[u64], _: &mut Meter<'_>) -> Result<Option<u128>> {
        let mut parts = parts.chunks_exact(game.dimensions());
        Ok(parts.try_fold(0, |sum, part| Some(sum ^ u128::from(self.stored(part)?))))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.stored(position).is_some()
    }
}
