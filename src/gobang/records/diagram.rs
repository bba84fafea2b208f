//! The diagrams that `show` prints: numbered rows from the top, the columns' letters, a legend.

use crate::gobang::Colour;

use super::transcript::{Action, Row, Spot, Transcript, count, lines, size};
use crate::internal::failure::Result;
use crate::internal::text::{Text, quoted};

/// The words under a diagram.
pub const LEGEND: &str = "X is Black, O is White.";
pub const FORBIDDEN: &str = "Forbidden to Black:";

/// A row's number, and its cells without the spaces.
fn row(line: &str) -> Option<(&str, impl Iterator<Item = char> + Clone)> {
    let (number, cells) = line.split_at(line.find(|each: char| !each.is_ascii_digit())?);
    count(number).map(|_| (number, cells.chars().filter(|cell| !cell.is_whitespace())))
}

/// `None` if the symbol is not a cell.
fn stone(symbol: char) -> Option<Option<Colour>> {
    match symbol {
        'X' | 'x' => Some(Some(Colour::Black)),
        'O' | 'o' => Some(Some(Colour::White)),
        '.' | '*' => Some(None),
        _ => None,
    }
}

fn is_letters(line: &str) -> bool {
    let letters = line.chars().filter(|each| !each.is_whitespace());
    line.len() >= 5 && letters.zip('a'..).all(|(found, due)| found.eq_ignore_ascii_case(&due))
}

pub fn starts(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !is_letters(line));
    first.and_then(row).is_some_and(|(_, cells)| cells.map_while(stone).nth(4).is_some())
}

pub fn each_record(input: &Text, mut visit: impl FnMut(Transcript) -> Result<()>) -> Result<()> {
    let mut lines = lines(input).filter(|it| !is_letters(it.1)).peekable();
    while let Some(&(line, text)) = lines.peek() {
        let foreign = || input.error(line, format!("{} is no part of a diagram", quoted(text)));
        let (top, _) = row(text).ok_or_else(foreign)?;
        let size = size(top).map_err(|cause| {
            input.error(line, format!("a diagram starts with its highest row, and {cause}"))
        })?;
        let mut record =
            Transcript { line, size: Some(size), is_diagram: true, ..Transcript::default() };
        for number in (1..=size).rev() {
            let cut_short = || input.error(line, format!("the diagram has no row {number}"));
            add_row(input, lines.next().ok_or_else(cut_short)?, number, size, &mut record)?;
        }
        if let Some((line, legend)) = lines.next_if(|it| it.1.starts_with(LEGEND)) {
            let mut colours = [Colour::Black, Colour::White].into_iter();
            if let Some(next) = colours.find(|it| legend.contains(&format!("{it} to move"))) {
                record.push(&input.name, line, Action::Turn(next))?;
            }
        }
        lines.next_if(|it| it.1.contains(FORBIDDEN));
        visit(record)?;
    }
    Ok(())
}

fn add_row(
    input: &Text,
    (line, text): (usize, &str),
    number: usize,
    size: usize,
    record: &mut Transcript,
) -> Result<()> {
    let (_, cells) = (row(text).filter(|(found, _)| count(found) == Some(number)))
        .ok_or_else(|| input.error(line, format!("{} is not row {number}", quoted(text))))?;
    let found = cells.clone().count();
    if found != size {
        return Err(input.error(line, format!("row {number} has {found} points, not {size}")));
    }
    for ((column, letter), symbol) in (1..).zip('a'..).zip(cells) {
        let unknown = || {
            let symbol = quoted(&symbol.to_string());
            input.error(line, format!("{symbol} on {letter}{number} is not X, O, `.` or `*`"))
        };
        if let Some(colour) = stone(symbol).ok_or_else(unknown)? {
            let spot =
                Spot { written: format!("{letter}{number}"), column, row: Row::FromBottom(number) };
            record.push(&input.name, line, Action::Add(colour, spot))?;
        }
    }
    Ok(())
}
