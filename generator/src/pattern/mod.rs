//! Patterns that solved values show. A search here proposes one; only a check in
//! [`proof`](crate::proof) may call it proved.

pub(crate) mod fold_search;
pub(crate) mod period_search;
