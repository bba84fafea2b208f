//! `pregame table`.

use std::io::{self, Write};

use pregame_generator::Table;
use serde_json::json;

use super::question::GameArgs;
use crate::failure::{Failure, Result};
use crate::number::{self, Size};
use crate::output::Output;

/// Print a game's Grundy values
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame table kayles --size 40\n  \
    pregame table hyper-knights --size 500x500 --summary")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// N, NxM or NxMxK; coordinates run from 0 to one less
    #[arg(long, value_parser = number::size)]
    size: Size,

    /// Print how many positions have each value
    #[arg(long)]
    summary: bool,

    /// Print 1 for a win and 0 for a loss, in place of the values
    #[arg(long)]
    outcomes: bool,

    /// Print CSV, with a header and a row for each position
    #[arg(long)]
    csv: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    if args.csv && output.json {
        return Err(Failure::Input("--csv and --json contradict each other: give one".to_owned()));
    }
    let sides = &args.size.0[..];
    let table = args.game.load()?.ask(|solver| solver.outcomes(args.outcomes).table(sides))?;
    let histogram = || table.histogram().unwrap_or_default();
    let out = &mut *output.stream;
    match (args.summary, args.csv, output.json) {
        (true, true, _) => {
            writeln!(out, "value,positions")?;
            (0..)
                .zip(histogram())
                .try_for_each(|(value, count): (u64, _)| writeln!(out, "{value},{count}"))?;
        }
        (true, false, _) => {
            output.answer(|| json!({"histogram": histogram()}), || summary(&histogram()))?
        }
        (false, true, _) => {
            writeln!(out, "{},value", coordinate_names(sides.len()).join(","))?;
            csv(&table, sides, &mut Vec::new(), out)?;
        }
        (false, false, true) => {
            out.write_all(b"{\"values\":")?;
            nested_json(&table, sides, &mut Vec::new(), out)?;
            out.write_all(b"}\n")?;
        }
        (false, false, false) => {
            text(&table, sides, histogram().len().saturating_sub(1) as u64, out)?
        }
    }
    Ok(())
}

fn coordinate_names(dimensions: usize) -> &'static [&'static str] {
    if dimensions == 1 { &["n"] } else { &["x", "y", "z"][..dimensions] }
}

fn summary(histogram: &[u64]) -> String {
    let total: u64 = histogram.iter().sum();
    let winning = total - histogram.first().unwrap_or(&0);
    let counts = histogram.iter().enumerate().filter(|(_, count)| **count > 0);
    let rows: String = counts.map(|(value, count)| format!("{value:>5}  {count:>9}\n")).collect();
    format!("value  positions\n{rows}The first player wins {winning} of {total} positions.")
}

/// `position` holds the coordinates that are already fixed, and `sides` the rest.
fn csv(
    table: &Table,
    sides: &[u64],
    position: &mut Vec<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some((&side, inner)) = sides.split_first() else {
        position.iter().try_for_each(|coordinate| write!(out, "{coordinate},"))?;
        return match table.get(position) {
            Some(value) => writeln!(out, "{value}"),
            None => writeln!(out),
        };
    };
    (0..side)
        .try_for_each(|coordinate| within(position, coordinate, |it| csv(table, inner, it, out)))
}

/// Streamed, since a tree of JSON values would take 32 times the table's memory.
fn nested_json(
    table: &Table,
    sides: &[u64],
    position: &mut Vec<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some((&side, inner)) = sides.split_first() else {
        return Ok(serde_json::to_writer(out, &table.get(position))?);
    };
    for coordinate in 0..side {
        out.write_all(if coordinate == 0 { b"[" } else { b"," })?;
        within(position, coordinate, |it| nested_json(table, inner, it, out))?;
    }
    out.write_all(b"]")
}

fn within<T>(position: &mut Vec<u64>, coordinate: u64, work: impl FnOnce(&mut Vec<u64>) -> T) -> T {
    position.push(coordinate);
    let result = work(position);
    position.pop();
    result
}

fn text(table: &Table, sides: &[u64], largest: u64, out: &mut dyn Write) -> io::Result<()> {
    const HEAPS_IN_A_ROW: u64 = 20;
    let grid =
        |corner, [rows, columns]: [u64; 2]| Grid { corner, rows, row_step: 1, columns, largest };
    match *sides {
        [heaps] => {
            let layout =
                Grid { row_step: HEAPS_IN_A_ROW, ..grid("n", [heaps, heaps.min(HEAPS_IN_A_ROW)]) };
            layout
                .write(out, |row, column| (row + column < heaps).then(|| table.get([row + column])))
        }
        [width, height] => grid("x\\y", [width, height]).write(out, |x, y| Some(table.get([x, y]))),
        _ => (0..sides[0]).try_for_each(|x| {
            writeln!(out, "{}x = {x}", if x > 0 { "\n" } else { "" })?;
            grid("y\\z", [sides[1], sides[2]]).write(out, |y, z| Some(table.get([x, y, z])))
        }),
    }
}

struct Grid {
    corner: &'static str,
    rows: u64,
    row_step: u64,
    columns: u64,
    largest: u64,
}

impl Grid {
    /// `cell` gives `None` past the end of a row, and `Some(None)` for an excluded position.
    fn write(
        &self,
        out: &mut dyn Write,
        cell: impl Fn(u64, u64) -> Option<Option<u64>>,
    ) -> io::Result<()> {
        let digits = |number: u64| number.to_string().len();
        let label = digits(self.rows - 1).max(self.corner.len());
        let width = digits(self.largest.max(self.columns - 1));
        write!(out, "{:>label$} |", self.corner)?;
        (0..self.columns).try_for_each(|column| write!(out, " {column:>width$}"))?;
        write!(out, "\n{:-<label$}-+", "")?;
        (0..self.columns).try_for_each(|_| write!(out, "-{:-<width$}", ""))?;
        for row in (0..self.rows).step_by(self.row_step as usize) {
            write!(out, "\n{row:>label$} |")?;
            (0..self.columns).map_while(|column| cell(row, column)).try_for_each(|value| {
                match value {
                    Some(value) => write!(out, " {value:>width$}"),
                    None => write!(out, " {:>width$}", "."),
                }
            })?;
        }
        writeln!(out)
    }
}
