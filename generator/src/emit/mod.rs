//! A table as source code: its data, and a function that reads it.
//!
//! `plan` turns a layout into an `Accessor`, which is in no language. `rust`, `cpp` and `python`
//! print that, and know no layout.

mod accessor;
mod comment;
mod cpp;
mod data;
mod expr;
mod infix;
mod names;
mod plan;
mod python;
mod rust;
mod statement;

pub use names::Language;
pub use rust::RustCode;
