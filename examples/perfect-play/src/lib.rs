//! A perfect player of tic-tac-toe, with no search, heap or dependency.

#![no_std]

pub mod rules;

use rules::Board;

include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// The cell that wins fastest, or holds the draw, or loses slowest. `None` if the game is over.
pub fn best_cell(board: Board) -> Option<usize> {
    // No position has the key `u64::MAX`, so `best` passes over the cells that are taken.
    let keys: [u64; 9] = core::array::from_fn(|cell| board.play(cell).map_or(u64::MAX, Board::key));
    table::best(&keys).filter(|_| !board.is_over())
}
