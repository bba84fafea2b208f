//! A Gomocup record: `Piskvorky 20x20, 11:11, 0`, a line of `x,y,time` for each move, a trailer.

use super::transcript::{Row, Spot, Transcript, count, lines, square};
use crate::internal::failure::Result;
use crate::internal::text::{Text, quoted};

const SIGNATURE: &str = "Piskvorky";

pub fn starts(bytes: &[u8]) -> bool {
    let start = bytes.get(..SIGNATURE.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(SIGNATURE.as_bytes()))
}

pub fn record(input: &Text) -> Result<Transcript> {
    let mut lines = lines(input);
    let (line, header) = lines.next().unwrap_or((1, ""));
    let size = size(header).map_err(|cause| input.error(line, cause))?;
    let mut record = Transcript { line, size: Some(size), ..Transcript::default() };
    let (mut trailer, mut are_timed) = (None, None);
    for (line, text) in lines {
        if starts(text.as_bytes()) && self::size(text).is_ok() {
            return Err(input.error(line, "a second game starts here: a psq holds one"));
        }
        let not_a_move = |(line, text)| {
            let number = record.steps.len() + 1;
            input.error(line, format!("move {number}, {}, is not `x,y,time`", quoted(text)))
        };
        match (parse_move(text), trailer) {
            // A move without the time that the others have was cut short.
            (Some((spot, is_timed)), None) if *are_timed.get_or_insert(is_timed) == is_timed => {
                record.push_alternating(&input.name, line, Some(spot))?;
            }
            (Some((_, is_timed)), Some(damaged)) if are_timed.is_none_or(|it| it == is_timed) => {
                return Err(not_a_move(damaged));
            }
            (_, None) if resembles_move(text) => return Err(not_a_move((line, text))),
            _ => trailer = trailer.or(Some((line, text))),
        }
    }
    Ok(record)
}

fn size(header: &str) -> std::result::Result<usize, String> {
    let sides = header.get(SIGNATURE.len()..).and_then(|rest| rest.split(',').next());
    match sides.and_then(|sides| sides.split_once(['x', 'X'])) {
        Some((width, height)) => square(width, height),
        None => Err(format!("{} gives no size: expected `{SIGNATURE} 15x15, ...`", quoted(header))),
    }
}

/// The point, and whether a time follows it.
fn parse_move(text: &str) -> Option<(Spot, bool)> {
    let mut fields = text.splitn(3, ',').map(str::trim);
    let (column, row, time) = (count(fields.next()?)?, count(fields.next()?)?, fields.next());
    let spot = Spot { written: quoted(text), column, row: Row::FromTop(row) };
    time.is_none_or(|time| time.parse::<i64>().is_ok()).then_some((spot, time.is_some()))
}

/// A trailer holds programs' names, a lone number, and lines such as `1,Fastgame`.
fn resembles_move(text: &str) -> bool {
    let fields = text.split([',', ';', ' ', '\t']);
    text.ends_with(',') || fields.filter(|field| field.parse::<f64>().is_ok()).nth(1).is_some()
}
