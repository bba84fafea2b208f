//! The rules of tic-tac-toe, for both the build script and the program.

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    X = 1,
    O = 2,
}

/// The cells, row by row. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board(pub [Option<Mark>; 9]);

impl Board {
    pub const EMPTY: Self = Self([None; 9]);

    pub fn to_move(self) -> Mark {
        if self.0.iter().flatten().count().is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    /// The board after a move, if the game goes on and `cell` is free.
    pub fn play(mut self, cell: usize) -> Option<Self> {
        let (mark, goes_on) = (self.to_move(), !self.is_over());
        let was_free = self.0.get_mut(cell)?.replace(mark).is_none();
        (goes_on && was_free).then_some(self)
    }

    /// Whether the last move made a line.
    pub fn is_lost(self) -> bool {
        let mut lines = LINES.iter().map(|line| line.map(|cell| self.0[cell]));
        lines.any(|[a, b, c]| a.is_some() && a == b && b == c)
    }

    pub fn is_over(self) -> bool {
        self.is_lost() || !self.0.contains(&None)
    }

    /// The cells as a number in base 3.
    pub fn key(self) -> u64 {
        self.0.iter().fold(0, |key, cell| 3 * key + cell.map_or(0, |mark| mark as u64))
    }
}
