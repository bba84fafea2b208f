//! Retrograde analysis: any two-player game, solved over the positions that play can reach.
//!
//! ```text
//! Play ─> explore ─> graph ─> solved ─> export
//! ```
//!
//! Generic code is compiled in the user's build script, unoptimised. So little is
//! generic, and that does little but call the user's methods.

mod explore;
mod export;
pub(crate) mod graph;
mod play;
mod retrograde;
mod solved;
pub(crate) mod threads;

pub use export::Export;
pub use play::Play;
pub use retrograde::Retrograde;
pub use solved::Tablebase;
