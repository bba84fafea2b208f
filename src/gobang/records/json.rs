//! Positions as JSON objects, one a line or laid out over several.

use crate::gobang::Colour;
use serde::Deserialize;
use serde_json::{Deserializer, Value};

use super::transcript::{Action, Spot, Transcript, colour, rule, size};
use crate::internal::failure::{Failure, Result};
use crate::internal::text::{Text, located, quoted};

/// The most bytes of one position. `serde_json` limits the nesting to 128.
const LARGEST: usize = 1 << 20;

/// Values, so that a wrong one gets a message that names its field. `null` counts as left out.
#[derive(Deserialize)]
struct Fields {
    size: Option<Value>,
    rule: Option<Value>,
    to_move: Option<Value>,
    black: Option<Value>,
    white: Option<Value>,
}

pub fn each_record(input: &Text, mut visit: impl FnMut(Transcript) -> Result<()>) -> Result<()> {
    let (mut rest, mut line) = (input.text.as_str(), 1);
    loop {
        let start = rest.trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        if start.is_empty() {
            return Ok(());
        }
        let (fields, len) = object(input, line, start)?;
        visit(record(input, line, fields)?)?;
        line += start[..len].matches('\n').count();
        rest = &start[len..];
    }
}

/// The object that `text` starts with, and its length.
fn object(input: &Text, line: usize, text: &str) -> Result<(Fields, usize)> {
    let within_limit = &text[..text.floor_char_boundary(LARGEST)];
    let mut objects = Deserializer::from_str(within_limit).into_iter();
    match text.starts_with('{').then(|| objects.next()).flatten() {
        Some(Ok(fields)) => Ok((fields, objects.byte_offset())),
        Some(Err(error)) if error.is_eof() && within_limit.len() < text.len() => {
            let cause = format!("the position is longer than the limit of {} MiB", LARGEST >> 20);
            Err(Failure::Limit(located(&input.name, line, cause)))
        }
        Some(Err(error)) => {
            // The parser counts lines from the start of the object.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let lines = if error.is_eof() { 0 } else { error.line().saturating_sub(1) };
            Err(input.error(line + lines, format!("the position is not valid JSON: {cause}")))
        }
        None => {
            let found = quoted(text.lines().next().unwrap_or(text));
            let example = r#"{"black": ["h8"], "white": ["i9"]}"#;
            Err(input.error(
                line,
                format!("{found} is not a position: write one a line, as in {example}"),
            ))
        }
    }
}

fn record(input: &Text, line: usize, fields: Fields) -> Result<Transcript> {
    let error = |field: &str, cause: String| input.error(line, format!("\"{field}\": {cause}"));
    let mut record = Transcript { line, is_diagram: true, ..Transcript::default() };
    record.size = optional(fields.size, size).map_err(|cause| error("size", cause))?;
    record.rule = optional(fields.rule, rule).map_err(|cause| error("rule", cause))?;
    if let Some(next) = optional(fields.to_move, colour).map_err(|cause| error("to_move", cause))? {
        record.push(&input.name, line, Action::Turn(next))?;
    }
    let sides = [("black", Colour::Black, fields.black), ("white", Colour::White, fields.white)];
    for (field, colour, points) in sides {
        let Some(Value::Array(points)) = points else {
            return Err(error(
                field,
                r#"expected a list of points, such as ["h8"] or []"#.to_owned(),
            ));
        };
        for point in points.into_iter().map(text) {
            let unknown = || error(field, format!("{} is not a point such as h8", quoted(&point)));
            let spot = Spot::named(point.trim()).ok_or_else(unknown)?;
            record.push(&input.name, line, Action::Add(colour, spot))?;
        }
    }
    Ok(record)
}

fn optional<T>(
    value: Option<Value>,
    parse: fn(&str) -> std::result::Result<T, String>,
) -> std::result::Result<Option<T>, String> {
    value.map(|value| parse(&text(value))).transpose()
}

fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}
