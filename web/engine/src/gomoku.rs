//! The gomoku board's questions.

use pregame::gobang::{Board, Colour, Point, Rule, Vcf};
use pregame::internal::failure::{self, Failure};
use pregame::internal::questions::gobang::position::{Position, Reading, fouls_as_json};
use pregame::internal::questions::gobang::review::GameReview;
use pregame::internal::questions::gobang::searches::{Search, threat_as_json};
use pregame::internal::questions::number;
use pregame::internal::questions::refusal::{Refusal, Remedy, Result};
use pregame::internal::records::{self, Hints, Source, Transcript};
use pregame::internal::text::{Bytes, quoted};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::sgf::Writer;
use crate::{bad, in_field, report_progress};

/// A game as SGF, after so many moves or at its end.
#[derive(Deserialize)]
pub struct Moment {
    sgf: String,
    after: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    name: String,
    /// Which game of the file, counted from 1.
    game: usize,
    game_per_line: bool,
    /// These two stand where the record does not say.
    size: String,
    rule: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// A point, or none for a pass.
    Play(Option<String>),
    /// A point, and a colour or none.
    Set(String, Option<String>),
    Turn(String),
    Size(String),
    Rule(String),
    Clear,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    by_threats: bool,
    depth: String,
    threat_depth: String,
    max_positions: String,
}

/// One game of a file, and how many the file has.
struct Picked {
    transcript: Option<Transcript>,
    games: usize,
    /// What ended the reading early.
    damage: Option<Failure>,
}

impl Picked {
    fn from(name: &str, bytes: Vec<u8>, hints: Hints, game: usize) -> failure::Result<Self> {
        let source = Source::new(Bytes::new(name.to_owned(), bytes)?, hints)?;
        let (mut transcript, mut games) = (None, 0);
        let outcome = source.each_record(hints, &mut |each| {
            games += 1;
            if games == game {
                transcript = Some(each);
            }
            Ok(())
        });
        match outcome {
            Err(damage) if games == 0 => Err(damage),
            outcome => Ok(Self { transcript, games, damage: outcome.err() }),
        }
    }
}

pub fn open(opening: &Opening, bytes: Vec<u8>) -> Result<Value> {
    let &Opening { ref name, game, game_per_line, .. } = opening;
    let size = records::size(&opening.size).map_err(bad)?;
    let rule = records::rule(&opening.rule).map_err(bad)?;
    let hints = Hints { size: Some(size), rule: None, is_game_per_line: game_per_line };
    let mut notes = Vec::new();
    // Some renju programs mark their files as Go. The command reads those when it is given a rule.
    let picked = Picked::from(name, bytes.clone(), hints, game).or_else(|failure| {
        notes
            .push(format!("{name} is marked as another game, and was read as gomoku all the same"));
        Picked::from(name, bytes, Hints { rule: Some(rule), ..hints }, game).or(Err(failure))
    })?;
    let Picked { transcript, games, damage } = picked;
    notes.extend(damage.map(|cause| format!("no game after number {games} can be read. {cause}")));
    let missing = || Failure::Input(format!("{name} has no game {game}: it has {games}"));
    let sgf = transcript.ok_or_else(missing).map_err(Refusal::from).and_then(|transcript| {
        let hints = hints.yielding_to(&transcript);
        let game = Reading { hints, ..Reading::default() }.position(name, &transcript)?;
        let assumed = [
            transcript.size.is_none().then(|| format!("no size, so the board stays {size}x{size}")),
            game.rule.is_none().then(|| format!("no rule, so it stays {rule}")),
            game.to_move.is_none().then(|| "no side to move, so Black is taken".to_owned()),
        ];
        notes.extend(game.record.notes().map(str::to_owned));
        notes.extend(assumed.into_iter().flatten().map(|it| format!("the record gives {it}")));
        Ok(Writer::of(&game, game.board.size(), game.rule.unwrap_or(rule))?.finish())
    });
    // One bad game must not hide the others, so the count comes with its error.
    let error = sgf.as_ref().err().map(|refusal| refusal.failure.to_string());
    Ok(json!({"games": games, "notes": notes, "sgf": sgf.ok(), "error": error}))
}

impl Moment {
    fn position(&self, after: Option<usize>) -> Result<Position> {
        let name = "the address";
        let picked = Picked::from(name, self.sgf.clone().into_bytes(), Hints::default(), 1)?;
        let transcript = picked.transcript.ok_or_else(|| bad("the address holds no game"))?;
        // A link that someone wrote may lack the rule, or name a move past the end.
        let hints = Hints { rule: Some(Rule::Renju), ..Hints::default() }.yielding_to(&transcript);
        let read =
            |after| Reading { hints, after, ..Reading::default() }.position(name, &transcript);
        let whole = read(None)?;
        let total = whole.record.stretches().map(|(_, moves)| moves.len()).sum();
        Ok(if after.is_some_and(|it| it < total) { read(after)? } else { whole })
    }

    /// The board, and the side to move there.
    fn to_search(&self) -> Result<(Board, Colour)> {
        let position = self.position(self.after)?;
        position.mover().map(|mover| (position.board, mover)).map_err(bad)
    }
}

