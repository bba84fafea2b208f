//! The gobang library beside plain Rust that uses no table: `cargo bench --bench gobang`.

mod hash_set;
mod scan;
mod searches;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::collections::HashSet;

use divan::{Bencher, black_box};
use fastrand::Rng;
use pregame::gobang::{Board, Colour, Point, Rule, Stone, Window, verdict};

fn main() {
    divan::main();
}

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

/// Each sample runs over this many boards, so that the processor cannot learn one by heart.
const BOARDS: u64 = 16;

#[derive(Clone, Copy, Debug)]
enum Stones {
    /// Half the points of a square are taken.
    Dense(usize),
    /// Anywhere within 1e9 of the origin.
    Scattered(usize),
}

const STONES: [Stones; 4] = [
    Stones::Dense(1000),
    Stones::Dense(10_000),
    Stones::Scattered(1000),
    Stones::Scattered(10_000),
];

impl Stones {
    /// Boards with no point that makes five, so that no solution can stop early.
    fn boards(self) -> Vec<Vec<Stone>> {
        let (count, reach) = match self {
            Self::Dense(count) => (count, (count as i32 / 2).isqrt()),
            Self::Scattered(count) => (count, 1_000_000_000),
        };
        let board = |seed| {
            let mut rng = Rng::with_seed(seed);
            let (mut stones, mut sets) = (Vec::new(), [HashSet::new(), HashSet::new()]);
            while stones.len() < count {
                let (x, y, side) =
                    (rng.i32(-reach..=reach), rng.i32(-reach..=reach), rng.usize(..2));
                let point = (x.into(), y.into());
                if !sets.iter().any(|set| set.contains(&point))
                    && !hash_set::makes_four(&sets, point, side)
                {
                    sets[side].insert(point);
                    stones.push(Stone { x, y, colour: COLOURS[side] });
                }
            }
            assert_eq!(verdict(&stones).unwrap().winner(), hash_set::winner(&stones));
            stones
        };
        (0..BOARDS).map(board).collect()
    }
}

#[divan::bench(args = STONES)]
fn verdict_by_table(bencher: Bencher, stones: Stones) {
    over(bencher, &stones.boards(), |stones| verdict(stones));
}

#[divan::bench(args = STONES, sample_count = 20)]
fn verdict_by_hash_set(bencher: Bencher, stones: Stones) {
    over(bencher, &stones.boards(), |stones| hash_set::winner(stones));
}

/// 15x15 renju boards after so many random moves near the centre, none of which makes five.
fn games(moves: usize) -> Vec<Board> {
    let game = |seed| {
        let (mut rng, mut board) = (Rng::with_seed(seed), Board::new(15, Rule::Renju).unwrap());
        while board.stones().len() < moves {
            let [column, row] = [(); 2].map(|()| rng.usize(..8) + rng.usize(..8));
            let colour = COLOURS[board.stones().len() % 2];
            let placed = board.place(Point::new(column, row).unwrap(), colour);
            if placed.is_ok() && board.winner().is_some() {
                board.undo();
            }
        }
        assert!(board.forbidden().map(|it| it.0).eq(scan::Grid::of(&board).forbidden()));
        board
    };
    (0..BOARDS).map(game).collect()
}

const MOVES: [usize; 3] = [30, 60, 120];

#[divan::bench(args = MOVES)]
fn forbidden_by_table(bencher: Bencher, moves: usize) {
    over(bencher, &games(moves), |board| board.forbidden().count());
}

#[divan::bench(args = MOVES)]
fn forbidden_by_scan(bencher: Bencher, moves: usize) {
    let grids: Vec<_> = games(moves).iter().map(scan::Grid::of).collect();
    over(bencher, &grids, |grid| grid.clone().forbidden().count());
}

/// Takes back and replays 60 moves.
#[divan::bench(args = [Rule::Freestyle, Rule::Renju])]
fn undo_and_place(bencher: Bencher, rule: Rule) {
    let (stones, mut board) =
        (Vec::from_iter(games(60)[0].stones()), Board::new(15, rule).unwrap());
    bencher.bench_local(|| {
        while board.undo().is_some() {}
        stones.iter().try_for_each(|&(point, colour)| black_box(&mut board).place(point, colour))
    });
}

/// Classifies 1,024 random windows.
#[divan::bench]
fn windows(bencher: Bencher) {
    let mut rng = Rng::with_seed(5);
    let lines: Vec<_> = (0..1024).map(|_| (rng.u32(..), rng.u32(..) & rng.u32(..))).collect();
    over(bencher, &lines, |&(own, blocked)| {
        Window::from_bits(own, blocked).pattern(Rule::Renju, Colour::Black)
    });
}

/// Times `work` on all the inputs together.
fn over<T, U>(bencher: Bencher, inputs: &[T], work: impl Fn(&T) -> U) {
    bencher.counter(inputs.len()).bench_local(|| {
        black_box(inputs).iter().for_each(|input| divan::black_box_drop(work(input)));
    });
}
