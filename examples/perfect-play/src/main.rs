//! Plays tic-tac-toe in the terminal. You move first, unless you pass `--second`.

use std::io::{self, BufRead};
use std::process::ExitCode;

use perfect_play::rules::{Board, Mark};
use perfect_play::{best_cell, table};

fn main() -> io::Result<ExitCode> {
    let you = match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => Mark::X,
        [only] if only == "--second" => Mark::O,
        _ => {
            eprintln!("usage: perfect-play [--second]");
            return Ok(ExitCode::from(2));
        }
    };
    let mut board = Board::EMPTY;
    while let Some(cell) = best_cell(board) {
        if board.to_move() == you {
            let Some(next) = ask(board, &mut io::stdin().lock())? else {
                return Ok(ExitCode::SUCCESS);
            };
            board = next;
        } else {
            println!("I play {}.", cell + 1);
            board = board.play(cell).expect("the best cell is free");
        }
    }
    show(board);
    match (board.is_lost(), board.to_move() == you) {
        (false, _) => println!("A draw."),
        (true, true) => println!("I win."),
        (true, false) => println!("You win."),
    }
    Ok(ExitCode::SUCCESS)
}

/// The board after your move, or `None` at the end of the input.
fn ask(board: Board, input: &mut impl BufRead) -> io::Result<Option<Board>> {
    show(board);
    if table::outcome(board.key()) == table::Outcome::Lose {
        let distance = table::distance(board.key()).expect("a loss has a distance");
        println!("You lose within {distance} moves.");
    }
    println!("Your move?");
    for line in input.lines() {
        let cell = line?.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        match cell.and_then(|cell| board.play(cell)) {
            None => println!("Type the number of a free cell."),
            next => return Ok(next),
        }
    }
    Ok(None)
}

fn show(board: Board) {
    let label = |cell: usize| board.0[cell].map_or((cell + 1).to_string(), |it| format!("{it:?}"));
    for first in [0, 3, 6] {
        println!(" {} {} {}", label(first), label(first + 1), label(first + 2));
    }
}
