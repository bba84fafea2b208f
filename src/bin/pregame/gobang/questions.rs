//! `pregame gobang forbidden`, `vcf` and `show`.

use std::io;

use pregame::gobang::{Board, Colour, Foul, Point, Rule, Vcf};
use serde_json::{Map, Value, json};

use super::picture;
use super::position::{Flags, Position};
use crate::failure::{Failure, Result};
use crate::input::located;
use crate::number;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    flags: Flags,

    /// Give up on a board after searching this many positions
    #[arg(long, value_name = "N", default_value_t = Vcf::DEFAULT_MAX_POSITIONS)]
    #[arg(value_parser = number::limit)]
    max_positions: u64,
}

#[derive(Debug, clap::Args)]
pub struct VcfArgs {
    #[command(flatten)]
    common: Args,

    /// Find a line with the fewest fours, which takes longer
    #[arg(long)]
    shortest: bool,
}

pub fn forbidden(args: &Args, output: &mut Output<'_>) -> Result<()> {
    if let Some(rule) = args.flags.rule.filter(|&rule| rule != Rule::Renju) {
        let cause =
            format!("--rule {rule} has no forbidden points, only renju does: drop the flag");
        return Err(Failure::Input(cause));
    }
    answer_each(args, Some(Rule::Renju), output, is_unfinished, |position, (), output| {
        let fouls = fouls(&position.board, args.max_positions)?;
        let json = || {
            let reason =
                |(point, foul): &(Point, Foul)| (point.to_string(), foul.to_string().into());
            let reasons: Map<_, _> = fouls.iter().map(reason).collect();
            json!({"forbidden": reasons.keys().collect::<Vec<_>>(), "reasons": reasons})
        };
        Some(output.answer(json, || describe(&fouls)))
    })
}

pub fn vcf(args: &VcfArgs, output: &mut Output<'_>) -> Result<()> {
    let search = Vcf::new().shortest(args.shortest).max_positions(args.common.max_positions);
    let attacker = |position: &Position| {
        position.rule.ok_or(
            "the input gives none of the three rules: add --rule freestyle, standard or renju",
        )?;
        is_unfinished(position)?;
        Ok(position
            .to_move
            .ok_or("the input gives no side to move: add --to-move black or white")?)
    };
    answer_each(&args.common, None, output, attacker, |Position { board, .. }, attacker, output| {
        let Some(line) = search.solve(board, attacker).ok()? else {
            let text = || format!("{attacker} has no win by continuous fours");
            return Some(output.answer(|| json!({"vcf": false}), text));
        };
        let text = || {
            let number = |point| Some((line.iter().position(|&it| it == point)? + 1).to_string());
            let (moves, picture) = (names(&line).join(" "), picture::board(board, number));
            format!("{attacker} wins by continuous fours: {moves}\n{picture}")
        };
        Some(output.answer(|| json!({"vcf": true, "line": names(&line)}), text))
    })
}

pub fn show(args: &Args, output: &mut Output<'_>) -> Result<()> {
    let takes_any = |_: &Position| Ok(());
    answer_each(args, None, output, takes_any, |position, (), output| {
        let fouls =
            if output.json { Vec::new() } else { fouls(&position.board, args.max_positions)? };
        Some(output.answer(|| diagram(position), || drawing(position, &fouls)))
    })
}

/// Checks every position of the input, and then answers each. `answer` gives `None` if its search
/// meets the limit.
fn answer_each<T>(
    args: &Args,
    fixed_rule: Option<Rule>,
    output: &mut Output<'_>,
    check: impl Fn(&Position) -> std::result::Result<T, String>,
    answer: impl Fn(&Position, T, &mut Output<'_>) -> Option<io::Result<()>>,
) -> Result<()> {
    let source = args.flags.source()?;
    let name = source.name();
    let checked = |record| -> Result<_> {
        let position = args.flags.position(name, &record, fixed_rule)?;
        let found = check(&position).map_err(|cause| located(name, position.line, cause));
        Ok((position, found.map_err(Failure::Input)?))
    };
    // Reading twice holds one position at a time, and still prints nothing for bad input.
    source.each_record(|record| checked(record).map(drop))?;

    let limit = args.max_positions;
    let cause = format!("no answer within the limit of {limit} positions: raise --max-positions");
    let mut first_unanswered = None;
    source.each_record(|record| {
        let (position, found) = checked(record)?;
        let written = answer(&position, found, output).unwrap_or_else(|| {
            first_unanswered.get_or_insert(position.line);
            output.answer(|| json!({"error": cause}), || format!("error: {cause}"))
        });
        Ok(written?)
    })?;
    first_unanswered.map_or(Ok(()), |line| Err(Failure::Limit(located(name, line, cause))))
}

fn is_unfinished(position: &Position) -> std::result::Result<(), String> {
    position.board.winner().map_or(Ok(()), |winner| {
        Err(format!(
            "{winner} already has five in a row: give an earlier position, as --after N does"
        ))
    })
}

fn fouls(board: &Board, mut positions_left: u64) -> Option<Vec<(Point, Foul)>> {
    let mut fouls = Vec::new();
    for point in board.points() {
        fouls.extend(board.foul_within(point, &mut positions_left).ok()?.map(|foul| (point, foul)));
    }
    Some(fouls)
}

fn describe(fouls: &[(Point, Foul)]) -> String {
    let each: Vec<_> = fouls.iter().map(|(point, foul)| format!("{point} ({foul})")).collect();
    format!(
        "Forbidden to Black: {}",
        if each.is_empty() { "none".to_owned() } else { each.join(", ") }
    )
}

fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

fn diagram(Position { board, rule, to_move, .. }: &Position) -> Value {
    let stones = |colour| {
        names(
            &board.points().filter(|&point| board.stone(point) == Some(colour)).collect::<Vec<_>>(),
        )
    };
    json!({
        "size": board.size(),
        "rule": rule.map(|rule| rule.to_string()),
        "to_move": to_move.map(|colour| colour.to_string().to_lowercase()),
        "black": stones(Colour::Black),
        "white": stones(Colour::White),
    })
}

fn drawing(Position { board, rule, to_move, .. }: &Position, fouls: &[(Point, Foul)]) -> String {
    let mark = |point| fouls.iter().any(|it| it.0 == point).then(|| "*".to_owned());
    let mut text = picture::board(board, mark) + "X is Black, O is White.";
    // Without a rule, nobody can say whether six in a row has won.
    match (rule.and(board.winner()), to_move) {
        (Some(winner), _) => text += &format!(" {winner} has five in a row."),
        (None, Some(colour)) => text += &format!(" {colour} to move."),
        (None, None) => {}
    }
    if !fouls.is_empty() {
        text += &format!("\n* {}", describe(fouls));
    }
    text
}
