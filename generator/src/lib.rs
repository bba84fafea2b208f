//! Game rules in, O(1) static table out.
//!
//! This crate solves a two-player game, proves its pattern where there is one, and writes a
//! self-contained lookup function. Call it from a build script:
//!
//! ```no_run
//! use pregame_generator::{Error, Game, Solver};
//!
//! fn main() -> Result<(), Error> {
//!     let game: Game = "n -> n-s for s in {1, 3, 4}".parse()?;
//!     Solver::new(&game).proved_table()?.rust("grundy")?.write_to_out_dir()
//! }
//! ```
//!
//! The crate that is being built then gets `pub const fn grundy(n: u64) -> u64` from
//! `include!(concat!(env!("OUT_DIR"), "/grundy.rs"));`.
//!
//! | step | type |
//! |---|---|
//! | state the rules | [`Game`] |
//! | ask for a table, a pattern or a winner | [`Solver`] |
//! | check a claim, or find a formula | [`Claim`], [`Finding`] |
//! | read the values, or write them as Rust, C++ or Python | [`Table`] |
//! | solve a board game, with draws and best moves | [`Play`], [`Retrograde`], [`Tablebase`] |
//! | solve a puzzle or a game with a score, or pack your own values | [`Puzzle`], [`Scored`], [`KeyedTable`] |
//!
//! ```
//! use pregame_generator::{Game, Solver};
//!
//! let game: Game = "(x, y) -> (x+a, y+b) for (a, b) in {(-2, 1), (-1, -2)}".parse()?;
//! let table = Solver::new(&game).proved_table()?;
//! assert_eq!(table.get([0, u64::MAX]), Some(0));
//! assert!(table.python("grundy")?.contains("def grundy("));
//! # Ok::<(), pregame_generator::Error>(())
//! ```
//!
//! Fewer features build sooner:
//!
//! | feature | gives |
//! |---|---|
//! | none | Grundy values under normal play, for closures, leaps, octal codes and subtraction sets |
//! | `tablebase` | also [`Retrograde`], [`KeyedTable`] and [`Table::packing`] |
//! | `full`, the default | everything |

#![deny(missing_docs, unsafe_code)]

// A lower floor cannot know which of its tools the methods of a smaller build will use.
#[cfg_attr(not(feature = "full"), expect(dead_code))]
mod base;
#[cfg(feature = "full")]
mod certificate;
#[cfg_attr(not(feature = "full"), expect(dead_code))]
mod emit;
#[cfg(feature = "full")]
mod formula;
mod game;
mod gobang;
mod methods;
#[cfg_attr(not(feature = "full"), expect(dead_code))]
mod moves;
mod pattern;
mod proof;
#[cfg(feature = "full")]
mod rules;
mod solver;
mod table;
#[cfg(feature = "tablebase")]
mod tablebase;

pub use base::{Error, ErrorKind, Outcome, Progress};
pub use emit::{Language, RustCode};
pub use game::{Game, Options, Ruleset};
pub use gobang::{gobang_layout, gobang_windows};
pub use methods::{Attempt, Ending, Move};
#[cfg(feature = "full")]
pub use rules::syntax::Parameters;
pub use solver::{Answer, Basis, OutcomeAnswer, Pattern, Period, Sector, Solver, Status};
#[cfg(feature = "full")]
pub use solver::{BestPlay, Claim, Finding};
pub use table::{Count, Packing, Table};
#[cfg(feature = "tablebase")]
pub use tablebase::{Export, KeyedTable, Play, Puzzle, Retrograde, Scored, Tablebase, Turn};
