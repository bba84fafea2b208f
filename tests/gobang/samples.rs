//! Boards for the tests.

use fastrand::Rng;
use pregame::gobang::{Board, Colour, Point, Rule};

pub const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
pub const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

pub fn point(name: &str) -> Point {
    name.parse().unwrap()
}

pub fn points(names: &str) -> Vec<Point> {
    names.split_whitespace().map(point).collect()
}

/// A 15x15 board.
pub fn board(rule: Rule, black: &str, white: &str) -> Board {
    let mut board = Board::new(15, rule).unwrap();
    for (colour, names) in COLOURS.into_iter().zip([black, white]) {
        points(names).into_iter().for_each(|point| board.place(point, colour).unwrap());
    }
    board
}

/// A board with no five, on which each colour has about its share of the points.
pub fn random_board(rng: &mut Rng, size: usize, rule: Rule, [black, white]: [f64; 2]) -> Board {
    let mut board = Board::new(size, rule).unwrap();
    let mut points: Vec<_> = board.points().collect();
    rng.shuffle(&mut points);
    for point in points {
        let draw = rng.f64();
        if draw < black + white {
            board.place(point, COLOURS[usize::from(draw >= black)]).unwrap();
            if board.winner().is_some() {
                board.undo();
            }
        }
    }
    board
}

/// A board on which a stone has been placed.
pub fn with(board: &Board, point: Point, colour: Colour) -> Board {
    let mut next = board.clone();
    next.place(point, colour).unwrap();
    next
}

/// Every rule, with each colour.
pub fn sides() -> impl Iterator<Item = (Rule, Colour)> {
    RULES.into_iter().flat_map(|rule| COLOURS.map(|colour| (rule, colour)))
}

/// Fills a 26x26 renju board with black pairs, so that nearly every three leads to more threes.
pub fn lattice() -> Board {
    let mut board = Board::new(26, Rule::Renju).unwrap();
    for point in board.points().filter(|point| (point.column() + 5 * point.row()) % 6 >= 4) {
        board.place(point, Colour::Black).unwrap();
    }
    board
}
