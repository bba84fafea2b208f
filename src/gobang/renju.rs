//! Renju's forbidden points, by the rules of the Renju International Federation (RIF).

use core::fmt;

use super::lines::Lines;
#[cfg(feature = "alloc")]
use super::point_set::PointSet;
use super::{Colour, Direction, Pattern, Point, Rule, Shape};

/// Why renju forbids Black a point. A move that makes exactly five is never forbidden.
///
/// A move that commits several fouls has the first of these. They print as `overline`,
/// `double-four` and `double-three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours, on one line or on several.
    DoubleFour,
    /// Two or more threes. A three counts only if some move makes it an open four without making
    /// five, and that move is not itself forbidden. Some programs let a five-making move count.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ruling {
    Five,
    Allowed,
    Forbidden(Foul),
}

/// A search has no position left to visit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exhausted;

#[inline]
pub(super) fn visit(positions_left: &mut u64) -> Result<(), Exhausted> {
    *positions_left = positions_left.checked_sub(1).ok_or(Exhausted)?;
    Ok(())
}

/// The foul of a black stone on the empty `point`. The lines are left as they were.
#[inline]
pub(super) fn foul(
    lines: &mut Lines,
    point: Point,
    positions_left: &mut u64,
) -> Result<Option<Foul>, Exhausted> {
    Ok(match ruling(lines, point, positions_left)? {
        Ruling::Forbidden(foul) => Some(foul),
        Ruling::Five | Ruling::Allowed => None,
    })
}

/// Each level of the recursion fills a point, so the board bounds its depth.
fn ruling(lines: &mut Lines, point: Point, positions_left: &mut u64) -> Result<Ruling, Exhausted> {
    let patterns = lines.patterns(point, Rule::Renju, Colour::Black);
    let count = counter(patterns);
    let threes = count(Shape::OpenThree);
    let is_double_three = |lines: &mut Lines| {
        visit(positions_left)?;
        two_threes_count(lines, point, patterns, threes, positions_left)
    };
    Ok(if count(Shape::Five) > 0 {
        Ruling::Five
    } else if count(Shape::Overline) > 0 {
        Ruling::Forbidden(Foul::Overline)
    } else if has_two_fours(&count) {
        Ruling::Forbidden(Foul::DoubleFour)
    } else if threes > 1 && lines.with(point, Colour::Black, is_double_three)? {
        Ruling::Forbidden(Foul::DoubleThree)
    } else {
        Ruling::Allowed
    })
}

/// Counts the lines that have a shape.
#[inline]
fn counter(patterns: [Pattern; 4]) -> impl Fn(Shape) -> u32 {
    // Three bits for each shape.
    let counts: u32 = patterns.iter().map(|pattern| 1 << (3 * pattern.shape() as u32)).sum();
    move |shape| counts >> (3 * shape as u32) & 7
}

#[inline]
fn has_two_fours(count: impl Fn(Shape) -> u32) -> bool {
    count(Shape::Four) + count(Shape::OpenFour) + 2 * count(Shape::DoubleFour) > 1
}

fn two_threes_count(
    lines: &mut Lines,
    point: Point,
    patterns: [Pattern; 4],
    threes: u32,
    positions_left: &mut u64,
) -> Result<bool, Exhausted> {
    let (mut counted, mut untried) = (0, threes);
    for (direction, pattern) in Direction::ALL.into_iter().zip(patterns) {
        if pattern.shape() == Shape::OpenThree && counted < 2 && counted + untried >= 2 {
            untried -= 1;
            for steps in pattern.completions() {
                if ruling(lines, point.along(direction, steps), positions_left)? == Ruling::Allowed
                {
                    counted += 1;
                    break;
                }
            }
        }
    }
    Ok(counted == 2)
}

/// Whether Black's shapes on `point` look like a foul. If not, no white stone can make it one.
#[cfg(feature = "alloc")]
#[inline]
pub(super) fn is_suspect(lines: &Lines, point: Point) -> bool {
    let count = counter(lines.patterns(point, Rule::Renju, Colour::Black));
    count(Shape::Overline) > 0 || has_two_fours(&count) || count(Shape::OpenThree) > 1
}

/// Adds every empty point that the ruling on the empty `point` may rest on.
#[cfg(feature = "alloc")]
pub(super) fn add_grounds(
    lines: &mut Lines,
    point: Point,
    grounds: &mut PointSet,
    positions_left: &mut u64,
) -> Result<(), Exhausted> {
    for direction in Direction::ALL {
        grounds.extend(lines.empty_neighbours(point, direction));
    }
    let patterns = lines.patterns(point, Rule::Renju, Colour::Black);
    if counter(patterns)(Shape::OpenThree) < 2 {
        return Ok(());
    }
    visit(positions_left)?;
    let threes =
        Direction::ALL.into_iter().zip(patterns).filter(|it| it.1.shape() == Shape::OpenThree);
    let mut completions = threes.flat_map(|(direction, three)| {
        three.completions().map(move |steps| point.along(direction, steps))
    });
    lines.with(point, Colour::Black, |lines| {
        completions.try_for_each(|next| add_grounds(lines, next, grounds, positions_left))
    })
}
