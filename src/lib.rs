//! Solved games as static tables, generated at build time.
//!
//! | module | game |
//! |---|---|
//! | [`knights`] | Hyper Knights: the Grundy value of any cell, the winner, and a winning move |
//! | [`gobang`] | gomoku and renju: line patterns, forbidden points, and wins by fours |
//!
//! ```
//! use pregame::knights::{Player, winner};
//!
//! assert_eq!(winner(&[(2, 5), (3, 5)]), Player::Alice);
//! ```
//!
//! Nothing is computed at start-up, and the crate has no dependency and needs no `std`. What needs
//! a heap is behind the default feature `alloc`. To solve a game of your own, call the crate
//! `pregame-generator` from your build script.

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod gobang;
pub mod knights;

/// The manual's Rust examples run as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/build-scripts.md")]
#[doc = include_str!("../docs/gobang.md")]
#[doc = include_str!("../docs/tablebases.md")]
mod manual {}
