//! What every floor stands on. Nothing here knows what a game is.

pub(crate) mod bits;
pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod hash;
pub(crate) mod integer;
#[cfg(feature = "tablebase")]
pub(crate) mod interner;
pub(crate) mod memory;
pub(crate) mod meter;
pub(crate) mod outcome;
#[cfg(feature = "full")]
pub(crate) mod simd;
pub(crate) mod sort;
pub(crate) mod space;
