//! The command, end to end.

mod gobang;
mod knights;
mod run;
#[path = "../support/mod.rs"]
mod support;
