//! The rule language: text is parsed into a tree, which is run, and analysed without running it.
//!
//! The files here are the tree and its operators. `eval` runs a tree, and the other two call it.

pub(crate) mod analysis;
pub(crate) mod arithmetic;
pub(crate) mod eval;
pub(crate) mod interval;
pub(crate) mod rows;
pub(crate) mod source;
pub(crate) mod syntax;
pub(crate) mod tree;
