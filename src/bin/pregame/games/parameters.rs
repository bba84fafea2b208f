//! Reads `--set`: a value as it is typed, or a set from a file.

use std::path::Path;

use pregame::internal::questions::refusal::Refusal;
use pregame::internal::questions::words::words;
use pregame_generator::Parameters;

use crate::failure::{Failure, Result};
use crate::input::{Text, located, note, quoted, read_text};
use crate::number;
use crate::tabular::{self, Columns};

/// The most numbers in a file of members. Each takes about 40 bytes.
const MOST_NUMBERS: usize = 20_000_000;

/// `rules` is the text that they are for.
pub fn read(assignments: &[String], rules: &str) -> Result<Parameters> {
    assignments.iter().try_fold(Parameters::new(), |parameters, assignment| {
        let added = match from_file(assignment) {
            Some((name, path)) => {
                let (numbers, width) = members(&read_text(Some(path))?, &loops_over(name, rules))?;
                parameters.set_of_tuples(name, numbers.chunks(width))
            }
            None => parameters.assign(assignment),
        };
        let origin = format!("--set {}", quoted(assignment));
        added.map_err(|error| Refusal::of(&error, Some(&origin)).into())
    })
}

/// The name and the file of `NAME=@FILE`.
pub fn from_file(assignment: &str) -> Option<(&str, &Path)> {
    let (name, value) = assignment.split_once('=')?;
    Some((name.trim(), Path::new(value.trim_start().strip_prefix('@')?)))
}

/// The names in each `(a, b) in SET` of the `rules`, in small letters.
fn loops_over(set: &str, rules: &str) -> Vec<Vec<String>> {
    let rules = rules.replace(char::is_whitespace, "");
    let names = |(end, _)| {
        Some(rules[..end].rsplit_once('(')?.1.split(',').map(str::to_lowercase).collect())
    };
    rules.match_indices(&format!(")in{set}")).filter_map(names).collect()
}

/// The numbers of all the members, one after another, and how many each has.
fn members(input: &Text, loops: &[Vec<String>]) -> Result<(Vec<i128>, usize)> {
    let (mut numbers, mut width) = (Vec::new(), None);
    let columns = Columns { names: &[], keeps_places: true, skips_gaps: false };
    let titles = tabular::each_row(input, columns, &mut |offset, cells| {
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
    // NumPy writes its header as a comment.
    let comment = input
        .text
        .lines()
        .next()
        .and_then(|it| it.strip_prefix("# "))
        .filter(|_| titles.is_empty());
    let titles = comment.map_or(titles, |it| words(it).map(str::to_owned).collect());
    let is_reordered = |names: &&Vec<String>| {
        let place = |title: &String| names.iter().position(|name| *name == title.to_lowercase());
        titles.len() == names.len()
            && titles
                .iter()
                .enumerate()
                .any(|(column, title)| place(title).is_some_and(|it| it != column))
    };
    if let Some(names) = loops.iter().find(is_reordered) {
        let [titles, names] = [&titles, names].map(|it| quoted(&it.join(", ")));
        note(format!(
            "{}: the columns are taken in order, not by their titles, so {titles} is read as {names}",
            input.name
        ));
    }
    let empty =
        || Failure::Input(format!("{} holds no member: give numbers, a member a row", input.name));
    Ok((numbers, width.filter(|&width| width > 0).ok_or_else(empty)?))
}
