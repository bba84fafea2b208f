//! What a strategy is asked, and what it can reply.

use super::solution::{Known, Solution};
use crate::base::error::Error;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::Subject;
use crate::table::grid::Grid;

#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub game: &'a Game,
    /// Values are asked only of a game that has them. Under normal play a table or a lookup may
    /// hold values though outcomes were asked; a proved pattern holds what was asked.
    pub subject: Subject,
    pub scope: Scope<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    /// A table of exactly this size, or a proved pattern to write out.
    Size(Size),
    /// How many positions within the size have each value, without a table of them.
    Counts(Size),
    /// Each of these positions, and each of its options. They are part of the game. Outcomes are
    /// asked only if no move is known to split.
    Positions(&'a [u64]),
    /// The outcome of all these parts as one position, and of its options, in a game that has no
    /// values to XOR. In one that has, it is one position whose moves split, and only a proved
    /// pattern will do, with a guide that offers nothing but winning moves.
    Sum(&'a [u64]),
    /// A proved pattern, from solving no further than the size.
    Everywhere(Option<Size>),
}

/// An `Err` about a limit is as good as [`Reply::GaveUp`]. Any other is a fault of the game, and
/// ends the search for a strategy.
pub(crate) enum Reply {
    /// The method does not apply, for this reason.
    Declined(&'static str),
    GaveUp(Setback),
    Answered(Solution),
}

impl From<Known> for Reply {
    fn from(known: Known) -> Self {
        Self::Answered(Solution { known, guide: None })
    }
}

pub(crate) struct Setback {
    pub reason: Reason,
    /// What it solved on its way, in which a pattern may be observed.
    pub seen: Option<Grid>,
}

pub(crate) enum Reason {
    Limit(Error),
    /// It looked as far as it was asked to, and found nothing that it could prove.
    NoProof,
}

impl Reply {
    /// For a search that solved `grid`, and ended at the `limit` or else at the size it was given.
    pub fn unproved(grid: Grid, limit: Option<Error>) -> Self {
        let reason = limit.map_or(Reason::NoProof, Reason::Limit);
        Self::GaveUp(Setback { reason, seen: Some(grid) })
    }
}
