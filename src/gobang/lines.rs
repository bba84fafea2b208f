//! A board's stones as bits along every line, so that any window is a shift away.

use super::{Colour, Direction, Pattern, Point, Rule, Shape, Window};

/// More than the 51 diagonals of the largest board, and a power of two to spare bounds checks.
const LINES: usize = 64;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lines {
    /// For each direction, line and colour, a bit for each stone. Bit 0 and the other cells off the
    /// board are set for both colours.
    bits: [[[u32; 2]; LINES]; 4],
    side: usize,
}

/// The line through `point`, and the point's bit in it.
#[inline]
pub(super) const fn locate(point: Point, direction: Direction) -> (usize, usize) {
    let (column, row) = (point.column(), point.row());
    let (line, place) = match direction {
        Direction::Horizontal => (row, column),
        Direction::Vertical => (column, row),
        Direction::Rising => (column + 31 - row, column),
        Direction::Falling => (column + row, column),
    };
    (line % LINES, place + 1)
}

impl Lines {
    pub fn new(side: usize) -> Self {
        let mut lines = Self { bits: [[[u32::MAX; 2]; LINES]; 4], side };
        for point in Point::all(side) {
            lines.toggle(point, Colour::Black);
            lines.toggle(point, Colour::White);
        }
        lines
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, colour: Colour) {
        for direction in Direction::ALL {
            let (line, bit) = locate(point, direction);
            self.bits[direction as usize][line][colour as usize] ^= 1 << bit;
        }
    }

    /// What `question` answers while a stone stands on the empty `point`.
    #[inline]
    pub fn with<T>(
        &mut self,
        point: Point,
        colour: Colour,
        question: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.toggle(point, colour);
        let answer = question(self);
        self.toggle(point, colour);
        answer
    }

    /// The line of `colour`, shifted to bring `point` to bit 5.
    #[inline]
    const fn around(&self, point: Point, direction: Direction, colour: Colour) -> u32 {
        let (line, bit) = locate(point, direction);
        ((self.bits[direction as usize][line][colour as usize] as u64) << 5 >> bit) as u32
    }

    /// Whether `point` has a stone of this colour, or is off the board.
    #[inline]
    pub const fn has(&self, point: Point, colour: Colour) -> bool {
        self.around(point, Direction::Vertical, colour) >> 5 & 1 == 1
    }

    #[inline]
    pub const fn is_empty(&self, point: Point) -> bool {
        !self.has(point, Colour::Black) && !self.has(point, Colour::White)
    }

    /// The empty points whose window along `direction` holds `point`.
    #[inline]
    pub fn empty_neighbours(
        &self,
        point: Point,
        direction: Direction,
    ) -> impl Iterator<Item = Point> {
        let (line, bit) = locate(point, direction);
        let [black, white] = self.bits[direction as usize][line];
        let mut empty = u64::from(!(black | white)) << 5 >> bit & 0b111_1101_1111;
        core::iter::from_fn(move || {
            let steps = (empty != 0).then(|| empty.trailing_zeros() as i32 - 5)?;
            empty &= empty - 1;
            Some(point.along(direction, steps))
        })
    }

    #[inline]
    pub const fn pattern(
        &self,
        point: Point,
        direction: Direction,
        rule: Rule,
        colour: Colour,
    ) -> Pattern {
        let own = self.around(point, direction, colour);
        let blocked = self.around(point, direction, colour.opponent());
        Window::from_bits(own, blocked).pattern(rule, colour)
    }

    #[inline]
    pub fn makes_five(&self, point: Point, rule: Rule, colour: Colour) -> bool {
        self.patterns(point, rule, colour).iter().any(|it| it.shape() == Shape::Five)
    }

    /// The patterns in the order of [`Direction::ALL`].
    #[inline(always)]
    pub const fn patterns(&self, point: Point, rule: Rule, colour: Colour) -> [Pattern; 4] {
        [
            self.pattern(point, Direction::Horizontal, rule, colour),
            self.pattern(point, Direction::Vertical, rule, colour),
            self.pattern(point, Direction::Rising, rule, colour),
            self.pattern(point, Direction::Falling, rule, colour),
        ]
    }
}

#[cfg(feature = "alloc")]
impl Lines {
    pub const fn side(&self) -> usize {
        self.side
    }

    /// The lines that have room for five.
    #[inline]
    pub const fn long_lines(&self, direction: Direction) -> core::ops::Range<usize> {
        match direction {
            Direction::Horizontal | Direction::Vertical => 0..self.side,
            Direction::Rising => 36 - self.side..27 + self.side,
            Direction::Falling => 4..2 * self.side - 5,
        }
    }

    #[inline]
    pub const fn line(&self, direction: Direction, line: usize, colour: Colour) -> u32 {
        self.bits[direction as usize][line % LINES][colour as usize]
    }

    /// Undoes [`locate`], for a bit on the board.
    #[inline]
    pub const fn point(direction: Direction, line: usize, bit: usize) -> Option<Point> {
        let place = bit - 1;
        match direction {
            Direction::Horizontal => Point::new(place, line),
            Direction::Vertical => Point::new(line, place),
            Direction::Rising => Point::new(place, place + 31 - line),
            Direction::Falling => Point::new(place, line - place),
        }
    }
}
