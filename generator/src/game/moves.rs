//! How a game hands its options to a solver.

use crate::error::Result;
use crate::meter::Meter;
use crate::space::{MAX_DIMENSIONS, Point};

/// Lists a position's options. It is made once for a solve, and may keep scratch space.
pub(crate) type Lister<'a> = Box<dyn FnMut(Point, &mut dyn Sink<'_>) -> Result<()> + 'a>;

/// What every kind of game comes down to.
pub(crate) trait Moves: Send + Sync {
    /// Whether `position` is part of the game.
    fn contains(&self, position: Point, meter: &mut Meter<'_>) -> Result<bool>;

    /// The options that it lists may have parts outside the game. The sink drops those, since it
    /// can remember the answer for a position.
    fn lister(&self) -> Lister<'_>;
}

/// Receives the options of one position.
pub(crate) trait Sink<'m> {
    fn meter(&mut self) -> &mut Meter<'m>;

    fn option(&mut self, parts: &[Point]) -> Result<()>;

    fn batch(&mut self, batch: &Batch<'_>) -> Result<()> {
        (0..batch.len).try_for_each(|row| batch.send_row(row, self))
    }

    /// Announces a loop, so that a sink that needs every option can refuse a hopeless one at once.
    fn expect(&mut self, _rounds: u64) -> Result<()> {
        Ok(())
    }
}

/// One coordinate of one part, through the rows of a [`Batch`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column<'a> {
    /// `start + step * row`, which fits `i64` in every row.
    Line {
        start: i64,
        step: i64,
    },
    Listed(&'a [i64]),
}

impl Column<'_> {
    pub const ZERO: Self = Self::Line { start: 0, step: 0 };

    #[inline(always)]
    pub fn at(&self, row: usize) -> i64 {
        match *self {
            // The product alone may overflow, but the sum fits.
            Self::Line { start, step } => start.wrapping_add(step.wrapping_mul(row as i64)),
            Self::Listed(values) => values[row],
        }
    }
}

pub(crate) type PartColumns<'a> = [Column<'a>; MAX_DIMENSIONS];

/// Many options, one in each row. A row with a negative coordinate is not a move.
#[derive(Debug)]
pub(crate) struct Batch<'a> {
    /// From 1 to [`Batch::MAX_LEN`].
    pub len: usize,
    /// At most [`Batch::MAX_PARTS`].
    pub parts: &'a [PartColumns<'a>],
}

impl Batch<'_> {
    pub const MAX_PARTS: usize = 2;
    /// Several columns of this length fit the fastest cache together.
    pub const MAX_LEN: usize = 512;

    /// Whether one coordinate is plainly negative in every row, as in a range far wider than a heap.
    #[inline]
    pub fn is_off_the_board(&self) -> bool {
        self.parts.as_flattened().iter().any(|column| match *column {
            Column::Line { start, .. } => start < 0 && column.at(self.len - 1) < 0,
            Column::Listed(_) => false,
        })
    }

    #[inline]
    pub fn send_row<'m>(&self, row: usize, sink: &mut (impl Sink<'m> + ?Sized)) -> Result<()> {
        let mut parts = [[0; MAX_DIMENSIONS]; Self::MAX_PARTS];
        for (part, columns) in parts.iter_mut().zip(self.parts) {
            for (coordinate, column) in part.iter_mut().zip(columns) {
                match u64::try_from(column.at(row)) {
                    Ok(value) => *coordinate = value,
                    Err(_) => return Ok(()),
                }
            }
        }
        sink.option(&parts[..self.parts.len()])
    }
}
