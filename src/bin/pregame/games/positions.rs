//! Reads positions, from arguments or from a file.

use pregame_generator::{ErrorKind, Solver};

use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};
use crate::number;
use crate::tabular::{self, Columns};

const MOST_POSITIONS: usize = 10_000_000;

/// The coordinates of all the positions, one after another.
pub fn from_arguments(arguments: &[String], solver: &Solver<'_>) -> Result<Vec<u64>> {
    let mut coordinates = Vec::new();
    for argument in arguments {
        let place = format!("the position {}", quoted(argument));
        let text = Text::new(&place, argument.clone())?.text;
        let cells = Vec::from_iter(tabular::words(&text).filter(|word| !word.is_empty()));
        push(&mut coordinates, &cells, solver, |cause| format!("{place}: {cause}"))?;
    }
    Ok(coordinates)
}

/// The same, from one position a row. A header picks the columns by the coordinates' `names`.
pub fn from_file(input: &Text, names: &[&str], solver: &Solver<'_>) -> Result<Vec<u64>> {
    let titles = Vec::from_iter(names.chunks(1));
    let columns = Columns { names: &titles, keeps_places: names.len() == 1, skips_gaps: true };
    let mut coordinates = Vec::new();
    tabular::each_row(input, columns, &mut |offset, cells| {
        let locate = |cause| located(&input.name, input.line_of(offset), cause);
        if coordinates.len() == MOST_POSITIONS * names.len() {
            let cause = format!("the file is past the limit of {MOST_POSITIONS} positions");
            return Err(Failure::Limit(locate(cause)));
        }
        push(&mut coordinates, cells, solver, locate)
    })?;
    if coordinates.is_empty() {
        return Err(Failure::Input(format!("{} holds no position: give one a line", input.name)));
    }
    Ok(coordinates)
}

/// Adds one position. `locate` turns a cause into a whole message.
fn push(
    coordinates: &mut Vec<u64>,
    cells: &[&str],
    solver: &Solver<'_>,
    locate: impl Fn(String) -> String,
) -> Result<()> {
    let bad = |cause: String| Failure::Input(locate(cause));
    number::check_ungrouped(cells).map_err(bad)?;
    let start = coordinates.len();
    for cell in cells {
        coordinates.push(number::whole(cell).map_err(bad)?);
    }
    solver.check_position(&coordinates[start..]).map_err(|error| match error.kind() {
        ErrorKind::WorkLimit => Failure::Limit(locate(error.to_string())),
        _ => bad(error.to_string()),
    })
}
