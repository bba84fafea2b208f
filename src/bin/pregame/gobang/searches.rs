//! `pregame gobang vcf`, `threats` and `vct`.

use std::io;

use pregame::gobang::{Board, Colour, Point, Threat, Vcf, Vct};
use serde_json::json;

use super::answers::{Answered, Destination, Settings};
use super::means::{Depths, Means};
use super::picture::{self, names};
use super::position::{Flags, Position};
use crate::failure::Result;
use crate::output::Output;
use crate::{number, progress};

#[derive(Debug, clap::Args)]
pub struct VcfArgs {
    #[command(flatten)]
    common: super::Common,

    /// Find a line with the fewest fours, which takes longer
    #[arg(long)]
    shortest: bool,
}

#[derive(Debug, clap::Args)]
pub struct VctArgs {
    #[command(flatten)]
    flags: Flags,

    #[command(flatten)]
    depths: Depths,

    /// Find a line at the least depth that wins, which takes longer
    #[arg(long)]
    shortest: bool,

    /// Give up on a board after searching this many positions
    #[arg(long, value_name = "N", default_value_t = Vct::DEFAULT_MAX_POSITIONS)]
    #[arg(value_parser = number::limit)]
    max_positions: u64,
}

pub fn vcf(args: &VcfArgs, output: &mut Output<'_>) -> Result<()> {
    let search = Vcf::new().shortest(args.shortest).max_positions(args.common.max_positions);
    args.common.batch().answer_each(output, mover, |Position { board, .. }, attacker, reply| {
        match search.solve(board, attacker) {
            Err(_) => return Ok(Answered::Not),
            Ok(Some(line)) => win(reply, "vcf", "fours", board, attacker, &line)?,
            Ok(None) => reply.answer(
                || json!({"vcf": false}),
                || format!("{attacker} has no win by continuous fours"),
            )?,
        }
        Ok(Answered::Fully)
    })
}

pub fn vct(args: &VctArgs, output: &mut Output<'_>) -> Result<()> {
    let &VctArgs { ref flags, ref depths, shortest, max_positions } = args;
    let (search, [depth, threat_depth]) =
        (depths.search(max_positions).shortest(shortest), depths.get());
    let batch = Settings { flags, max_positions, fixed_rule: None };
    batch.answer_each(output, mover, |Position { board, .. }, attacker, reply| {
        match searching(|| search.solve(board, attacker)) {
            Err(_) => return Ok(Answered::Not),
            Ok(Some(line)) => win(reply, "vct", "threats", board, attacker, &line)?,
            Ok(None) => reply.answer(
                || json!({"vct": false, "depth": depth, "threat_depth": threat_depth}),
                || format!("{attacker} has no win by continuous threats {}", depths.in_words()),
            )?,
        }
        Ok(Answered::Fully)
    })
}

fn searching<T>(search: impl FnOnce() -> T) -> T {
    let _bar = progress::ticking("searching {spinner} {elapsed}");
    search()
}

pub fn threats(args: &Means, output: &mut Output<'_>) -> Result<()> {
    let (by_fours, by_threats) =
        (Vcf::new().max_positions(args.batch().max_positions), args.by_threats()?);
    args.batch().answer_each(output, mover, |Position { board, .. }, defender, reply| {
        let found = match &by_threats {
            Some(search) => searching(|| search.threat(board, defender)),
            // The shortest threat is the clearest, but any will do where it is out of reach.
            None => by_fours
                .clone()
                .shortest(true)
                .threat(board, defender)
                .or_else(|_| by_fours.threat(board, defender)),
        };
        match found {
            Err(_) => return Ok(Answered::Not),
            Ok(Some(threat)) => reply.answer(
                || {
                    let [line, defences, fours] =
                        [&threat.line, &threat.defences, &threat.fours].map(|it| names(it));
                    json!({"threat": line, "defences": defences, "fours": fours})
                },
                || describe(board, defender, &threat, args),
            )?,
            Ok(None) => reply.answer(
                || json!({"threat": null}),
                || {
                    format!(
                        "{} threatens no win by continuous {}\n{}",
                        defender.opponent(),
                        args.name(),
                        args.caveat()
                    )
                },
            )?,
        }
        Ok(Answered::Fully)
    })
}

/// The side to move, of a position that can be searched.
fn mover(position: &Position) -> std::result::Result<Colour, String> {
    position.has_rule()?;
    position.is_unfinished()?;
    Ok(position.to_move.ok_or("the input gives no side to move: add --to-move black or white")?)
}

fn win(
    reply: &mut Destination<'_, '_>,
    field: &str,
    means: &str,
    board: &Board,
    attacker: Colour,
    line: &[Point],
) -> io::Result<()> {
    let text = || {
        let number = |point| Some((line.iter().position(|&it| it == point)? + 1).to_string());
        let (moves, picture) = (names(line).join(" "), picture::board(board, number));
        format!("{attacker} wins by continuous {means}: {moves}\n{picture}")
    };
    reply.answer(|| json!({field: true, "line": names(line)}), text)
}

fn describe(board: &Board, defender: Colour, threat: &Threat, means: &Means) -> String {
    let list = |points| Some(names(points).join(" ")).filter(|list| !list.is_empty());
    let marked = [("+", &threat.defences), ("!", &threat.fours)];
    let mark = |point| marked.iter().find(|it| it.1.contains(&point)).map(|it| it.0.to_owned());
    let mut text = format!(
        "{} threatens to win by continuous {}: {}\n{}+ {defender}'s defences: {}\n",
        defender.opponent(),
        means.name(),
        names(&threat.line).join(" "),
        picture::board(board, mark),
        list(&threat.defences).as_deref().unwrap_or("none"),
    );
    text.extend(list(&threat.fours).map(|fours| format!("! Fours that put it off: {fours}\n")));
    text + &means.caveat()
}
