//! Points of a bounded board, and the four lines through each.

use core::fmt;
use core::str::FromStr;

/// The points a side of the largest board: one for each letter.
pub(super) const LARGEST_SIDE: usize = 26;
/// The distance between columns in [`Point::index`].
const STRIDE: usize = 32;
/// One more than the largest [`Point::index`].
pub(super) const INDICES: usize = LARGEST_SIDE * STRIDE;

/// One of the four lines through a point. Positive offsets lead to the right, or straight up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From `a1` towards `b1`.
    Horizontal,
    /// From `a1` towards `a2`.
    Vertical,
    /// From `a1` towards `b2`.
    Rising,
    /// From `a2` towards `b1`.
    Falling,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::Rising, Self::Falling];

    /// What one step adds to the column and to the row.
    #[inline]
    pub(super) const fn step(self) -> (i32, i32) {
        [(1, 0), (0, 1), (1, 1), (1, -1)][self as usize]
    }
}

/// A point from `a1` to `z26`: a column letter, `i` included, and a row, with row 1 at the bottom.
///
/// Points sort by column, then by row.
///
/// ```
/// use pregame::gobang::{Direction, Point};
///
/// let centre: Point = "H8".parse()?;
/// assert_eq!(Point::new(7, 7), Some(centre));
/// assert_eq!(centre.offset(Direction::Rising, 2).unwrap().to_string(), "j10");
/// # Ok::<(), pregame::gobang::ParsePointError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    pub(super) const A1: Self = Self(0);

    /// The point in this column and row, both counted from 0, or `None` if either is past 25.
    #[inline]
    #[must_use]
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        match column < LARGEST_SIDE && row < LARGEST_SIDE {
            true => Some(Self((column * STRIDE + row) as u16)),
            false => None,
        }
    }

    /// The column, counted from 0 at the left.
    #[inline]
    #[must_use]
    pub const fn column(self) -> usize {
        self.index() / STRIDE
    }

    /// The row, counted from 0 at the bottom.
    #[inline]
    #[must_use]
    pub const fn row(self) -> usize {
        self.index() % STRIDE
    }

    /// The point so many `steps` along a line, or `None` if that is outside `a1` to `z26`.
    #[inline]
    #[must_use]
    pub const fn offset(self, direction: Direction, steps: i32) -> Option<Self> {
        let (right, up) = direction.step();
        let column = self.column().checked_add_signed(steps.saturating_mul(right) as isize);
        let row = self.row().checked_add_signed(steps.saturating_mul(up) as isize);
        match (column, row) {
            (Some(column), Some(row)) => Self::new(column, row),
            _ => None,
        }
    }

    /// As [`offset`](Self::offset), for steps that are known to stay on the board.
    #[inline]
    pub(super) const fn along(self, direction: Direction, steps: i32) -> Self {
        let (right, up) = direction.step();
        Self((self.0 as i32 + steps * (right * STRIDE as i32 + up)) as u16)
    }

    /// Whether `other` is in one of this point's windows.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(super) const fn sees(self, other: Self) -> bool {
        let (right, up) =
            (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        (right <= 5) & (up <= 5) & ((right == 0) | (up == 0) | (right == up))
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Every point of a board, in order.
    pub(super) fn all(side: usize) -> impl Iterator<Item = Self> {
        (0..side).flat_map(move |column| (0..side).filter_map(move |row| Self::new(column, row)))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Spelled whole, so that a width pads it as one word.
        let (letter, row) = (b'a' + self.column() as u8, self.row() as u8 + 1);
        let (tens, units) = (b'0' + row / 10, b'0' + row % 10);
        let name: &[u8] = if row < 10 { &[letter, units] } else { &[letter, tens, units] };
        f.pad(core::str::from_utf8(name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, ParsePointError> {
        let (letter, tens, units) = match *text.as_bytes() {
            [letter, units] => (letter, b'0', units),
            [letter, tens, units] => (letter, tens, units),
            _ => return Err(ParsePointError),
        };
        if !(letter.is_ascii_alphabetic() && tens.is_ascii_digit() && units.is_ascii_digit()) {
            return Err(ParsePointError);
        }
        let column = letter.to_ascii_lowercase() - b'a';
        let row = ((tens - b'0') * 10 + (units - b'0')).checked_sub(1);
        row.and_then(|row| Self::new(column.into(), row.into())).ok_or(ParsePointError)
    }
}

/// The text does not name a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsePointError;

impl fmt::Display for ParsePointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point is a letter from a to z and a row from 1 to 26, such as h8")
    }
}

impl core::error::Error for ParsePointError {}
