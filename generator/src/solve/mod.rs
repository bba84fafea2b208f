//! Grundy values: by the recursion for any game, and by faster sweeps for known shapes.

mod gather;
pub(crate) mod grid;
pub(crate) mod heap_sweep;
pub(crate) mod leap_sweep;
mod memo;
mod mex;
pub(crate) mod recursion;
#[cfg(feature = "full")]
mod splits;
