//! Solved games as static tables, generated at build time.
//!
//! Nothing is computed at start-up, and the crate has no dependency and needs no `std`. What needs
//! a heap is behind the default feature `alloc`. To solve a game of your own, call the crate
//! `pregame-generator` from your build script.

#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod gobang;
pub mod knights;
