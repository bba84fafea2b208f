//! Solves tic-tac-toe while the crate builds.

#[path = "src/rules.rs"]
mod rules;

use pregame_generator::{Error, Outcome, Play, Retrograde};
use rules::Board;

struct TicTacToe;

impl Play for TicTacToe {
    type Position = Board;

    fn key(&self, board: &Board) -> u64 {
        board.key()
    }

    fn ended(&self, board: &Board) -> Option<Outcome> {
        board.is_over().then_some(if board.is_lost() { Outcome::Lose } else { Outcome::Draw })
    }

    fn moves(&self, board: &Board, next: &mut Vec<Board>) {
        next.extend((0..9).filter_map(|cell| board.play(cell)));
    }
}

fn main() -> Result<(), Error> {
    println!("cargo::rerun-if-changed=src/rules.rs");
    let tablebase = Retrograde::new(&TicTacToe).solve([Board::EMPTY])?;
    // The program asks only about boards that play can reach, so the table needs no keys.
    tablebase.compact().with_distances().rust("table")?.write_to_out_dir()
}
