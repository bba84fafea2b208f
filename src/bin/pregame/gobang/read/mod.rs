//! Reads the formats of a bounded board. Each gives [`Record`]s, and knows no rule of the game.

mod json;
mod moves;
mod psq;
mod sgf;
mod sgf_tokens;

use pregame::gobang::{Board, Colour, Point, Rule};

use crate::failure::{Failure, Result};
use crate::input::{Bytes, Text, located, quoted};

/// The most moves and setup stones of one game. The largest board has 676 points.
const MOST_STEPS: usize = 10_000;
const MOST_RECORDS: usize = 1_000_000;
/// Nine bytes of SGF can set up a whole board, so a file's size does not bound this.
const MOST_STEPS_IN_ALL: usize = 20_000_000;

/// A game or a diagram, as far as its file describes it.
#[derive(Debug, Default)]
pub struct Record {
    /// The line where it starts.
    pub line: usize,
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    /// A diagram has no moves, and its stones say nothing about whose turn it is.
    pub is_diagram: bool,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Step {
    pub line: usize,
    pub action: Action,
}

#[derive(Debug)]
pub enum Action {
    /// A move, or with no spot a pass.
    Move(Colour, Option<Spot>),
    Add(Colour, Spot),
    Remove(Spot),
    Turn(Colour),
}

/// A point as a file gives it, perhaps before the size of the board is known.
#[derive(Debug)]
pub struct Spot {
    /// As a message quotes it.
    pub written: String,
    /// Counted from 1, as the row is.
    column: usize,
    row: Row,
}

#[derive(Clone, Copy, Debug)]
enum Row {
    FromBottom(usize),
    FromTop(usize),
}

impl Spot {
    /// A letter and digits, such as `h8`.
    fn named(name: &str) -> Option<Self> {
        let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let column = usize::from(letter.to_ascii_lowercase() - b'a') + 1;
        Some(Self { written: quoted(name), column, row: Row::FromBottom(count(&name[1..])?) })
    }

    /// `None` if it is off a board of this size.
    pub fn on(&self, size: usize) -> Option<Point> {
        let (column, row) = match self.row {
            Row::FromBottom(row) => (self.column.checked_sub(1)?, row.checked_sub(1)?),
            Row::FromTop(row) => (self.column.checked_sub(1)?, size.checked_sub(row)?),
        };
        Point::new(column, row).filter(|_| column < size && row < size)
    }
}

/// Plain digits. A number too large to hold is as far off any board as the largest that fits.
fn count(digits: &str) -> Option<usize> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

pub fn size(text: &str) -> std::result::Result<usize, String> {
    count(text.trim()).filter(|size| Board::SIZES.contains(size)).ok_or_else(|| {
        let (least, most) = Board::SIZES.into_inner();
        format!("a board has {least} to {most} points a side, not {}", quoted(text))
    })
}

/// The size of a board that is given by both its sides.
fn square(width: &str, height: &str) -> std::result::Result<usize, String> {
    match (size(width)?, size(height)?) {
        (width, height) if width == height => Ok(width),
        (width, height) => Err(format!("the board is {width}x{height}, but it must be square")),
    }
}

pub fn rule(text: &str) -> std::result::Result<Rule, String> {
    let mut rules = [Rule::Freestyle, Rule::Standard, Rule::Renju].into_iter();
    (rules.find(|rule| rule.to_string().eq_ignore_ascii_case(text.trim())))
        .ok_or_else(|| format!("{} is not a rule: use freestyle, standard or renju", quoted(text)))
}

pub fn colour(text: &str) -> std::result::Result<Colour, String> {
    let mut colours = [Colour::Black, Colour::White].into_iter();
    (colours.find(|colour| colour.to_string().eq_ignore_ascii_case(text.trim())))
        .ok_or_else(|| format!("{} is not a colour: use black or white", quoted(text)))
}

impl Record {
    fn push(&mut self, name: &str, line: usize, action: Action) -> Result<()> {
        if self.steps.len() == MOST_STEPS {
            let cause =
                format!("the game has more than the limit of {MOST_STEPS} moves and stones");
            return Err(Failure::Limit(located(name, line, cause)));
        }
        self.steps.push(Step { line, action });
        Ok(())
    }

    /// Adds a move to a record that holds only moves, Black's first.
    fn push_alternating(&mut self, name: &str, line: usize, spot: Spot) -> Result<()> {
        let colour = [Colour::Black, Colour::White][self.steps.len() % 2];
        self.push(name, line, Action::Move(colour, Some(spot)))
    }
}

/// An input, whose format is told by how it starts.
#[derive(Debug)]
pub enum Source {
    /// Kept as bytes, because its comments may be in any encoding.
    Sgf(Bytes),
    Json(Text),
    Psq(Text),
    Moves(Text),
}

impl Source {
    pub fn new(input: Bytes) -> Result<Self> {
        if input.bytes.trim_ascii_start().starts_with(b"(") {
            return Ok(Self::Sgf(input));
        }
        let input = input.into_text()?;
        Ok(match input.text.trim_start() {
            start if start.starts_with(['{', '[']) => Self::Json(input),
            start if psq::starts(start) => Self::Psq(input),
            _ => Self::Moves(input),
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Sgf(input) => &input.name,
            Self::Json(input) | Self::Psq(input) | Self::Moves(input) => &input.name,
        }
    }

    pub fn each_record(&self, mut visit: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let (mut records, mut steps) = (0, 0);
        let mut visit = |record: Record| {
            (records, steps) = (records + 1, steps + record.steps.len());
            if records > MOST_RECORDS || steps > MOST_STEPS_IN_ALL {
                let cause = format!(
                    "the file passes the limit of {MOST_RECORDS} positions, or of \
                     {MOST_STEPS_IN_ALL} moves and stones: split it"
                );
                return Err(Failure::Limit(located(self.name(), record.line, cause)));
            }
            visit(record)
        };
        match self {
            Self::Sgf(input) => sgf::each_record(input, visit),
            Self::Json(input) => json::each_record(input, visit),
            Self::Psq(input) => visit(psq::record(input)?),
            Self::Moves(input) => visit(moves::record(input)?),
        }
    }
}
