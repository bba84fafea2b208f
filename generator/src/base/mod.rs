//! What every floor stands on. Nothing here knows what a game is.

pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod integer;
pub(crate) mod meter;
pub(crate) mod outcome;
#[cfg(feature = "full")]
pub(crate) mod simd;
pub(crate) mod space;
