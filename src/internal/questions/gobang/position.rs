//! A record played out on a board, and what can be seen there without a search for a win.

use serde_json::{Map, Value, json};

use super::names;
use crate::gobang::records::game::{agreed, turn_by_count};
use crate::gobang::{Board, Colour, Foul, Point, Record, Rule};
use crate::internal::failure::{Failure, Result};
use crate::internal::records::{Hints, Transcript};
use crate::internal::text::located;

/// What the user adds to a record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub hints: Hints,
    /// After how many moves the record stops.
    pub after: Option<usize>,
    pub to_move: Option<Colour>,
    /// Whether the move goes to the other side than the record says.
    pub other_side: bool,
    /// For a question that has a rule of its own.
    pub fixed_rule: Option<Rule>,
}

#[derive(Debug)]
pub struct Position {
    /// The file and line where its record starts.
    pub place: String,
    /// Under freestyle if nothing gives a rule.
    pub board: Board,
    pub rule: Option<Rule>,
    pub to_move: Option<Colour>,
    pub is_diagram: bool,
    pub record: Record,
}

impl Position {
    pub fn has_rule(&self) -> std::result::Result<(), String> {
        let cause =
            "the input gives none of the three rules: add --rule freestyle, standard or renju";
        self.rule.map(drop).ok_or_else(|| cause.to_owned())
    }

    pub fn is_unfinished(&self) -> std::result::Result<(), String> {
        self.board.winner().map_or(Ok(()), |winner| {
            Err(format!(
                "{winner} already has five in a row: give an earlier position, as --after N does"
            ))
        })
    }

    /// The side to move, of a position that can be searched.
    pub fn mover(&self) -> std::result::Result<Colour, String> {
        self.has_rule()?;
        self.is_unfinished()?;
        Ok(self.to_move.ok_or("the input gives no side to move: add --to-move black or white")?)
    }

    /// The points that are forbidden to Black, or `None` if judging them passes the limit.
    pub fn fouls(&self, mut positions_left: u64) -> Option<Vec<(Point, Foul)>> {
        let mut fouls = Vec::new();
        for point in self.board.points() {
            let foul = self.board.foul_within(point, &mut positions_left).ok()?;
            fouls.extend(foul.map(|foul| (point, foul)));
        }
        Some(fouls)
    }

    pub fn json(&self) -> Value {
        let Self { board, rule, to_move, .. } = self;
        let stones = |colour| {
            names(&Vec::from_iter(board.points().filter(|&it| board.stone(it) == Some(colour))))
        };
        json!({
            "size": board.size(),
            "rule": rule.map(|rule| rule.to_string()),
            "to_move": to_move.map(|colour| colour.to_string().to_lowercase()),
            "black": stones(Colour::Black),
            "white": stones(Colour::White),
        })
    }
}

pub fn fouls_as_json(fouls: &[(Point, Foul)]) -> Value {
    let reason = |(point, foul): &(Point, Foul)| (point.to_string(), foul.to_string().into());
    let reasons: Map<_, _> = fouls.iter().map(reason).collect();
    json!({"forbidden": reasons.keys().collect::<Vec<_>>(), "reasons": reasons})
}

impl Reading {
    /// Messages call the transcript's file `name`.
    pub fn position(&self, name: &str, transcript: &Transcript) -> Result<Position> {
        let mut record = transcript.play(name, self.hints, self.after)?;
        record.rule = self.fixed_rule.or(record.rule);
        let to_move = self
            .mover(record.to_move())
            .map_err(|cause| Failure::Input(located(name, record.line(), cause)))?;
        let (is_diagram, place) =
            (transcript.is_diagram, format!("{name}, line {}", record.line()));
        let counted = || turn_by_count(&record).filter(|_| !is_diagram).map(|it| self.side(it));
        Ok(Position {
            place,
            board: record.board(),
            rule: record.rule,
            to_move: to_move.or_else(counted),
            is_diagram,
            record,
        })
    }

    /// Who is asked about, if the record gives the `turn` to this colour.
    fn side(&self, turn: Colour) -> Colour {
        if self.other_side { turn.opponent() } else { turn }
    }

    fn mover(&self, turn: Option<Colour>) -> std::result::Result<Option<Colour>, String> {
        agreed("--to-move", self.to_move, turn.map(|turn| self.side(turn))).map_err(|cause| {
            match self.other_side {
                true => "--to-move names the input's side, and --other-side the other: drop one"
                    .to_owned(),
                false => format!("{cause}, or add --other-side"),
            }
        })
    }
}
