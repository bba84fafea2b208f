//! Small board games, for the tests and benchmarks of tablebases.

#![allow(dead_code, reason = "each program uses its own games")]

use pregame_generator::{Outcome, Play, Retrograde, Tablebase};

/// A game with its opening position.
pub trait BoardGame: Play {
    fn start(&self) -> Self::Position;

    fn solved(&self) -> Tablebase {
        Retrograde::new(self).solve([self.start()]).unwrap()
    }
}

/// The cells of the player to move, and of the other, as bits.
type Sides = (u64, u64);

fn cells(bits: u64) -> impl Iterator<Item = i32> {
    (0..16).filter(move |cell| bits >> cell & 1 == 1)
}

pub struct TicTacToe;

impl Play for TicTacToe {
    type Position = Sides;

    fn key(&self, &(mine, theirs): &Sides) -> u64 {
        cells(mine).chain(cells(theirs)).chain(cells(theirs)).map(|it| 3u64.pow(it as u32)).sum()
    }

    fn ended(&self, &(mine, theirs): &Sides) -> Option<Outcome> {
        let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
        let is_lost = lines.iter().any(|line| line & !theirs == 0);
        is_lost.then_some(Outcome::Lose).or((mine | theirs == 0o777).then_some(Outcome::Draw))
    }

    fn moves(&self, &(mine, theirs): &Sides, next: &mut Vec<Sides>) {
        next.extend(cells(0o777 ^ mine ^ theirs).map(|cell| (theirs, mine | 1 << cell)));
    }
}

impl BoardGame for TicTacToe {
    fn start(&self) -> Sides {
        (0, 0)
    }
}

/// A column is one bit taller than the board. In a key, that bit sits on the column's top disc.
pub struct ConnectFour {
    rows: u32,
    bottom: u64,
}

impl ConnectFour {
    pub fn new(columns: u32, rows: u32) -> Self {
        let bottom = (0..columns).map(|column| 1 << (column * (rows + 1))).sum();
        Self { rows, bottom }
    }

    fn board(&self) -> u64 {
        self.bottom * ((1 << self.rows) - 1)
    }
}

impl Play for ConnectFour {
    type Position = Sides;

    fn key(&self, &(mine, theirs): &Sides) -> u64 {
        mine + (mine | theirs) + self.bottom
    }

    fn ended(&self, &(mine, theirs): &Sides) -> Option<Outcome> {
        let fours = |step: u32| {
            let pairs = theirs & theirs >> step;
            pairs & pairs >> (2 * step)
        };
        if fours(1) | fours(self.rows) | fours(self.rows + 1) | fours(self.rows + 2) != 0 {
            return Some(Outcome::Lose);
        }
        (mine | theirs == self.board()).then_some(Outcome::Draw)
    }

    fn moves(&self, &(mine, theirs): &Sides, next: &mut Vec<Sides>) {
        let mut open = ((mine | theirs) + self.bottom) & self.board();
        while open != 0 {
            next.push((theirs, mine | 1 << open.trailing_zeros()));
            open &= open - 1;
        }
    }
}

impl BoardGame for ConnectFour {
    fn start(&self) -> Sides {
        (0, 0)
    }
}

/// Each player's pieces as bits, and whose turn it is.
#[derive(Clone, Copy)]
pub struct Pieces {
    of: [u64; 2],
    turn: usize,
}

impl Pieces {
    fn new(first: u64, second: u64) -> Self {
        Self { of: [first, second], turn: 0 }
    }

    fn key(self, cells: i32) -> u64 {
        (self.of[0] << cells | self.of[1]) << 1 | self.turn as u64
    }

    fn sides(self) -> Sides {
        (self.of[self.turn], self.of[1 - self.turn])
    }

    /// The mover's piece goes to a cell, where it captures, or off the board.
    fn moved(mut self, from: i32, to: Option<i32>) -> Self {
        let to = to.map_or(0, |to| 1 << to);
        self.of[self.turn] ^= 1 << from | to;
        self.turn = 1 - self.turn;
        self.of[self.turn] &= !to;
        self
    }
}

pub struct Hexapawn;

impl Play for Hexapawn {
    type Position = Pieces;

    fn key(&self, pawns: &Pieces) -> u64 {
        pawns.key(9)
    }

    fn ended(&self, pawns: &Pieces) -> Option<Outcome> {
        (pawns.of[0] & 0o700 | pawns.of[1] & 0o007 != 0).then_some(Outcome::Lose)
    }

    fn moves(&self, pawns: &Pieces, next: &mut Vec<Pieces>) {
        let (mine, theirs) = pawns.sides();
        for from in cells(mine) {
            let ahead = from + [3, -3][pawns.turn];
            let steps = cells(!(mine | theirs)).filter(|&to| to == ahead);
            let captures =
                cells(theirs).filter(|to| to / 3 == ahead / 3 && to.abs_diff(ahead) == 1);
            next.extend(steps.chain(captures).map(|to| pawns.moved(from, Some(to))));
        }
    }
}

impl BoardGame for Hexapawn {
    fn start(&self) -> Pieces {
        Pieces::new(0o007, 0o700)
    }
}

/// Points 0 to 7 are the ring, and 8 is the centre.
pub struct MuTorere;

impl Play for MuTorere {
    type Position = Pieces;

    fn key(&self, pieces: &Pieces) -> u64 {
        pieces.key(9)
    }

    fn ended(&self, _: &Pieces) -> Option<Outcome> {
        None
    }

