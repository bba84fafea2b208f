//! A stone and the cells that it can see along one line.

use super::layout::REACH;

/// Which rows win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WinningRow {
    FiveOrMore,
    ExactlyFive,
}

/// The bit of the stone. Each side has five cells, and room for a wall beyond them.
pub(super) const CENTRE: u32 = 6;
pub(super) const SIDE_CODES: u64 = 1 << CENTRE;
pub(super) const LINE_CODES: usize = 1 << (2 * CENTRE + 1);

/// The lowest and the highest set bit are walls, and the set bits between them are own stones.
///
/// A wall is the nearest enemy stone or edge, or else the end of the window. No row passes it, so
/// what lies beyond is dropped: that leaves 63 x 63 of the 3^10 windows.
#[derive(Clone, Copy, Debug)]
pub(super) struct WalledLine(pub u32);

impl WalledLine {
    /// `None` if a side has no wall.
    pub fn from_sides(before: u64, after: u64) -> Option<Self> {
        let bits = before | 1 << CENTRE | after << (CENTRE + 1);
        (before != 0 && after != 0).then_some(Self(bits as u32))
    }

    fn walls(self) -> (u32, u32) {
        (self.0.trailing_zeros(), self.0.ilog2())
    }

    /// The empty cells that are near enough to share a five with the stone.
    pub fn empty_cells(self) -> impl Iterator<Item = u32> {
        let (low, high) = self.walls();
        ((low + 1).max(CENTRE - REACH)..high.min(CENTRE + REACH + 1))
            .filter(move |cell| self.0 >> cell & 1 == 0)
    }

    pub fn with_own(self, cell: u32) -> Self {
        Self(self.0 | 1 << cell)
    }

    pub fn with_enemy(self, cell: u32) -> Self {
        let kept = if cell < CENTRE { u32::MAX << cell } else { (1 << cell) - 1 };
        Self(self.0 & kept | 1 << cell)
    }

    /// The length of the unbroken row that the stone is part of.
    pub fn row(self) -> u32 {
        let (low, high) = self.walls();
        let own = self.0 ^ 1 << low ^ 1 << high;
        (own >> CENTRE).trailing_ones() + (own << (u32::BITS - CENTRE)).leading_ones()
    }
}
