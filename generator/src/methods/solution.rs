//! What a strategy has found out about a game.

use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::space::Size;
use crate::game::Game;
use crate::moves::{Listing, Sink};
use crate::proof::{Proved, SumRule};
use crate::table::Layout;

pub(crate) struct Solution {
    pub known: Known,
    /// Without one, a winning move is sought among all the options.
    pub guide: Option<Box<dyn Guide>>,
}

pub(crate) enum Known {
    /// Every position, with the size that was solved to find the pattern.
    Proved(Proved<Layout>, Size),
    /// Every sum of positions.
    Theorem(Proved<Box<dyn SumRule>>),
    /// The size that was asked.
    Table(Layout),
    /// The positions within the size, and their options, which the layout has room for.
    Within(Layout, Size),
    /// The positions that were asked, and their options; perhaps others, at the cost of more work.
    OnDemand(Box<dyn Lookup>),
    /// How many positions have each value, up to the last count that is not 0.
    #[cfg(feature = "full")]
    Counts(Vec<crate::table::count::Count>),
}

/// After an error it is not used again.
pub(crate) trait Lookup: Send {
    /// The value or the outcome of all the `parts` together; `None` if one is not in the game.
    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter<'_>) -> Result<Option<u128>>;

    /// Whether it can answer for `position` and its options.
    fn covers(&self, _position: &[u64]) -> bool {
        true
    }

    /// Whether it can answer for several parts in a game that has no values.
    fn judges_sums(&self) -> bool {
        false
    }

    /// Whether all that it knows comes from proved patterns.
    fn is_proved(&self) -> bool {
        false
    }
}

/// A move that is sought.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    /// The position to move in.
    pub from: &'a [u64],
    /// The other parts of the sum, if they must be judged with it; with values there are none.
    pub beside: &'a [u64],
    /// The value or the outcome that the move must leave.
    pub wanted: u128,
}

/// Finds a move where there are too many to try.
pub(crate) trait Guide: Send {
    /// Sends some options, among which is one that meets the aim if any does. Each is judged.
    fn offer(&self, game: &Game, aim: Aim<'_>, sink: &mut dyn Sink<'_>) -> Listing;

    /// Which parts of a `sum` that is judged whole are worth a look, if not all are.
    fn promising(&self, _sum: &[u64]) -> Option<Vec<usize>> {
        None
    }
}

impl Known {
    /// As [`Lookup::value`].
    pub fn value(
        &mut self,
        game: &Game,
        parts: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Option<u128>> {
        match self {
            _ if parts.is_empty() => Ok(Some(game.convention().when_stuck().code().into())),
            Self::Proved(pattern, _) => Ok(sum_in(pattern.pattern(), parts)),
            Self::Theorem(rule) => Ok(rule.pattern().value(parts)),
            Self::Table(layout) | Self::Within(layout, _) => Ok(sum_in(layout, parts)),
            Self::OnDemand(lookup) => lookup.value(game, parts, meter),
            #[cfg(feature = "full")]
            Self::Counts(_) => Ok(None),
        }
    }

    /// Whether it can answer for `position` and its options.
    pub fn covers(&self, position: &[u64]) -> bool {
        match self {
            Self::Proved(..) | Self::Theorem(_) => true,
            Self::Within(_, size) => size.holds(position),
            Self::OnDemand(lookup) => lookup.covers(position),
            _ => false,
        }
    }

    pub fn judges_sums(&self) -> bool {
        match self {
            Self::Theorem(_) => true,
            Self::OnDemand(lookup) => lookup.judges_sums(),
            _ => false,
        }
    }

    pub fn is_proved(&self) -> bool {
        match self {
            Self::Proved(..) | Self::Theorem(_) => true,
            Self::OnDemand(lookup) => lookup.is_proved(),
            _ => false,
        }
    }
}

fn sum_in(layout: &Layout, parts: &[u64]) -> Option<u128> {
    let mut parts = parts.chunks_exact(layout.dimensions());
    parts.try_fold(0, |sum, part| Some(sum ^ layout.value(part)?))
}
