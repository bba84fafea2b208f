//! Reads rows of numbers, as they are typed or as a spreadsheet or a data frame saves them.
//!
//! Where every column is wanted, any separators will do. Where a header has other columns too, the
//! rows are CSV, so that those may hold any text.

mod cells;
mod header;

use std::borrow::Cow;

pub use cells::words;
use cells::{Records, is_blank, lines};
use header::Header;

use crate::failure::{Failure, Result};
use crate::input::{Text, located, note, quoted};

const LONGEST_LINE_MIB: usize = 1;

/// What a reader wants of a table.
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    /// For each column its name, its other spelling, and any looser titles. With none, every
    /// column is wanted that has a title.
    pub names: &'a [&'a [&'a str]],
    /// Whether a column that the header does not name is taken from its usual place.
    pub keeps_places: bool,
    /// Whether `1,,2` is a row of two cells.
    pub skips_gaps: bool,
}

/// Gives `visit` the offset and the wanted cells of each row. Under a header that has other columns
/// they are as many as were wanted; otherwise `visit` must count them.
pub fn each_row(
    input: &Text,
    columns: Columns<'_>,
    visit: &mut dyn FnMut(usize, &[&str]) -> Result<()>,
) -> Result<()> {
    if let Some(at) = input.text.split('\n').position(|line| line.len() > LONGEST_LINE_MIB << 20) {
        let cause =
            format!("the line is past the limit of {LONGEST_LINE_MIB} MiB: give a row a line");
        return Err(Failure::Limit(located(&input.name, at + 1, cause)));
    }
    let text = standardised(&input.text);
    let header = Header::find(input, &text, columns)?;
    if let Some(header) = header.as_ref().filter(|header| header.has_other_columns()) {
        return each_record(input, &text, header, visit);
    }
    let mut cells = Vec::new();
    for (offset, line) in lines(&text, header.as_ref().map_or(0, |header| header.end)) {
        cells.clear();
        cells.extend(words(line).filter(|word| !(columns.skips_gaps && word.is_empty())));
        if let Some(header) = header.as_ref().filter(|header| header.is_titled.len() == cells.len())
        {
            header.wanted.iter().for_each(|&column| cells.push(cells[column]));
            cells.drain(..header.is_titled.len());
        }
        visit(offset, &cells)?;
    }
    Ok(())
}

fn each_record(
    input: &Text,
    text: &str,
    header: &Header,
    visit: &mut dyn FnMut(usize, &[&str]) -> Result<()>,
) -> Result<()> {
    let mut records = Records::new(text, header.end, header.separator);
    let mut total = None;
    while let Some(record) = records.next() {
        let error = |cause: String| input.error(input.line_of(record.offset), cause);
        let cells = record.cells(&header.is_titled).map_err(error)?;
        if cells.iter().all(|cell| is_blank(cell)) {
            continue;
        }
        let is_total =
            |cell: &&str| ["total", "sum"].iter().any(|it| cell.eq_ignore_ascii_case(it));
        total = cells.iter().copied().find(is_total).map(|cell| (record.offset, quoted(cell)));
        let wanted = header.wanted.iter().map(|&column| cells::without_comment(cells[column]));
        visit(record.offset, &Vec::from_iter(wanted))?;
    }
    if let Some((offset, cell)) = total {
        let cause = format!("the row {cell} counts like any other: delete it if it is a total");
        note(located(&input.name, input.line_of(offset), cause));
    }
    Ok(())
}

/// The text with two habits undone that CSV does not know. Every byte keeps its offset.
fn standardised(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    // Excel names its separator in the first line.
    let named = text.lines().map(cells::named_separator).next().flatten();
    if let Some(separator) = named.filter(|it| it.is_ascii_punctuation() && !",;\"".contains(*it)) {
        text = text.replace(separator, "\t").into();
    }
    // A quote opens a cell only straight after the separator.
    for (typed, standard) in [(", \"", " ,\""), ("; \"", " ;\"")] {
        if text.contains(typed) {
            text = text.replace(typed, standard).into();
        }
    }
    text
}
