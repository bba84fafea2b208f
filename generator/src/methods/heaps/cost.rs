//! What the work on heaps costs, in [steps](crate::base::cost).
#![cfg_attr(not(feature = "full"), allow(dead_code, reason = "the quicker methods use the rest"))]

/// Solving a heap apart from its options, and marking one of those.
pub const HEAP: u64 = 60;
pub const MARK: u64 = 3;
/// One heap's share of a search for a period.
pub const LOOK: u64 = 8;
/// The same where heaps are bits, which are slower to read one by one.
pub const LOOK_AT_A_BIT: u64 = 24;
/// Looking up an option, to see whether it is worth offering as a move.
pub const SUSPECT: u64 = 20;

/// A heap by the sparse method, and a value that its survey left in doubt, apart from the scan.
pub const SPARSE_HEAP: u64 = 100;
pub const DOUBT: u64 = 50;
/// Reading a word of one set of pairs, and again for adding a third part to those.
pub const PROBE: u64 = 12;
/// Moving one range of takes on by a heap.
pub const SLIDING_RANGE: u64 = 20;
/// Solving a word of outcomes, each loss in it, and marking the heaps that one range leads from.
pub const WORD: u64 = 20;
pub const LOSS: u64 = 4;
pub const WORD_RANGE: u64 = 10;
