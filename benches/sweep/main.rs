//! Typed rules on several coordinates, beside the same games in C++. It needs `g++`.

#[path = "../cpp.rs"]
mod cpp;

use std::process::Command;

use divan::{AllocProfiler, Bencher};
use pregame_generator::{Game, Solver};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

const GAMES: [&str; 5] = ["knights", "wythoff", "stones", "sheet", "cuboid"];

fn rules_and_size(game: &str) -> (&'static str, &'static [u64]) {
    match game {
        "knights" => (
            "(x,y) -> (x+a, y+b) for (a,b) in {(1,-2), (-1,-3), (-1,-2), (-2,-1), (-3,-1), (-2,1)} \
             if (x*y+a) % 7 != 3",
            &[2000; 2],
        ),
        "wythoff" => ("wythoff", &[1000; 2]),
        "sheet" => (
            "(w,h) -> (a,b), (a,h-1-b), (w-1-a,b), (w-1-a,h-1-b) for a in 0..w for b in 0..h",
            &[130; 2],
        ),
        "cuboid" => (
            "(x,y,z) -> (a,b,c), (a,b,z-1-c), (a,y-1-b,c), (a,y-1-b,z-1-c), (x-1-a,b,c), \
             (x-1-a,b,z-1-c), (x-1-a,y-1-b,c), (x-1-a,y-1-b,z-1-c) \
             for a in 0..x for b in 0..y for c in 0..z",
            &[32; 3],
        ),
        _ => (
            "(x,y,z) -> (x-a*k, y-b*k, z-c*k) for a in 0..2 for b in 0..2 for c in 0..2 \
             if a+b+c > 0 for k in 1..=max(x, y, z)",
            &[1001; 3],
        ),
    }
}

/// How many positions are lost. For the stones only the outcomes are asked.
#[divan::bench(args = GAMES, sample_count = 10)]
fn typed(name: &str) -> u64 {
    let (rules, size) = rules_and_size(name);
    let game: Game = rules.parse().unwrap();
    Solver::new(&game).outcomes(name == "stones").table(size).unwrap().histogram().unwrap()[0]
}

#[divan::bench(args = GAMES, sample_count = 10)]
fn by_hand_in_cpp(bencher: Bencher, name: &str) {
    let (program, side) = (cpp::compiled("sweep/by_hand.cpp", &[]), rules_and_size(name).1[0]);
    let run = || Command::new(&program).args([name, &side.to_string()]).output().unwrap().stdout;
    assert_eq!(run(), format!("{}\n", typed(name)).as_bytes());
    bencher.bench(run);
}
