//! Reads the values of a batch of options straight from the grid.

use super::mex::Mex;
use crate::base::{Meter, Result, Size, Stride, cost};
use crate::moves::{Batch, Column, Rectangle};
use crate::table::{Code, Grid, SOLVED, UNKNOWN, code_of_sum, each_width};

/// Adds the value of each row whose parts are all solved in `grid`, and lists the other rows.
/// Returns the steps that it took.
pub(super) fn gather(grid: &Grid, batch: &Batch, mex: &mut Mex, left: &mut Vec<usize>) -> u64 {
    each_width!(&grid.cells, cells => gather_from(cells, &grid.size, batch, mex, left))
}

fn gather_from<C: Copy + Into<Code>>(
    cells: &[C],
    size: &Size,
    batch: &Batch,
    mex: &mut Mex,
    left: &mut Vec<usize>,
) -> u64 {
    let read = move |index: usize| cells.get(index).map_or(UNKNOWN, |&cell| cell.into());
    let (rows, parts) = (0..batch.len, batch.columns.chunks_exact(size.sides().len()));
    let mut lines = [Stride::default(); MOST_LINES];
    let are_lines = parts.len() <= MOST_LINES
        && (lines.iter_mut().zip(parts.clone()))
            .all(|(line, part)| stride_of(part, batch.len, size).map(|it| *line = it).is_some());
    let steps_per_part = match (lines.get(..parts.len()).filter(|_| are_lines), batch.columns) {
        (Some(&[line]), _) => {
            mark(rows.map(move |row| read(line.cell(row))), mex, left);
            cost::NEAR_READ
        }
        (Some(&[a, b]), _) => {
            mark(rows.map(move |row| code_of_sum([a, b].map(|it| read(it.cell(row))))), mex, left);
            cost::NEAR_READ
        }
        (Some(lines), _) if mark_sums(cells, lines, batch.len, mex) => cost::NEAR_READ,
        (_, [Column::Listed(heaps)]) => {
            let index = |&heap| usize::try_from(heap as u64).unwrap_or(usize::MAX);
            mark(heaps.iter().map(index).map(read), mex, left);
            cost::NEAR_READ
        }
        _ => {
            let anywhere = |part, row| index_at(part, row, size).map_or(UNKNOWN, read);
            let code = |row| code_of_sum(parts.clone().map(|part| anywhere(part, row)));
            mark(rows.map(code), mex, left);
            cost::SCATTERED_READ
        }
    };
    let reads = (batch.len * parts.len().max(1)) as u64;
    steps_per_part * reads
        + cost::OPERAND * batch.columns.len().saturating_sub(4) as u64
        + cost::UNSOLVED_ROW * left.len() as u64
}

/// The most parts that are read as evenly spaced cells.
const MOST_LINES: usize = 16;

/// Adds the value of every option of a rectangle, or returns `false` if one may be unsolved.
pub(super) fn gather_rectangle(
    grid: &Grid,
    &Rectangle { len, rounds, ends }: &Rectangle,
    mex: &mut Mex,
    meter: &mut Meter,
) -> Result<bool> {
    let [Some(mut lines), Some(last)] = ends.map(|columns| {
        let parts = columns.chunks_exact(grid.size.sides().len());
        parts.map(|part| stride_of(part, len, &grid.size)).collect::<Option<Vec<_>>>()
    }) else {
        return Ok(false);
    };
    let shift =
        |(first, last): (&Stride, Stride)| (last.first as i64 - first.first as i64) / (rounds - 1);
    let shifts = Vec::from_iter(lines.iter().zip(last).map(shift));
    for _ in 0..rounds {
        meter.spend(cost::ROUND + cost::NEAR_READ * (len * lines.len()) as u64)?;
        if !each_width!(&grid.cells, cells => mark_sums(cells, &lines, len, mex)) {
            return Ok(false);
        }
        for (line, &shift) in lines.iter_mut().zip(&shifts) {
            line.first = line.first.wrapping_add(shift as usize);
        }
    }
    Ok(true)
}

/// Adds the XOR of the `lines` in each of `len` rows, or returns `false` if one may be unsolved. It
/// goes a line at a time, since neighbouring cells are then read as vectors.
fn mark_sums<C: Copy + Into<Code>>(
    cells: &[C],
    lines: &[Stride],
    len: usize,
    mex: &mut Mex,
) -> bool {
    const ROWS: usize = 64;
    (0..len).step_by(ROWS).all(|row| {
        // An unsolved code less `SOLVED` has its top bit set, which `seen` keeps.
        let (rows, mut seen) = (ROWS.min(len - row), 0);
        let sums = &mut [0; ROWS][..rows];
        for line in lines {
            let (first, sums) = (line.cell(row), sums.iter_mut());
            let add = |(sum, &cell): (&mut Code, &C)| {
                let value = cell.into().wrapping_sub(SOLVED);
                (*sum, seen) = (*sum ^ value, seen | value);
            };
            match line.step as isize {
                1 => sums.zip(&cells[first..][..rows]).for_each(add),
                -1 => sums.zip(cells[first + 1 - rows..=first].iter().rev()).for_each(add),
                _ => sums.zip((row..row + rows).map(|it| &cells[line.cell(it)])).for_each(add),
            }
        }
        (seen >> 31 == 0)
            .then(|| sums.iter().map(|sum| sum + SOLVED).for_each(mex.marker()))
            .is_some()
    })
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

/// The cells of a part whose columns are all lines. It lies in the grid if both its ends do.
#[inline(always)]
fn stride_of(part: &[Column<'_>], len: usize, size: &Size) -> Option<Stride> {
    let mut cells = Stride::default();
    for (column, &side) in part.iter().zip(size.sides()) {
        let Column::Line { start, step } = *column else { return None };
        if (start as u64).max(column.at(len - 1) as u64) >= side {
            return None;
        }
        cells.first = cells.first * side as usize + start as usize;
        cells.step = cells.step.wrapping_mul(side as usize).wrapping_add(step as usize);
    }
    Some(cells)
}
