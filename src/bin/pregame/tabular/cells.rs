//! Splits text into rows, and rows into cells.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use crate::input::quoted;

/// The most cells in a row.
pub const WIDEST: usize = 1000;

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn is_padding(character: char) -> bool {
    is_separator(character) || character == '"'
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_padding)
}

/// A comment is `#` and a space, so that a spreadsheet's `#N/A` is not skipped as one.
pub fn without_comment(line: &str) -> &str {
    let is_comment =
        |&(at, _): &(usize, _)| line[at + 1..].chars().next().is_none_or(char::is_whitespace);
    line.match_indices('#').find(is_comment).map_or(line, |(at, _)| line[..at].trim_end())
}

/// The separator in Excel's line `sep=;`.
pub fn named_separator(line: &str) -> Option<char> {
    line.trim_start_matches('"').strip_prefix("sep=")?.chars().next()
}

fn is_skipped(line: &str) -> bool {
    is_blank(without_comment(line)) || named_separator(line).is_some()
}

/// The lines from the offset `start` on that hold something, each with its offset.
pub fn lines(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let placed = text[start..]
        .split('\n')
        .scan(start, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)));
    placed.filter(|(_, line)| !is_skipped(line))
}

/// The cells of a row in which none holds a space: `3 5`, `3,5`, `(3; 5)`. One that is left out
/// between two others is empty.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = without_comment(line).trim_matches(is_padding);
    let unwrapped = |[open, close]: [char; 2]| line.strip_prefix(open)?.strip_suffix(close);
    let inner = [['(', ')'], ['[', ']']].into_iter().find_map(unwrapped).unwrap_or(line);
    let words = inner.trim_matches(is_padding).split([',', ';']).flat_map(|cell| {
        let words = cell.split_whitespace().map(|word| word.trim_matches('"'));
        let mut words = words.filter(|word| !word.is_empty());
        std::iter::once(words.next().unwrap_or("")).chain(words)
    });
    // One past the limit is enough for every check to fail.
    words.take(WIDEST + 1)
}

/// The first line of `text`, if its only quote is its last cell and a row as wide follows. That is
/// a ditto mark, which as CSV would open a cell and swallow the rows below.
fn row_with_ditto(text: &str, separator: char) -> Option<&str> {
    let (row, rest) = text.split_once('\n')?;
    let before = row.strip_suffix('"').filter(|it| it.ends_with(separator) && !it.contains('"'))?;
    let next = rest.lines().next()?;
    (next.matches(separator).count() == before.matches(separator).count()).then_some(row)
}

/// The rows of CSV, without its comments.
pub struct Records<'a> {
    text: &'a str,
    reader: Reader<Cursor<&'a [u8]>>,
    record: StringRecord,
    separator: u8,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub offset: usize,
    /// The offset of what follows.
    pub end: usize,
    raw: &'a str,
    record: &'a StringRecord,
    separator: u8,
}

impl<'a> Records<'a> {
    /// Starts at the offset `start`.
    pub fn new(text: &'a str, start: usize, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(512);
        let reader = builder.from_reader(Cursor::new(text.as_bytes()));
        let mut records = Self { text, reader, record: StringRecord::new(), separator };
        records.go_to(start);
        records
    }

    fn go_to(&mut self, offset: usize) {
        // Seeking reads a header first, unless the reader has one.
        self.reader.set_headers(StringRecord::new());
        let position = Position::new().set_byte(offset as u64).clone();
        self.reader.seek_raw(SeekFrom::Start(offset as u64), position).expect("memory can seek");
    }

    pub fn next(&mut self) -> Option<Row<'_>> {
        let start = self.reader.position().byte() as usize;
        let (offset, _) = lines(self.text, start).next()?;
        if offset != start {
            self.go_to(offset);
        }
        match row_with_ditto(&self.text[offset..], self.separator.into()) {
            Some(row) => {
                self.record = row.split(char::from(self.separator)).collect();
                self.go_to(offset + row.len() + 1);
            }
            None => {
                _ = self
                    .reader
                    .read_record(&mut self.record)
                    .expect("text cut at ASCII stays UTF-8")
            }
        }
        let end = self.reader.position().byte() as usize;
        let raw = self.text[offset..end].trim_end_matches('\n');
        Some(Row { offset, end, raw, record: &self.record, separator: self.separator })
    }
}

impl<'a> Row<'a> {
    /// Every cell. Spaces align their columns, so no cell between them is empty.
    pub fn all(self) -> Vec<&'a str> {
        let cells = self.record.iter().map(str::trim).take(WIDEST + 1);
        match self.separator {
            b' ' if !self.raw.contains('"') => {
                words(self.raw).filter(|it| !it.is_empty()).collect()
            }
            b' ' => cells.filter(|cell| !cell.is_empty()).collect(),
            _ => cells.collect(),
        }
    }

    /// Every cell before a comment.
    pub fn uncommented(self) -> Vec<&'a str> {
        let mut cells = self.all();
        if let Some(last) = cells.iter().position(|cell| without_comment(cell) != *cell) {
            cells.truncate(last + 1);
            cells[last] = without_comment(cells[last]);
        }
        cells
    }

    /// A quote that is never closed would swallow the rows below it.
    pub fn check_quotes(self) -> Result<(), String> {
        match self.raw.split_once('\n') {
            Some((start, _)) if self.raw.matches('"').count() % 2 == 1 => {
                Err(format!("{} has a quote that is never closed", quoted(start)))
            }
            _ => Ok(()),
        }
    }

    /// The cells of a row under a header, which says of each column whether it `is_titled`.
    pub fn cells(self, is_titled: &[bool]) -> Result<Vec<&'a str>, String> {
        self.check_quotes()?;
        let width = is_titled.len();
        let mut cells = self.all();
        // In a row that fits, `# ` is a part of some note.
        if cells.len() != width {
            cells =
                if self.record.len() == 1 { words(self.raw).collect() } else { self.uncommented() };
        }
        // Typed rows are aligned with as many tabs as they need.
        let mut filled = cells.iter().copied().filter(|cell| !cell.is_empty());
        if self.separator == b'\t'
            && cells.len() != width
            && cells.first().is_some_and(|first| first.is_empty() != is_titled[0])
            && filled.clone().count() == is_titled.iter().filter(|&&it| it).count()
        {
            let cell = |&is_titled: &bool| is_titled.then(|| filled.next()).flatten().unwrap_or("");
            return Ok(is_titled.iter().map(cell).collect());
        }
        let titled = is_titled.iter().rposition(|&it| it).map_or(0, |last| last + 1);
        // After the last title, three digits are more likely the end of `1,024` than a note.
        let is_group = |cell: &&str| cell.len() == 3 && cell.bytes().all(|it| it.is_ascii_digit());
        if cells.len() < titled
            || cells.iter().skip(width).any(|cell| !cell.is_empty())
            || self.separator == b',' && cells.get(titled).is_some_and(is_group)
        {
            return Err(format!(
                "{} does not have as many fields as the header: that has {titled}, and this row has {}",
                quoted(self.raw.trim()),
                cells.len()
            ));
        }
        Ok(cells)
    }
}
