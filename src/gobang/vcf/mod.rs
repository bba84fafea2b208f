//! Wins by continuous fours.

mod failures;
mod fives;
mod key;
mod questions;
mod search;
mod zones;

use core::fmt;

use super::alloc::vec::Vec;
use super::renju::Exhausted;
use super::{Board, BoardError, Colour, Point};
pub(super) use fives::Fives;
pub(super) use key::Key;
pub(super) use search::{Search, Start};

/// A search for a victory by continuous fours (VCF): every attacking move makes a four, until one
/// cannot be stopped.
///
/// The search is complete. A block that makes a four must be answered, Black may not attack on a
/// forbidden point, and White wins when Black's only block is forbidden. It holds at most 100 MiB.
///
/// ```
/// use pregame::gobang::{Board, Colour, Rule, Vcf};
///
/// let mut board = Board::new(15, Rule::Renju)?;
/// for point in ["e8", "f8", "g8", "h9", "h10"] {
///     board.place(point.parse()?, Colour::Black)?;
/// }
/// board.place("d8".parse()?, Colour::White)?;
///
/// let line = Vcf::new().shortest(true).solve(&board, Colour::Black)?;
/// assert_eq!(format!("{:?}", line.unwrap()), "[h8, i8, h7]");
/// assert_eq!(Vcf::new().solve(&board, Colour::White)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Vcf {
    pub(super) shortest: bool,
    pub(super) max_positions: u64,
}

impl Vcf {
    /// The limit of a new search: some seconds of work.
    pub const DEFAULT_MAX_POSITIONS: u64 = 10_000_000;

    /// A search for any winning line.
    pub const fn new() -> Self {
        Self { shortest: false, max_positions: Self::DEFAULT_MAX_POSITIONS }
    }

    /// Whether to find a line with the fewest fours, which takes longer.
    pub const fn shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// How many positions the search may visit before it gives up.
    pub const fn max_positions(self, max_positions: u64) -> Self {
        Self { max_positions, ..self }
    }

    /// A winning line for `attacker`, who is to move, or `None` if there is none.
    ///
    /// The line alternates attacker and defender. It ends with the attacker's move that makes five,
    /// or that leaves the defender no legal way to stop five.
    ///
    /// # Errors
    ///
    /// If the board already has a winner, or the search meets its limit.
    pub fn solve(&self, board: &Board, attacker: Colour) -> Result<Option<Vec<Point>>, VcfError> {
        Search::run(board, self.max_positions, |search| {
            Ok(search.wins(attacker, self.shortest)?.then(|| core::mem::take(&mut search.line)))
        })
    }
}

impl Search {
    pub fn of_unfinished(board: &Board, max_positions: u64) -> Result<Self, VcfError> {
        match board.winner() {
            Some(winner) => Err(VcfError::AlreadyWon(winner)),
            None => Ok(Self::new(board, max_positions)),
        }
    }

    /// Asks a question of a board, with the errors that callers see.
    pub fn run<T>(
        board: &Board,
        max_positions: u64,
        question: impl FnOnce(&mut Self) -> Result<T, Exhausted>,
    ) -> Result<T, VcfError> {
        question(&mut Self::of_unfinished(board, max_positions)?)
            .map_err(|_| VcfError::Limit(max_positions))
    }
}

impl Default for Vcf {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a [`Vcf`], a [`Vct`](super::Vct) or a [`Review`](super::Review) has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VcfError {
    /// This colour already has five in a row.
    AlreadyWon(Colour),
    /// The search visited this many positions, its limit, and was not done.
    Limit(u64),
    /// A move that was given to a review cannot be played.
    Move(BoardError),
}

impl fmt::Display for VcfError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AlreadyWon(winner) => write!(f, "{winner} already has five in a row"),
            Self::Limit(limit) => write!(f, "the search met its limit of {limit} positions"),
            Self::Move(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for VcfError {}
