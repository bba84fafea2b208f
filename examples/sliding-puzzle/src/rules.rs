//! The rules of the 8-puzzle, for both the build script and the program.

pub const GAP: u8 = 0;

/// The tile on each cell of a 3x3 board, row by row. Each of 0 to 8 stands once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub [u8; 9]);

impl Board {
    pub const SOLVED: Self = Self([1, 2, 3, 4, 5, 6, 7, 8, GAP]);

    /// Each tile that can slide into the gap, and the board after it has.
    pub fn slides(self) -> impl Iterator<Item = (u8, Self)> {
        let gap = self.0.iter().position(|&tile| tile == GAP).expect("a board has a gap");
        let is_beside =
            move |cell: &usize| (cell / 3).abs_diff(gap / 3) + (cell % 3).abs_diff(gap % 3) == 1;
        (0..9).filter(is_beside).map(move |cell| {
            let mut slid = self;
            slid.0.swap(cell, gap);
            (self.0[cell], slid)
        })
    }

    /// The board's rank among all 9! orders of the tiles. Keys that lie so close together cost the
    /// table almost nothing.
    pub fn key(self) -> u64 {
        (0..9).fold(0, |rank, cell| {
            let smaller = self.0[cell..].iter().filter(|&&tile| tile < self.0[cell]).count();
            rank * (9 - cell as u64) + smaller as u64
        })
    }
}
