//! Reads rows of numbers, as they are typed or as a spreadsheet or a data frame saves them.
//!
//! Under a header the rows are CSV, so that other columns may hold any text. With no header, or in a
//! row that has no quote and does not fit it, any separators will do.

mod cells;
mod header;

use std::borrow::Cow;

use cells::{lines, rows};
use header::Header;
use pregame::internal::questions::words::{is_blank, words};

use crate::failure::{Failure, Result};
use crate::input::{Text, located, note, quoted};

const MOST_NOTES: usize = 20;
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

/// Gives `visit` the offset and the wanted cells of each row, and returns the wanted titles. Under a
/// header that has other columns the cells are as many as were wanted; otherwise `visit` must count them.
pub fn each_row(
    input: &Text,
    columns: Columns<'_>,
    visit: &mut dyn FnMut(usize, &[&str]) -> Result<()>,
) -> Result<Vec<String>> {
    if let Some(at) = input.text.split('\n').position(|line| line.len() > LONGEST_LINE_MIB << 20) {
        let cause =
            format!("the line is past the limit of {LONGEST_LINE_MIB} MiB: give a row a line");
        return Err(Failure::Limit(located(&input.name, at + 1, cause)));
    }
    let text = standardised(&input.text);
    let (mut notes, mut total) = (0..MOST_NOTES, None);
    let mut remark = |offset, cause: &str| {
        notes
            .next()
            .into_iter()
            .for_each(|_| note(located(&input.name, input.line_of(offset), cause)));
    };
    let missing = "the row is skipped: it is empty, but may stand for a missing value";
    let typed = |line| words(line).filter(|word| !(columns.skips_gaps && word.is_empty()));
    let Some(header) = Header::find(input, &text, columns)? else {
        let mut cells = Vec::new();
        for (offset, line) in lines(&text, 0) {
            cells.clear();
            cells.extend(typed(line));
            match line.trim() {
                "\"\"" => remark(offset, missing),
                _ if cells.iter().all(|cell| cell.is_empty()) => {}
                _ => visit(offset, &cells)?,
            }
        }
        return Ok(Vec::new());
    };
    for row in rows(&text, header.end, header.separator, header.has_other_columns()) {
        let (mut cells, error) =
            (row.cells(), |cause| input.error(input.line_of(row.offset), cause));
        if is_blank(row.raw) || cells.iter().all(|cell| cell.is_empty()) {
            if row.raw.trim() == "\"\"" {
                remark(row.offset, missing);
            } else if header.is_met_by(&cells) {
                remark(
                    row.offset,
                    "the row is skipped as a comment: if it counts, put its first cell in quotes",
                );
            }
            continue;
        }
        row.check_quotes().map_err(error)?;
        let width = header.titles.len();
        if row.is_typed(&cells, width, header.has_other_columns()) {
            cells = typed(row.raw).collect();
        } else if cells.len() != width {
            // In a row that fits, `# ` is a part of some note.
            cells = row.uncommented();
        }
        let is_total =
            |cell: &&str| ["total", "sum"].iter().any(|it| cell.eq_ignore_ascii_case(it));
        total = cells.iter().copied().find(is_total).map(|cell| (row.offset, quoted(cell)));
        visit(row.offset, &header.wanted_of(cells, row.raw).map_err(error)?)?;
    }
    if let Some((offset, cell)) = total {
        remark(
            offset,
            &format!("the row {cell} counts like any other: delete it if it is a total"),
        );
    }
    Ok(header.wanted.iter().map(|&column| header.titles[column].clone()).collect())
}

/// The text with two habits undone that CSV does not know. Every byte keeps its offset.
fn standardised(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    // Excel names its separator in the first line.
    let first = text.lines().next().unwrap_or_default();
    if let Some(named) = first.trim_start_matches('"').strip_prefix("sep=") {
        let separator =
            named.chars().next().filter(|it| it.is_ascii_punctuation() && !",;\"".contains(*it));
        let rest = text[first.len()..].replace(separator.unwrap_or('\t'), "\t");
        text = (" ".repeat(first.len()) + &rest).into();
    }
    // A quote opens a cell only straight after the separator.
    for (typed, standard) in [(", \"", " ,\""), ("; \"", " ;\"")] {
        if text.contains(typed) {
            text = text.replace(typed, standard).into();
        }
    }
    text
}
