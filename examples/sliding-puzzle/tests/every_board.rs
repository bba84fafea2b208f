//! Compares the table with a plain search, and holds it to a snapshot.

use std::collections::{HashMap, VecDeque};
use std::process::Command;

use sliding_puzzle::rules::Board;
use sliding_puzzle::{DISTANCE_SUMMARY, distance, solution};

/// By a breadth-first search that uses neither the table nor its keys.
fn searched() -> HashMap<Board, i64> {
    let mut known = HashMap::from([(Board::SOLVED, 0)]);
    let mut queue = VecDeque::from([Board::SOLVED]);
    while let Some(board) = queue.pop_front() {
        let moves = known[&board] + 1;
        for (_, slid) in board.slides() {
            known.entry(slid).or_insert_with(|| {
                queue.push_back(slid);
                moves
            });
        }
    }
    known
}

#[test]
fn every_board_has_its_distance_and_its_solution_is_that_long() {
    let searched = searched();
    assert_eq!((searched.len(), searched.values().max()), (181_440, Some(&31)));
    for (&board, &moves) in &searched {
        assert_eq!(distance(board.key()), Some(moves), "{board:?}");
        let swapped = Board(board.0.map(|tile| [0, 2, 1, 3, 4, 5, 6, 7, 8][usize::from(tile)]));
        assert_eq!(distance(swapped.key()), None, "{swapped:?}");
        if board.key().is_multiple_of(100) {
            let tiles = Vec::from_iter(solution(board).unwrap());
            let slide =
                |board: Board, tile: &u8| board.slides().find(|it| it.0 == *tile).unwrap().1;
            let end = tiles.iter().fold(board, slide);
            assert_eq!((end, tiles.len() as i64), (Board::SOLVED, moves));
        }
    }
}

#[test]
fn the_shipped_table_is_unchanged() {
    insta::assert_snapshot!(DISTANCE_SUMMARY);
}

#[test]
fn the_program_answers_or_names_the_fault() {
    for (typed, status, start) in [
        ("867 254 301", 0, "Solved in 31. Slide: "),
        ("1,2,3/4,5,6/0,7,8", 0, "Solved in 2. Slide: 7 8\n"),
        ("123456780", 0, "It is in order.\n"),
        ("213 456 780", 0, "No slides put this board in order.\n"),
        ("123 456 78_", 2, "error: the tile 0 is missing\n"),
        ("123 456 789", 2, "error: `9` is not a tile\n"),
        ("123 456 7800", 2, "error: the tile 0 stands twice\n"),
    ] {
        let mut program = Command::new(env!("CARGO_BIN_EXE_sliding-puzzle"));
        let output = program.args(typed.split(' ')).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{typed}");
        assert!(printed.starts_with(start), "{typed}: {printed}");
    }
}
