//! Splits text into rows, and rows into cells.

use std::io::Cursor;

use csv::{Position, ReaderBuilder, StringRecord};
use pregame::internal::questions::words::{WIDEST, is_blank, without_comment};

use crate::input::quoted;

/// The lines from the offset `start` on, each with its offset.
pub fn lines(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let lines = text[start..].split('\n');
    lines.scan(start, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

/// Whether the only quote in the first line of `text` is a ditto mark, and opens no cell: it is the
/// last cell, a row as wide follows, and the next quote is such a mark too, or there is none.
fn has_ditto(text: &str, separator: char) -> bool {
    let (row, rest) = text.split_once('\n').unwrap_or((text, ""));
    let is_mark = |(before, after): (&str, &str)| {
        before.ends_with(separator) && after.chars().next().is_none_or(|it| it == '\n')
    };
    let is_as_wide = |next: &str| {
        next.contains(char::is_numeric)
            && next.matches(separator).count() == row.matches(separator).count()
    };
    row.split_once('"').is_some_and(is_mark)
        && rest.lines().next().is_none_or(is_as_wide)
        && rest.split_once('"').is_none_or(is_mark)
}

/// A row of CSV.
pub struct Row<'a> {
    pub offset: usize,
    /// With its line end.
    pub raw: &'a str,
    record: StringRecord,
    separator: u8,
}

/// The rows from the offset `start` on. A quote in a comment opens no cell, but where a row `has_notes`
/// only a whole line is known to be a comment.
pub fn rows(
    text: &str,
    start: usize,
    separator: u8,
    has_notes: bool,
) -> impl Iterator<Item = Row<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(512);
    let (mut reader, mut next) = (builder.from_reader(Cursor::new(text.as_bytes())), start);
    // Seeking reads a header first, unless the reader has one.
    reader.set_headers(StringRecord::new());
    std::iter::from_fn(move || {
        let (offset, line) = lines(text, next).find(|(_, line)| !line.is_empty())?;
        let mut record = StringRecord::with_capacity(line.len() + 1, 8);
        let is_unquoted = is_blank(line) || !has_notes && !without_comment(line).contains('"');
        if is_unquoted || has_ditto(&text[offset..], separator.into()) {
            record.extend(line.split(char::from(separator)));
            next = offset + line.len();
        } else {
            reader.seek(Position::new().set_byte(offset as u64).clone()).expect("memory can seek");
            reader.read_record(&mut record).expect("text cut at ASCII stays UTF-8");
            next = reader.position().byte() as usize;
        }
        Some(Row { offset, raw: &text[offset..next], record, separator })
    })
}

impl Row<'_> {
    /// Every cell. Spaces align their columns, so no cell between them is empty.
    pub fn cells(&self) -> Vec<&str> {
        let cells = self.record.iter().map(str::trim);
        cells.filter(|cell| self.separator != b' ' || !cell.is_empty()).take(WIDEST + 1).collect()
    }

    /// Every cell before a comment.
    pub fn uncommented(&self) -> Vec<&str> {
        let mut cells = self.cells();
        if let Some(last) = cells.iter().position(|cell| without_comment(cell) != *cell) {
            cells[last] = without_comment(cells[last]);
            cells.truncate(last + usize::from(self.separator != b' ' || !cells[last].is_empty()));
        }
        cells
    }

    /// Whether a person typed it, with other separators or none of CSV's quoting. Then `words` reads it.
    pub fn is_typed(&self, cells: &[&str], width: usize, has_notes: bool) -> bool {
        let quotes = || without_comment(self.raw).replace("\"\"", "").matches('"').count();
        // In `1,5;` under `x;y`, the second cell is missing.
        let has_gap = cells.len() >= width && cells[width - 1..].iter().all(|it| it.is_empty())
            || cells.len() == width && cells.contains(&"");
        match cells.len() {
            1 => !self.raw.trim_start().starts_with('"') || quotes() > 2,
            _ => !has_notes && !has_gap && !without_comment(self.raw).contains('"'),
        }
    }

    /// A quote that is never closed would swallow the rows below it.
    pub fn check_quotes(&self) -> Result<(), String> {
        match self.raw.trim_end().split_once('\n') {
            Some((start, _)) if self.raw.matches('"').count() % 2 == 1 => {
                Err(format!("{} has a quote that is never closed", quoted(start)))
            }
            _ => Ok(()),
        }
    }
}
