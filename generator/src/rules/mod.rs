//! The rule language: text is parsed into a tree, which is run, and analysed without running it.
//!
//! The files here are the tree and its operators. `eval` runs a tree, and the other two call it.

pub(crate) mod analysis;
mod arithmetic;
mod building;
pub(crate) mod eval;
pub(crate) mod interval;
mod rows;
mod source;
pub(crate) mod spelling;
pub(crate) mod syntax;
mod tree;

pub(crate) use {arithmetic::*, rows::*, source::*, tree::*};
