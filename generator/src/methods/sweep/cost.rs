//! What the sweep's own work costs, in steps.

/// Bounding one move over a box, while the sweep is planned.
pub const PLANNED_MOVE: u64 = 20_000;
/// Storing one position, and reading one fixed move of it.
pub const POSITION: u64 = 8;
pub const FIXED_MOVE: u64 = 2;
/// Finding the window of one range of moves, and one cell that enters or leaves it.
pub const WINDOW: u64 = 14;
pub const WINDOW_CELL: u64 = 8;
/// One word of one window, in the search for the mex.
pub const WORD: u64 = 1;
/// One line's flags for a row of outcomes, apart from the words.
pub const FLAG_ROW: u64 = 20;
/// Setting one flag after a loss.
pub const FLAG: u64 = 20;
