//! Outcomes from typed rules, beside a sieve in C++. It needs `g++`.

#[path = "../cpp.rs"]
mod cpp;

use std::process::Command;

use divan::Bencher;
use pregame_generator::{Game, Solver, Table};

fn main() {
    divan::main();
}

const HEAPS: u64 = 10_000_000;

#[divan::bench(sample_count = 7)]
fn squares_by_pregame() -> u64 {
    let game: Game = "subtract-a-square".parse().unwrap();
    Solver::new(&game).outcomes(true).table([HEAPS]).unwrap().histogram().unwrap()[0]
}

#[divan::bench(args = ["char", "bool"], sample_count = 7)]
fn squares_by_a_sieve_in_cpp(bencher: Bencher, flag: &str) {
    let program = cpp::compiled("outcomes/sieve.cpp", &[&format!("-DFLAGS=std::vector<{flag}>")]);
    let run = || Command::new(&program).arg(HEAPS.to_string()).output().unwrap().stdout;
    assert_eq!(run(), format!("{}\n", squares_by_pregame()).as_bytes());
    bencher.bench(run);
}

/// Values by a box of bits for each, beside the recursion.
#[divan::bench(args = [false, true], sample_count = 5)]
fn values_of_subtract_a_prime(by_recursion: bool) -> Table {
    let game: Game = "n -> n-p for p in primes(n)".parse().unwrap();
    let solver = Solver::new(&game);
    if by_recursion { solver.table_by_recursion([100_000]) } else { solver.table([100_000]) }
        .unwrap()
}

#[divan::bench(args = ["kayles", "grundy"], sample_count = 5)]
fn misere_to_heap_40(name: &str) -> Table {
    Solver::new(&name.parse::<Game>().unwrap().misere()).table([41]).unwrap()
}
