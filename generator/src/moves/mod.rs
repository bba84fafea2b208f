//! How a game hands its options to a solver.
//!
//! The parts of an option come as one slice: the coordinates of the first, then of the second.

mod batch;
mod convention;
mod heaps;
mod leaps;

pub(crate) use batch::{Batch, Column, Rectangle, Run};
pub(crate) use convention::{Convention, Subject};
pub(crate) use {heaps::*, leaps::*};

use std::any::Any;

use crate::base::{Error, Meter, Result, cost};

/// Lists a position's options. It is made once for a solve, and may keep scratch space.
pub(crate) type Lister<'a> = Box<dyn FnMut(&[u64], &mut dyn Sink) -> Listing + 'a>;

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
pub(crate) trait Moves: Any + Send + Sync {
    /// Whether `position` is part of the game.
    fn contains(&self, position: &[u64], meter: &mut Meter) -> Result<bool>;

    fn splitting(&self) -> Splitting;

    /// The options that it lists may have parts outside the game. The sink drops those, since it
    /// can remember the answer for a position.
    fn lister(&self) -> Lister<'_>;

    /// The largest number in the rules, if they can be read.
    fn largest_constant(&self) -> u64 {
        0
    }
}

/// Receives the options of one position.
pub(crate) trait Sink<'m> {
    fn meter(&mut self) -> &mut Meter<'m>;

    fn option(&mut self, parts: &[u64]) -> Listing;

    /// An option in which each part stands as often as `copies` says, and at least once.
    fn repeated(&mut self, parts: &[u64], copies: &[u64]) -> Listing {
        let spelled = spelled_out(parts, copies, self.meter())?;
        self.option(&spelled)
    }

    fn batch(&mut self, batch: &Batch) -> Listing {
        (0..batch.len).try_for_each(|row| batch.send_row(row, self))
    }

    fn rectangle(&mut self, rectangle: &Rectangle<'_>) -> Listing {
        rectangle.send_batches(self)
    }

    fn run(&mut self, run: &Run) -> Listing {
        let rows = run.on_the_board();
        self.expect(rows.end - rows.start)?;
        for first in rows.clone().step_by(Batch::MAX_LEN) {
            let columns = Vec::from_iter(run.columns.iter().map(|line| line.from(first)));
            let len = (rows.end - first).min(Batch::MAX_LEN as u64) as usize;
            self.meter().spend(cost::BATCH)?;
            self.batch(&Batch { len, columns: &columns })?;
        }
        Ok(())
    }

    /// Stands for an option with a coordinate past 64 bits, which no solver can follow.
    fn past_64_bits(&mut self, error: &dyn Fn() -> Error) -> Listing {
        Err(error().into())
    }

    /// Announces a loop, so that a sink that needs every option can refuse a hopeless one at once.
    fn expect(&mut self, _rounds: u64) -> Result<()> {
        Ok(())
    }
}

/// Each of the `parts` as often as `copies` says.
pub(crate) fn spelled_out(parts: &[u64], copies: &[u64], meter: &mut Meter) -> Result<Vec<u64>> {
    let (dimensions, mut spelled) =
        (parts.len().checked_div(copies.len()).unwrap_or(1), Vec::new());
    for (part, &copies) in parts.chunks_exact(dimensions).zip(copies) {
        let words = usize::try_from(copies).unwrap_or(usize::MAX).saturating_mul(dimensions);
        meter.room.reserve_for_parts(&mut spelled, words)?;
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

/// A form of the rules that has a faster solver or a proof. It has exactly the game's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Heaps(Heaps),
    Leaps(Leaps),
    Unknown,
}

impl Shape {
    /// The largest fixed amount by which a move changes a coordinate, or 0 if none is known.
    pub fn longest_move(&self) -> u64 {
        match self {
            Self::Heaps(heaps) => heaps.digits().largest_take(),
            Self::Leaps(it) => {
                it.leaps.as_flattened().iter().fold(0, |most, it| it.unsigned_abs().max(most))
            }
            Self::Unknown => 0,
        }
    }
}
