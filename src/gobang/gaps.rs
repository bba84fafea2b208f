//! Where to look: the empty points of rows of five that one colour has begun and the other has not
//! blocked. These few points hold every three, four and five, and the window table judges them.

use super::lines::{Lines, locate};
use super::point_set::PointSet;
use super::{Colour, Direction, Point};

/// What one more stone may make of a row of five.
#[derive(Clone, Copy)]
pub(super) enum Making {
    Three,
    Four,
    Five,
}

impl Lines {
    /// Every point where a stone of `colour` makes this much or more, and under exactly five some
    /// where it does not.
    #[inline]
    pub fn gaps(&self, colour: Colour, making: Making) -> PointSet {
        let mut points = PointSet::EMPTY;
        for direction in Direction::ALL {
            for line in self.long_lines(direction) {
                self.add_line_gaps(&mut points, direction, line, colour, making);
            }
        }
        points
    }

    /// Adds the [`gaps`](Self::gaps) of the four lines through `point`.
    #[inline]
    pub fn add_gaps(&self, points: &mut PointSet, point: Point, colour: Colour, making: Making) {
        for direction in Direction::ALL {
            self.add_line_gaps(points, direction, locate(point, direction).0, colour, making);
        }
    }

    #[inline(always)]
    fn add_line_gaps(
        &self,
        points: &mut PointSet,
        direction: Direction,
        line: usize,
        colour: Colour,
        making: Making,
    ) {
        let open = !self.line(direction, line, colour.opponent());
        let own = self.line(direction, line, colour) & open;
        if own & own.wrapping_sub(1) == 0 {
            return;
        }
        // Two full adders count the stones of every row at once, at the bit of its first cell.
        let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let (odd, two) = add(own, own >> 1, own >> 2);
        let (odd, two_more) = add(odd, own >> 3, own >> 4);
        let enough = match making {
            Making::Three => two | two_more,
            Making::Four => add(odd, two, two_more).1,
            Making::Five => two & two_more,
        };
        let rows = (0..5).fold(enough, |rows, cell| rows & open >> cell);
        let mut gaps = (0..5).fold(0, |cells, cell| cells | rows << cell) & !own;
        while gaps != 0 {
            points.extend(Self::point(direction, line, gaps.trailing_zeros() as usize));
            gaps &= gaps - 1;
        }
    }
}
