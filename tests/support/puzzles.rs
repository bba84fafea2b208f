//! Puzzles, for the tests and benchmarks of distances.

#![allow(dead_code, reason = "each program uses its own puzzles")]

use pregame_generator::Puzzle;

/// The tile on each cell of a 3x3 board, where 0 is the gap.
pub struct EightPuzzle;

impl EightPuzzle {
    pub const SOLVED: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
}

impl Puzzle for EightPuzzle {
    type Position = [u8; 9];

    fn key(&self, tiles: &[u8; 9]) -> u64 {
        tiles.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))
    }

    fn unmoves(&self, tiles: &[u8; 9], before: &mut Vec<[u8; 9]>) {
        let gap = tiles.iter().position(|&tile| tile == 0).unwrap();
        let is_beside =
            |cell: &usize| (cell / 3).abs_diff(gap / 3) + (cell % 3).abs_diff(gap % 3) == 1;
        before.extend((0..9).filter(is_beside).map(|cell| {
            let mut slid = *tiles;
            slid.swap(cell, gap);
            slid
        }));
    }
}

/// The 2x2x2 cube, with half turns. One corner stays put. A position is the rank of the other seven's
/// order and that of their twists, and a turn is two lookups, as in the fastest solvers by hand.
pub struct Cube {
    orders: Vec<[u16; 9]>,
    twists: Vec<[u16; 9]>,
}

/// For a quarter turn of the top, the right and the front: where each corner comes from, and the
/// twist that it gains.
const QUARTER_TURNS: [([usize; 7], [usize; 7]); 3] = [
    ([3, 0, 1, 2, 4, 5, 6], [0; 7]),
    ([4, 1, 2, 0, 6, 5, 3], [2, 0, 0, 1, 1, 0, 2]),
    ([1, 5, 2, 3, 0, 4, 6], [1, 2, 0, 0, 2, 1, 0]),
];

impl Cube {
    pub const KEYS: u64 = 5040 * 729;
    pub const SOLVED: (u16, u16) = (0, 0);

    pub fn new() -> Self {
        let digits = |base: usize| {
            (0..base.pow(7)).map(move |n| [6, 5, 4, 3, 2, 1, 0].map(|at| n / base.pow(at) % base))
        };
        let orders = digits(7).filter(|order| (0..7).all(|corner| order.contains(&corner)));
        let twists = digits(3).filter(|twists| twists.iter().sum::<usize>() % 3 == 0);
        Self { orders: turns_of(orders.collect(), 0), twists: turns_of(twists.collect(), 1) }
    }
}

/// The rank of each of the sorted `states` after each turn. `twisting` is 1 if they are twists.
fn turns_of(states: Vec<[usize; 7]>, twisting: usize) -> Vec<[u16; 9]> {
    let modulus = [7, 3][twisting];
    let turned = |state: &[usize; 7], turn: usize| {
        let (from, gained) = QUARTER_TURNS[turn / 3];
        let quarter = |state: [usize; 7], _| {
            std::array::from_fn(|at| (state[from[at]] + twisting * gained[at]) % modulus)
        };
        states.binary_search(&(0..=turn % 3).fold(*state, quarter)).unwrap() as u16
    };
    states.iter().map(|state| std::array::from_fn(|turn| turned(state, turn))).collect()
}

impl Puzzle for Cube {
    type Position = (u16, u16);

    fn key(&self, &(order, twist): &(u16, u16)) -> u64 {
        u64::from(order) * 729 + u64::from(twist)
    }

    fn unmoves(&self, &(order, twist): &(u16, u16), before: &mut Vec<(u16, u16)>) {
        let (orders, twists) = (&self.orders[usize::from(order)], &self.twists[usize::from(twist)]);
        before.extend(orders.iter().copied().zip(twists.iter().copied()));
    }
}
