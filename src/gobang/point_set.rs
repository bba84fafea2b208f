//! A set of points, as a bit for each.

use super::Point;
use super::point::LARGEST_SIDE;

/// For each column, a bit for each row.
#[derive(Clone)]
pub(super) struct PointSet([u32; LARGEST_SIDE]);

impl PointSet {
    pub const EMPTY: Self = Self([0; LARGEST_SIDE]);

    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.column()] >> point.row() & 1 == 1
    }

    #[inline]
    pub const fn set(&mut self, point: Point, is_member: bool) {
        let column = &mut self.0[point.column()];
        *column = *column & !(1 << point.row()) | (is_member as u32) << point.row();
    }

    /// The members, by column and then by row.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let (mut columns, mut column, mut rows) = (self.0.iter().enumerate(), 0, 0_u32);
        core::iter::from_fn(move || {
            if rows == 0 {
                (column, rows) =
                    columns.find_map(|(at, &rows)| (rows != 0).then_some((at, rows)))?;
            }
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            Point::new(column, row)
        })
    }
}

impl Extend<Point> for PointSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.set(point, true));
    }
}
