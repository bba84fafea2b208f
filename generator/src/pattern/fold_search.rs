//! Proposes a fold for a table with two coordinates.

use super::period_search::{convincing_repeat, is_settled};
use crate::base::hash::mix;
use crate::base::{Meter, Result, Size, cost};
use crate::table::Grid;
use crate::table::fold::{Cone, Fold, Leaf, QUADRANT, Ray, halves};

/// A cone of which the table shows fewer steps than this along a ray is not judged.
const FEWEST_STEPS: u64 = 8;

/// Splits the quadrant until each cone looks periodic in the part of it that `table` shows. If no
/// check will follow, the fold `must_be_settled`.
pub(crate) fn propose(
    table: &Grid,
    corner: [u64; 2],
    must_be_settled: bool,
    meter: &mut Meter,
) -> Result<Option<Fold>> {
    let root = FoldSearch { table, corner, must_be_settled, meter }.grow(QUADRANT)?;
    Ok(root.map(|root| Fold { corner, root }))
}

/// Whether `fold` gives every value of `table`.
pub(crate) fn fits(fold: &Fold, table: &Grid) -> bool {
    let mut cells = table.size.points().zip(table.values());
    cells.all(|(cell, value)| fold.value([cell[0], cell[1]]) == value)
}

struct FoldSearch<'a, 'm> {
    table: &'a Grid,
    corner: [u64; 2],
    must_be_settled: bool,
    meter: &'a mut Meter<'m>,
}

impl FoldSearch<'_, '_> {
    fn grow(&mut self, rays @ [u, v]: [Ray; 2]) -> Result<Option<Cone>> {
        let steps = [self.steps_along(u, v), self.steps_along(v, u)];
        if steps.iter().any(|&steps| steps < FEWEST_STEPS) {
            return Ok(None);
        }
        if let Some(leaf) = self.leaf(rays, steps)? {
            return Ok(Some(Cone::Leaf(leaf)));
        }
        let [first, second] = halves(rays);
        let Some(first) = self.grow(first)? else {
            return Ok(None);
        };
        Ok(self.grow(second)?.map(|second| Cone::Split(Box::new([first, second]))))
    }

    /// How far to go along `ray`, leaving half of the table to `other` on an axis that they share.
    fn steps_along(&self, ray: Ray, other: Ray) -> u64 {
        let room = |axis: usize| {
            let side = self.table.size.sides()[axis].saturating_sub(self.corner[axis]);
            (side / if other[axis] > 0 { 2 } else { 1 }).checked_div(ray[axis])
        };
        (0..2).filter_map(room).min().unwrap_or(0)
    }

    fn leaf(&mut self, [u, v]: [Ray; 2], [along_u, along_v]: [u64; 2]) -> Result<Option<Leaf>> {
        self.meter.spend_in_bulk(
            cost::SECTOR_CELL * along_u * along_v + cost::SECTOR_LINE * (along_u + along_v),
        )?;
        let (table, corner) = (self.table, self.corner);
        let at =
            |a: u64, b: u64| [corner[0] + a * u[0] + b * v[0], corner[1] + a * u[1] + b * v[1]];
        // Lines are compared by their hashes. A collision could only propose a fold that fails.
        let salts: Vec<u64> = (0..along_u.max(along_v)).map(|line| mix(mix(line))).collect();
        let mut hashes = [vec![0_u64; along_u as usize], vec![0_u64; along_v as usize]];
        let [rows, columns] = &mut hashes;
        let height = table.size.sides()[1];
        for ((a, row), row_salt) in (0..).zip(rows).zip(&salts) {
            let [x, y] = at(a, 0);
            let indexes = ((x * height + y) as usize..).step_by((v[0] * height + v[1]) as usize);
            for ((column, column_salt), index) in columns.iter_mut().zip(&salts).zip(indexes) {
                let code = u64::from(table.cells.get(index));
                *row = row.wrapping_add(code.wrapping_mul(*column_salt));
                *column = column.wrapping_add(code.wrapping_mul(*row_salt));
            }
        }
        let [Some(in_a), Some(in_b)] = hashes.map(|lines| {
            let repeat = convincing_repeat(lines.len(), |at| lines[at]);
            repeat.filter(|&it| {
                !self.must_be_settled
                    || is_settled(it, lines.len(), 0, &|a, b| lines[a] == lines[b])
            })
        }) else {
            return Ok(None);
        };
        let size = Size::of(&[in_a.len(), in_b.len()]);
        let values = Grid::tabulate(size, self.meter, &mut |it| table.value(&at(it[0], it[1])))?;
        Ok(Some(Leaf { repeats: [in_a, in_b], values }))
    }
}
