//! Source code: some data, and a function that reads it.
//!
//! Each layout of a table plans an `Accessor`, which is in no language. `rust`, `cpp` and `python`
//! print that, and know no layout.

mod accessor;
mod comment;
pub(crate) mod cpp;
mod data;
mod expr;
mod infix;
pub(crate) mod names;
pub(crate) mod python;
pub(crate) mod rust;
mod statement;

pub use names::Language;
pub use rust::RustCode;
pub(crate) use {accessor::*, comment::*, data::*, expr::*, statement::*};
