//! Reads a file of positions.

use pregame::internal::questions::games::positions::push;
use pregame_generator::Solver;

use crate::failure::{Failure, Result};
use crate::input::{Text, located};
use crate::tabular::{self, Columns};

const MOST_POSITIONS: usize = 10_000_000;

/// The coordinates of all the positions, one after another. A header picks the columns by the
/// coordinates' `names`.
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
