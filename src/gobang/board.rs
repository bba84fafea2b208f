//! A bounded board.

use core::fmt;
use core::ops::RangeInclusive;

use super::lines::Lines;
use super::point::LARGEST_SIDE;
use super::suspects::Suspects;
use super::{Colour, Direction, Foul, Pattern, Point, Rule, renju};

/// A square board under one rule, whose patterns [`place`](Self::place) and [`undo`](Self::undo)
/// keep up to date. It needs no heap.
///
/// It holds diagrams as well as games, so it leaves whose turn it is, and what a foul costs, to
/// the caller. Boards are equal if they have the same size, rule and stones, in whatever order.
///
/// ```
/// use pregame::gobang::{Board, Colour, Direction, Rule, Shape};
///
/// let mut board = Board::new(15, Rule::Standard)?;
/// for point in ["a1", "b1", "c1", "d1"] {
///     board.place(point.parse()?, Colour::White)?;
/// }
/// let e1 = "e1".parse()?;
/// let pattern = board.pattern(e1, Direction::Horizontal, Colour::White);
/// assert_eq!(pattern.map(|pattern| pattern.shape()), Some(Shape::Five));
///
/// board.place(e1, Colour::White)?;
/// assert_eq!(board.winner(), Some(Colour::White));
/// assert_eq!(board.undo(), Some((e1, Colour::White)));
/// assert_eq!(board.winner(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board {
    size: usize,
    rule: Rule,
    pub(super) lines: Lines,
    /// Empty unless the rule is renju.
    suspects: Suspects,
    history: [Point; LARGEST_SIDE * LARGEST_SIDE],
    placed: usize,
    /// How many stones stood before the first that made five.
    first_five: Option<usize>,
}

impl Board {
    /// How many points a side a board may have.
    pub const SIZES: RangeInclusive<usize> = 5..=LARGEST_SIDE;

    /// An empty board of `size` points a side.
    ///
    /// # Errors
    ///
    /// If `size` is not within [`SIZES`](Self::SIZES).
    pub fn new(size: usize, rule: Rule) -> Result<Self, BoardError> {
        if !Self::SIZES.contains(&size) {
            return Err(BoardError::Size(size));
        }
        Ok(Self {
            size,
            rule,
            lines: Lines::new(size),
            suspects: Suspects::NONE,
            history: [Point::A1; _],
            placed: 0,
            first_five: None,
        })
    }

