//! What the library shares with the command and the page. It is no part of the API, and may change in any release.

#![allow(missing_docs, missing_debug_implementations)]

pub mod failure;
#[cfg(feature = "_questions")]
pub mod questions;
pub mod text;

/// The steps of reading a record, which the command takes one at a time.
pub mod records {
    pub use crate::gobang::records::diagram::{FORBIDDEN, LEGEND};
    pub use crate::gobang::records::source::Source;
    pub use crate::gobang::records::transcript::{Hints, Transcript, colour, rule, size};
}
