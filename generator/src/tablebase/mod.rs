//! Retrograde analysis: any two-player game, solved over the positions that play can reach.
//!
//! ```text
//! Play ─> explore ─> graph ─> backward ─> solved ─> table and emit
//! ```
//!
//! Generic code is compiled in the user's build script, unoptimised. So only `explore` and `lane`
//! are generic, and they do little but call the user's methods.

mod backward;
mod explore;
pub(crate) mod graph;
pub(crate) mod index;
mod lane;
mod numbering;
mod play;
mod retrograde;
pub(crate) mod solved;
pub(crate) mod threads;

pub use play::Play;
pub use retrograde::Retrograde;
pub use solved::Tablebase;
