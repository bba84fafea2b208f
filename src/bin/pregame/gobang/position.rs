//! Plays a record out on a board, with what the flags add to it.

use std::fmt::Display;
use std::path::PathBuf;

use pregame::gobang::{Board, BoardError, Colour, Point, Rule};

use super::read::{self, Action, Record, Source, Spot, Step};
use crate::failure::{Failure, Result};
use crate::input::{Bytes, Text, located};

const DEFAULT_SIZE: usize = 15;

#[derive(Debug, clap::Args)]
pub struct Flags {
    /// A Gomocup psq, an SGF, a move list or JSON lines; standard input if `-` or left out
    file: Option<PathBuf>,

    /// A move list such as h8i9j10, in place of a file
    #[arg(long, value_name = "LIST", conflicts_with = "file")]
    moves: Option<String>,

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
}

#[derive(Debug)]
pub struct Position {
    /// The line where its record starts.
    pub line: usize,
    /// Under freestyle if nothing gives a rule.
    pub board: Board,
    pub rule: Option<Rule>,
    pub to_move: Option<Colour>,
}

impl Flags {
    pub fn source(&self) -> Result<Source> {
        match &self.moves {
            Some(moves) => Ok(Source::Moves(Text::new("--moves", moves.clone())?)),
            None => Source::new(Bytes::read(self.file.as_deref())?),
        }
    }

    /// `fixed_rule` is for a question that has a rule of its own.
    pub fn position(
        &self,
        name: &str,
        record: &Record,
        fixed_rule: Option<Rule>,
    ) -> Result<Position> {
        let error = |cause| Failure::Input(located(name, record.line, cause));
        let size = agreed("--board", self.board, record.size).map_err(error)?;
        let rule = fixed_rule.or(agreed("--rule", self.rule, record.rule).map_err(error)?);
        let mut game = Game { size: size.unwrap_or(DEFAULT_SIZE), ..Game::default() };
        for Step { line, action } in &record.steps {
            if let Action::Move(colour, _) = action
                && self.after == Some(game.moves)
            {
                game.turn = Some(*colour);
                break;
            }
            game.apply(action).map_err(|cause| Failure::Input(located(name, *line, cause)))?;
        }
        let board = game
            .board(rule.unwrap_or(Rule::Freestyle))
            .map_err(|cause| error(cause.to_string()))?;
        let Game { moves, turn, .. } = game;
        match self.after {
            Some(_) if record.is_diagram => {
                return Err(error("a JSON position has no moves: drop --after".to_owned()));
            }
            Some(after) if after > moves => {
                return Err(error(format!(
                    "--after {after} is past the record's last move, number {moves}"
                )));
            }
            _ => {}
        }
        let to_move = agreed("--to-move", self.to_move, turn).map_err(error)?;
        let to_move = to_move.or_else(|| turn_by_count(&board).filter(|_| !record.is_diagram));
        Ok(Position { line: record.line, board, rule, to_move })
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

/// A record as far as it has been played. Unlike a [`Board`], it can lose any of its stones.
#[derive(Default)]
struct Game {
    size: usize,
    stones: Vec<(Point, Colour)>,
    moves: usize,
    turn: Option<Colour>,
}

impl Game {
    fn apply(&mut self, action: &Action) -> std::result::Result<(), String> {
        match action {
            Action::Move(colour, spot) => {
                (self.moves, self.turn) = (self.moves + 1, Some(colour.opponent()));
                let placed = spot.as_ref().map_or(Ok(()), |spot| self.place(spot, *colour));
                placed.map_err(|cause| format!("move {}, {cause}", self.moves))?;
            }
            Action::Add(colour, spot) => {
                self.place(spot, *colour).map_err(|cause| format!("{colour}'s stone, {cause}"))?;
            }
            Action::Remove(spot) => {
                let point =
                    self.point(spot).map_err(|cause| format!("the point to clear, {cause}"))?;
                self.stones.retain(|stone| stone.0 != point);
            }
            Action::Turn(colour) => self.turn = Some(*colour),
        }
        Ok(())
    }

    fn point(&self, spot: &Spot) -> std::result::Result<Point, String> {
        let (size, written) = (self.size, &spot.written);
        let cause = || format!("{written}, is off the {size}x{size} board: check it, or the size");
        spot.on(size).ok_or_else(cause)
    }

    fn place(&mut self, spot: &Spot, colour: Colour) -> std::result::Result<(), String> {
        let point = self.point(spot)?;
        if self.stones.iter().any(|stone| stone.0 == point) {
            return Err(format!(
                "{}, cannot be played: {}",
                spot.written,
                BoardError::Taken(point)
            ));
        }
        self.stones.push((point, colour));
        Ok(())
    }

    fn board(&self, rule: Rule) -> std::result::Result<Board, BoardError> {
        let mut board = Board::new(self.size, rule)?;
        self.stones.iter().try_for_each(|&(point, colour)| board.place(point, colour))?;
        Ok(board)
    }
}
