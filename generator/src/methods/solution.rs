//! What a method has found out about some positions.

use std::sync::Arc;

use super::winning::MoveList;
use crate::base::{Meter, Result, Size};
use crate::game::Game;
use crate::moves::{Listing, Sink, Subject};
use crate::proof::Proved;
use crate::table::{Dense, Layout, PatternLayout};

/// It is not used again after an error.
pub(crate) trait Solution: Send {
    /// What [`value`](Self::value) gives. That may be values, though outcomes were asked.
    fn subject(&self) -> Subject;

    /// The value or the outcome of one or more `parts` together; `None` if one is not in the game.
    fn value(&mut self, game: &Game, parts: &[u64], meter: &mut Meter) -> Result<Option<u128>>;

    /// Whether it can answer for `position` and its options, if need be by more work.
    fn covers(&self, _position: &[u64]) -> bool {
        true
    }

    /// Whether it can answer for several positions together.
    fn judges_sums(&self) -> bool {
        self.subject() == Subject::Values
    }

    /// The proof that all its answers rest on, if there is one.
    fn proof(&self) -> Option<Proved<()>> {
        None
    }

    /// Adds moves that meet the `aim`: at least one, if any does. By default it tries them all.
    fn add_moves(&mut self, game: &Game, aim: Aim, moves: &mut MoveList) -> Listing {
        let value = &mut |parts: &[u64], meter: &mut Meter| self.value(game, parts, meter);
        moves.add_meeting(aim, value, &mut *game.moves().lister())
    }

    /// Which positions of a `sum` that has no value are worth a look for a move, if not all are.
    fn promising(&self, _sum: &[u64]) -> Option<Vec<usize>> {
        None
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

/// Where there are too many options to try: sends some, among which is one that meets the aim if
/// any does.
pub(crate) type Guide = Box<dyn Fn(Aim<'_>, &mut dyn Sink) -> Listing + Send>;

/// A pattern that was checked at every position.
pub(crate) struct Proof {
    pub pattern: Proved<Arc<dyn PatternLayout>>,
    /// The size that was solved to find it.
    pub searched: Size,
    pub guide: Option<Guide>,
}

/// A pattern that was only observed.
pub(crate) struct Guess {
    pub pattern: Arc<dyn PatternLayout>,
    pub guide: Option<Guide>,
}

/// The solution that reads a layout.
pub(crate) struct Lookup {
    pub layout: Arc<dyn Layout>,
    pub subject: Subject,
    /// The positions that it answers for, unless it does for all.
    pub within: Option<Size>,
    pub proof: Option<Proved<()>>,
    pub guide: Option<Guide>,
}

impl Lookup {
    /// For the positions within `size`, whose options the `table` has too.
    pub fn within(table: Dense, subject: Subject, size: Size) -> Self {
        Self { layout: Arc::new(table), subject, within: Some(size), proof: None, guide: None }
    }
}

impl Proof {
    pub fn into_lookup(self, subject: Subject) -> Lookup {
        let (proof, layout) = (Some(self.pattern.seal()), self.pattern.into_pattern());
        Lookup { layout, subject, within: None, proof, guide: self.guide }
    }
}

impl Solution for Lookup {
    fn subject(&self) -> Subject {
        self.subject
    }

    fn value(&mut self, _: &Game, parts: &[u64], _: &mut Meter) -> Result<Option<u128>> {
        Ok(self.layout.sum(parts))
    }

    fn covers(&self, position: &[u64]) -> bool {
        self.within.is_none_or(|size| size.holds(position))
    }

    fn proof(&self) -> Option<Proved<()>> {
        self.proof.clone()
    }

    fn add_moves(&mut self, game: &Game, aim: Aim, moves: &mut MoveList) -> Listing {
        let value = &mut |parts: &[u64], _: &mut Meter| Ok(self.layout.sum(parts));
        match &self.guide {
            Some(guide) => moves.add_meeting(aim, value, &mut |_, sink| guide(aim, sink)),
            None => moves.add_meeting(aim, value, &mut *game.moves().lister()),
        }
    }
}
