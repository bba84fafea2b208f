//! Who wins within three plies on a board with no edge: LeetCode LCP 48.

mod threats;

use core::fmt;

use super::Colour;
use threats::Threats;

/// A point of the board with no edge. A four at the end of `i32` completes outside it.
type Move = (i64, i64);

/// A stone on a board with no edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stone {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whose it is.
    pub colour: Colour,
}

/// Who wins within three plies, and how: the answer of [`verdict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict(Win);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Win {
    None,
    BlackAtOnce([Move; 1]),
    White([Move; 2]),
    Black([Move; 3]),
}

impl Verdict {
    /// Who wins, or `None` if nobody has won after Black, White and Black have moved.
    #[must_use]
    pub const fn winner(&self) -> Option<Colour> {
        match self.0 {
            Win::None => None,
            Win::White(_) => Some(Colour::White),
            Win::BlackAtOnce(_) | Win::Black(_) => Some(Colour::Black),
        }
    }

    /// The `(x, y)` moves that force the win, Black's first. The last makes five, and the loser's
    /// move before it blocks another point that would. Empty if nobody wins.
    #[must_use]
    pub const fn moves(&self) -> &[(i64, i64)] {
        match &self.0 {
            Win::None => &[],
            Win::BlackAtOnce(moves) => moves,
            Win::White(moves) => moves,
            Win::Black(moves) => moves,
        }
    }
}

/// Who wins if Black, White and Black each play their best, on a board with no edge where five or
/// more in a row wins.
///
/// It sorts the stones along each direction, so their coordinates do not affect the cost, and
/// their order does not affect the answer.
///
/// # Errors
///
/// If a point is given twice, or the board already holds five in a row.
///
/// ```
/// use pregame::gobang::{Colour, Stone, verdict};
///
/// let three = [1, 2, 3].map(|x| Stone { x, y: 0, colour: Colour::Black });
/// let answer = verdict(&three)?;
/// assert_eq!(answer.winner(), Some(Colour::Black));
/// assert_eq!(answer.moves(), [(0, 0), (-1, 0), (4, 0)]);
/// # Ok::<(), pregame::gobang::VerdictError>(())
/// ```
pub fn verdict(stones: &[Stone]) -> Result<Verdict, VerdictError> {
    let Threats { fives: [black_fives, white_fives], mut black_fours } = Threats::of(stones)?;
    match (&black_fives[..], &white_fives[..]) {
        (&[five, ..], _) => return Ok(Verdict(Win::BlackAtOnce([five]))),
        (_, &[block, five, ..]) => return Ok(Verdict(Win::White([block, five]))),
        (_, &[forced]) => black_fours.retain(|&(four, _)| four == forced),
        (_, []) => {}
    }
    black_fours.sort_unstable();
    let double = black_fours.array_windows().find_map(|&[(four, block), (same, five)]| {
        (four == same && block != five).then_some([four, block, five])
    });
    Ok(Verdict(double.map_or(Win::None, Win::Black)))
}

/// Why a board has no [`verdict`]. Each case holds the index of a stone that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerdictError {
    /// This stone is on the same point as an earlier one.
    Repeated(usize),
    /// This stone is one of five in a row.
    AlreadyWon(usize),
}

impl fmt::Display for VerdictError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeated(index) => write!(f, "the stone at index {index} repeats a point"),
            Self::AlreadyWon(index) => {
                write!(f, "the stone at index {index} is already one of five in a row")
            }
        }
    }
}

impl core::error::Error for VerdictError {}
