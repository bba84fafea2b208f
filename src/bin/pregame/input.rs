//! Reads files and standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

pub use pregame::internal::text::{Bytes, Text, located, quoted};

use crate::failure::{Failure, Result};

/// The largest input, in MiB.
const LARGEST_MIB: u64 = 128;

pub fn read_text(path: Option<&Path>) -> Result<Text> {
    read_bytes(path).and_then(|(name, bytes)| Text::of_bytes(name, bytes))
}

/// What messages call the input, and its bytes. It is standard input for `-` or `None`.
pub fn read_bytes(path: Option<&Path>) -> Result<(String, Vec<u8>)> {
    let path = path.filter(|path| path.as_os_str() != "-");
    let name = path.map_or("standard input".to_owned(), |path| path.display().to_string());
    let largest = LARGEST_MIB << 20;
    let mut bytes = Vec::new();
    let outcome = match path {
        None => io::stdin().lock().take(largest + 1).read_to_end(&mut bytes),
        Some(path) => File::open(path).and_then(|file| {
            bytes.try_reserve_exact(file.metadata()?.len().min(largest) as usize + 1)?;
            file.take(largest + 1).read_to_end(&mut bytes)
        }),
    };
    outcome.map_err(|cause| Failure::Io(format!("cannot read {name}: {cause}")))?;
    if bytes.len() as u64 > largest {
        return Err(Failure::Limit(format!(
            "{name} is larger than the limit of {LARGEST_MIB} MiB: split it"
        )));
    }
    Ok((name, bytes))
}

/// Prints something that the user should know, though the command goes on.
pub fn note(message: impl Display) {
    // There is nowhere to report that standard error is closed.
    let _ = writeln!(io::stderr(), "note: {message}");
}
