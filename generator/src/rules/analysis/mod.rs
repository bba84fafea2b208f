//! What can be read off the rules without playing. Proofs rest on it, so it never guesses.

pub(crate) mod bounds;
pub(crate) mod groups;
pub(crate) mod obstacles;
pub(crate) mod relation;
pub(crate) mod shapes;
mod takes;
