//! Reads the values of a batch of options straight from the grid.

use super::mex::Mex;
use crate::base::cost;
use crate::base::space::Size;
use crate::moves::{Batch, Column};
use crate::table::grid::{Code, Grid, SOLVED, UNKNOWN, code_of_sum, each_width};

/// Adds the value of each row whose parts are all solved in `grid`, and lists the other rows.
/// Returns the steps that it took.
pub(super) fn gather(grid: &Grid, batch: &Batch<'_>, mex: &mut Mex, left: &mut Vec<usize>) -> u64 {
    each_width!(&grid.cells, cells => gather_from(cells, &grid.size, batch, mex, left))
}

fn gather_from<C: Copy + Into<Code>>(
    cells: &[C],
    size: &Size,
    batch: &Batch<'_>,
    mex: &mut Mex,
    left: &mut Vec<usize>,
) -> u64 {
    let read = move |index: usize| cells.get(index).map_or(UNKNOWN, |&cell| cell.into());
    let anywhere = |part: &[Column<'_>], row| index_at(part, row, size).map_or(UNKNOWN, read);
    let rows = 0..batch.len;
    let steps_per_row = match batch.columns.split_at_checked(size.sides().len()) {
        Some((part, [])) => {
            if let Some(run) = Stretch::of(part, batch.len, size) {
                mark(rows.map(move |row| read(run.index(row))), mex, left);
                cost::NEAR_READ
            } else if let (Column::Listed(heaps), 1) = (part[0], size.sides().len()) {
                let index = |&heap| usize::try_from(heap as u64).unwrap_or(usize::MAX);
                mark(heaps.iter().map(index).map(read), mex, left);
                cost::NEAR_READ
            } else {
                mark(rows.map(|row| anywhere(part, row)), mex, left);
                cost::SCATTERED_READ
            }
        }
        Some((first, second)) => {
            match (Stretch::of(first, batch.len, size), Stretch::of(second, batch.len, size)) {
                (Some(first), Some(second)) => {
                    let value =
                        move |row| code_of_sum(read(first.index(row)), read(second.index(row)));
                    mark(rows.map(value), mex, left);
                    2 * cost::NEAR_READ
                }
                _ => {
                    let value = |row| code_of_sum(anywhere(first, row), anywhere(second, row));
                    mark(rows.map(value), mex, left);
                    2 * cost::SCATTERED_READ
                }
            }
        }
        None => {
            left.extend(rows);
            cost::NEAR_READ
        }
    };
    steps_per_row * batch.len as u64 + cost::UNSOLVED_ROW * left.len() as u64
}

/// Unsolved rows are rare, so the loop does not look for them. They are listed in a second pass.
#[inline(never)] // Alone, each loop keeps its few variables in registers.
fn mark(codes: impl Iterator<Item = Code> + Clone, mex: &mut Mex, left: &mut Vec<usize>) {
    codes.clone().for_each(mex.marker());
    if mex.take_unsolved() {
        left.extend(codes.enumerate().filter(|&(_, code)| code < SOLVED).map(|(row, _)| row));
    }
}

/// A negative coordinate becomes one beyond any grid.
#[inline(always)]
pub(crate) fn index_at(part: &[Column<'_>], row: usize, size: &Size) -> Option<usize> {
    let mut index = 0;
    for (column, &side) in part.iter().zip(size.sides()) {
        index = index * side + Some(column.at(row) as u64).filter(|&it| it < side)?;
    }
    Some(index as usize)
}

/// Evenly spaced cells.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    first: usize,
    /// Negative in two's complement when the run goes backwards.
    stride: usize,
}

impl Stretch {
    /// A straight line whose ends are in the grid lies wholly in it.
    #[inline(always)]
    pub fn of(part: &[Column<'_>], len: usize, size: &Size) -> Option<Self> {
        if part.iter().any(|column| matches!(column, Column::Listed(_))) {
            return None;
        }
        let first = index_at(part, 0, size)?;
        index_at(part, len - 1, size)?;
        let second = index_at(part, 1.min(len - 1), size)?;
        let stride = second.wrapping_sub(first);
        Some(Self { first, stride })
    }

    #[inline(always)]
    pub fn index(self, row: usize) -> usize {
        self.first.wrapping_add(self.stride.wrapping_mul(row))
    }
}
