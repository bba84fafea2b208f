//! Plays a record out on a board, with what the flags add to it.

use std::fmt::Display;
use std::path::PathBuf;

use pregame::gobang::{Board, Colour, Rule};

use super::answers::read_all;
use super::game::{self, Game, Variation};
use super::read::{self, Action, DEFAULT_SIZE, Hints, Record, Source, Step};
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
    /// The moves that led to it.
    pub stretches: Vec<Variation>,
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
        Hints {
            size: self.board,
            has_rule: self.rule.is_some(),
            is_game_per_line: self.game_per_line,
        }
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
        record: &Record,
        fixed_rule: Option<Rule>,
    ) -> Result<Position> {
        if let Some(fault) = &record.fault {
            return Err(Failure::Input(fault.clone()));
        }
        let error = |cause| Failure::Input(located(name, record.line, cause));
        let size = agreed("--board", self.board, record.size).map_err(error)?;
        let rule = fixed_rule.or(agreed("--rule", self.rule, record.rule).map_err(error)?);
        let (size, is_diagram) = (size.unwrap_or(DEFAULT_SIZE), record.is_diagram);
        let mut game = Game { size, is_diagram, ..Game::default() };
        for Step { line, action } in &record.steps {
            if let Action::Move(colour, _) = action
                && self.after == Some(game.moves)
            {
                game.turn = Some(*colour);
                break;
            }
            game.apply(action).map_err(|cause| Failure::Input(located(name, *line, cause)))?;
        }
        let Game { stones, stretches, moves, turn, .. } = game;
        let board = game::board(size, rule.unwrap_or(Rule::Freestyle), &stones)
            .map_err(|cause| error(cause.to_string()))?;
        match self.after {
            Some(_) if is_diagram => {
                return Err(error(
                    "a diagram or JSON position has no moves: drop --after".to_owned(),
                ));
            }
            Some(after) if after > moves => {
                return Err(error(format!(
                    "--after {after} is past the record's last move, number {moves}"
                )));
            }
            _ => {}
        }
        let to_move = self.mover(turn).map_err(error)?;
        let counted = || turn_by_count(&board).filter(|_| !is_diagram).map(|it| self.side(it));
        let (to_move, place) = (to_move.or_else(counted), format!("{name}, line {}", record.line));
        Ok(Position { place, board, rule, to_move, is_diagram, stretches })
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

fn agreed<T: PartialEq + Display>(
    flag: &str,
    given: Option<T>,
    found: Option<T>,
) -> std::result::Result<Option<T>, String> {
    match (given, found) {
        (Some(given), Some(found)) if given != found => {
            let cause = format!("{flag} {given} contradicts the input, which says {found}");
            Err(cause.to_lowercase() + ": drop the flag")
        }
        (given, found) => Ok(given.or(found)),
    }
}

/// Whose turn it is if the stones were played in turn.
fn turn_by_count(board: &Board) -> Option<Colour> {
    let black = board.stones().filter(|&(_, colour)| colour == Colour::Black).count();
    match (2 * black).checked_sub(board.stones().len())? {
        0 => Some(Colour::Black),
        1 => Some(Colour::White),
        _ => None,
    }
}
