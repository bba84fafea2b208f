//! A small renju engine that plays itself: `cargo run --example gomoku_engine`.
//!
//! It takes a win by continuous fours if there is one, and otherwise the legal point whose shapes
//! are worth most to both players. Every shape is a lookup in a table that the compiler was given.

use std::error::Error;

use pregame::gobang::{Board, Colour, Direction, Point, Rule, Shape, Vcf};

fn worth(shape: Shape) -> u32 {
    match shape {
        Shape::Five => 100_000,
        Shape::OpenFour | Shape::DoubleFour => 5_000,
        Shape::Four | Shape::OpenThree => 300,
        Shape::ClosedThree | Shape::OpenTwo => 40,
        Shape::ClosedTwo => 5,
        _ => 0,
    }
}

fn score(board: &Board, point: Point, colour: Colour) -> u32 {
    let patterns = Direction::ALL.into_iter().filter_map(|line| board.pattern(point, line, colour));
    patterns.map(|pattern| worth(pattern.shape())).sum()
}

fn choose(board: &Board, colour: Colour) -> Option<Point> {
    // A search that meets its limit proves nothing, so the engine falls back on the shapes.
    if let Ok(Some(line)) = Vcf::new().shortest(true).max_positions(50_000).solve(board, colour) {
        return line.first().copied();
    }
    let is_legal = |&point: &Point| {
        board.stone(point).is_none() && (colour == Colour::White || board.foul(point).is_none())
    };
    let value = |&point: &Point| {
        5 * score(board, point, colour) + 4 * score(board, point, colour.opponent())
    };
    board.points().filter(is_legal).max_by_key(value)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut board = Board::new(15, Rule::Renju)?;
    board.place("h8".parse()?, Colour::Black)?;
    let mut colour = Colour::White;
    while board.winner().is_none()
        && let Some(point) = choose(&board, colour)
    {
        board.place(point, colour)?;
        colour = colour.opponent();
    }
    let moves: Vec<_> = board.stones().map(|(point, _)| point.to_string()).collect();
    println!("{}", moves.join(" "));
    match board.winner() {
        Some(winner) => println!("{winner} wins"),
        None => println!("A draw"),
    }
    Ok(())
}
