//! How a game hands its options to a solver.
//!
//! The parts of an option come as one slice: the coordinates of the first, then of the second.

use crate::cost;
use crate::error::{Error, Result};
use crate::meter::Meter;
use crate::space::MAX_DIMENSIONS;

/// Lists a position's options. It is made once for a solve, and may keep scratch space.
pub(crate) type Lister<'a> = Box<dyn FnMut(&[u64], &mut dyn Sink<'_>) -> Listing + 'a>;

pub(crate) type Listing = std::result::Result<(), Halt>;

/// Why a listing ends before its last option.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The sink has what it wanted.
    Enough,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The error that ended a listing, if one did.
#[inline(always)]
pub(crate) fn finished(listing: Listing) -> Result<()> {
    match listing {
        Err(Halt::Failed(error)) => Err(error),
        _ => Ok(()),
    }
}

/// Whether a move can leave more than one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Splitting {
    Never,
    Sometimes,
    /// Only play shows what a closure does.
    Unknown,
}

impl Splitting {
    pub fn known(splits: bool) -> Self {
        if splits { Self::Sometimes } else { Self::Never }
    }
}

/// What every kind of game comes down to.
pub(crate) trait Moves: Send + Sync {
    /// Whether `position` is part of the game.
    fn contains(&self, position: &[u64], meter: &mut Meter<'_>) -> Result<bool>;

    fn splitting(&self) -> Splitting;

    /// The options that it lists may have parts outside the game. The sink drops those, since it
    /// can remember the answer for a position.
    fn lister(&self) -> Lister<'_>;
}

/// Receives the options of one position.
pub(crate) trait Sink<'m> {
    fn meter(&mut self) -> &mut Meter<'m>;

    fn option(&mut self, parts: &[u64]) -> Listing;

    /// An option in which each part stands as often as `copies` says, and at least once.
    fn repeated(&mut self, parts: &[u64], copies: &[u64]) -> Listing {
        let spelled = spelled_out(parts, copies.iter().copied(), self.meter())?;
        self.option(&spelled)
    }

    fn batch(&mut self, batch: &Batch<'_>) -> Listing {
        (0..batch.len).try_for_each(|row| batch.send_row(row, self))
    }

    fn run(&mut self, run: &Run<'_>) -> Listing {
        let rows = run.on_the_board();
        self.expect(rows.end - rows.start)?;
        for first in rows.clone().step_by(Batch::MAX_LEN) {
            let mut columns = [Column::ZERO; Batch::MAX_COLUMNS];
            columns.iter_mut().zip(run.columns).for_each(|(it, line)| *it = line.from(first));
            let len = (rows.end - first).min(Batch::MAX_LEN as u64) as usize;
            self.meter().spend(cost::BATCH)?;
            self.batch(&Batch { len, columns: &columns[..run.columns.len()] })?;
        }
        Ok(())
    }

    /// Announces a loop, so that a sink that needs every option can refuse a hopeless one at once.
    fn expect(&mut self, _rounds: u64) -> Result<()> {
        Ok(())
    }
}

/// Each of the `parts` as often as `copies` says.
pub(crate) fn spelled_out(
    parts: &[u64],
    copies: impl ExactSizeIterator<Item = u64>,
    meter: &mut Meter<'_>,
) -> Result<Vec<u64>> {
    let (dimensions, mut spelled) =
        (parts.len().checked_div(copies.len()).unwrap_or(1), Vec::new());
    for (part, copies) in parts.chunks_exact(dimensions).zip(copies) {
        let words = usize::try_from(copies).unwrap_or(usize::MAX).saturating_mul(dimensions);
        // Most of the room is left to the solver, which may keep two more copies of the parts.
        meter.reserve(&mut spelled, words, meter.room() - meter.room() / 4)?;
        meter.spend(cost::OPERAND * words as u64)?;
        spelled.extend(part.iter().cycle().take(words));
    }
    Ok(spelled)
}

/// Under normal play two equal parts cancel. One pair stays, since a part must still be in the
/// game and come to an end.
pub(crate) fn without_spare_pairs(copies: u64) -> u64 {
    2 - copies % 2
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

    /// The rows from `first` on.
    pub fn from(&self, first: u64) -> Self {
        match *self {
            Self::Line { start, step } => {
                Self::Line { start: start.wrapping_add(step.wrapping_mul(first as i64)), step }
            }
            Self::Listed(values) => Self::Listed(&values[first as usize..]),
        }
    }
}

/// Many options, one in each row. A row with a negative coordinate is not a move.
#[derive(Debug)]
pub(crate) struct Batch<'a> {
    /// From 1 to [`Batch::MAX_LEN`].
    pub len: usize,
    /// The coordinates of at most [`Batch::MAX_PARTS`] parts.
    pub columns: &'a [Column<'a>],
}

impl Batch<'_> {
    pub const MAX_PARTS: usize = 2;
    pub const MAX_COLUMNS: usize = Self::MAX_PARTS * MAX_DIMENSIONS;
    /// Several columns of this length fit the fastest cache together.
    pub const MAX_LEN: usize = 512;

    /// Whether one coordinate is plainly negative in every row, as in a range far wider than a heap.
    #[inline]
    pub fn is_off_the_board(&self) -> bool {
        self.columns.iter().any(|column| match *column {
            Column::Line { start, .. } => start < 0 && column.at(self.len - 1) < 0,
            Column::Listed(_) => false,
        })
    }

    #[inline]
    pub fn send_row<'m>(&self, row: usize, sink: &mut (impl Sink<'m> + ?Sized)) -> Listing {
        let mut parts = [0; Self::MAX_COLUMNS];
        for (coordinate, column) in parts.iter_mut().zip(self.columns) {
            match u64::try_from(column.at(row)) {
                Ok(value) => *coordinate = value,
                Err(_) => return Ok(()),
            }
        }
        sink.option(&parts[..self.columns.len()])
    }
}

/// A [`Batch`] of any length, whose columns are all lines.
#[derive(Debug)]
pub(crate) struct Run<'a> {
    pub len: u64,
    pub columns: &'a [Column<'a>],
}

impl Run<'_> {
    /// The rows in which no coordinate is negative.
    pub fn on_the_board(&self) -> std::ops::Range<u64> {
        let (mut first, mut end) = (0, self.len);
        for &column in self.columns {
            let Column::Line { start, step } = column else { continue };
            let (distance, stride) = (start.unsigned_abs(), step.unsigned_abs());
            match (start < 0, step) {
                (true, 1..) => first = first.max(distance.div_ceil(stride)),
                (true, _) => end = 0,
                (false, ..0) => end = end.min(distance / stride + 1),
                (false, _) => {}
            }
        }
        first..end.max(first)
    }
}
