//! The few points that renju may forbid, kept up to date so that nobody scans the board for them.

use super::lines::Lines;
use super::point::INDICES;
use super::point_set::PointSet;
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
    /// The points whose threats may add up to a foul, some of which may be taken.
    pub points: PointSet,
}

impl Suspects {
    pub const NONE: Self = Self { threats: [0; INDICES], points: PointSet::EMPTY };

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
                self.points.set(point, is_suspect);
            }
        }
    }
}
