//! Packing what was solved.

use divan::Bencher;
use pregame_generator::{Outcome, Play, Retrograde};

use crate::board_games::{BoardGame, ConnectFour};

/// A game whose keys are spread over all 64 bits.
struct Scattered<G>(G);

impl<G: Play> Play for Scattered<G> {
    type Position = G::Position;

    fn key(&self, position: &G::Position) -> u64 {
        self.0.key(position).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    fn ended(&self, position: &G::Position) -> Option<Outcome> {
        self.0.ended(position)
    }

    fn moves(&self, position: &G::Position, next: &mut Vec<G::Position>) {
        self.0.moves(position, next);
    }
}

#[divan::bench(sample_count = 5, sample_size = 1)]
fn scattered_keys_compact_with_distances(bencher: Bencher) {
    let game = Scattered(ConnectFour::new(4, 5));
    let tablebase = Retrograde::new(&game).solve([game.0.start()]).unwrap();
    bencher.bench_local(|| tablebase.compact().with_distances().rust("table").unwrap());
}
