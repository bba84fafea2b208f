//! `pregame gobang verdict`: LeetCode LCP 48.

use std::path::PathBuf;

use pregame::gobang::{Stone, Verdict, VerdictError, verdict};
use serde_json::json;

use super::answers::{Destination, read_all};
use super::picture;
use super::stones::{self, Stones};
use crate::failure::Result;
use crate::input::{Bytes, Text};
use crate::output::Output;

/// Say who wins within three plies on a board with no edge (LeetCode LCP 48)
///
/// A board is a JSON array of `[x, y, colour]`, with 0 for Black and 1 for White, and a file may
/// hold many. A file of `x y colour` rows is one board. Black is to move.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  echo '[[1,0,0],[2,0,0],[3,0,0]]' | pregame gobang verdict --explain"
)]
pub struct Args {
    /// The boards; standard input if `-` or left out
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Add the moves that force the result, and a picture of that part of the board
    #[arg(long)]
    explain: bool,

    /// Say which file and game each answer is for
    #[arg(long)]
    label: bool,
}

pub fn run(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let inputs = read_all(&args.files, Bytes::into_text)?;
    // Reading twice holds one board at a time, and still prints nothing for bad input.
    for input in &inputs {
        stones::each_board(input, &mut |board| judge(input, board).map(drop))?;
    }
    inputs.iter().try_for_each(|input| answer_each(args, input, output))
}

fn answer_each(args: &Args, input: &Text, output: &mut Output<'_>) -> Result<()> {
    let mut game = 0;
    stones::each_board(input, &mut |board| {
        game += 1;
        let mut reply = Destination { output, label: args.label.then_some((&input.name, game)) };
        let verdict = judge(input, board)?;
        let winner = verdict.winner().map_or("None".to_owned(), |colour| colour.to_string());
        let text = || match args.explain {
            true => format!("{winner}\n{}", explanation(&board.stones, &verdict)),
            false => winner.clone(),
        };
        Ok(reply.answer(|| json!({"winner": winner, "moves": verdict.moves()}), text)?)
    })
}

fn judge(input: &Text, board: &Stones) -> Result<Verdict> {
    verdict(&board.stones).map_err(|error| {
        let (index, fault) = match error {
            VerdictError::Repeated(index) => (index, "is given twice: keep one stone there"),
            VerdictError::AlreadyWon(index) => {
                (index, "is already one of five in a row: give a board that nobody has won")
            }
            _ => return input.error(1, error),
        };
        let Stone { x, y, .. } = board.stones[index];
        input.error(input.line_of(board.offsets[index]), format!("({x}, {y}) {fault}"))
    })
}

fn explanation(stones: &[Stone], verdict: &Verdict) -> String {
    let moves = verdict.moves();
    let steps: &[&str] = match moves.len() {
        0 => return "Neither side can force five within three plies.".to_owned(),
        1 => &["Black makes five"],
        2 => &["Black blocks one of White's fives", "White makes another"],
        _ => &["Black threatens two fives", "White blocks one", "Black makes the other"],
    };
    let mut text = String::new();
    for (number, (step, (x, y))) in (1..).zip(steps.iter().zip(moves)) {
        text += &format!("{number}. {step} at ({x}, {y})\n");
    }
    // White's two fives may be any distance apart, and then need a picture each.
    let is_near = |&[(x, y), (u, v)]: &[(i64, i64); 2]| (x - u).abs().max((y - v).abs()) <= 8;
    let together = if moves.array_windows().all(is_near) { moves.len() } else { 1 };
    let pictures: Vec<_> = moves.chunks(together).map(|part| around(part, moves, stones)).collect();
    text + &pictures.join("\n")
}

/// The cells within four of the moves in `part`, which hold every row through them.
fn around(part: &[(i64, i64)], moves: &[(i64, i64)], stones: &[Stone]) -> String {
    let span = |coordinate: fn(&(i64, i64)) -> i64| {
        let values = part.iter().map(coordinate);
        values.clone().min().unwrap_or(0) - 4..=values.max().unwrap_or(0) + 4
    };
    let (columns, rows) = (span(|point| point.0), span(|point| point.1));
    let shown: Vec<_> = (stones.iter())
        .map(|stone| ((i64::from(stone.x), i64::from(stone.y)), stone.colour))
        .filter(|((x, y), _)| columns.contains(x) && rows.contains(y))
        .collect();
    let is_short = |x: &i64| (-99..1000).contains(x);
    let origin =
        if is_short(columns.start()) && is_short(columns.end()) { 0 } else { *columns.start() };
    let picture = picture::grid(
        columns,
        rows,
        |x| (x - origin).to_string(),
        |x, y| match moves.iter().position(|&point| point == (x, y)) {
            Some(index) => (index + 1).to_string(),
            None => picture::stone(shown.iter().find(|it| it.0 == (x, y)).map(|it| it.1)),
        },
    );
    match origin {
        0 => picture,
        _ => format!("{picture}Column 0 is x = {origin}.\n"),
    }
}
