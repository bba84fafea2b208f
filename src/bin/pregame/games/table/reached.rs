//! Prints a table of the positions that play can reach, a position a row.

use std::io::{self, Write};

use pregame::internal::questions::games::positions::spell;
use pregame_generator::Table;
use serde_json::json;

use super::title;

const OUTCOMES: [&str; 3] = ["lose", "win", "draw"];

/// Each position with its outcome's number and its distance.
fn rows(table: &Table) -> impl Iterator<Item = (&[u64], usize, Option<u32>)> {
    let row = |position| Some((position, table.get(position)? as usize, table.distance(position)));
    table.reached().into_iter().flatten().filter_map(row)
}

pub fn csv(table: &Table, names: &[&str], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{},{},{}", names.join(","), title("value", names), title("distance", names))?;
    rows(table).try_for_each(|(position, value, distance)| {
        position.iter().try_for_each(|coordinate| write!(out, "{coordinate},"))?;
        write!(out, "{value},")?;
        distance.iter().try_for_each(|distance| write!(out, "{distance}"))?;
        writeln!(out)
    })
}

pub fn json(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"{\"positions\":[")?;
    for (index, (position, value, distance)) in rows(table).enumerate() {
        let mut row = json!({"position": position, "value": value, "outcome": OUTCOMES[value]});
        distance.into_iter().for_each(|distance| row["distance"] = distance.into());
        write!(out, "{}{row}", if index == 0 { "" } else { "," })?;
    }
    out.write_all(b"]}\n")
}

pub fn text(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    rows(table).try_for_each(|(position, value, distance)| {
        write!(out, "{}: {}", spell(position), OUTCOMES[value])?;
        distance.iter().try_for_each(|distance| write!(out, " in {distance}"))?;
        writeln!(out)
    })
}
