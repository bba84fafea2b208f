//! Grundy values: by the recursion for any game, and by faster sweeps for known shapes.

mod gather;
pub(crate) mod grid;
mod memo;
pub(crate) mod mex;
pub(crate) mod recursion;
