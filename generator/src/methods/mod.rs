//! The methods of solving, and the one order in which they are asked.
//!
//! A method is a module with a [`Method`], and a row in [`METHODS`]. It never asks another by name: where
//! it needs a box or a smaller game solved, it asks the list through its [`Question`].
//! `docs/architecture.md` says why the order is what it is.

// What the methods share.
mod gather;
pub(crate) mod memo;
mod mex;
#[cfg(feature = "full")]
mod multisets;
mod question;
mod solution;
mod turns;
#[cfg(feature = "full")]
mod value_set;
pub(crate) mod winning;

// The methods.
#[cfg(feature = "full")]
mod apart;
#[cfg(feature = "full")]
pub(crate) mod automaton;
#[cfg(feature = "full")]
mod bouton;
pub(crate) mod heaps;
pub(crate) mod leaps;
pub(crate) mod recursion;
#[cfg(feature = "full")]
pub(crate) mod retrograde;
#[cfg(feature = "full")]
mod search;
#[cfg(feature = "full")]
mod stretches;
#[cfg(feature = "full")]
pub(crate) mod sweep;
#[cfg(feature = "full")]
mod takes;

pub(crate) use question::{Method, Question, Role, Setback, Stop, Try};
pub(crate) use solution::{Aim, Guess, Guide, Lookup, Proof, Solution};
pub use turns::{Attempt, Ending};
pub use winning::Move;
pub(crate) use winning::winning_moves;

pub(crate) const METHODS: &[&Method] = &[
    #[cfg(feature = "full")]
    &bouton::METHOD,
    #[cfg(feature = "full")]
    &stretches::METHOD,
    &heaps::METHOD,
    &leaps::METHOD,
    #[cfg(feature = "full")]
    &apart::METHOD,
    #[cfg(feature = "full")]
    &sweep::METHOD,
    #[cfg(feature = "full")]
    &automaton::METHOD,
    #[cfg(feature = "full")]
    &takes::METHOD,
    #[cfg(feature = "full")]
    &retrograde::METHOD,
    #[cfg(feature = "full")]
    &search::METHOD,
    &recursion::METHOD,
];
