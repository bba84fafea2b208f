//! What each piece of guessing costs, in steps.

/// Looking for an operation on diagrams among those done, and doing a new one.
pub const RECALL: u64 = 50;
pub const NODE: u64 = 150;
/// One digit of one position, in listing it or in putting it into a diagram.
pub const DIGIT: u64 = 20;
/// Following one digit in a diagram or a machine.
pub const CHILD: u64 = 10;
/// The least that the plain solvers spend on a position.
pub const SWEPT_POSITION: u64 = 10;
/// Looking a position up in an automaton.
pub const LOOKUP: u64 = 400;

/// How many times dearer a read is in a table of so many entries, which outgrows the caches.
#[inline]
pub fn slowness(entries: usize) -> u64 {
    1 + u64::from(entries > 1 << 15) + 2 * u64::from(entries > 1 << 19)
}
