//! Runs rules: one round at a time in 128 bits, which defines them, or many at once in 64.

mod batch;
pub(crate) mod index;
pub(crate) mod kernels;
pub(crate) mod lanes;
pub(crate) mod members;
mod program;
pub(crate) mod scalar;

pub(crate) use program::Program;
