//! Solves the 8-puzzle in the fewest moves, with no search, heap or dependency.

#![no_std]

pub mod rules;

use rules::Board;

include!(concat!(env!("OUT_DIR"), "/distance.rs"));

/// The tiles to slide, in order. `None` if the board cannot be solved, as half of them cannot.
pub fn solution(mut board: Board) -> Option<impl Iterator<Item = u8>> {
    let moves = distance(board.key())?;
    Some((0..moves).rev().map(move |left| {
        let nearer = board.slides().find(|(_, slid)| distance(slid.key()) == Some(left));
        let (tile, slid) = nearer.expect("some slide leads nearer to the goal");
        board = slid;
        tile
    }))
}
