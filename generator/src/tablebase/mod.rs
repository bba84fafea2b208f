//! Games and puzzles with any kind of position, solved over the positions that can be reached.
//!
//! ```text
//! Puzzle ────────────────> distances ─┐
//! Scored ────────────────> descent ───┤
//! Play without cycles ───> descent ───┼─> store ─> results ─> Tablebase or KeyedTable
//! Play with unmoves ─────> unmoves ───┘               ^
//! any other Play ────────> explore ─────> graph ──────┘
//! ```
//!
//! Generic code is compiled in the user's build script, unoptimised unless they ask. So what can do
//! without the type of a position, such as the store, is not generic.

mod cells;
mod check;
mod codes;
mod crew;
mod descent;
mod distances;
mod distinct;
mod explore;
mod export;
mod frontier;
pub(crate) mod graph;
mod keyed_table;
mod listing;
mod module;
mod recursions;
mod results;
mod retrograde;
mod rules;
mod shipping;
mod solved;
mod starts;
mod store;
mod unmoves;

pub use export::Export;
pub use keyed_table::KeyedTable;
pub use retrograde::Retrograde;
pub use rules::{Play, Puzzle, Scored, Turn};
pub use solved::Tablebase;
