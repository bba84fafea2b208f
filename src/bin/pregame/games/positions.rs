//! Reads positions, from arguments or from a file.

use pregame_generator::{ErrorKind, Solver};

use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};
use crate::number;

const MOST_POSITIONS: usize = 10_000_000;
const MOST_COLUMNS: usize = 1000;

/// The coordinates of all the positions, one after another.
pub fn from_arguments(arguments: &[String], solver: &Solver<'_>) -> Result<Vec<u64>> {
    let mut coordinates = Vec::new();
    for argument in arguments {
        let place = format!("the position {}", quoted(argument));
        let text = Text::new(&place, argument.clone())?.text;
        coordinates.extend(position(&fields(&text), solver, |cause| format!("{place}: {cause}"))?);
    }
    Ok(coordinates)
}

/// The same, from one position a line. A header picks the columns by the coordinates' `names`.
pub fn from_file(input: &Text, names: &[&str], solver: &Solver<'_>) -> Result<Vec<u64>> {
    let lines = (1..).zip(input.text.lines().map(without_comment).map(fields));
    let mut rows = lines.filter(|(_, fields)| !fields.is_empty()).peekable();
    let is_name = |field: &&str| field.starts_with(|it: char| it.is_alphabetic() || it == '_');
    let header = rows.next_if(|(_, fields)| fields.iter().all(is_name));
    let find = |(line, titles): &(usize, Vec<&str>)| {
        columns(titles, names).map_err(|it| input.error(*line, it))
    };
    let columns = header.as_ref().map(find).transpose()?;

    let mut coordinates = Vec::new();
    for (count, (line, mut fields)) in rows.enumerate() {
        if count == MOST_POSITIONS {
            let cause = format!("the sum is past the limit of {MOST_POSITIONS} positions");
            return Err(Failure::Limit(located(&input.name, line, cause)));
        }
        if let Some(((_, titles), columns)) = header.as_ref().zip(columns.as_ref()) {
            if fields.len() != titles.len() {
                let (wanted, found) = (titles.len(), fields.len());
                return Err(input.error(
                    line,
                    format!("the header has {wanted} cells, but this row has {found}"),
                ));
            }
            fields = columns.iter().map(|&column| fields[column]).collect();
        }
        coordinates.extend(position(&fields, solver, |cause| located(&input.name, line, cause))?);
    }
    if coordinates.is_empty() {
        return Err(Failure::Input(format!("{} holds no position: give one a line", input.name)));
    }
    Ok(coordinates)
}

/// A comment is `#` and a space, so that a spreadsheet's `#N/A` is not skipped as one.
fn without_comment(line: &str) -> &str {
    let is_comment =
        |&(at, _): &(usize, _)| line[at + 1..].chars().next().is_none_or(char::is_whitespace);
    line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at])
}

fn fields(line: &str) -> Vec<&str> {
    let line = line.trim();
    let unwrapped = |[open, close]: [char; 2]| line.strip_prefix(open)?.strip_suffix(close);
    let inner = [['(', ')'], ['[', ']']].into_iter().find_map(unwrapped).unwrap_or(line);
    let fields = inner.split(|it: char| it.is_whitespace() || matches!(it, ',' | ';'));
    let fields = fields.map(|field| field.trim_matches('"')).filter(|field| !field.is_empty());
    // One past the limit is enough for every check to fail.
    fields.take(MOST_COLUMNS + 1).collect()
}

/// Where each coordinate is among the `titles`.
fn columns(titles: &[&str], names: &[&str]) -> std::result::Result<Vec<usize>, String> {
    let column = |name: &&str| {
        let mut matches = (0..titles.len()).filter(|&at| titles[at].eq_ignore_ascii_case(name));
        matches.next().filter(|_| matches.next().is_none())
    };
    match names.iter().map(column).collect() {
        _ if titles.len() > MOST_COLUMNS => {
            Err(format!("a header has at most {MOST_COLUMNS} cells"))
        }
        Some(columns) => Ok(columns),
        None if titles.len() == 1 && names.len() == 1 => Ok(vec![0]),
        None => Err(format!(
            "expected a position, or a header that names {} once each",
            names.join(" and ")
        )),
    }
}

/// `locate` turns a cause into a whole message.
fn position(
    fields: &[&str],
    solver: &Solver<'_>,
    locate: impl Fn(String) -> String,
) -> Result<Vec<u64>> {
    let bad = |cause: String| Failure::Input(locate(cause));
    // `1,000` would otherwise be read as (1, 0).
    if let Some(field) = fields.iter().skip(1).find(|it| it.len() == 3 && it.starts_with('0')) {
        let cause = "looks like part of a number with grouped digits: write 1000 or 1_000";
        return Err(bad(format!("{} {cause}", quoted(field))));
    }
    let coordinates = fields.iter().map(|field| number::whole(field).map_err(bad));
    let coordinates: Vec<u64> = coordinates.collect::<Result<_>>()?;
    match solver.check_position(&coordinates) {
        Ok(()) => Ok(coordinates),
        Err(error) if error.kind() == ErrorKind::WorkLimit => {
            Err(Failure::Limit(locate(error.to_string())))
        }
        Err(error) => Err(bad(error.to_string())),
    }
}
