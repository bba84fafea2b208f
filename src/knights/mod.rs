//! Hyper Knights.

mod rules;

pub use rules::{LEAPS, TABLE_SIDE};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/knights_table.rs"));
}

/// The Grundy value of a knight at `(x, y)` from the 500x500 table, or `None` outside it.
#[inline]
#[must_use]
pub const fn lookup(x: usize, y: usize) -> Option<u8> {
    match generated::knights_table(x as u64, y as u64) {
        Some(value) => Some(value as u8),
        None => None,
    }
}
