//! Where answers go.

use std::io::{self, Write};

use serde_json::Value;

/// Standard output, and the form that the user asked for.
pub struct Output<'a> {
    pub json: bool,
    pub stream: &'a mut dyn Write,
}

impl Output<'_> {
    /// Prints one answer: as one line of JSON under `--json`, and otherwise as text.
    pub fn answer(
        &mut self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        match self.json {
            true => writeln!(self.stream, "{}", json()),
            false => writeln!(self.stream, "{}", text().trim_end_matches('\n')),
        }
    }
}
