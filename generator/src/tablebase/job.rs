//! One thread's share of a round: some positions, and what the game says of them.

use super::Play;
use super::graph::{Exits, exits_of_ending};

/// All that is kept of some positions, in their order.
#[derive(Default)]
pub(super) struct Listed {
    pub exits: Vec<Exits>,
    /// The key after each move.
    pub keys: Vec<u64>,
}

pub(super) struct Job<P> {
    /// The positions still to list, the next last.
    pub waiting: Vec<P>,
    pub listing: Listed,
    /// The position after each move.
    pub children: Vec<P>,
    next: Vec<P>,
}

impl<P> Job<P> {
    /// A job should get about this many moves, so that a round stays in the cache.
    pub const MOVES: usize = (48 << 10) / (size_of::<P>() + 8) + 64;

    pub fn new() -> Self {
        Self { waiting: vec![], listing: Listed::default(), children: vec![], next: vec![] }
    }

    /// Starts a new listing. It leaves positions waiting if they have far more moves than foreseen.
    pub fn list(&mut self, game: &(impl Play<Position = P> + ?Sized)) {
        self.listing.exits.clear();
        self.listing.keys.clear();
        self.children.clear();
        while self.children.len() < 4 * Self::MOVES {
            let Some(position) = self.waiting.pop() else { break };
            if let Some(outcome) = game.ended(&position) {
                self.listing.exits.push(exits_of_ending(outcome));
                continue;
            }
            game.moves(&position, &mut self.next);
            // The graph refuses more moves in all than `Exits` can count.
            self.listing.exits.push(self.next.len() as Exits);
            self.children.append(&mut self.next);
        }
        self.listing.keys.extend(self.children.iter().map(|child| game.key(child)));
    }

    pub fn bytes(&self) -> u64 {
        let positions = self.waiting.capacity() + self.children.capacity() + self.next.capacity();
        let Listed { exits, keys } = &self.listing;
        (positions * size_of::<P>() + 4 * exits.capacity() + 8 * keys.capacity()) as u64
    }
}
