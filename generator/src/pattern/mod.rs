//! Patterns in the values. A search proposes one; only a check may call it proved.

pub(crate) mod forms;
