//! Reads games and positions from files. Each format gives a `Transcript`, which is then played out.

pub(crate) mod diagram;
pub(crate) mod game;
mod json;
mod move_text;
mod moves;
mod offsets;
mod playok;
mod psq;
mod rif;
mod sgf;
pub(crate) mod source;
pub(crate) mod transcript;

use std::fmt;

use self::source::Source;
use self::transcript::Hints;
use super::{Board, Colour, Point, Rule};
use crate::internal::failure::Failure;
use crate::internal::text::Bytes;

/// Reads SGF, Gomocup's psq and offsets, PlayOK, RIF, move lists, diagrams and JSON lines. The format
/// is told from the content. It needs the feature `records`.
///
/// Messages are the command's, so they call the settings `--board`, `--rule` and `--game-per-line`.
///
/// ```
/// use pregame::gobang::{Colour, RecordReader, Rule};
///
/// let mut games = RecordReader::new().read("game.sgf", b"(;GM[4]SZ[15]RU[renju];B[hh];W[ig])");
/// let game = games.next().unwrap()?;
/// assert_eq!((game.rule(), game.to_move()), (Some(Rule::Renju), Some(Colour::Black)));
/// assert_eq!(game.board().stone("i9".parse()?), Some(Colour::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RecordReader(Hints);

/// A game or a position, from a [`RecordReader`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    line: usize,
    pub(crate) rule: Option<Rule>,
    to_move: Option<Colour>,
    notes: Vec<String>,
    size: usize,
    stones: Vec<(Point, Colour)>,
    stretches: Vec<Stretch>,
}

/// Moves with no setup between them, and the stones that they start from.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stretch {
    stones: Vec<(Point, Colour)>,
    moves: Vec<(Colour, Option<Point>)>,
}

/// Why a game cannot be read. `Display` names the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError(Failure);

impl RecordReader {
    /// A reader that assumes a board of 15 points a side, and no rule.
    pub fn new() -> Self {
        Self::default()
    }

    /// The points a side, for a game that does not say.
    pub fn size(self, size: usize) -> Self {
        Self(Hints { size: Some(size), ..self.0 })
    }

    /// The rule, for a game that does not say. It also lets an SGF be read that is marked as Go, as
    /// some renju programs mark theirs.
    pub fn rule(self, rule: Rule) -> Self {
        Self(Hints { rule: Some(rule), ..self.0 })
    }

    /// Whether each line of a move list is a game of its own.
    pub fn game_per_line(self, is_game_per_line: bool) -> Self {
        Self(Hints { is_game_per_line, ..self.0 })
    }

    /// Each game of a file, or why it cannot be played out. Damage that hides where the next game
    /// starts ends the list with an error. Messages call the file `name`.
    pub fn read<'a>(
        &self,
        name: &'a str,
        bytes: &'a [u8],
    ) -> impl Iterator<Item = Result<Record, RecordError>> + use<'a> {
        let mut records = Vec::new();
        let source =
            Bytes::new(name.to_owned(), bytes.to_vec()).and_then(|it| Source::new(it, self.0));
        let outcome = source.and_then(|source| {
            source.each_record(self.0, &mut |transcript| {
                records.push(transcript.play(name, self.0.yielding_to(&transcript), None).map(
                    |mut record| {
                        let counted =
                            || game::turn_by_count(&record).filter(|_| !transcript.is_diagram);
                        record.to_move = record.to_move.or_else(counted);
                        record
                    },
                ));
                Ok(())
            })
        });
        records.into_iter().chain(outcome.err().map(Err)).map(|it| it.map_err(RecordError))
    }
}

impl Record {
    /// The line of the file where it starts, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The rule, if the file or the reader gives one.
    #[must_use]
    pub fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// Who moves next, if the file says so or the stones of a game show it.
    #[must_use]
    pub fn to_move(&self) -> Option<Colour> {
        self.to_move
    }

    /// What a user should be told of how it was read.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// The last position. If there is no [`rule`](Self::rule) it is under freestyle, so nothing is forbidden.
    #[must_use]
    pub fn board(&self) -> Board {
        self.holding(&self.stones)
    }

    /// Each run of moves with no setup stones between them, and the board that it starts from. Most
    /// games are one run, and a diagram has none. A move with no point is a pass.
    pub fn stretches(
        &self,
    ) -> impl Iterator<Item = (Board, impl ExactSizeIterator<Item = (Colour, Option<Point>)>)> {
        self.stretches
            .iter()
            .map(|stretch| (self.holding(&stretch.stones), stretch.moves.iter().copied()))
    }

    fn holding(&self, stones: &[(Point, Colour)]) -> Board {
        let mut board = Board::new(self.size, self.rule.unwrap_or(Rule::Freestyle))
            .expect("the size was checked");
        stones
            .iter()
            .for_each(|&(point, colour)| board.place(point, colour).expect("it was played out"));
        board
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for RecordError {}
