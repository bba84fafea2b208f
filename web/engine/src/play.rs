//! Referees a game against the table. The page holds each state as the text of a sum.

use pregame::internal::failure::Failure;
use pregame::internal::questions::games::positions::{spell, spell_parts};
use pregame::internal::questions::games::sums::SumAnswer;
use pregame::internal::questions::refusal::{Refusal, Result};
use pregame_generator::Move;
use serde_json::{Value, json};

use crate::bad;
use crate::game::Loaded;

const MOST_PIECES: usize = 100;
/// Of one piece's moves. Any other can be typed.
const MOST_LISTED: usize = 200;

type Position = Vec<u64>;

/// Who wins from `sum`, the moves from there, and the one that the table would make.
pub fn turn(loaded: &Loaded, sum: &str) -> Result<Value> {
    let (game, pieces) = (loaded.answerer.game, pieces(loaded, sum)?);
    let answer = judge(loaded, &pieces)?;
    let (mut listed, mut slowest) = (Vec::new(), None);
    for (index, piece) in pieces.iter().enumerate() {
        let options = game.first_options(piece, MOST_LISTED + 1)?;
        let shown = options.iter().take(MOST_LISTED);
        let moves = Value::from_iter(shown.filter_map(|to| described(&pieces, index, to).ok()));
        listed.push(json!({
            "position": piece[..], "name": spell(piece), "moves": moves,
            "has_more": options.len() > MOST_LISTED,
        }));
        // With no good move, the table takes as little as it can and waits for a mistake.
        for to in options {
            let fits = within_limit(pieces.len() - 1 + to.len()).is_ok();
            slowest = slowest.max(Some((fits, total(&to.concat()) - total(piece), index, to)));
        }
    }
    let playable = |it: &Move| match it.pairs_left_out {
        0 => described(&pieces, it.index, &it.to),
        _ => Err(too_many_pieces()),
    };
    let (hints, refused): (Vec<_>, Vec<_>) =
        answer.shown_moves().iter().map(playable).partition(Result::is_ok);
    let choice = match hints.first().or(refused.first()) {
        Some(good) => Some(good.clone()?),
        None => slowest.map(|(_, _, index, to)| described(&pieces, index, &to)).transpose()?,
    };
    Ok(json!({
        "pieces": listed,
        "outcome": answer.outcome.to_string(),
        "basis": answer.json()["basis"],
        "hints": Value::from_iter(hints.into_iter().flatten()),
        "choice": choice,
    }))
}

/// The move of one `piece` of `sum` to the parts that are typed in `to`, if the rules allow it.
pub fn typed_move(loaded: &Loaded, sum: &str, piece: usize, to: &str) -> Result<Value> {
    let (pieces, parts) = (pieces(loaded, sum)?, loaded.positions(to)?);
    let from = pieces.get(piece).ok_or_else(|| bad("there is no such piece"))?;
    match loaded.answerer.game.has_option(from, &parts) {
        Ok(true) => described(&pieces, piece, &parts),
        Ok(false) => {
            Err(bad(format!("no move leads from {} to {}", spell(from), spell_parts(&parts, 0))))
        }
        Err(error) => Err(bad(format!("the move cannot be checked: {}", error.message()))),
    }
}

fn pieces(loaded: &Loaded, sum: &str) -> Result<Vec<Position>> {
    let pieces = loaded.positions(sum)?;
    within_limit(pieces.len()).map(|()| pieces)
}

/// Where play can go round, a winning move may make no progress, so the table needs best play.
fn judge(loaded: &Loaded, pieces: &[Position]) -> Result<SumAnswer> {
    let needs_best = loaded.answerer.game.allows_draws() && !pieces.is_empty();
    Ok(loaded.answerer.sums(&pieces.concat(), false, needs_best)?.remove(0))
}

fn described(pieces: &[Position], piece: usize, to: &[Position]) -> Result<Value> {
    within_limit(pieces.len() - 1 + to.len())?;
    let after = [&pieces[..piece], to, &pieces[piece + 1..]].concat();
    let after = Vec::from_iter(after.iter().map(|it| spell(it))).join(" + ");
    Ok(json!({
        "piece": piece,
        "to": to,
        "name": format!("{} \u{2192} {}", spell(&pieces[piece]), spell_parts(to, 0)),
        "after": if after.is_empty() { "nothing" } else { &after },
    }))
}

fn within_limit(pieces: usize) -> Result<()> {
    if pieces <= MOST_PIECES { Ok(()) } else { Err(too_many_pieces()) }
}

fn too_many_pieces() -> Refusal {
    Failure::Limit(format!("the game would pass the limit of {MOST_PIECES} pieces")).into()
}

fn total(coordinates: &[u64]) -> i128 {
    coordinates.iter().copied().map(i128::from).sum()
}
