//! Slow and obvious versions of what the library computes.

pub mod grid;
pub mod line;
pub mod playout;

pub const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
