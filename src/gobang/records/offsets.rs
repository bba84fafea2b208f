//! Gomocup's openings: a game on each line, as `x,y` steps right and down from the centre.

use super::transcript::{DEFAULT_SIZE, Hints, Row, Spot, Transcript, lines};
use crate::internal::failure::Result;
use crate::internal::text::{Text, quoted};

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', ' ', '\t', '"']).filter(|field| !field.is_empty())
}

pub fn starts(text: &str) -> bool {
    let first = text.lines().next().unwrap_or(text);
    first.contains(',')
        && fields(first).nth(1).is_some()
        && fields(first).all(|field| field.parse::<i64>().is_ok())
}

pub fn each_record(
    input: &Text,
    hints: Hints,
    mut visit: impl FnMut(Transcript) -> Result<()>,
) -> Result<()> {
    let size = hints.size.unwrap_or(DEFAULT_SIZE);
    // Counted from 1, so that 0 stands for whatever is off the board on that side.
    let place = |offset: isize| (size / 2 + 1).checked_add_signed(offset).unwrap_or(0);
    for (line, text) in lines(input).filter(|it| fields(it.1).next().is_some()) {
        let mut record = Transcript { line, ..Transcript::default() };
        if hints.size.is_none() {
            let note = format!(
                "the pairs are read as offsets from the centre of a {size}x{size} board: --board \
                 gives the size, and drops this note"
            );
            record.notes.push((line, note));
        }
        let mut fields = fields(text);
        while let Some(x) = fields.next() {
            let y = fields.next().unwrap_or("");
            let (number, written) = (record.steps.len() + 1, quoted(&format!("{x},{y}")));
            let (Ok(x), Ok(y)) = (x.parse(), y.parse()) else {
                let cause = "is not an offset from the centre, such as -1,2";
                return Err(input.error(line, format!("move {number}, {written}, {cause}")));
            };
            let spot = Spot { written, column: place(x), row: Row::FromTop(place(y)) };
            record.push_alternating(&input.name, line, Some(spot))?;
        }
        visit(record)?;
    }
    Ok(())
}
