//! A table as source code: its data, and a function that reads it.

mod accessor;
mod comment;
mod expr;
mod names;
mod rust;

pub use rust::RustCode;
