//! A table from the smaller games' tables, a row at a time.

use super::Component;
use crate::base::cost;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::sort::sort_by;
use crate::base::space::{Point, Size};
use crate::methods::question::{Question, Try};
use crate::moves::Subject;
use crate::table::bits::Bits;
use crate::table::dense::Dense;
use crate::table::grid::{EXCLUDED, Grid, code_of, each_width, value_of, widen};

pub(super) fn solve(
    question: &Question<'_>,
    components: &[Component],
    size: Size,
    meter: &mut Meter<'_>,
) -> Try<Dense> {
    let solve = |it: &Component| it.question(question).grid(it.share_of(size), meter);
    let grids: Vec<Grid> = components.iter().map(solve).collect::<Result<_>>()?;
    Ok(match question.subject {
        Subject::Values => {
            let mut grid = Grid::unknown(size, meter)?;
            combine(components, &grids, size, meter, |index, value, meter| {
                grid.cells.set(index, value.map_or(Ok(EXCLUDED), code_of)?, meter)
            })?;
            Dense::Cells(grid)
        }
        Subject::Outcomes => {
            let mut bits = Bits::won(size, meter)?;
            combine(components, &grids, size, meter, |index, value, meter| {
                match value {
                    Some(0) => bits.lose(index),
                    Some(_) => {}
                    None => bits.exclude(index, meter)?,
                }
                Ok(())
            })?;
            Dense::Bits(bits)
        }
    })
}

/// Hands `store` each position's index and value.
fn combine(
    components: &[Component],
    grids: &[Grid],
    size: Size,
    meter: &mut Meter<'_>,
    mut store: impl FnMut(usize, Option<u32>, &Meter<'_>) -> Result<()>,
) -> Result<()> {
    let each = components.iter().zip(grids);
    let mut groups = Vec::from_iter(each.flat_map(|(it, grid)| it.groups.iter().zip([grid; 8])));
    sort_by(&mut groups, |a, b| a.0.0.last().cmp(&b.0.0.last()));
    // The last coordinate runs fastest in its own group too.
    let Some(((along, grid), others)) = groups.split_last() else { return Ok(()) };
    let mut rows = Point::of(size.sides());
    let width = std::mem::replace(&mut rows[size.sides().len() - 1], 1) as usize;
    Size::of(&rows).each(|row, start| {
        meter.reached((row * width) as u64);
        meter.spend_in_bulk(cost::PUSH * groups.len() as u64 + cost::OPERAND * width as u64)?;
        let beside = (others.iter())
            .try_fold(0, |sum, (axes, grid)| Some(sum ^ grid.value(&axes.of(start))?));
        let first = grid.size.index(&along.of(start)).expect("the grid holds the group's share");
        each_width!(&grid.cells, cells => {
            for (index, &cell) in (row * width..).zip(&cells[first..][..width]) {
                store(index, beside.zip(value_of(widen(cell))).map(|(a, b)| a ^ b), meter)?;
            }
        });
        Ok(())
    })
}
