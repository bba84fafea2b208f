//! Boards as text.

use std::ops::RangeInclusive;

use pregame::gobang::{Board, Colour, Point};

pub fn stone(stone: Option<Colour>) -> String {
    let symbol = match stone {
        Some(Colour::Black) => "X",
        Some(Colour::White) => "O",
        None => ".",
    };
    symbol.to_owned()
}

/// A bounded board, with `mark` in place of the stone wherever it gives one.
pub fn board(board: &Board, mark: impl Fn(Point) -> Option<String>) -> String {
    let last = board.size() as i64 - 1;
    let letter = |column| char::from(b'a' + column as u8).to_string();
    grid(0..=last, 1..=last + 1, letter, |column, row| {
        let point = Point::new(column as usize, row as usize - 1);
        point.and_then(&mark).unwrap_or_else(|| stone(point.and_then(|point| board.stone(point))))
    })
}

/// Cells with the highest row on top, the rows' numbers to the left and the columns' names below.
pub fn grid(
    columns: RangeInclusive<i64>,
    rows: RangeInclusive<i64>,
    name: impl Fn(i64) -> String,
    cell: impl Fn(i64, i64) -> String,
) -> String {
    let mut lines: Vec<(String, Vec<String>)> = (rows.rev())
        .map(|row| (row.to_string(), columns.clone().map(|column| cell(column, row)).collect()))
        .collect();
    lines.push((String::new(), columns.map(name).collect()));
    let margin = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let width = lines.iter().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
    let mut picture = String::new();
    for (label, cells) in lines {
        picture += &format!("{label:>margin$}");
        picture.extend(cells.iter().map(|cell| format!(" {cell:>width$}")));
        picture.push('\n');
    }
    picture
}
