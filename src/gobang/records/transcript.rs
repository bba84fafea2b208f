//! A game as a file gives it, before it is played out, and what the formats' readers share.

use crate::gobang::{Board, Colour, Point, Rule};

use crate::internal::failure::{Failure, Result};
use crate::internal::text::{Text, located, quoted};

pub const DEFAULT_SIZE: usize = 15;

/// The most moves and setup stones of one game. The largest board has 676 points.
pub(super) const MOST_STEPS: usize = 10_000;

/// What the flags say, as far as it changes how a file is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    pub is_game_per_line: bool,
}

impl Hints {
    /// As defaults, which the `transcript` may overrule. A flag of the command must agree with it.
    pub fn yielding_to(self, transcript: &Transcript) -> Self {
        Self { size: transcript.size.or(self.size), rule: transcript.rule.or(self.rule), ..self }
    }
}

/// A game or a diagram, as far as its file describes it.
#[derive(Debug, Default)]
pub struct Transcript {
    /// The line where it starts.
    pub line: usize,
    pub size: Option<usize>,
    pub rule: Option<Rule>,
    /// A diagram has no moves, and its stones say nothing about whose turn it is.
    pub is_diagram: bool,
    pub steps: Vec<Step>,
    /// What the user should know about how it was read, each with its line.
    pub notes: Vec<(usize, String)>,
    /// Why its moves cannot be read, in a format where the next game still can.
    pub fault: Option<String>,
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
    pub(super) column: usize,
    pub(super) row: Row,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Row {
    FromBottom(usize),
    FromTop(usize),
}

impl Spot {
    /// A letter and digits, such as `h8`.
    pub(super) fn named(name: &str) -> Option<Self> {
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
pub(super) fn count(digits: &str) -> Option<usize> {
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
pub(super) fn square(width: &str, height: &str) -> std::result::Result<usize, String> {
    match (size(width)?, size(height)?) {
        (width, height) if width == height => Ok(width),
        (width, height) => Err(format!("the board is {width}x{height}, but it must be square")),
    }
}

pub fn rule(text: &str) -> std::result::Result<Rule, String> {
    let unknown = |_| format!("{} is not a rule: use freestyle, standard or renju", quoted(text));
    text.trim().parse().map_err(unknown)
}

pub fn colour(text: &str) -> std::result::Result<Colour, String> {
    text.trim().parse().map_err(|_| format!("{} is not a colour: use black or white", quoted(text)))
}

/// The lines that are not blank, trimmed, each with its number.
pub(super) fn lines(input: &Text) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(input.text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty())
}

impl Transcript {
    pub(super) fn push(&mut self, name: &str, line: usize, action: Action) -> Result<()> {
        if self.steps.len() == MOST_STEPS {
            let cause =
                format!("the game has more than the limit of {MOST_STEPS} moves and stones");
            return Err(Failure::Limit(located(name, line, cause)));
        }
        self.steps.push(Step { line, action });
        Ok(())
    }

    /// Adds a move or a pass to a record that holds only moves, Black's first.
    pub(super) fn push_alternating(
        &mut self,
        name: &str,
        line: usize,
        spot: Option<Spot>,
    ) -> Result<()> {
        let colour = [Colour::Black, Colour::White][self.steps.len() % 2];
        self.push(name, line, Action::Move(colour, spot))
    }
}
