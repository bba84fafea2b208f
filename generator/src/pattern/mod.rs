//! Patterns that solved values show. A search here proposes one; only a check in
//! [`proof`](crate::proof) may call it proved.

pub(crate) mod fold_search;
pub(crate) mod period_search;

use crate::base::Size;

/// How often what was solved must have passed the largest number in the rules. Until that has had a
/// hand in the values, and in those that follow from them, they say nothing about larger positions.
pub(crate) const PASSES: u64 = 4;

/// Whether a pattern in what was `solved` may be believed of rules with such a number.
pub(crate) fn outgrows(solved: Size, largest_constant: u64) -> bool {
    solved.sides().iter().all(|side| side / PASSES >= largest_constant)
}
