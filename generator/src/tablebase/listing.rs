//! Asks a game about many positions at once, so that the rest of a solver sees only keys.

use super::Play;
use super::graph::{Exits, exits_of_ending};
use crate::base::Outcome;

/// A way from a position to its neighbours: by moves, or by unmoves.
pub(super) trait Direction: Sync {
    type Position: Clone + Send + Sync;

    fn key(&self, position: &Self::Position) -> u64;

    /// Pushes the neighbours, or gives the result of a game that is over.
    fn list(&self, position: &Self::Position, next: &mut Vec<Self::Position>) -> Option<Outcome>;
}

pub(super) struct Forward<'a, G: ?Sized>(pub &'a G);

impl<G: Play + ?Sized> Direction for Forward<'_, G> {
    type Position = G::Position;

    #[inline(always)]
    fn key(&self, position: &G::Position) -> u64 {
        self.0.key(position)
    }

    #[inline(always)]
    fn list(&self, position: &G::Position, next: &mut Vec<G::Position>) -> Option<Outcome> {
        let ending = self.0.ended(position);
        if ending.is_none() {
            self.0.moves(position, next);
        }
        ending
    }
}

/// All that is kept of some positions, in their order.
#[derive(Default)]
pub(super) struct Listed {
    pub exits: Vec<Exits>,
    /// The key of each neighbour.
    pub keys: Vec<u64>,
}

pub(super) struct Listing<P> {
    pub listed: Listed,
    pub neighbours: Vec<P>,
    /// A game is promised an empty list.
    next: Vec<P>,
}

impl<P> Listing<P> {
    /// About this many neighbours stay in the cache, with their keys.
    pub const MOVES: usize = (48 << 10) / (size_of::<P>() + 8) + 64;

    pub fn new() -> Self {
        Self { listed: Listed::default(), neighbours: Vec::new(), next: Vec::new() }
    }

    /// Lists `positions` afresh, until there are `enough` neighbours. Gives how many it listed.
    pub fn fill(
        &mut self,
        direction: &impl Direction<Position = P>,
        positions: &[P],
        enough: usize,
    ) -> usize {
        let Self { listed: Listed { exits, keys }, neighbours, next } = self;
        exits.clear();
        keys.clear();
        neighbours.clear();
        for position in positions {
            if neighbours.len() >= enough {
                break;
            }
            let ending = direction.list(position, next);
            // A list that `Exits` could not count would not fit in memory with its keys.
            exits.push(ending.map_or(next.len() as Exits, exits_of_ending));
            neighbours.append(next);
        }
        keys.extend(neighbours.iter().map(|neighbour| direction.key(neighbour)));
        exits.len()
    }

    pub fn bytes(&self) -> usize {
        let Listed { exits, keys } = &self.listed;
        (self.neighbours.capacity() + self.next.capacity()) * size_of::<P>()
            + 4 * exits.capacity()
            + 8 * keys.capacity()
    }
}
