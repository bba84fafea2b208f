//! Names a line by what one more stone can make of it.

use super::layout::{self, CellSet, REACH, Shape};

/// A set of shapes, one bit each.
type Shapes = u32;

const FOURS: Shapes = Shape::Four.bit() | Shape::DoubleFour.bit() | Shape::OpenFour.bit();

/// A line has the first of these shapes whose next step one more stone can make.
const LADDER: [(Shape, Shapes); 5] = [
    (Shape::Four, Shape::Five.bit()),
    (Shape::OpenThree, Shape::OpenFour.bit()),
    (Shape::ClosedThree, FOURS),
    (Shape::OpenTwo, Shape::OpenThree.bit()),
    (Shape::ClosedTwo, Shape::ClosedThree.bit()),
];

impl Shape {
    const fn bit(self) -> Shapes {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug)]
struct WindowClass {
    shape: Shape,
    /// The place on the ladder, which the three kinds of four share.
    rung: Option<usize>,
    completions: CellSet,
}

#[derive(Debug)]
pub(super) struct Classifier {
    goal: WinningRow,
    known: Vec<Option<WindowClass>>,
}

impl Classifier {
    pub fn new(goal: WinningRow) -> Self {
        Self { goal, known: vec![None; LINE_CODES] }
    }

    /// The shape, and the cells that complete it, that stop it, and that make a four of a three.
    pub fn entry(&mut self, line: WalledLine) -> u32 {
        let WindowClass { shape, rung, completions } = self.class(line);
        let stops =
            cells(line, |cell| rung.is_some() && self.class(line.with_enemy(cell)).rung != rung);
        let is_three = matches!(shape, Shape::OpenThree | Shape::ClosedThree);
        let fours = if is_three { self.making(line, FOURS) } else { 0 };
        layout::entry(shape, completions, stops, fours)
    }

    fn class(&mut self, line: WalledLine) -> WindowClass {
        let class = self.known[line.0 as usize].unwrap_or_else(|| self.classify(line));
        self.known[line.0 as usize] = Some(class);
        class
    }

    fn classify(&mut self, line: WalledLine) -> WindowClass {
        let settled = |shape| WindowClass { shape, rung: None, completions: 0 };
        let row = line.row();
        if row > 5 && self.goal == WinningRow::ExactlyFive {
            return settled(Shape::Overline);
        }
        if row >= 5 {
            return settled(Shape::Five);
        }
        for (rung, &(shape, next)) in LADDER.iter().enumerate() {
            let completions = self.making(line, next);
            let shape = match (shape, completions.count_ones()) {
                (_, 0) => continue,
                (Shape::Four, 2) if row == 4 => Shape::OpenFour,
                (Shape::Four, 2) => Shape::DoubleFour,
                _ => shape,
            };
            return WindowClass { shape, rung: Some(rung), completions };
        }
        settled(Shape::Nothing)
    }

    /// The cells where one more stone makes one of `shapes`.
    fn making(&mut self, line: WalledLine, shapes: Shapes) -> CellSet {
        cells(line, |cell| self.class(line.with_own(cell)).shape.bit() & shapes != 0)
    }
}

fn cells(line: WalledLine, mut is_chosen: impl FnMut(u32) -> bool) -> CellSet {
    let mut chosen = 0;
    for cell in line.empty_cells() {
        chosen |= u32::from(is_chosen(cell)) << (cell + REACH - CENTRE);
    }
    chosen
}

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
