//! `pregame gobang vcf`, `threats` and `vct`.

use pregame::gobang::{Board, Colour, Point, Threat, Vct};
use pregame::internal::questions::gobang::names;
use pregame::internal::questions::gobang::position::Position;
use pregame::internal::questions::gobang::searches::{Search, threat_as_json};

use super::answers::{Answered, Settings};
use super::flags::Flags;
use super::means::{Depths, Means, caveat, within};
use super::picture;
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
    let search = Search { depths: None, max_positions: args.common.max_positions };
    wins(&args.common.flags, search, args.shortest, output)
}

pub fn vct(args: &VctArgs, output: &mut Output<'_>) -> Result<()> {
    let search = Search { depths: Some(args.depths.get()), max_positions: args.max_positions };
    wins(&args.flags, search, args.shortest, output)
}

fn wins(flags: &Flags, search: Search, shortest: bool, output: &mut Output<'_>) -> Result<()> {
    let batch = Settings { flags, max_positions: search.max_positions, fixed_rule: None };
    batch.answer_each(output, Position::mover, |Position { board, .. }, attacker, reply| {
        let Ok(line) = searching(search, || search.win(board, attacker, shortest)) else {
            return Ok(Answered::Not);
        };
        let text = || describe_win(board, attacker, line.as_deref(), search);
        reply.answer(|| search.win_as_json(line.as_deref()), text).map(|()| Answered::Fully)
    })
}

pub fn threats(args: &Means, output: &mut Output<'_>) -> Result<()> {
    let search = args.search()?;
    let batch = args.batch(search);
    batch.answer_each(output, Position::mover, |Position { board, .. }, defender, reply| {
        let Ok(threat) = searching(search, || search.threat(board, defender)) else {
            return Ok(Answered::Not);
        };
        let text = || describe_threat(board, defender, threat.as_ref(), search) + &caveat(search);
        reply.answer(|| threat_as_json(threat.as_ref()), text).map(|()| Answered::Fully)
    })
}

/// Only a search by threats takes long enough to want a spinner.
fn searching<T>(search: Search, work: impl FnOnce() -> T) -> T {
    let _bar = search.depths.map(|_| progress::ticking("searching {spinner} {elapsed}"));
    work()
}

fn describe_win(board: &Board, attacker: Colour, line: Option<&[Point]>, search: Search) -> String {
    let means = search.means();
    let Some(line) = line else {
        let reach = search.depths.map(|depths| format!(" {}", within(depths))).unwrap_or_default();
        return format!("{attacker} has no win by continuous {means}{reach}");
    };
    let number = |point| Some((line.iter().position(|&it| it == point)? + 1).to_string());
    let (moves, picture) = (names(line).join(" "), picture::board(board, number));
    format!("{attacker} wins by continuous {means}: {moves}\n{picture}")
}

fn describe_threat(
    board: &Board,
    defender: Colour,
    threat: Option<&Threat>,
    search: Search,
) -> String {
    let (attacker, means) = (defender.opponent(), search.means());
    let Some(threat) = threat else {
        return format!("{attacker} threatens no win by continuous {means}\n");
    };
    let list = |points| Some(names(points).join(" ")).filter(|list| !list.is_empty());
    let marked = [("+", &threat.defences), ("!", &threat.fours)];
    let mark = |point| marked.iter().find(|it| it.1.contains(&point)).map(|it| it.0.to_owned());
    let mut text = format!(
        "{attacker} threatens to win by continuous {means}: {}\n{}+ {defender}'s defences: {}\n",
        names(&threat.line).join(" "),
        picture::board(board, mark),
        list(&threat.defences).as_deref().unwrap_or("none"),
    );
    text.extend(list(&threat.fours).map(|fours| format!("! Fours that put it off: {fours}\n")));
    text
}
