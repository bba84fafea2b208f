//! A range of options, which is never written out.

use crate::base::space::{Point, Size, Stride};
use crate::moves::Run;

/// Evenly spaced positions.
#[derive(Clone, Copy)]
pub(super) struct Progression {
    pub first: Point,
    /// Negative in two's complement where a coordinate falls.
    step: Point,
    pub len: u64,
}

impl Progression {
    /// The rows of `run` that are on the board, if there are any. Each is one part.
    #[inline]
    pub fn of(run: &Run<'_>) -> Option<Self> {
        let rows = Some(run.on_the_board()).filter(|rows| !rows.is_empty())?;
        let origin = Point::origin(run.columns.len());
        let mut line = Self { first: origin, step: origin, len: rows.end - rows.start };
        for (axis, column) in run.columns.iter().enumerate() {
            let column = column.from(rows.start);
            line.first[axis] = column.at(0) as u64;
            line.step[axis] = column.at(1).wrapping_sub(column.at(0)) as u64;
        }
        Some(line)
    }

    #[inline]
    pub fn at(&self, row: u64) -> Point {
        let mut point = self.first;
        let along = |(at, step): (&mut u64, &u64)| *at = at.wrapping_add(step.wrapping_mul(row));
        point.iter_mut().zip(self.step.iter()).for_each(along);
        point
    }

    #[inline]
    pub fn skip(&mut self, rows: u64) {
        (self.first, self.len) = (self.at(rows), self.len - rows);
    }

    /// The same positions, from the end that is farther from `position`.
    pub fn farthest_first(mut self, position: &[u64]) -> Self {
        let last = self.at(self.len - 1);
        if distance(&last, position) > distance(&self.first, position) {
            self.first = last;
            self.step.iter_mut().for_each(|step| *step = step.wrapping_neg());
        }
        self
    }

    /// Where `size` stores the positions, if it holds them all.
    #[inline]
    pub fn cells(&self, size: &Size) -> Option<Stride> {
        Stride::of(self.len, |row| size.index(&self.at(row)))
    }

    /// How many of its `cells` come before the first for which `ends` holds, or else all.
    #[inline(always)]
    pub fn count_until(&self, cells: Stride, ends: impl Fn(usize) -> bool) -> u64 {
        // A line that stands still may be far longer than any grid.
        let different = if cells.step == 0 { 1 } else { self.len as usize };
        (0..different).position(|row| ends(cells.cell(row))).map_or(self.len, |row| row as u64)
    }
}

/// The farther a move goes, the nearer it likely comes to the end of the game.
#[inline]
pub(super) fn distance(a: &[u64], b: &[u64]) -> u64 {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum.saturating_add(a.abs_diff(*b)))
}
