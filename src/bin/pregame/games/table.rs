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
    let question = args.game.load()?;
    let table = question.ask(|solver| solver.outcomes(args.outcomes).table(sides))?;
    let counts = if args.summary { histogram(&table)? } else { Vec::new() };
    let out = &mut *output.stream;
    match (args.summary, args.csv, output.json) {
        (true, true, _) => {
            writeln!(out, "value,positions")?;
            (0..)
                .zip(counts)
                .try_for_each(|(value, count): (u64, _)| writeln!(out, "{value},{count}"))?;
        }
        (true, false, _) => output.answer(|| json!({"histogram": counts}), || summary(&counts))?,
        (false, true, _) => csv(&table, sides, &question.names(), out)?,
        (false, false, true) => {
            out.write_all(b"{\"values\":")?;
            nested_json(&table, sides, &mut Vec::new(), out)?;
            out.write_all(b"}\n")?;
        }
        (false, false, false) => {
            text(&table, sides, &question.names(), table.max_value().unwrap_or(0), out)?
        }
    }
    Ok(())
}

/// How many positions have each value.
pub(super) fn histogram(table: &Table) -> Result<Vec<u64>> {
    const MOST_VALUES: u64 = 10_000_000;
    if table.max_value() >= Some(MOST_VALUES) {
        return Err(Failure::Limit(format!(
            "the values pass the limit of {MOST_VALUES} that are counted: try --outcomes"
        )));
    }
    Ok(table.histogram().unwrap_or_default())
}

fn summary(histogram: &[u64]) -> String {
    let total: u64 = histogram.iter().sum();
    let winning = total - histogram.first().unwrap_or(&0);
    let counts = histogram.iter().enumerate().filter(|(_, count)| **count > 0);
    let rows: String = counts.map(|(value, count)| format!("{value:>5}  {count:>9}\n")).collect();
    format!("value  positions\n{rows}The first player wins {winning} of {total} positions.")
}

fn csv(table: &Table, sides: &[u64], names: &[&str], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{},value", names.join(","))?;
    let mut position = vec![0; sides.len()];
    loop {
        position.iter().try_for_each(|coordinate| write!(out, "{coordinate},"))?;
        table.get(&position).iter().try_for_each(|value| write!(out, "{value}"))?;
        writeln!(out)?;
        let Some(axis) = (0..sides.len()).rfind(|&axis| position[axis] + 1 < sides[axis]) else {
            return Ok(());
        };
        position[axis] += 1;
        position[axis + 1..].fill(0);
    }
}

/// Streamed, since a tree of JSON values would take 32 times the table's memory. `position` holds the
/// coordinates that are already fixed, and `sides` the rest.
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
        position.push(coordinate);
        nested_json(table, inner, position, out)?;
        position.pop();
    }
    out.write_all(b"]")
}

fn text(
    table: &Table,
    sides: &[u64],
    names: &[&str],
    largest: u64,
    out: &mut dyn Write,
) -> io::Result<()> {
    const HEAPS_IN_A_ROW: u64 = 20;
    let corner = &names[names.len().saturating_sub(2)..].join("\\");
    let grid = |[rows, columns]: [u64; 2]| Grid { corner, rows, row_step: 1, columns, largest };
    match *sides {
        [heaps] => {
            let layout =
                Grid { row_step: HEAPS_IN_A_ROW, ..grid([heaps, heaps.min(HEAPS_IN_A_ROW)]) };
            layout
                .write(out, |row, column| (row + column < heaps).then(|| table.get([row + column])))
        }
        [width, height] => grid([width, height]).write(out, |x, y| Some(table.get([x, y]))),
        _ => (0..sides[0]).try_for_each(|x| {
            writeln!(out, "{}{} = {x}", if x > 0 { "\n" } else { "" }, names[0])?;
            grid([sides[1], sides[2]]).write(out, |y, z| Some(table.get([x, y, z])))
        }),
    }
}

struct Grid<'a> {
    corner: &'a str,
    rows: u64,
    row_step: u64,
    columns: u64,
    largest: u64,
}

impl Grid<'_> {
    /// `cell` gives `None` past the end of a row, and `Some(None)` for an excluded position.
    fn write(
        &self,
        out: &mut dyn Write,
        cell: impl Fn(u64, u64) -> Option<Option<u64>>,
    ) -> io::Result<()> {
        let digits = |number: u64| number.to_string().len();
        let label = digits(self.rows - 1).max(self.corner.chars().count());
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
