//! Patterns in the values. A search proposes one; only a check may call it proved.

pub(crate) mod check;
pub(crate) mod fold_search;
pub(crate) mod forms;
pub(crate) mod period_search;
