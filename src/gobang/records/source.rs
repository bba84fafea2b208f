//! Tells an input's format from its content, and hands it to that format's reader.

use super::moves::LineMeaning;
use super::sgf::Escapes;
use super::transcript::{Hints, Transcript};
use super::{diagram, json, moves, offsets, playok, psq, rif, sgf};
use crate::internal::failure::{Failure, Result};
use crate::internal::text::{Bytes, Text, located};

const MOST_RECORDS: usize = 1_000_000;
/// Nine bytes of SGF can set up a whole board, so a file's size does not bound this.
const MOST_STEPS_IN_ALL: usize = 20_000_000;

#[derive(Debug)]
pub enum Source {
    /// Kept as bytes, because its comments may be in any encoding.
    Sgf(Bytes, Escapes),
    Text(Text, Format),
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Diagram,
    Json,
    Moves(LineMeaning),
    Offsets,
    PlayOk,
    Psq,
    Rif,
}

impl Source {
    pub fn new(input: Bytes, hints: Hints) -> Result<Self> {
        let start = input.bytes.trim_ascii_start();
        // A name or a comment in these formats may quote an SGF.
        let may_quote = start.starts_with(b"{") || psq::starts(start) || rif::starts(start);
        if start.starts_with(b"(") || !may_quote && sgf::holds_game(start) {
            return Ok(Self::sgf(sgf::decoded(input), hints));
        }
        let input = input.into_text()?;
        let format = match input.text.trim_start() {
            start if playok::starts(start) => Format::PlayOk,
            start if start.starts_with(['{', '[']) => Format::Json,
            start if psq::starts(start.as_bytes()) => Format::Psq,
            start if rif::starts(start.as_bytes()) => Format::Rif,
            start if diagram::starts(start) => Format::Diagram,
            start if offsets::starts(start) => Format::Offsets,
            _ => return Ok(Self::moves(input, hints)),
        };
        Ok(Self::Text(input, format))
    }

    /// An SGF in an unknown encoding is read to the letter only where the doubtful reading fails.
    fn sgf(input: Bytes, hints: Hints) -> Self {
        if str::from_utf8(&input.bytes).is_ok() {
            return Self::Sgf(input, Escapes::Plain);
        }
        let parses = |escapes| {
            let read = sgf::each_record(&input, escapes, hints, counted(&input.name, |_| Ok(())));
            !matches!(read, Err(Failure::Input(_)))
        };
        let is_plain = !parses(Escapes::Doubtful) && parses(Escapes::Plain);
        Self::Sgf(input, if is_plain { Escapes::Plain } else { Escapes::Doubtful })
    }

    pub fn moves(input: Text, hints: Hints) -> Self {
        let layout =
            if hints.is_game_per_line { LineMeaning::Apart } else { LineMeaning::of(&input) };
        Self::Text(input, Format::Moves(layout))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Sgf(input, _) => &input.name,
            Self::Text(input, _) => &input.name,
        }
    }

    pub fn each_record(
        &self,
        hints: Hints,
        visit: &mut dyn FnMut(Transcript) -> Result<()>,
    ) -> Result<()> {
        let mut visit = counted(self.name(), visit);
        match self {
            Self::Sgf(input, escapes) => sgf::each_record(input, *escapes, hints, visit),
            Self::Text(input, Format::Diagram) => diagram::each_record(input, visit),
            Self::Text(input, Format::Json) => json::each_record(input, visit),
            Self::Text(input, Format::Moves(layout)) => moves::each_record(input, *layout, visit),
            Self::Text(input, Format::Offsets) => offsets::each_record(input, hints, visit),
            Self::Text(input, Format::PlayOk) => playok::each_record(input, visit),
            Self::Text(input, Format::Psq) => visit(psq::record(input)?),
            Self::Text(input, Format::Rif) => rif::each_record(input, visit),
        }
    }
}

/// `visit`, until the file called `name` passes a limit.
fn counted(
    name: &str,
    mut visit: impl FnMut(Transcript) -> Result<()>,
) -> impl FnMut(Transcript) -> Result<()> {
    let (mut records, mut steps) = (0, 0);
    move |record: Transcript| {
        (records, steps) = (records + 1, steps + record.steps.len());
        if records > MOST_RECORDS || steps > MOST_STEPS_IN_ALL {
            let cause = format!(
                "the file passes the limit of {MOST_RECORDS} positions, or of \
                     {MOST_STEPS_IN_ALL} moves and stones: split it"
            );
            return Err(Failure::Limit(located(name, record.line, cause)));
        }
        visit(record)
    }
}
