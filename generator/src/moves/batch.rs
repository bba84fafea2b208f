//! Many options at once, as columns of coordinates.

use super::{Listing, Sink};
use crate::base::{MAX_DIMENSIONS, cost};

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
    #[inline(always)]
    pub fn at(&self, row: usize) -> i64 {
        match *self {
            // The product alone may overflow, but the sum fits.
            Self::Line { start, step } => start.wrapping_add(step.wrapping_mul(row as i64)),
            Self::Listed(values) => values[row],
        }
    }

    pub fn as_line(&self) -> Option<Column<'static>> {
        let Self::Line { start, step } = *self else { return None };
        Some(Column::Line { start, step })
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
    /// The coordinates of each part in turn, at most [`Batch::MAX_COLUMNS`] in all.
    pub columns: &'a [Column<'a>],
}

impl Batch<'_> {
    /// Enough for a box of four dimensions that is cut along each axis.
    pub const MAX_COLUMNS: usize = 64;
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
        send(self.columns, |column| column.at(row), sink)
    }
}

/// Sends the option whose coordinates are read from the `columns`, unless one is negative.
#[inline(always)]
fn send<'m>(
    columns: &[Column<'_>],
    read: impl Fn(&Column<'_>) -> i64,
    sink: &mut (impl Sink<'m> + ?Sized),
) -> Listing {
    let (mut few, mut many);
    let parts: &mut [u64] = if columns.len() <= MAX_DIMENSIONS {
        few = [0; MAX_DIMENSIONS];
        &mut few
    } else {
        many = [0; Batch::MAX_COLUMNS];
        &mut many
    };
    for (coordinate, column) in parts.iter_mut().zip(columns) {
        match u64::try_from(read(column)) {
            Ok(value) => *coordinate = value,
            Err(_) => return Ok(()),
        }
    }
    sink.option(&parts[..columns.len()])
}

/// A [`Batch`] of lines in each of several `rounds`, which all shift it by the same amounts.
pub(crate) struct Rectangle<'a> {
    pub len: usize,
    pub rounds: i64,
    /// The columns of the first round and of the last.
    pub ends: [&'a [Column<'a>]; 2],
}

impl Rectangle<'_> {
    pub fn send_batches<'m>(&self, sink: &mut (impl Sink<'m> + ?Sized)) -> Listing {
        let mut columns = self.ends[0].to_vec();
        let rise = |at: usize| i128::from(self.ends[1][at].at(0)) - i128::from(columns[at].at(0));
        let shifts =
            Vec::from_iter((0..columns.len()).map(|at| rise(at) / i128::from(self.rounds - 1)));
        (0..self.rounds).try_for_each(|_| {
            sink.meter().spend(cost::BATCH)?;
            sink.batch(&Batch { len: self.len, columns: &columns })?;
            for (column, &shift) in columns.iter_mut().zip(&shifts) {
                if let Column::Line { start, .. } = column {
                    *start = start.wrapping_add(shift as i64);
                }
            }
            Ok(())
        })
    }
}

/// A [`Batch`] of any length, whose columns are all lines.
#[derive(Debug)]
pub(crate) struct Run<'a> {
    pub len: u64,
    pub columns: &'a [Column<'a>],
}

impl Run<'_> {
    pub fn send_row<'m>(&self, row: u64, sink: &mut (impl Sink<'m> + ?Sized)) -> Listing {
        send(self.columns, |line| line.from(row).at(0), sink)
    }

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
