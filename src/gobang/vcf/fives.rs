//! The points that make five.

use crate::gobang::gaps::Making;
use crate::gobang::lines::Lines;
use crate::gobang::{Colour, Direction, Point, Rule};

/// How many points make five for a player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::gobang) enum Fives {
    None,
    One(Point),
    /// Holds the first of them.
    Many(Point),
}

impl Fives {
    /// On the whole board.
    pub fn of(lines: &Lines, rule: Rule, colour: Colour) -> Self {
        let gaps = lines.gaps(colour, Making::Five);
        let fives = gaps.points().filter(|&point| lines.makes_five(point, rule, colour));
        fives.fold(Self::None, Self::and)
    }

    /// In the rows through a stone on `point`, whether it stands there yet or not.
    #[inline]
    pub fn through(lines: &Lines, point: Point, rule: Rule, colour: Colour) -> Self {
        let mut fives = Self::None;
        let patterns = lines.patterns(point, rule, colour);
        for (direction, pattern) in Direction::ALL.into_iter().zip(patterns) {
            fives =
                pattern.fives().map(|steps| point.along(direction, steps)).fold(fives, Self::and);
        }
        fives
    }

    #[inline]
    fn and(self, point: Point) -> Self {
        self.first().map_or(Self::One(point), Self::Many)
    }

    #[inline]
    pub fn first(self) -> Option<Point> {
        match self {
            Self::None => None,
            Self::One(point) | Self::Many(point) => Some(point),
        }
    }
}
