//! The few points that renju may forbid, kept up to date so that nobody scans the board for them.

use super::lines::Lines;
use super::point::{INDICES, LARGEST_SIDE};
use super::{Colour, Direction, Point, Rule, Shape};

const THREE: u8 = 0x01;
const FOUR: u8 = 0x10;

/// What is stored for a taken point goes stale. It is right again when that stone is taken back,
/// because every later stone has been taken back by then.
#[derive(Clone)]
pub(super) struct Suspects {
    /// For each point, [`THREE`] and [`FOUR`] shifted by each direction in which Black makes one.
    /// Both together stand for a line that is a foul by itself.
    threats: [u8; INDICES],
    /// For each column, a bit for each row whose threats may add up to a foul.
    columns: [u32; LARGEST_SIDE],
}

impl Suspects {
    pub const NONE: Self = Self { threats: [0; INDICES], columns: [0; LARGEST_SIDE] };

    /// Follows a stone that was put on `changed`, or taken off it.
    pub fn update(&mut self, lines: &Lines, changed: Point) {
        self.update_line(lines, changed, Direction::Horizontal);
        self.update_line(lines, changed, Direction::Vertical);
        self.update_line(lines, changed, Direction::Rising);
        self.update_line(lines, changed, Direction::Falling);
    }

    #[inline(always)]
    fn update_line(&mut self, lines: &Lines, changed: Point, direction: Direction) {
        for point in lines.empty_neighbours(changed, direction) {
            let threat = match lines.pattern(point, direction, Rule::Renju, Colour::Black).shape() {
                Shape::OpenThree => THREE,
                Shape::Four | Shape::OpenFour => FOUR,
                Shape::DoubleFour | Shape::Overline => THREE | FOUR,
                _ => 0,
            };
            let old = self.threats[point.index()];
            let new = old & !((THREE | FOUR) << direction as u8) | threat << direction as u8;
            if new != old {
                self.threats[point.index()] = new;
                let (threes, fours) = (new & 0xf, new >> 4);
                let is_suspect =
                    threes.count_ones() > 1 || fours.count_ones() > 1 || threes & fours != 0;
                let column = &mut self.columns[point.column()];
                *column = *column & !(1 << point.row()) | u32::from(is_suspect) << point.row();
            }
        }
    }

    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        self.columns[point.column()] >> point.row() & 1 == 1
    }

    /// The suspects in order, some of which may be taken.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let (mut columns, mut column, mut rows) = (self.columns.iter().enumerate(), 0, 0_u32);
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
