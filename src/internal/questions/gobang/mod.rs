//! Questions about a gomoku position or game.

pub mod position;
pub mod review;
pub mod searches;

use crate::gobang::Point;

pub fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}
