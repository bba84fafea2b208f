//! The front door: picks the route through solving and proving for each question.

use std::fmt;

use crate::error::Result;
use crate::game::Game;
use crate::meter::{Limits, Meter, Progress};
use crate::solve::recursion::Recursion;
use crate::space::Size;
use crate::table::{Layout, Table};

/// Answers questions about a [`Game`], within limits.
pub struct Solver<'a> {
    game: &'a Game,
    limits: Limits,
    listener: Option<Box<dyn Fn(Progress) + 'a>>,
}

impl<'a> Solver<'a> {
    /// A solver with the default limits.
    pub fn new(game: &'a Game) -> Self {
        Self { game, limits: Limits::DEFAULT, listener: None }
    }

    /// The values of all positions within `size`, by the memoised recursion.
    pub fn table_by_recursion(&self, size: impl AsRef<[u64]>) -> Result<Table> {
        let size = Size::checked(size.as_ref(), self.game.dimensions())?;
        let mut meter =
            Meter::total(self.limits, self.listener.as_deref()).per_position(size.volume());
        let mut recursion = Recursion::new(self.game, size, &mut meter)?;
        recursion.fill()?;
        Ok(Table {
            meaning: "The Grundy value of a position: the player to move loses if it is 0.",
            source: self.game.to_string(),
            layout: Layout::Dense(recursion.into_grid()),
        })
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", self.game).finish_non_exhaustive()
    }
}
