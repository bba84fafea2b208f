//! Prints the shortest way to put a scrambled 8-puzzle in order.

use std::process::ExitCode;

use sliding_puzzle::rules::Board;
use sliding_puzzle::solution;

const USAGE: &str = "usage: sliding-puzzle 867 254 301
Give the tiles row by row, with 0 for the gap. The goal is 123 456 780.";

fn main() -> ExitCode {
    let typed = String::from_iter(std::env::args_os().skip(1).map(|it| it.display().to_string()));
    let board = match read(&typed) {
        Ok(board) => board,
        Err(fault) => {
            eprintln!("error: {fault}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    match solution(board).map(|tiles| Vec::from_iter(tiles.map(|tile| tile.to_string()))) {
        None => println!("No slides put this board in order."),
        Some(tiles) if tiles.is_empty() => println!("It is in order."),
        Some(tiles) => println!("Solved in {}. Slide: {}", tiles.len(), tiles.join(" ")),
    }
    ExitCode::SUCCESS
}

/// Nine digits, with any spaces or punctuation between them.
fn read(typed: &str) -> Result<Board, String> {
    let mut tiles = Vec::new();
    for mark in typed.chars().filter(|it| !it.is_whitespace() && !it.is_ascii_punctuation()) {
        let tile = mark.to_digit(9).ok_or(format!("`{mark}` is not a tile"))? as u8;
        if tiles.contains(&tile) {
            return Err(format!("the tile {tile} stands twice"));
        }
        tiles.push(tile);
    }
    let missing = (0..9).find(|tile| !tiles.contains(tile)).unwrap_or_default();
    tiles.try_into().map(Board).map_err(|_| format!("the tile {missing} is missing"))
}
