//! Names a line by what one more stone can make of it.

use super::layout::{self, CellSet, REACH, Shape};
use super::line::{CENTRE, LINE_CODES, WalledLine, WinningRow};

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
