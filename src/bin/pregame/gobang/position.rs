//! Plays a record out on a board, with what the flags add to it.

use std::path::PathBuf;

use pregame::gobang::{Board, Colour, Record, Rule};
use pregame::internal::records::{self as read, Hints, Source, Transcript, agreed, turn_by_count};

use super::answers::read_all;
use crate::failure::{Failure, Result};
use crate::input::{Text, located};

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// SGF, Gomocup psq or offsets, PlayOK, RIF, move lists, diagrams or JSON lines; standard input
    /// if `-` or left out
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A move list such as h8i9j10, in place of a file
    #[arg(long, value_name = "LIST", conflicts_with = "files")]
    moves: Option<String>,

    /// Read each line of a move list as a game of its own
    #[arg(long)]
    game_per_line: bool,

    /// Stop a record after this many moves
    #[arg(long, value_name = "N")]
    after: Option<usize>,

    /// The points a side, from 5 to 26, if the input does not say [default: 15]
    #[arg(long, value_name = "N", value_parser = read::size)]
    board: Option<usize>,

    /// freestyle (five or more), standard (exactly five) or renju, if the input does not say
    #[arg(long, value_parser = read::rule)]
    pub rule: Option<Rule>,

    /// black or white, if the input does not say
    #[arg(long, value_name = "COLOUR", value_parser = read::colour)]
    to_move: Option<Colour>,

    /// Give the move to the other side than the input does
    #[arg(long)]
    other_side: bool,

    /// Say which file and game each answer is for
    #[arg(long)]
    pub label: bool,

    /// Print an error for a game that has no answer, and go on to the next
    #[arg(long)]
    pub keep_going: bool,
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
}

impl Flags {
    pub fn hints(&self) -> Hints {
        Hints { size: self.board, rule: self.rule, is_game_per_line: self.game_per_line }
    }

    pub fn sources(&self) -> Result<Vec<Source>> {
        match &self.moves {
            Some(moves) => {
                Ok(vec![Source::moves(Text::new("--moves", moves.clone())?, self.hints())])
            }
            None => read_all(&self.files, |input| Source::new(input, self.hints())),
        }
    }

    /// `fixed_rule` is for a question that has a rule of its own.
    pub fn position(
        &self,
        name: &str,
        transcript: &Transcript,
        fixed_rule: Option<Rule>,
    ) -> Result<Position> {
        let mut record = transcript.play(name, self.hints(), self.after)?;
        record.rule = fixed_rule.or(record.rule);
        let to_move = self
            .mover(record.to_move)
            .map_err(|cause| Failure::Input(located(name, record.line, cause)))?;
        let (is_diagram, place) = (transcript.is_diagram, format!("{name}, line {}", record.line));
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
