//! What the work on heaps costs, in [steps](crate::base::cost).

/// Solving a heap apart from its options, and marking one of those.
pub const HEAP: u64 = 60;
pub const MARK: u64 = 3;
/// One heap's share of a search for a period.
pub const LOOK: u64 = 8;
/// Looking up an option, to see whether it is worth offering as a move.
pub const SUSPECT: u64 = 20;
