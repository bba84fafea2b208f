//! A perfect player of tic-tac-toe, with no search, heap or dependency.

#![no_std]

pub mod rules;

use rules::Board;

include!(concat!(env!("OUT_DIR"), "/table.rs"));

/// The cell that wins fastest, or holds the draw, or loses slowest. `None` if the game is over.
pub fn best_cell(board: Board) -> Option<usize> {
    // Only legal moves are listed, since a compact table cannot tell any other key from theirs.
    let (mut cells, mut keys, mut len) = ([0; 9], [0; 9], 0);
    for cell in 0..9 {
        if let Some(next) = board.play(cell) {
            (cells[len], keys[len]) = (cell, next.key());
            len += 1;
        }
    }
    table::best(&keys[..len]).map(|index| cells[index])
}
