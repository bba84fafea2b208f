//! Chess endings of three or four men with no pawn, for the tests and benchmarks of unmoves.

#![allow(dead_code, reason = "each program uses its own part")]

use pregame_generator::{Outcome, Play};

/// Men 0 and 1 are the kings of White and Black. A man that is taken stands on its king's square.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    squares: [u8; 4],
    /// 0 for White.
    pub turn: u8,
}

pub struct Ending {
    /// The side of each man, and the squares that it attacks from each square of an empty board.
    men: Vec<(u8, [u64; 64])>,
    between: Vec<[u64; 64]>,
    /// Whether the eight images of a board have one key.
    is_folded: bool,
}

fn squares_in(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(square)
    })
}

fn set_of(is_in: impl Fn(i32) -> bool) -> u64 {
    (0..64).filter(|&square| is_in(square)).map(|square| 1 << square).sum()
}

fn reach(man: char, from: i32) -> u64 {
    set_of(|to| {
        let (x, y) = ((from % 8 - to % 8).abs(), (from / 8 - to / 8).abs());
        to != from
            && match man {
                'K' => x.max(y) == 1,
                'N' => x * y == 2,
                'R' => x * y == 0,
                'B' => x == y,
                _ => x * y == 0 || x == y,
            }
    })
}

impl Ending {
    pub const KEYS: u64 = 1 << 25;

    /// From a name such as KQKR.
    pub fn new(name: &str, is_folded: bool) -> Self {
        let (white, black) = name[1..].split_once('K').unwrap();
        let men =
            [(0, "K"), (1, "K"), (0, white), (1, black)].into_iter().flat_map(|(side, men)| {
                men.chars()
                    .map(move |man| (side, std::array::from_fn(|from| reach(man, from as i32))))
            });
        let between = |from: i32, to: i32| {
            let way = |square: i32| (square % 8 - from % 8, square / 8 - from / 8);
            let is_inside = |square| (from.min(to) + 1..from.max(to)).contains(&square);
            set_of(|square| {
                is_inside(square) && way(square).0 * way(to).1 == way(square).1 * way(to).0
            })
        };
        let between = (0..64).map(|from| std::array::from_fn(|to| between(from, to as i32)));
        Self { men: men.collect(), between: between.collect(), is_folded }
    }

    /// Every legal position with all the men.
    pub fn starts(&self) -> impl Iterator<Item = Board> {
        let board = |number: u32| Board {
            squares: [1, 7, 13, 19].map(|shift| (number >> shift & 63) as u8),
            turn: (number & 1) as u8,
        };
        let is_needed = |board: &Board| !self.is_folded || board.squares[0] & 0o44 == 0;
        let is_legal = |board: &Board| {
            self.occupied(board).count_ones() as usize == self.men.len()
                && !self.is_in_check(board, 1 - board.turn)
        };
        (0..2 << (6 * self.men.len())).map(board).filter(is_needed).filter(is_legal)
    }

    fn occupied(&self, board: &Board) -> u64 {
        board.squares[..self.men.len()].iter().fold(0, |all, square| all | 1 << square)
    }

    fn is_taken(&self, board: &Board, man: usize) -> bool {
        man > 1 && board.squares[man] == board.squares[usize::from(self.men[man].0)]
    }

    fn men_of(&self, board: Board, side: u8) -> impl Iterator<Item = usize> {
        (0..self.men.len())
            .filter(move |&man| self.men[man].0 == side && !self.is_taken(&board, man))
    }

    fn attacks(&self, man: usize, from: u8, to: u8, occupied: u64) -> bool {
        self.men[man].1[usize::from(from)] >> to & 1 == 1
            && self.between[usize::from(from)][usize::from(to)] & occupied == 0
    }

    fn is_in_check(&self, board: &Board, side: u8) -> bool {
        let (king, occupied) = (board.squares[usize::from(side)], self.occupied(board));
        self.men_of(*board, 1 - side)
            .any(|man| self.attacks(man, board.squares[man], king, occupied))
    }

    /// Each board after a man of `side` goes to a square that is not `barred`. It takes what is there.
    fn steps(&self, board: Board, side: u8, barred: u64) -> impl Iterator<Item = (Board, u8)> {
        let occupied = self.occupied(&board);
        self.men_of(board, side).flat_map(move |man| {
            let from = board.squares[man];
            let reach = squares_in(self.men[man].1[usize::from(from)] & !barred);
            reach.filter(move |&to| self.attacks(man, from, to, occupied)).map(move |to| {
                // A king carries its taken men along.
                let other_king = board.squares[usize::from(1 - side)];
                let moved = |at| {
                    if at == from {
                        to
                    } else if at == to {
                        other_king
                    } else {
                        at
                    }
                };
                let mut squares = board.squares.map(moved);
                squares[3] *= u8::from(self.men.len() > 3);
                (Board { squares, turn: 1 - board.turn }, from)
            })
        })
    }

    fn legal_moves(&self, board: Board) -> impl Iterator<Item = Board> {
        let own = self.men_of(board, board.turn).fold(0, |all, man| all | 1 << board.squares[man]);
        let steps = self.steps(board, board.turn, own).map(|(after, _)| after);
        steps.filter(move |after| !self.is_in_check(after, board.turn))
    }
}

impl Play for Ending {
    type Position = Board;

    fn key(&self, board: &Board) -> u64 {
        let each = 0x0101_0101 >> (32 - 8 * self.men.len());
        let mut word = u32::from_le_bytes(board.squares);
        if self.is_folded {
            let turned = word >> 3 & (7 * each) | (word & (7 * each)) << 3;
            let images = [0, 0o07, 0o70, 0o77]
                .map(|flip| (word ^ (flip * each)).min(turned ^ (flip * each)));
            word = images.into_iter().fold(word, u32::min);
        }
        word.to_le_bytes()
            .iter()
            .fold(board.turn.into(), |key, &square| key << 6 | u64::from(square))
    }

    fn ended(&self, board: &Board) -> Option<Outcome> {
        let is_stuck = self.legal_moves(*board).next().is_none();
        is_stuck.then(|| {
            if self.is_in_check(board, board.turn) { Outcome::Lose } else { Outcome::Draw }
        })
    }

    fn moves(&self, board: &Board, next: &mut Vec<Board>) {
        self.legal_moves(*board).for_each(|after| next.push(after));
    }

    /// It also gives boards with the wrong king in check, whose keys are never reached.
    fn unmoves(&self, board: &Board, before: &mut Vec<Board>) -> bool {
        let is_back = |&man: &usize| self.men[man].0 == board.turn && self.is_taken(board, man);
        self.steps(*board, 1 - board.turn, self.occupied(board)).for_each(|(earlier, left)| {
            before.push(earlier);
            for man in (2..self.men.len()).filter(is_back) {
                let mut squares = earlier.squares;
                squares[man] = left;
                before.push(Board { squares, ..earlier });
            }
        });
        true
    }
}
