//! What the window table says about a stone on a line.

use core::fmt;
use core::iter::FusedIterator;

mod layout {
    include!(concat!(env!("OUT_DIR"), "/gobang_layout.rs"));
}

const REACH: i32 = layout::REACH as i32;

/// What a stone makes on one line. Only rows through that stone count.
///
/// A line has the first of these shapes that fits. In the pictures, `O` is an enemy stone or the
/// edge. The numbers rise with the threat from 0 to 9, and are fixed, so
/// `shape as usize` can index scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A row that wins: `XXXXX`, or a longer one where the rule allows it.
    Five = layout::FIVE as isize,
    /// Six or more in a row, where exactly five are needed.
    Overline = layout::OVERLINE as isize,
    /// Four in a row, and both ends make five: `.XXXX.`
    OpenFour = layout::OPEN_FOUR as isize,
    /// Two fours on one line, each with its own point that makes five: `X.XXX.X`
    DoubleFour = layout::DOUBLE_FOUR as isize,
    /// One point makes five: `OXXXX.` or `XX.XX`
    Four = layout::FOUR as isize,
    /// One more stone can make an open four: `..XXX.` or `.X.XX.`
    ///
    /// Whether renju allows that stone depends on the other lines: [`Board`](super::Board) checks.
    OpenThree = layout::OPEN_THREE as isize,
    /// One more stone can make a four, but no open four: `OXXX..` or `X.X.X`
    ClosedThree = layout::CLOSED_THREE as isize,
    /// One more stone can make an open three: `..XX..`
    OpenTwo = layout::OPEN_TWO as isize,
    /// One more stone can make a closed three: `OXX...`
    ClosedTwo = layout::CLOSED_TWO as isize,
    /// A lone stone, or no room for five.
    Nothing = layout::NOTHING as isize,
}

/// A [`Shape`] and the points that matter to it, from [`Window::pattern`](super::Window::pattern).
///
/// ```
/// use pregame::gobang::{Colour, Rule, Shape, Window};
///
/// // . . . . . * X X . . .
/// let three = Window::from_bits(0b00011_0_00000, 0).pattern(Rule::Freestyle, Colour::White);
/// assert_eq!(three.shape(), Shape::OpenThree);
/// assert!(three.completions().eq([-1, 3]));
/// assert!(three.stops().eq([-1, 3]));
/// assert!(three.fours().eq([-2, -1, 3, 4]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pattern(u32);

impl Pattern {
    #[inline]
    pub(super) const fn from_entry(entry: u32) -> Self {
        Self(entry)
    }

    /// What the stone makes.
    #[inline]
    #[must_use]
    pub const fn shape(self) -> Shape {
        match self.0 & layout::SHAPE_MASK {
            layout::FIVE => Shape::Five,
            layout::OVERLINE => Shape::Overline,
            layout::OPEN_FOUR => Shape::OpenFour,
            layout::DOUBLE_FOUR => Shape::DoubleFour,
            layout::FOUR => Shape::Four,
            layout::OPEN_THREE => Shape::OpenThree,
            layout::CLOSED_THREE => Shape::ClosedThree,
            layout::OPEN_TWO => Shape::OpenTwo,
            layout::CLOSED_TWO => Shape::ClosedTwo,
            _ => Shape::Nothing,
        }
    }

    /// The points where one more stone takes the shape's next step: any four to five, an open three
    /// to an open four, a closed three to a four, and a two to a three of its own kind.
    #[inline]
    pub const fn completions(self) -> Offsets {
        self.offsets(layout::COMPLETIONS_AT)
    }

    /// The points where one enemy stone leaves no way to take that step. An open or double four has
    /// none.
    #[inline]
    pub const fn stops(self) -> Offsets {
        self.offsets(layout::STOPS_AT)
    }

    /// For a three, the points that make a four of any kind. Other shapes have none.
    #[inline]
    pub const fn fours(self) -> Offsets {
        self.offsets(layout::FOURS_AT)
    }

    /// The points where one more stone makes five.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(super) const fn fives(self) -> Offsets {
        match self.shape() {
            Shape::Four | Shape::DoubleFour | Shape::OpenFour => self.completions(),
            _ => Offsets(0),
        }
    }

    #[inline]
    const fn offsets(self, first_bit: u32) -> Offsets {
        Offsets((self.0 >> first_bit & layout::CELLS_MASK) as u16)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("shape", &self.shape())
            .field("completions", &self.completions())
            .field("stops", &self.stops())
            .field("fours", &self.fours())
            .finish()
    }
}

/// Empty points of a line, as steps from the stone: from -4 to 4, in rising order.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Offsets(u16);

impl Offsets {
    /// Whether `offset` is one of the points.
    #[inline]
    #[must_use]
    pub const fn contains(&self, offset: i32) -> bool {
        -REACH <= offset && offset <= REACH && self.0 >> (offset + REACH) & 1 == 1
    }

    /// Whether there is no point.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

impl Iterator for Offsets {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(bit as i32 - REACH)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Offsets {}

impl FusedIterator for Offsets {}

impl fmt::Debug for Offsets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