    /// The points a side.
    #[must_use]
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The rule that the board was made with.
    #[must_use]
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// Every point of the board, by column and then by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        Point::all(self.size)
    }

    /// The stone on `point`; `None` if it is empty or off the board.
    #[inline]
    #[must_use]
    pub const fn stone(&self, point: Point) -> Option<Colour> {
        match (self.lines.has(point, Colour::Black), self.lines.has(point, Colour::White)) {
            (true, false) => Some(Colour::Black),
            (false, true) => Some(Colour::White),
            _ => None,
        }
    }

    /// The stones, in the order that they were placed.
    pub fn stones(&self) -> impl DoubleEndedIterator<Item = (Point, Colour)> + ExactSizeIterator {
        self.history[..self.placed].iter().map(|&point| {
            match self.lines.has(point, Colour::Black) {
                true => (point, Colour::Black),
                false => (point, Colour::White),
            }
        })
    }

    /// Puts a stone on `point`, even a forbidden one: a referee asks [`foul`](Self::foul) first.
    ///
    /// # Errors
    ///
    /// If the point is off the board or taken. The board is then unchanged.
    pub fn place(&mut self, point: Point, colour: Colour) -> Result<(), BoardError> {
        if !self.lines.is_empty(point) {
            return Err(match self.stone(point) {
                Some(_) => BoardError::Taken(point),
                None => BoardError::OffBoard(point),
            });
        }
        if self.first_five.is_none() && self.makes_five(point, colour) {
            self.first_five = Some(self.placed);
        }
        self.history[self.placed] = point;
        self.placed += 1;
        self.toggle(point, colour);
        Ok(())
    }

    /// Takes back the last stone and returns it, or `None` if the board is empty.
    pub fn undo(&mut self) -> Option<(Point, Colour)> {
        let (point, colour) = self.stones().next_back()?;
        self.placed -= 1;
        self.first_five = self.first_five.filter(|&before| before < self.placed);
        self.toggle(point, colour);
        Some((point, colour))
    }

    fn toggle(&mut self, point: Point, colour: Colour) {
        self.lines.toggle(point, colour);
        if self.rule.restricts(Colour::Black) {
            self.suspects.update(&self.lines, point);
        }
    }

    /// What a stone of `colour` makes on `point`, whether it stands there yet or not. `None` if the
    /// point is off the board or has a stone of the other colour.
    #[inline]
    #[must_use]
    pub const fn pattern(
        &self,
        point: Point,
        direction: Direction,
        colour: Colour,
    ) -> Option<Pattern> {
        match self.lines.has(point, colour.opponent()) {
            true => None,
            false => Some(self.lines.pattern(point, direction, self.rule, colour)),
        }
    }

    fn makes_five(&self, point: Point, colour: Colour) -> bool {
        self.lines.makes_five(point, self.rule, colour)
    }

    /// Who has a winning row under the board's rule; if both have, whoever made it first.
    ///
    /// Only rows decide this. Under renju, Black's six is no win, and a foul is not remembered.
    #[must_use]
    pub fn winner(&self) -> Option<Colour> {
        // A later stone may have made six of the first five.
        let mut since = self.stones().skip(self.first_five?);
        since.find(|&(point, colour)| self.makes_five(point, colour)).map(|(_, colour)| colour)
    }

    /// Why renju forbids Black this point. `None` if it does not, if the point is taken or off the
    /// board, or if the rule is not renju.
    ///
    /// The rule for threes recurses. That takes nanoseconds in a game, but a contrived diagram can
    /// make it branch: give a stranger's diagram to [`foul_within`](Self::foul_within).
    #[inline]
    #[must_use]
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.foul_within(point, &mut { u64::MAX }).expect("2^64 positions take centuries")
    }

    /// As [`foul`](Self::foul), taking one from `positions_left` for each stone that it tries.
    ///
    /// # Errors
    ///
    /// [`BoardError::Limit`] if it needs more positions than are left.
    #[inline]
    pub fn foul_within(
        &self,
        point: Point,
        positions_left: &mut u64,
    ) -> Result<Option<Foul>, BoardError> {
        if !self.suspects.points.contains(point) || !self.lines.is_empty(point) {
            return Ok(None);
        }
        renju::foul(&mut self.lines.clone(), point, positions_left)
            .map_err(|_| BoardError::Limit(point))
    }

    /// Every point that has a [`foul`](Self::foul), by column and then by row.
    ///
    /// ```
    /// use pregame::gobang::{Board, Colour, Foul, Rule};
    ///
    /// let mut board = Board::new(15, Rule::Renju)?;
    /// for point in ["a1", "b1", "c1", "e1", "f1"] {
    ///     board.place(point.parse()?, Colour::Black)?;
    /// }
    /// assert!(board.forbidden().eq([("d1".parse()?, Foul::Overline)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forbidden(&self) -> impl Iterator<Item = (Point, Foul)> {
        self.suspects.points.points().filter_map(|point| Some((point, self.foul(point)?)))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.lines == other.lines
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("size", &self.size)
            .field("rule", &self.rule)
            .field("stones", &fmt::from_fn(|f| f.debug_map().entries(self.stones()).finish()))
            .finish()
    }
}

/// Why a [`Board`] cannot be made, a stone placed, or a point judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The size is not within [`Board::SIZES`].
    Size(usize),
    /// The point is off the board.
    OffBoard(Point),
    /// The point already has a stone.
    Taken(Point),
    /// [`Board::foul_within`] ran out of positions while judging this point.
    Limit(Point),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => {
                let (least, most) = Board::SIZES.into_inner();
                write!(f, "a board has {least} to {most} points a side, not {size}")
            }
            Self::OffBoard(point) => write!(f, "{point} is off the board"),
            Self::Taken(point) => write!(f, "{point} is already taken"),
            Self::Limit(point) => write!(f, "judging {point} met the limit on positions"),
        }
    }
}

impl core::error::Error for BoardError {}
