//! Source code: some data, and a function that reads it.
//!
//! Each layout of a table plans an `Accessor`, which is in no language. `rust`, `cpp` and `python`
//! print that, and know no layout.

pub(crate) mod accessor;
pub(crate) mod comment;
pub(crate) mod cpp;
pub(crate) mod data;
pub(crate) mod expr;
mod infix;
pub(crate) mod names;
pub(crate) mod python;
mod rust;
pub(crate) mod statement;

pub use names::Language;
pub use rust::RustCode;
