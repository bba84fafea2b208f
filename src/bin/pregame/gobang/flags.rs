//! The flags that say where the records are, and add to them.

use std::path::PathBuf;

use pregame::gobang::{Colour, Rule};
use pregame::internal::questions::gobang::position::Reading;
use pregame::internal::records::{self as read, Hints, Source};

use super::answers::read_all;
use crate::failure::Result;
use crate::input::Text;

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
    pub fn reading(&self, fixed_rule: Option<Rule>) -> Reading {
        let &Self { after, to_move, other_side, .. } = self;
        Reading { hints: self.hints(), after, to_move, other_side, fixed_rule }
    }
}
