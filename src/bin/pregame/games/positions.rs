//! Reads positions, from arguments or from a file.

use pregame_generator::{ErrorKind, Solver};

use crate::failure::{Failure, Result};
use crate::input::{Text, located, quoted};
use crate::number;

const MOST_POSITIONS: usize = 10_000_000;

/// The coordinates of all the positions, one after another.
pub fn from_arguments(arguments: &[String], solver: &Solver<'_>) -> Result<Vec<u64>> {
    let mut coordinates = Vec::new();
    for argument in arguments {
        let place = format!("the position {}", quoted(argument));
        let text = Text::new(&place, argument.clone())?.text;
        coordinates.extend(position(&text, solver, |cause| format!("{place}: {cause}"))?);
    }
    Ok(coordinates)
}

/// The same, from one position a line. The first may be a header, and `#` starts a comment.
pub fn from_file(input: &Text, solver: &Solver<'_>) -> Result<Vec<u64>> {
    let lines = (1..).zip(input.text.lines().map(|line| line.split('#').next().unwrap_or("")));
    let mut rows = lines.filter(|(_, line)| fields(line).next().is_some()).peekable();
    let is_name =
        |field: &str| field.starts_with(char::is_alphabetic) && !field.contains(char::is_numeric);
    rows.next_if(|(_, line)| fields(line).all(is_name));

    let mut coordinates = Vec::new();
    for (count, (number, line)) in rows.enumerate() {
        if count == MOST_POSITIONS {
            let name = &input.name;
            return Err(Failure::Limit(format!(
                "{name} is past the limit of {MOST_POSITIONS} positions"
            )));
        }
        coordinates.extend(position(line, solver, |cause| located(&input.name, number, cause))?);
    }
    if coordinates.is_empty() {
        return Err(Failure::Input(format!("{} holds no position: give one a line", input.name)));
    }
    Ok(coordinates)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    let unwrapped = |[open, close]: [char; 2]| line.strip_prefix(open)?.strip_suffix(close);
    let inner = [['(', ')'], ['[', ']']].into_iter().find_map(unwrapped).unwrap_or(line);
    let fields = inner.split(|it: char| it.is_whitespace() || matches!(it, ',' | ';'));
    fields.map(|field| field.trim_matches('"')).filter(|field| !field.is_empty())
}

/// `locate` turns a cause into a whole message.
fn position(
    text: &str,
    solver: &Solver<'_>,
    locate: impl Fn(String) -> String,
) -> Result<Vec<u64>> {
    let bad = |cause: String| Failure::Input(locate(cause));
    let mut coordinates = Vec::new();
    for field in fields(text) {
        if coordinates.len() == 3 {
            return Err(bad("a position has at most 3 coordinates".to_owned()));
        }
        // `1,000` would otherwise be read as (1, 0).
        if !coordinates.is_empty() && field.len() == 3 && field.starts_with('0') {
            let cause = "looks like part of a number with grouped digits: write 1000 or 1_000";
            return Err(bad(format!("{} {cause}", quoted(field))));
        }
        coordinates.push(number::whole(field).map_err(bad)?);
    }
    match solver.check_position(&coordinates) {
        Ok(()) => Ok(coordinates),
        Err(error) if error.kind() == ErrorKind::WorkLimit => {
            Err(Failure::Limit(locate(error.to_string())))
        }
        Err(error) => Err(bad(error.to_string())),
    }
}
