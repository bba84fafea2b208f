//! `pregame gobang forbidden` and `show`.

use pregame::gobang::{Board, Colour, Foul, Point, Rule};
use pregame::internal::records::{FORBIDDEN, LEGEND};
use serde_json::{Map, Value, json};

use super::Common;
use super::answers::{Answered, Settings};
use super::picture::{self, names};
use super::position::Position;
use crate::failure::{Failure, Result};
use crate::output::Output;

pub fn forbidden(args: &Common, output: &mut Output<'_>) -> Result<()> {
    if let Some(rule) = args.flags.rule.filter(|&rule| rule != Rule::Renju) {
        let cause =
            format!("--rule {rule} has no forbidden points, only renju does: drop the flag");
        return Err(Failure::Input(cause));
    }
    let batch = Settings { fixed_rule: Some(Rule::Renju), ..args.batch() };
    batch.answer_each(output, Position::is_unfinished, |position, (), reply| {
        let Some(fouls) = fouls(&position.board, args.max_positions) else {
            return Ok(Answered::Not);
        };
        let json = || {
            let reason =
                |(point, foul): &(Point, Foul)| (point.to_string(), foul.to_string().into());
            let reasons: Map<_, _> = fouls.iter().map(reason).collect();
            json!({"forbidden": reasons.keys().collect::<Vec<_>>(), "reasons": reasons})
        };
        reply.answer(json, || describe(&fouls)).map(|()| Answered::Fully)
    })
}

pub fn show(args: &Common, output: &mut Output<'_>) -> Result<()> {
    let (takes_any, is_json) = (|_: &Position| Ok(()), output.json);
    args.batch().answer_each(output, takes_any, |position, (), reply| {
        let fouls =
            if is_json { Some(Vec::new()) } else { fouls(&position.board, args.max_positions) };
        let Some(fouls) = fouls else { return Ok(Answered::Not) };
        reply.answer(|| diagram(position), || drawing(position, &fouls)).map(|()| Answered::Fully)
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
    format!("{FORBIDDEN} {}", if each.is_empty() { "none".to_owned() } else { each.join(", ") })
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
    let mut text = picture::board(board, mark) + LEGEND;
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
