//! Patterns that solved values show. A search here proposes one; only a check in
//! [`proof`](crate::proof) may call it proved.

pub(crate) mod fold_search;
pub(crate) mod period_search;

/// How often what was solved must have passed the longest fixed move. Until a move has had a hand
/// in the values, and in those that follow from them, they say nothing about larger positions.
pub(crate) const PASSES: u64 = 4;