/// A change of size or rule keeps the whole game. Any other drops the moves after this moment.
pub fn edit(at: &Moment, change: &Change) -> Result<Value> {
    let keeps_all = matches!(change, Change::Size(_) | Change::Rule(_));
    let game = at.position(at.after.filter(|_| !keeps_all))?;
    let (mut size, mut rule) = (game.board.size(), game.board.rule());
    match change {
        Change::Size(text) => size = records::size(text).map_err(bad)?,
        Change::Rule(text) => rule = records::rule(text).map_err(bad)?,
        _ => {}
    }
    let point = |name: &str| {
        name.parse::<Point>().map_err(|_| bad(format!("{} is no point", quoted(name))))
    };
    let colour = |name: &str| records::colour(name).map_err(bad);
    let (mover, mut writer) =
        (game.to_move.unwrap_or(Colour::Black), Writer::of(&game, size, rule)?);
    match change {
        Change::Play(name) => {
            let point = name.as_deref().map(point).transpose()?;
            if let Some(winner) = game.board.winner() {
                return Err(bad(format!(
                    "{winner} has five in a row: step back, or start a new game"
                )));
            }
            if let Some(taken) = point.filter(|&it| game.board.stone(it).is_some()) {
                return Err(bad(format!("the point {taken} is taken")));
            }
            writer.play(mover, point)?;
        }
        Change::Set(name, stone) => {
            writer.set(point(name)?, stone.as_deref().map(colour).transpose()?)?;
            writer.give_turn(mover);
        }
        Change::Turn(name) => writer.give_turn(colour(name)?),
        Change::Clear => writer = Writer::new(size, rule),
        Change::Size(_) | Change::Rule(_) => {}
    }
    Ok(json!({"sgf": writer.finish()}))
}

pub fn board(at: &Moment) -> Result<Value> {
    let (whole, position) = (at.position(None)?, at.position(at.after)?);
    let moves = Vec::from_iter(whole.record.stretches().flat_map(|(_, moves)| moves));
    let played = at.after.unwrap_or(usize::MAX).min(moves.len());
    let spelled = |(colour, point): (Colour, Option<Point>)| json!({"colour": colour.to_string().to_lowercase(), "point": point.map(|it| it.to_string())});
    let mut answer = position.json();
    answer["played"] = played.into();
    if let Some(&(Colour::Black, Some(point))) = moves[..played].last() {
        let (before, mut limit) = (at.position(Some(played - 1))?, Vcf::DEFAULT_MAX_POSITIONS);
        let foul = before.board.foul_within(point, &mut limit).ok().flatten();
        answer["foul"] = foul.map(|it| it.to_string()).into();
    }
    answer["moves"] = moves.into_iter().map(spelled).collect();
    answer["winner"] = position.board.winner().map(|it| it.to_string().to_lowercase()).into();
    let fouls = position.fouls(Vcf::DEFAULT_MAX_POSITIONS);
    answer["fouls"] = fouls.map(|fouls| fouls_as_json(&fouls)["reasons"].take()).into();
    Ok(answer)
}

pub fn win(at: &Moment, reach: &Reach) -> Result<Value> {
    let (search, (board, attacker)) = (reach.search()?, at.to_search()?);
    let line = search.win(&board, attacker, false).map_err(|_| past(search))?;
    Ok(search.win_as_json(line.as_deref()))
}

pub fn threat(at: &Moment, reach: &Reach) -> Result<Value> {
    let (search, (board, defender)) = (reach.search()?, at.to_search()?);
    Ok(threat_as_json(search.threat(&board, defender).map_err(|_| past(search))?.as_ref()))
}

pub fn review(at: &Moment, reach: &Reach) -> Result<Value> {
    let (search, game) = (reach.search()?, at.position(None)?);
    let on_move = |number, total| report_progress((number - 1) as f64 / total as f64);
    let (review, cause) =
        (GameReview::new(&game, search, on_move), past(search).failure.to_string());
    let remarks = review.remarks(&cause).into_iter();
    let mut answer = review.json(&cause);
    answer["remarks"] =
        remarks.map(|(it, remark)| json!({"number": it.number, "remark": remark})).collect();
    answer["losing_move"] = review.losing_move().into();
    answer["note"] = review.note.into();
    Ok(answer)
}

impl Reach {
    fn search(&self) -> Result<Search> {
        let depth = |text, label| number::integer::<usize>(text).map_err(in_field(label));
        let depths = match self.by_threats {
            true => Some([
                depth(&self.depth, "the depth")?,
                depth(&self.threat_depth, "the threat depth")?,
            ]),
            false => None,
        };
        let limit =
            number::limit(&self.max_positions).map_err(in_field("the limit on positions"))?;
        Ok(Search { depths, max_positions: limit })
    }
}

fn past(search: Search) -> Refusal {
    let cause = format!("no answer within the limit of {} positions", search.max_positions);
    Refusal::from(Failure::Limit(cause)).advising(Remedy::MorePositions)
}
