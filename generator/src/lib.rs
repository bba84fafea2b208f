//! Game rules in, O(1) static table out.

#![deny(missing_docs, unsafe_code)]

mod emit;
mod error;
mod game;
mod gobang;
mod integer;
mod meter;
mod pattern;
mod rules;
mod simd;
mod solve;
mod solver;
mod space;
mod table;

pub use emit::RustCode;
pub use error::{Error, ErrorKind};
pub use game::{Game, Options, Ruleset};
pub use gobang::gobang_windows;
pub use meter::Progress;
pub use rules::Parameters;
pub use solver::{Answer, Basis, Move, Pattern, Period, Sector, Solver, Status};
pub use table::Table;
