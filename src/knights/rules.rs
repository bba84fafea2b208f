//! The rules of Hyper Knights, which the build script solves.

/// The six leaps `(dx, dy)`. A knight may make any that keeps both coordinates at or above 0.
pub const LEAPS: [(i64, i64); 6] = [(1, -2), (-1, -3), (-1, -2), (-2, -1), (-3, -1), (-2, 1)];

/// The side of the table that [`lookup`](super::lookup) reads.
pub const TABLE_SIDE: usize = 500;
