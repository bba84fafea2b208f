//! Positions as people type and read them.

use pregame_generator::{ErrorKind, Solver};

use crate::internal::failure::{Failure, Result};
use crate::internal::questions::number;
use crate::internal::questions::words::words;
use crate::internal::text::{Text, quoted};

/// The coordinates of all the positions, one after another.
pub fn from_arguments(arguments: &[String], solver: &Solver<'_>) -> Result<Vec<u64>> {
    let mut coordinates = Vec::new();
    for argument in arguments {
        let place = format!("the position {}", quoted(argument));
        let text = Text::new(&place, argument.clone())?.text;
        let cells = Vec::from_iter(words(&text).filter(|word| !word.is_empty()));
        push(&mut coordinates, &cells, solver, |cause| format!("{place}: {cause}"))?;
    }
    Ok(coordinates)
}

/// Adds one position. `locate` turns a cause into a whole message.
pub fn push(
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

pub fn spell(position: &[u64]) -> String {
    match position {
        [heap] => heap.to_string(),
        _ => format!("({})", Vec::from_iter(position.iter().map(u64::to_string)).join(", ")),
    }
}

/// What a move leaves, apart from so many pairs of equal parts.
pub fn spell_parts(parts: &[Vec<u64>], pairs_left_out: u64) -> String {
    const MOST_SHOWN: usize = 12;
    let mut shown = Vec::from_iter(parts.iter().take(MOST_SHOWN).map(|it| spell(it)));
    match parts.len() as u128 + 2 * u128::from(pairs_left_out) {
        0 => shown.push("nothing".to_owned()),
        count if count == shown.len() as u128 => {}
        count => shown.push(format!("... ({count} parts)")),
    }
    shown.join(" + ")
}
