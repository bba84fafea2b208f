//! Typed rules beside the same games written by hand, and how time and memory grow.

use divan::{AllocProfiler, Bencher, black_box};
use pregame_generator::{Game, Solver};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

const GAMES: [&str; 3] = ["subtract-a-square", "wythoff", "hyper-knights"];

fn size(game: &str) -> &'static [u64] {
    match game {
        "subtract-a-square" => &[300_000],
        "wythoff" => &[500, 500],
        _ => &[2000, 2000],
    }
}

/// The built-in games are rule text, like any that a user types.
#[divan::bench(args = GAMES, sample_count = 30)]
fn typed(game: &str) -> pregame_generator::Table {
    Solver::new(&game.parse().unwrap()).table(size(game)).unwrap()
}

#[divan::bench(args = GAMES, sample_count = 30)]
fn written_by_hand(bencher: Bencher, game: &str) {
    let solve = match game {
        "subtract-a-square" => subtract_a_square,
        "wythoff" => wythoff,
        _ => hyper_knights,
    };
    let side = size(game)[0];
    let (values, table) = (solve(side as usize), typed(game));
    for (index, &value) in (0..).zip(&values) {
        let position = [index / side, index % side];
        assert_eq!(table.get(&position[2 - size(game).len()..]), Some(value.into()));
    }
    bencher.bench(|| solve(black_box(side as usize)));
}

fn subtract_a_square(heaps: usize) -> Vec<u16> {
    let (mut values, mut seen_at) = (vec![0_u16; heaps], vec![u32::MAX; 1 << 16]);
    for n in 0..heaps {
        for k in 1..n.isqrt() + 1 {
            seen_at[usize::from(values[n - k * k])] = n as u32;
        }
        values[n] = seen_at.iter().take_while(|&&at| at == n as u32).count() as u16;
    }
    values
}

fn wythoff(side: usize) -> Vec<u16> {
    let (mut values, mut seen_at) = (vec![0_u16; side * side], vec![u32::MAX; 1 << 16]);
    for cell in 0..side * side {
        let (x, y) = (cell / side, cell % side);
        for (moves, stride) in [(x, side), (y, 1), (x.min(y), side + 1)] {
            for k in 1..moves + 1 {
                seen_at[usize::from(values[cell - k * stride])] = cell as u32;
            }
        }
        values[cell] = seen_at.iter().take_while(|&&at| at == cell as u32).count() as u16;
    }
    values
}

fn hyper_knights(side: usize) -> Vec<u16> {
    fn grundy(memo: &mut [u8], room: usize, x: usize, y: usize) -> u8 {
        if memo[x * room + y] == u8::MAX {
            let mut seen = 0_u8;
            for (dx, dy) in pregame::knights::LEAPS {
                let to = (x.checked_add_signed(dx as isize), y.checked_add_signed(dy as isize));
                if let (Some(x), Some(y)) = to {
                    let known = memo[x * room + y];
                    seen |= 1 << if known == u8::MAX { grundy(memo, room, x, y) } else { known };
                }
            }
            memo[x * room + y] = seen.trailing_ones() as u8;
        }
        memo[x * room + y]
    }
    let room = side * 3 / 2 + 1;
    let mut memo = vec![u8::MAX; room * room];
    let cells = (0..side).flat_map(|x| (0..side).map(move |y| (x, y)));
    cells.map(|(x, y)| grundy(&mut memo, room, x, y).into()).collect()
}

/// The sides give ten times the positions. Read the memory under "max alloc".
#[divan::bench(args = [1000, 3162], sample_count = 3)]
fn knights_by_recursion(side: u64) -> pregame_generator::Table {
    let game: Game = "hyper-knights".parse().unwrap();
    Solver::new(&game).table_by_recursion([side; 2]).unwrap()
}

#[divan::bench(args = [2000, 6325], sample_count = 10)]
fn knights_by_sweep(side: u64) -> pregame_generator::Table {
    Solver::new(&"hyper-knights".parse().unwrap()).table([side; 2]).unwrap()
}

/// Ten times the heaps have 31.6 times the moves.
#[divan::bench(args = [100_000, 1_000_000], sample_count = 5)]
fn squares_by_recursion(heaps: u64) -> pregame_generator::Table {
    Solver::new(&"subtract-a-square".parse().unwrap()).table([heaps]).unwrap()
}
