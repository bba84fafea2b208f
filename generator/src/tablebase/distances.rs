//! Solves a [`Puzzle`] by breadth-first search from its goals.

use super::frontier::{Frontier, advance};
use super::listing::Direction;
use super::results::number_of;
use super::store::{SOLVED, Store};
use super::{Puzzle, starts};
use crate::base::{Meter, Outcome, Result};

struct FromGoals<'a, G: ?Sized>(&'a G);

impl<G: Puzzle + ?Sized> Direction for FromGoals<'_, G> {
    type Position = G::Position;

    #[inline(always)]
    fn key(&self, position: &G::Position) -> u64 {
        self.0.key(position)
    }

    #[inline(always)]
    fn list(&self, position: &G::Position, before: &mut Vec<G::Position>) -> Option<Outcome> {
        self.0.unmoves(position, before);
        None
    }
}

pub(super) fn solve<G: Puzzle + ?Sized>(
    puzzle: &G,
    goals: &mut dyn Iterator<Item = G::Position>,
    store: &Store,
    meter: &mut Meter,
) -> Result<()> {
    let mut frontier = Frontier::new();
    let code_of = |distance| SOLVED + number_of(distance);
    loop {
        let mut some = starts::reach(goals, |it| puzzle.key(it), code_of(0), store, meter)?;
        if some.is_empty() {
            break;
        }
        frontier.add(&mut some, &store.room)?;
    }
    let mut distance = 0;
    while !frontier.is_empty() {
        distance += 1;
        frontier =
            advance(&FromGoals(puzzle), frontier, store, meter, |_, listed, batch, visit| {
                batch.keep_new(&listed.keys, code_of(distance), visit)
            })?;
    }
    Ok(())
}
