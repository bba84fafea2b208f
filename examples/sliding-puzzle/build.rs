//! Solves the 8-puzzle while the crate builds.

#[path = "src/rules.rs"]
mod rules;

use pregame_generator::{Error, Puzzle, Retrograde};
use rules::Board;

struct EightPuzzle;

impl Puzzle for EightPuzzle {
    type Position = Board;

    fn key(&self, board: &Board) -> u64 {
        board.key()
    }

    fn unmoves(&self, board: &Board, before: &mut Vec<Board>) {
        // Any slide can be slid back.
        before.extend(board.slides().map(|(_, slid)| slid));
    }
}

fn main() -> Result<(), Error> {
    println!("cargo::rerun-if-changed=src/rules.rs");
    let orders = (1..=9).product();
    let distances = Retrograde::new(&EightPuzzle).keys_below(orders).distances([Board::SOLVED])?;
    distances.rust("distance")?.write_to_out_dir()
}
