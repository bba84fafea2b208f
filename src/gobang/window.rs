//! The cells around a point on one line, and the lookup that classifies them.

use core::fmt::{self, Write};

use super::{Colour, Pattern, Rule};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/gobang_windows.rs"));
}

/// What a cell holds, as the player of a [`Window`]'s stone sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// No stone.
    Empty,
    /// A stone of the same colour.
    Own,
    /// An enemy stone, or a cell off the board.
    Blocked,
}

/// A stone and the five cells on each side of it, along one line.
///
/// Nothing behind a blocked cell can matter, so windows that differ only there are equal.
///
/// ```
/// use pregame::gobang::Cell::{Blocked, Empty, Own};
/// use pregame::gobang::{Colour, Pattern, Rule, Shape, Window};
///
/// // O . . X X * . X X . .
/// const WINDOW: Window =
///     Window::new([Blocked, Empty, Empty, Own, Own], [Empty, Own, Own, Empty, Empty]);
/// const FREESTYLE: Pattern = WINDOW.pattern(Rule::Freestyle, Colour::Black);
/// assert_eq!(FREESTYLE.shape(), Shape::Four);
/// assert!(FREESTYLE.completions().eq([1]));
///
/// // Filling the gap would make six.
/// assert_eq!(WINDOW.pattern(Rule::Standard, Colour::Black).shape(), Shape::ClosedThree);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Window {
    // Six bits a side, in the order of the line. The set bit furthest from the stone is a wall: the
    // nearest blocked cell, or else the end of the window. The other set bits are own stones.
    before: u8,
    after: u8,
}

const SIDE: u32 = 0b11_1111;

impl Window {
    /// The window whose line reads `before`, then the stone, then `after`.
    #[must_use]
    pub const fn new(before: [Cell; 5], after: [Cell; 5]) -> Self {
        let (mut own, mut blocked, mut bit) = (0, 0, 0);
        while bit < 11 {
            let cell = match bit {
                ..5 => before[bit],
                5 => Cell::Own,
                _ => after[bit - 6],
            };
            own |= (matches!(cell, Cell::Own) as u32) << bit;
            blocked |= (matches!(cell, Cell::Blocked) as u32) << bit;
            bit += 1;
        }
        Self::from_bits(own, blocked)
    }

    /// The window of a bitboard's line: bit `5 + n` is the cell at offset `n` from the stone.
    ///
    /// A cell that is set in both masks is blocked, so the edge can be set in both colours' lines.
    /// Bit 5 and the bits above 10 are not read, so a shifted line needs no mask.
    ///
    /// ```
    /// use pregame::gobang::{Colour, Rule, Shape, Window};
    ///
    /// let window = Window::from_bits(0b00011_0_00000, 0b00000_0_00001);
    /// assert_eq!(window.pattern(Rule::Renju, Colour::Black).shape(), Shape::OpenThree);
    /// ```
    #[inline]
    #[must_use]
    pub const fn from_bits(own: u32, blocked: u32) -> Self {
        let wall_before = 1_u32 << ((blocked << 1 | 1) & SIDE).ilog2();
        let walls_after = blocked >> 6 | 1 << 5;
        let wall_after = walls_after & walls_after.wrapping_neg();
        Self {
            before: ((own << 1 & wall_before.wrapping_neg() | wall_before) & SIDE) as u8,
            after: ((own >> 6 & (wall_after - 1) | wall_after) & SIDE) as u8,
        }
    }

    /// What the stone makes on this line, if it has this `colour`: one table lookup.
    #[inline]
    #[must_use]
    pub const fn pattern(self, rule: Rule, colour: Colour) -> Pattern {
        // The masks change nothing, but show the compiler that no bounds check is needed.
        let (before, after) = (self.before as u32 & SIDE, self.after as u32 & SIDE);
        let goal = rule.wants_exactly_five(colour) as u64;
        match generated::gobang_windows(goal, before as u64, after as u64) {
            Some(entry) => Pattern::from_entry(entry as u32),
            None => unreachable!(),
        }
    }
}

/// Shows the line as far as it matters, as in `Window(O..XX*.XX..)`.
impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = u32::from(self.before) | u32::from(self.after) << 7;
        let (low, high) = (line.trailing_zeros(), line.ilog2());
        f.write_str("Window(")?;
        for bit in low.max(1)..=high.min(11) {
            f.write_char(match bit {
                6 => '*',
                _ if bit == low || bit == high => 'O',
                _ if line >> bit & 1 == 1 => 'X',
                _ => '.',
            })?;
        }
        f.write_char(')')
    }
}
