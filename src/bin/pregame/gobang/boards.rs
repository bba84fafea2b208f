//! `pregame gobang forbidden` and `show`.

use pregame::gobang::{Foul, Point, Rule};
use pregame::internal::questions::gobang::position::{Position, fouls_as_json};
use pregame::internal::records::{FORBIDDEN, LEGEND};

use super::Common;
use super::answers::{Answered, Settings};
use super::picture;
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
        let Some(fouls) = position.fouls(args.max_positions) else {
            return Ok(Answered::Not);
        };
        reply.answer(|| fouls_as_json(&fouls), || describe(&fouls)).map(|()| Answered::Fully)
    })
}

pub fn show(args: &Common, output: &mut Output<'_>) -> Result<()> {
    let (takes_any, is_json) = (|_: &Position| Ok(()), output.json);
    args.batch().answer_each(output, takes_any, |position, (), reply| {
        let fouls = if is_json { Some(Vec::new()) } else { position.fouls(args.max_positions) };
        let Some(fouls) = fouls else { return Ok(Answered::Not) };
        reply.answer(|| position.json(), || drawing(position, &fouls)).map(|()| Answered::Fully)
    })
}

fn describe(fouls: &[(Point, Foul)]) -> String {
    let each: Vec<_> = fouls.iter().map(|(point, foul)| format!("{point} ({foul})")).collect();
    format!("{FORBIDDEN} {}", if each.is_empty() { "none".to_owned() } else { each.join(", ") })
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
