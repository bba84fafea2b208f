//! A table as source code: its data, and a function that reads it.

mod accessor;
mod comment;
mod cpp;
mod expr;
mod infix;
mod names;
mod python;
mod rust;

pub use rust::RustCode;
