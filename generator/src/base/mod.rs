//! What every floor stands on. Nothing here knows what a game is.

pub(crate) mod bits;
pub(crate) mod cost;
mod cycle;
mod error;
pub(crate) mod hash;
pub(crate) mod integer;
#[cfg(feature = "tablebase")]
pub(crate) mod interner;
mod memory;
mod meter;
mod outcome;
#[cfg(feature = "full")]
pub(crate) mod simd;
mod sort;
mod space;
#[cfg(feature = "tablebase")]
pub(crate) mod threads;

pub(crate) use cycle::*;
pub use error::*;
pub(crate) use memory::*;
pub use meter::*;
pub use outcome::Outcome;
pub(crate) use sort::*;
pub(crate) use space::*;