    fn moves(&self, pieces: &Pieces, next: &mut Vec<Pieces>) {
        let (mine, theirs) = pieces.sides();
        let empty = (mine | theirs).trailing_ones() as i32;
        let neighbours = |point: i32| 1u64 << ((point + 1) % 8) | 1 << ((point + 7) % 8);
        let may_move = |&from: &i32| match (from, empty) {
            (8, _) => true,
            (_, 8) => neighbours(from) & theirs != 0,
            _ => neighbours(from) >> empty & 1 == 1,
        };
        next.extend(cells(mine).filter(may_move).map(|from| pieces.moved(from, Some(empty))));
    }
}

impl BoardGame for MuTorere {
    fn start(&self) -> Pieces {
        Pieces::new(0x0f, 0xf0)
    }
}

/// Cell 0 is the corner that starts empty. The first player drives east, and the second north.
pub struct Dodgem {
    pub side: i32,
    /// The result for a player who has cars and no move.
    pub blocked: Outcome,
}

impl Dodgem {
    fn steps(&self, cars: Pieces) -> impl Iterator<Item = Pieces> {
        let side = self.side;
        let ways = [[(1, 0), (0, 1), (0, -1)], [(0, 1), (1, 0), (-1, 0)]][cars.turn];
        let step = move |from: i32, way: (i32, i32)| {
            let (x, y) = (from % side + way.0, from / side + way.1);
            if !(0..side).contains(&x) || !(0..side).contains(&y) {
                return (way == ways[0]).then(|| cars.moved(from, None));
            }
            let to = y * side + x;
            ((cars.of[0] | cars.of[1]) >> to & 1 == 0).then(|| cars.moved(from, Some(to)))
        };
        cells(cars.sides().0).flat_map(move |from| ways.map(|way| step(from, way))).flatten()
    }
}

impl Play for Dodgem {
    type Position = Pieces;

    fn key(&self, cars: &Pieces) -> u64 {
        cars.key(self.side * self.side)
    }

    fn ended(&self, cars: &Pieces) -> Option<Outcome> {
        if cars.sides().1 == 0 {
            return Some(Outcome::Lose);
        }
        self.steps(*cars).next().is_none().then_some(self.blocked)
    }

    fn moves(&self, cars: &Pieces, next: &mut Vec<Pieces>) {
        next.extend(self.steps(*cars));
    }
}

impl BoardGame for Dodgem {
    fn start(&self) -> Pieces {
        let line = |step: i32| (1..self.side).map(|car| 1u64 << (car * step)).sum();
        Pieces::new(line(self.side), line(1))
    }
}

pub struct Chopsticks {
    /// Whether the key forgets which hand is which, and whose turn it is.
    pub folded: bool,
    /// Whether a hand that passes 4 dies, and a sharing may empty one.
    pub cutoff: bool,
}

/// The mover's hands, the opponent's, and whether the second player moves.
type Hands = ([u64; 2], [u64; 2], bool);

impl Play for Chopsticks {
    type Position = Hands;

    fn key(&self, &(mine, theirs, is_second): &Hands) -> u64 {
        let pair = |[a, b]: [u64; 2]| if self.folded && a > b { b * 5 + a } else { a * 5 + b };
        pair(mine) * 25 + pair(theirs) + 625 * u64::from(is_second && !self.folded)
    }

    fn ended(&self, (mine, ..): &Hands) -> Option<Outcome> {
        (*mine == [0, 0]).then_some(Outcome::Lose)
    }

    fn moves(&self, &(mine, theirs, is_second): &Hands, next: &mut Vec<Hands>) {
        for fingers in mine.into_iter().filter(|&fingers| fingers > 0) {
            for hand in (0..2).filter(|&hand| theirs[hand] > 0) {
                let (mut struck, sum) = (theirs, theirs[hand] + fingers);
                struck[hand] = if self.cutoff && sum >= 5 { 0 } else { sum % 5 };
                next.push((struck, mine, !is_second));
            }
        }
        let allowed = u64::from(!self.cutoff)..=4;
        for left in allowed.clone().filter(|left| !mine.contains(left)) {
            let right = (mine[0] + mine[1]).checked_sub(left).filter(|it| allowed.contains(it));
            next.extend(right.map(|right| (theirs, [left, right], !is_second)));
        }
    }
}

impl BoardGame for Chopsticks {
    fn start(&self) -> Hands {
        ([1, 1], [1, 1], false)
    }
}

/// The tablebase of a game by its name, and the key of its start.
pub fn solved(name: &str) -> (Tablebase, u64) {
    fn both(game: impl BoardGame) -> (Tablebase, u64) {
        (game.solved(), game.key(&game.start()))
    }
    match name {
        "tic-tac-toe" => both(TicTacToe),
        "connect-four-4x4" => both(ConnectFour::new(4, 4)),
        "connect-four-5x4" => both(ConnectFour::new(5, 4)),
        "hexapawn-3x3" => both(Hexapawn),
        "chopsticks" => both(Chopsticks { folded: false, cutoff: false }),
        "chopsticks-folded" => both(Chopsticks { folded: true, cutoff: false }),
        "chopsticks-cutoff-folded" => both(Chopsticks { folded: true, cutoff: true }),
        "mu-torere" => both(MuTorere),
        "dodgem-3x3" => both(Dodgem { side: 3, blocked: Outcome::Win }),
        "dodgem-3x3-blocked-loses" => both(Dodgem { side: 3, blocked: Outcome::Lose }),
        "dodgem-4x4" => both(Dodgem { side: 4, blocked: Outcome::Win }),
        _ => panic!("no game is called {name}"),
    }
}
