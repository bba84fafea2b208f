//! Reads `--set`: a value as it is typed, or a set from a file.

use std::path::Path;

use pregame_generator::Parameters;

use super::question::failure;
use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};
use crate::number;
use crate::tabular::{self, Columns};

/// The most numbers in a file of members. Each takes about 40 bytes.
const MOST_NUMBERS: usize = 20_000_000;

pub fn read(assignments: &[String]) -> Result<Parameters> {
    assignments.iter().try_fold(Parameters::new(), |parameters, assignment| {
        let added = match from_file(assignment) {
            Some((name, path)) => {
                let (numbers, width) = members(&Text::read(Some(path))?)?;
                parameters.set_of_tuples(name, numbers.chunks(width))
            }
            None => parameters.assign(assignment),
        };
        added.map_err(|error| failure(&error, Some(&format!("--set {}", quoted(assignment)))))
    })
}

/// The name and the file of `NAME=@FILE`.
pub fn from_file(assignment: &str) -> Option<(&str, &Path)> {
    let (name, value) = assignment.split_once('=')?;
    Some((name.trim(), Path::new(value.trim_start().strip_prefix('@')?)))
}

/// The numbers of all the members, one after another, and how many each has.
fn members(input: &Text) -> Result<(Vec<i128>, usize)> {
    let (mut numbers, mut width) = (Vec::new(), None);
    let columns = Columns { names: &[], keeps_places: true, skips_gaps: false };
    tabular::each_row(input, columns, &mut |offset, cells| {
        let error = |cause| input.error(input.line_of(offset), cause);
        let (first, found) = (*width.get_or_insert(cells.len()), cells.len());
        if found != first {
            return Err(error(format!(
                "this row has {found} cells, but the first has {first}: give one member a row, and \
                 no count above them"
            )));
        }
        if numbers.len() >= MOST_NUMBERS {
            let cause = format!("the set is past the limit of {MOST_NUMBERS} numbers");
            return Err(Failure::Limit(located(&input.name, input.line_of(offset), cause)));
        }
        number::check_ungrouped(cells).map_err(error)?;
        cells
            .iter()
            .try_for_each(|cell| number::integer(cell).map(|it| numbers.push(it)))
            .map_err(error)
    })?;
    let empty =
        || Failure::Input(format!("{} holds no member: give numbers, a member a row", input.name));
    Ok((numbers, width.filter(|&width| width > 0).ok_or_else(empty)?))
}
