//! Renju's forbidden points by walking along the lines of an array, with no table.

use pregame::gobang::{Board, Colour, Point};

/// A 15x15 board and a border.
const WIDTH: usize = 17;
const STEPS: [usize; 4] = [1, WIDTH - 1, WIDTH, WIDTH + 1];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Black,
    Blocked,
}

#[derive(Clone)]
pub struct Grid([Cell; WIDTH * WIDTH]);

/// What lies on one side of a point: black stones, then perhaps a gap and more black stones.
#[derive(Clone, Copy)]
struct Side {
    touching: usize,
    gap: Option<usize>,
    beyond: usize,
}

#[derive(PartialEq, Eq)]
enum Ruling {
    Five,
    Allowed,
    Forbidden,
}

fn index(column: usize, row: usize) -> usize {
    (column + 1) * WIDTH + row + 1
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let mut cells = [Cell::Blocked; WIDTH * WIDTH];
        for point in board.points() {
            cells[index(point.column(), point.row())] = match board.stone(point) {
                None => Cell::Empty,
                Some(Colour::Black) => Cell::Black,
                Some(Colour::White) => Cell::Blocked,
            };
        }
        Self(cells)
    }

    pub fn forbidden(&mut self) -> impl Iterator<Item = Point> {
        (0..15 * 15).map(|at| (at / 15, at % 15)).filter_map(|(column, row)| {
            let at = index(column, row);
            let is_forbidden = self.0[at] == Cell::Empty && self.ruling(at) == Ruling::Forbidden;
            Point::new(column, row).filter(|_| is_forbidden)
        })
    }

    /// How many black stones follow `at`, and the cell after them.
    fn run(&self, mut at: usize, step: usize) -> (usize, usize) {
        let mut len = 0;
        loop {
            at = at.wrapping_add(step);
            if self.0[at] != Cell::Black {
                return (len, at);
            }
            len += 1;
        }
    }

    fn sides(&self, at: usize, step: usize) -> [Side; 2] {
        [step, step.wrapping_neg()].map(|step| {
            let (touching, end) = self.run(at, step);
            let gap = (self.0[end] == Cell::Empty).then_some(end);
            Side { touching, gap, beyond: gap.map_or(0, |gap| self.run(gap, step).0) }
        })
    }

    fn ruling(&mut self, at: usize) -> Ruling {
        let (mut has_overline, mut fours, mut threes) = (false, 0, 0);
        let mut growths = [[None; 2]; 4];
        for (step, growths) in STEPS.into_iter().zip(&mut growths) {
            let sides = self.sides(at, step);
            let row = 1 + sides[0].touching + sides[1].touching;
            let gaps_making =
                |len| sides.map(|side| side.gap.filter(|_| row + 1 + side.beyond == len));
            match (row, gaps_making(5).iter().flatten().count()) {
                (5, _) => return Ruling::Five,
                (6.., _) => has_overline = true,
                (4, 2) => fours += 1,
                (_, 0) => {
                    *growths = gaps_making(4);
                    threes += usize::from(*growths != [None; 2]);
                }
                (_, count) => fours += count,
            }
        }
        if has_overline || fours > 1 {
            return Ruling::Forbidden;
        }
        if threes > 1 {
            self.0[at] = Cell::Black;
            let counts = |(step, growths): &(usize, [Option<usize>; 2])| {
                growths.iter().flatten().any(|&next| {
                    let is_open =
                        self.sides(next, *step).iter().all(|it| it.gap.is_some() && it.beyond == 0);
                    is_open && self.ruling(next) == Ruling::Allowed
                })
            };
            threes = STEPS.into_iter().zip(growths).filter(counts).take(2).count();
            self.0[at] = Cell::Empty;
        }
        if threes > 1 { Ruling::Forbidden } else { Ruling::Allowed }
    }
}
