//! The command, end to end.

mod automata;
mod draws;
mod emit;
#[cfg(unix)]
mod faults;
mod formulas;
mod full_size;
mod games;
mod gobang;
mod heaps;
mod knights;
#[cfg(unix)]
mod manual;
mod outcomes;
mod plot;
mod published;
mod run;
#[path = "../support/mod.rs"]
mod support;
mod surface;
