//! Retrograde analysis: any two-player game, solved over the positions that play can reach.
//!
//! ```text
//! Play ─> explore ─> graph ─> backward ─> solved ─> export ─> module
//! ```
//!
//! Generic code is compiled in the user's build script, unoptimised. So only `explore` and `job`
//! are generic, and they do little but call the user's methods.

mod backward;
mod explore;
mod export;
pub(crate) mod graph;
mod job;
mod module;
mod numbering;
mod play;
mod retrograde;
pub(crate) mod solved;
pub(crate) mod threads;

pub use export::Export;
pub use play::Play;
pub use retrograde::Retrograde;
pub use solved::Tablebase;
