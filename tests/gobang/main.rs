//! The gobang library, against oracles that are written from the rules and read no table.

mod board;
mod by_threats;
mod oracle;
mod published;
#[cfg(feature = "records")]
mod records;
mod renju;
mod review;
mod samples;
#[path = "../support/mod.rs"]
mod support;
mod threats;
mod vcf;
mod vct;
mod verdict;
mod verifier;
mod windows;
