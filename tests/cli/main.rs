//! The command, end to end.

mod knights;
mod run;
#[path = "../support/mod.rs"]
mod support;
