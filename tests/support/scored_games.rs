//! Games with a score, for tests and benchmarks.

#![allow(dead_code, reason = "each program uses its own games")]

use pregame_generator::{Scored, Turn};

fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(bit)
    })
}

/// A position is the set of lines that are drawn.
pub struct DotsAndBoxes {
    /// The boxes on either side of each line, as sets of lines. No position fills the outside.
    boxes: Vec<[u32; 2]>,
}

impl DotsAndBoxes {
    pub fn new(rows: u32, columns: u32) -> Self {
        let across = (rows + 1) * columns;
        let mut boxes = vec![[u32::MAX; 2]; (across + rows * (columns + 1)) as usize];
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let (top, left) = (row * columns + column, across + row * (columns + 1) + column);
            let lines = [top, top + columns, left, left + 1];
            for (side, line) in lines.into_iter().enumerate() {
                boxes[line as usize][side % 2] = lines.iter().map(|line| 1 << line).sum();
            }
        }
        Self { boxes }
    }

    pub fn keys(&self) -> u64 {
        1 << self.boxes.len()
    }
}

impl Scored for DotsAndBoxes {
    type Position = u32;

    fn key(&self, drawn: &u32) -> u64 {
        u64::from(*drawn)
    }

    fn ended(&self, drawn: &u32) -> Option<i32> {
        (u64::from(*drawn) == self.keys() - 1).then_some(0)
    }

    fn moves(&self, drawn: &u32, next: &mut Vec<Turn<u32>>) {
        for line in bits(!drawn & (self.keys() - 1) as u32) {
            let to = drawn | 1 << line;
            let gain = self.boxes[line as usize].iter().map(|it| i32::from(it & !to == 0)).sum();
            next.push(Turn { to, gain, again: gain > 0 });
        }
    }
}

/// Othello on 4x4, where empty cells go to nobody. A position is the mover's discs and the other's.
pub struct Othello;

impl Othello {
    pub const START: (u16, u16) = (0x0240, 0x0420);

    fn flipped((mine, theirs): (u16, u16), cell: u32) -> u16 {
        let line = |(step, from): (i32, u16)| {
            let onward =
                |bit: u16| if step > 0 { (bit & from) << step } else { (bit & from) >> -step };
            let (mut bit, mut passed) = (onward(1 << cell), 0);
            while bit & theirs != 0 {
                (passed, bit) = (passed | bit, onward(bit));
            }
            if bit & mine != 0 { passed } else { 0 }
        };
        let (east, west) = (0x7777, 0xeeee);
        let ways = [
            (1, east),
            (5, east),
            (-3, east),
            (-1, west),
            (3, west),
            (-5, west),
            (4, !0),
            (-4, !0),
        ];
        ways.into_iter().map(line).sum()
    }

    fn can_move(discs: (u16, u16)) -> bool {
        bits((!(discs.0 | discs.1)).into()).any(|cell| Self::flipped(discs, cell) != 0)
    }
}

impl Scored for Othello {
    type Position = (u16, u16);

    fn key(&self, &(mine, theirs): &(u16, u16)) -> u64 {
        u64::from(mine) << 16 | u64::from(theirs)
    }

    fn ended(&self, &(mine, theirs): &(u16, u16)) -> Option<i32> {
        let is_over = !Self::can_move((mine, theirs)) && !Self::can_move((theirs, mine));
        is_over.then(|| mine.count_ones() as i32 - theirs.count_ones() as i32)
    }

    fn moves(&self, &(mine, theirs): &(u16, u16), next: &mut Vec<Turn<(u16, u16)>>) {
        let turn = |to| Turn { to, gain: 0, again: false };
        for cell in bits((!(mine | theirs)).into()) {
            let flipped = Self::flipped((mine, theirs), cell);
            next.extend(
                (flipped != 0).then(|| turn((theirs ^ flipped, mine | flipped | 1 << cell))),
            );
        }
        if next.is_empty() {
            next.push(turn((theirs, mine)));
        }
    }
}

/// Kalah with four pits a side. A position is the mover's pits and then the other's, in the order of
/// sowing. The stores are no part of it.
pub struct Kalah;

impl Scored for Kalah {
    type Position = [u8; 8];

    fn key(&self, pits: &[u8; 8]) -> u64 {
        u64::from_le_bytes(*pits)
    }

    fn ended(&self, pits: &[u8; 8]) -> Option<i32> {
        let [mine, theirs] =
            [0, 4].map(|at| pits[at..at + 4].iter().map(|&it| i32::from(it)).sum::<i32>());
        (mine == 0 || theirs == 0).then_some(mine - theirs)
    }

    fn moves(&self, pits: &[u8; 8], next: &mut Vec<Turn<[u8; 8]>>) {
        const STORE: usize = 4;
        for first in (0..4).filter(|&pit| pits[pit] > 0) {
            let mut ring =
                [pits[0], pits[1], pits[2], pits[3], 0, pits[4], pits[5], pits[6], pits[7]];
            let mut last = first;
            for _ in 0..std::mem::take(&mut ring[first]) {
                last = if last == 8 { 0 } else { last + 1 };
                ring[last] += 1;
            }
            if last < STORE && ring[last] == 1 && ring[8 - last] > 0 {
                ring[STORE] +=
                    std::mem::take(&mut ring[last]) + std::mem::take(&mut ring[8 - last]);
            }
            let again = last == STORE;
            let order = if again { [0, 1, 2, 3, 5, 6, 7, 8] } else { [5, 6, 7, 8, 0, 1, 2, 3] };
            next.push(Turn { to: order.map(|pit| ring[pit]), gain: ring[STORE].into(), again });
        }
    }
}
