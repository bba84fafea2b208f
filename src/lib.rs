//! Solved games as static tables, generated at build time.
//!
//! | module | game |
//! |---|---|
//! | [`knights`] | Hyper Knights: the Grundy value of any cell, the winner, and a winning move |
//! | [`gobang`] | gomoku and renju: line patterns, forbidden points, and forced wins |
//!
//! ```
//! use pregame::knights::{Player, winner};
//!
//! assert_eq!(winner(&[(2, 5), (3, 5)]), Player::Alice);
//! ```
//!
//! Nothing is computed at start-up, and the crate has no dependency and needs no `std`. What needs
//! a heap is behind the default feature `alloc`, and reading gomoku records is behind `records`,
//! which needs `std` and a few crates. To solve a game of your own, call the crate
//! `pregame-generator` from your build script.

#![cfg_attr(not(feature = "records"), no_std)]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod gobang;
#[cfg(feature = "records")]
#[doc(hidden)]
pub mod internal;
pub mod knights;

/// The manual's Rust examples run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/build-scripts.md")]
#[doc = include_str!("../docs/gobang.md")]
#[doc = include_str!("../docs/tablebases.md")]
mod manual {}
