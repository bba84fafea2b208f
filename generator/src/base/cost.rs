//! What each piece of work costs, in steps.
//!
//! A step is one move in the tightest loop, about half a nanosecond. The rest are measured against
//! it, so that the limit on work is about the same time whatever the method. A method with
//! operations of its own states their costs beside its code.

// Running rules.
/// Reading a constant or a variable.
pub const OPERAND: u64 = 4;
/// One operator, apart from its own arithmetic.
pub const OPERATOR: u64 = 10;
/// One round of a loop, outside a batch.
pub const ROUND: u64 = 12;
/// Putting one option together, outside a batch.
pub const OPTION: u64 = 20;
/// Starting a batch, one operator on it, and one column of results apart from its rows.
pub const BATCH: u64 = 60;
pub const BATCH_OPERATOR: u64 = 30;
pub const BATCH_COLUMN: u64 = 20;
/// A fixed move that is tried, and leads nowhere.
pub const FIXED_MOVE: u64 = 2;
/// Building a set, and each of its members.
pub const SET: u64 = 300;
pub const SET_MEMBER: u64 = 100;
/// Looking for a number in a set, and testing whether one is prime.
pub const SET_SEARCH: u64 = 50;
pub const PRIME_TEST: u64 = 1500;
/// One number of a sieve, and one trial division.
pub const SIEVED_NUMBER: u64 = 8;
pub const TRIAL_DIVISION: u64 = 10;

// Relations.
/// Putting one expression in linear form, and copying one into a family.
pub const LINEAR_FORM: u64 = 200;
pub const FAMILY: u64 = 1000;

// The recursion.
/// Listing a position's options, apart from the options.
pub const VISIT: u64 = 60;
/// Reading one part of an option.
pub const PART: u64 = 10;
/// Reading one part in a batch: among evenly spaced cells, and anywhere.
pub const NEAR_READ: u64 = 1;
pub const SCATTERED_READ: u64 = 6;
/// A row of a batch that must be looked at again.
pub const UNSOLVED_ROW: u64 = 8;
/// Stacking a position, and one comparison in sorting those stacked.
pub const PUSH: u64 = 20;
pub const COMPARISON: u64 = 8;
/// A lookup in a hash table that fits the cache, and in one that does not.
pub const HASH_LOOKUP: u64 = 25;
pub const COLD_HASH_LOOKUP: u64 = 80;

// Leaps.
/// One level of the sweep, which costs as much as this many more positions.
pub const LEVEL_IN_POSITIONS: u64 = 48;
/// Storing a position of a level. Each leap adds half a step.
pub const LEVEL_POSITION: u64 = 8;
/// Hashing one cell of a sector, and one line's turn in the search for its period.
pub const SECTOR_CELL: u64 = 10;
pub const SECTOR_LINE: u64 = 30;
/// One lookup in a fold.
pub const FOLD_LOOKUP: u64 = 30;

// Answers.
/// Judging one part of an option as a winning move, and writing such a move down.
pub const JUDGED_PART: u64 = 50;
pub const WINNING_MOVE: u64 = 500;
