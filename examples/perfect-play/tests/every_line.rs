//! Plays against every line of replies.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::process::{Command, Stdio};

use perfect_play::best_cell;
use perfect_play::rules::{Board, Mark};

fn successors(board: Board) -> impl Iterator<Item = Board> {
    (0..9).filter_map(move |cell| board.play(cell))
}

/// By a search that never reads the table: more for a faster win or a slower loss, and 0 for a draw.
fn score(board: Board) -> i32 {
    thread_local!(static KNOWN: RefCell<HashMap<u64, i32>> = RefCell::default());
    if let Some(score) = KNOWN.with_borrow(|known| known.get(&board.key()).copied()) {
        return score;
    }
    let score = match (board.is_lost(), board.is_over()) {
        (true, _) => -1 - board.0.iter().filter(|cell| cell.is_none()).count() as i32,
        (_, true) => 0,
        _ => successors(board).map(|next| -score(next)).max().unwrap(),
    };
    KNOWN.with_borrow_mut(|known| known.insert(board.key(), score));
    score
}

/// Adds each game that can follow: the opponent's cells, and the last board.
fn play_out(board: Board, we: Mark, typed: &str, games: &mut Vec<(String, Board)>) {
    if board.is_over() {
        assert_eq!(best_cell(board), None);
        games.push((typed.to_owned(), board));
    } else if board.to_move() == we {
        let next = board.play(best_cell(board).unwrap()).unwrap();
        assert_eq!(-score(next), score(board), "{board:?}");
        play_out(next, we, typed, games);
    } else {
        for cell in 0..9 {
            let Some(next) = board.play(cell) else { continue };
            play_out(next, we, &format!("{typed}{}\n", cell + 1), games);
        }
    }
}

fn run(args: &[&str], typed: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_perfect-play"));
    let mut child =
        program.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_best_cell_is_right_on_every_board() {
    let (mut boards, mut seen) = (vec![Board::EMPTY], HashSet::new());
    while let Some(board) = boards.pop() {
        if seen.insert(board.key()) {
            let after_best = best_cell(board).map(|cell| -score(board.play(cell).unwrap()));
            assert_eq!(after_best, (!board.is_over()).then(|| score(board)), "{board:?}");
            boards.extend(successors(board));
        }
    }
    assert_eq!(seen.len(), 5478);
}

#[test]
fn every_move_is_a_best_one_and_no_game_is_lost() {
    for (we, args) in [(Mark::O, &[][..]), (Mark::X, &["--second"])] {
        let mut games = Vec::new();
        play_out(Board::EMPTY, we, "", &mut games);
        assert!(games.len() > 50);
        for (typed, end) in games {
            let ending = if end.is_lost() { "I win.\n" } else { "A draw.\n" };
            assert!(run(args, &typed).ends_with(ending), "{args:?} {typed:?}");
        }
    }
}

#[test]
fn what_is_not_a_free_cell_is_asked_again() {
    let printed = run(&[], "0\n10\nx\n\n1\r\n1\n");
    assert_eq!(printed.matches("Type the number of a free cell.").count(), 5);
    assert!(printed.contains("I play 5."));
}
