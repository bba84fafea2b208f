//! `pregame gobang`.

mod formats;
mod questions;
mod saved;
mod verdict;

use crate::run::{Run, pregame_with};

/// Runs `pregame gobang` with these space-separated arguments.
fn gobang(args: &str, stdin: impl AsRef<[u8]>) -> Run {
    pregame_with(&Vec::from_iter(["gobang"].into_iter().chain(args.split(' '))), stdin)
}

/// The text as Windows programs save it.
fn as_saved(text: &str) -> [Vec<u8>; 3] {
    let windows = format!("\u{feff}\r\n{}  \r\n\r\n", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), windows.into(), utf16]
}
