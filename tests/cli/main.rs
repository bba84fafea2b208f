//! The command, end to end.

mod emit;
#[cfg(unix)]
mod faults;
mod games;
mod gobang;
mod knights;
#[cfg(unix)]
mod manual;
mod plot;
mod published;
mod run;
#[path = "../support/mod.rs"]
mod support;
mod surface;
