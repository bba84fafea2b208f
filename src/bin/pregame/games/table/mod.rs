//! `pregame table`.

mod reached;
mod starts;

use std::io::{self, Write};

use pregame::internal::questions::games::Settings;
use pregame_generator::{Count, Table};
pub(super) use starts::Starts;

use super::question::GameArgs;
use crate::failure::{Failure, Result};
use crate::number::{self, Size};
use crate::output::Output;

/// Print a game's Grundy values, or who wins each position
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  pregame table kayles --size 40\n  \
    pregame table hyper-knights --size 500x500 --summary\n  \
    pregame table wythoff --from 4,5")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// N, NxM, NxMxK and so on; coordinates run from 0 to one less
    #[arg(long, value_parser = number::size, required_unless_present = "from")]
    size: Option<Size>,

    #[command(flatten)]
    starts: Starts,

    /// Print how many positions have each value
    #[arg(long)]
    summary: bool,

    /// Print 1 for a win, 0 for a loss and 2 for a draw, in place of the values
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
    let question = args.game.load(Settings { outcomes: args.outcomes, ..Settings::default() })?;
    if let Some(starts) = args.starts.coordinates(&question)? {
        let table = question.ask(|it| it.reached_from(&starts))?;
        return Ok(list(args, &table, &question.names(), output)?);
    }
    let sides = &args.size.as_ref().expect("without --from it is required").0[..];
    if args.summary {
        let counts = question.ask(|it| {
            it.solve(|solver| solver.histogram(sides)).map_err(|limit| it.advising_outcomes(limit))
        })?;
        let has_draws = !question.game.has_values() && counts.len() > 2;
        return Ok(summary(&counts, has_draws, args.csv, output)?);
    }
    let table = question.ask(|it| it.table(sides))?;
    let out = &mut *output.stream;
    if args.csv {
        csv(&table, sides, &question.names(), out)?;
    } else if output.json {
        out.write_all(b"{\"values\":")?;
        nested_json(&table, sides, &mut Vec::new(), out)?;
        out.write_all(b"}\n")?;
    } else {
        text(&table, sides, &question.names(), table.max_value().unwrap_or(0), out)?;
    }
    Ok(())
}

/// Prints a table of the positions that play can reach.
fn list(args: &Args, table: &Table, names: &[&str], output: &mut Output<'_>) -> io::Result<()> {
    if args.summary {
        let counts = Vec::from_iter(table.histogram().into_iter().flatten().map(Count::from));
        summary(&counts, true, args.csv, output)
    } else if args.csv {
        reached::csv(table, names, output.stream)
    } else if output.json {
        reached::json(table, output.stream)
    } else {
        reached::text(table, output.stream)
    }
}

fn summary(
    counts: &[Count],
    has_draws: bool,
    csv: bool,
    output: &mut Output<'_>,
) -> io::Result<()> {
    let (out, mut rows) = (&mut *output.stream, counts.iter().enumerate());
    if csv {
        writeln!(out, "value,positions")?;
        return rows.try_for_each(|(value, count)| writeln!(out, "{value},{count}"));
    }
    if output.json {
        // Written by hand, since a count may be longer than any integer of serde_json.
        out.write_all(b"{\"histogram\":[")?;
        for (value, count) in rows {
            out.write_all(if value == 0 { b"" } else { b"," })?;
            write!(out, "{count}")?;
        }
        return out.write_all(b"]}\n");
    }
    writeln!(out, "value  positions")?;
    for (value, count) in rows.filter(|&(_, &count)| count != Count::from(0_u64)) {
        writeln!(out, "{value:>5}  {count:>9}")?;
    }
    let winning: Count = counts.iter().skip(1).take(if has_draws { 1 } else { usize::MAX }).sum();
    writeln!(out, "The first player wins {winning} of {} positions.", counts.iter().sum::<Count>())
}

/// A column's title: `plain`, unless a coordinate has that name in some letter case.
fn title(plain: &str, names: &[&str]) -> String {
    let mut title = plain.to_owned();
    while names.iter().any(|name| name.eq_ignore_ascii_case(&title)) {
        title.insert_str(0, "game_");
    }
    title
}

fn csv(table: &Table, sides: &[u64], names: &[&str], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{},{}", names.join(","), title("value", names))?;
    let mut position = vec![0; sides.len()];
    loop {
        position.iter().try_for_each(|coordinate| write!(out, "{coordinate},"))?;
        table.get(&position).iter().try_for_each(|value| write!(out, "{value}"))?;
        writeln!(out)?;
        if !advance(&mut position, sides) {
            return Ok(());
        }
    }
}

/// Moves on to the next position, with the last coordinate running fastest, if there is one.
fn advance(position: &mut [u64], sides: &[u64]) -> bool {
    let Some(axis) = (0..sides.len()).rfind(|&axis| position[axis] + 1 < sides[axis]) else {
        return false;
    };
    position[axis] += 1;
    position[axis + 1..].fill(0);
    true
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
    let grid = |[rows, columns]: [u64; 2]| Sheet { corner, rows, row_step: 1, columns, largest };
    let Some((outer, &plane)) = sides.split_last_chunk() else {
        let heaps = sides[0];
        let layout = Sheet { row_step: HEAPS_IN_A_ROW, ..grid([heaps, heaps.min(HEAPS_IN_A_ROW)]) };
        return layout
            .write(out, |row, column| (row + column < heaps).then(|| table.get([row + column])));
    };
    let mut fixed = vec![0; outer.len()];
    loop {
        if !fixed.is_empty() {
            let each = names.iter().zip(&fixed).map(|(name, value)| format!("{name} = {value}"));
            writeln!(out, "{}", Vec::from_iter(each).join(", "))?;
        }
        grid(plane)
            .write(out, |row, column| Some(table.get([&fixed[..], &[row, column]].concat())))?;
        if !advance(&mut fixed, outer) {
            return Ok(());
        }
        writeln!(out)?;
    }
}

struct Sheet<'a> {
    corner: &'a str,
    rows: u64,
    row_step: u64,
    columns: u64,
    largest: u64,
}

impl Sheet<'_> {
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
