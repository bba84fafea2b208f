//! `pregame gobang vcf`, `threats` and `vct`.

use std::io;

use pregame::gobang::{Board, Colour, Point, Threat, Vcf, Vct};
use serde_json::json;

use super::answers::{Answered, Destination, Settings};
use super::picture::{self, names};
use super::position::{Flags, Position};
use crate::failure::Result;
use crate::number;
use crate::output::Output;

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

    /// The attacker's moves, with forced blocks and the last four, but not the five
    #[arg(long, value_name = "N", default_value_t = Vct::DEFAULT_DEPTH, value_parser = depth)]
    depth: usize,

    /// A threat is a four, or a move after which a pass would lose to at most this many fours
    #[arg(long, value_name = "M", default_value_t = Vct::DEFAULT_THREAT_DEPTH, value_parser = depth)]
    threat_depth: usize,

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
    let &VctArgs { ref flags, depth, threat_depth, max_positions } = args;
    let search = Vct::new().depth(depth).threat_depth(threat_depth).max_positions(max_positions);
    let batch = Settings { flags, max_positions, fixed_rule: None };
    batch.answer_each(output, mover, |Position { board, .. }, attacker, reply| {
        let depths = format_args!("--depth {depth} and --threat-depth {threat_depth}");
        match search.solve(board, attacker) {
            Err(_) => return Ok(Answered::Not),
            Ok(Some(line)) => win(reply, "vct", "threats", board, attacker, &line)?,
            Ok(None) => reply.answer(
                || json!({"vct": false, "depth": depth, "threat_depth": threat_depth}),
                || format!("{attacker} has no win by continuous threats within {depths}"),
            )?,
        }
        Ok(Answered::Fully)
    })
}

pub fn threats(args: &super::Common, output: &mut Output<'_>) -> Result<()> {
    let search = Vcf::new().max_positions(args.max_positions);
    args.batch().answer_each(output, mover, |Position { board, .. }, defender, reply| {
        // The shortest threat is the clearest, but any will do where it is out of reach.
        let shortest = search.clone().shortest(true).threat(board, defender);
        match shortest.or_else(|_| search.threat(board, defender)) {
            Err(_) => return Ok(Answered::Not),
            Ok(Some(threat)) => reply.answer(
                || {
                    let [line, defences, fours] =
                        [&threat.line, &threat.defences, &threat.fours].map(|it| names(it));
                    json!({"threat": line, "defences": defences, "fours": fours})
                },
                || describe(board, defender, &threat),
            )?,
            Ok(None) => reply.answer(
                || json!({"threat": null}),
                || format!("{} threatens no win by continuous fours", defender.opponent()),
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

fn describe(board: &Board, defender: Colour, threat: &Threat) -> String {
    let list = |points| Some(names(points).join(" ")).filter(|list| !list.is_empty());
    let marked = [("+", &threat.defences), ("!", &threat.fours)];
    let mark = |point| marked.iter().find(|it| it.1.contains(&point)).map(|it| it.0.to_owned());
    let mut text = format!(
        "{} threatens to win by continuous fours: {}\n{}+ {defender}'s defences: {}\n",
        defender.opponent(),
        names(&threat.line).join(" "),
        picture::board(board, mark),
        list(&threat.defences).as_deref().unwrap_or("none"),
    );
    text.extend(list(&threat.fours).map(|fours| format!("! Fours that put it off: {fours}")));
    text
}

fn depth(text: &str) -> std::result::Result<usize, String> {
    crate::number::whole(text)?.try_into().map_err(|_| "it is too large".to_owned())
}
