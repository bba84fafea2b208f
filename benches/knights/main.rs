//! Hyper Knights beside a plain array, and beside recursion in C++. It needs `g++`.

#[path = "../cpp.rs"]
mod cpp;

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use divan::{Bencher, black_box};
use fastrand::Rng;
use pregame::knights::{self, TABLE_SIDE};

fn main() {
    divan::main();
}

/// Enough that the processor cannot learn the branches.
const CELLS: usize = 100_000;

/// Where the random cells come from.
#[derive(Clone, Copy, Debug)]
enum Cells {
    /// From a list, so that many reads overlap and only the count of instructions matters.
    Listed,
    /// Each is drawn just before its read.
    Drawn,
    /// From a list, at a place that depends on the last value, as in a search.
    Chained,
}

const WORKLOADS: [Cells; 3] = [Cells::Listed, Cells::Drawn, Cells::Chained];

fn over_cells<T: Copy + Sync>(
    bencher: Bencher,
    workload: Cells,
    coordinate: impl Fn(&mut Rng) -> T + Sync,
    value: impl Fn(T, T) -> u8 + Sync,
) {
    let drawn = || {
        let (mut rng, coordinate) = (Rng::with_seed(black_box(1315)), &coordinate);
        (0..CELLS).map(move |_| (coordinate(&mut rng), coordinate(&mut rng)))
    };
    let (list, bencher) = (Vec::from_iter(drawn()), bencher.counter(CELLS));
    let add = |sum, (x, y)| sum ^ value(x, y);
    match workload {
        Cells::Listed => bencher.bench(|| black_box(&list).iter().copied().fold(0, add)),
        Cells::Drawn => bencher.bench(|| drawn().fold(0, add)),
        Cells::Chained => bencher
            .bench(|| (0..CELLS).fold(0, |sum, at| add(sum, list[at ^ usize::from(sum & 1)]))),
    }
}

#[divan::bench(args = WORKLOADS, sample_count = 2000)]
fn cell_from_a_plain_array(bencher: Bencher, workload: Cells) {
    let mut plain = vec![[0; TABLE_SIDE]; TABLE_SIDE];
    for (x, y) in (0..TABLE_SIDE).flat_map(|x| (0..TABLE_SIDE).map(move |y| (x, y))) {
        plain[x][y] = knights::lookup(x, y).unwrap();
    }
    let plain: &[[u8; TABLE_SIDE]; TABLE_SIDE] = plain[..].try_into().unwrap();
    over_cells(bencher, workload, |rng| rng.usize(..TABLE_SIDE), |x, y| plain[x][y]);
}

#[divan::bench(args = WORKLOADS, sample_count = 2000)]
fn cell_by_lookup(bencher: Bencher, workload: Cells) {
    let lookup = |x, y| knights::lookup(x, y).unwrap();
    over_cells(bencher, workload, |rng| rng.usize(..TABLE_SIDE), lookup);
}

#[divan::bench(args = WORKLOADS, sample_count = 1000)]
fn cell_by_value_anywhere(bencher: Bencher, workload: Cells) {
    over_cells(bencher, workload, |rng| rng.u64(..), knights::value);
}

/// Times `program` on the judge's largest input, after comparing its answers with ours.
fn judge(bencher: Bencher, program: &Path, args: &[&str]) {
    let (mut rng, mut text) = (Rng::with_seed(1315), "200\n".to_owned());
    for _ in 0..200 {
        text += "1000\n";
        (0..1000).for_each(|_| writeln!(text, "{} {}", rng.u32(..500), rng.u32(..500)).unwrap());
    }
    let input = Path::new(env!("CARGO_TARGET_TMPDIR")).join("knights.txt");
    fs::write(&input, text).unwrap();
    let run = |program: &Path, args: &[&str]| {
        Command::new(program).args(args).stdin(File::open(&input).unwrap()).output().unwrap().stdout
    };
    assert_eq!(run(program, args), run(Path::new(env!("CARGO_BIN_EXE_pregame")), &["knights"]));
    bencher.bench(|| run(program, args));
}

#[divan::bench(sample_count = 300)]
fn judge_by_pregame(bencher: Bencher) {
    judge(bencher, Path::new(env!("CARGO_BIN_EXE_pregame")), &["knights"]);
}

#[divan::bench(args = ["-DSYNCED", "-DUNSYNCED"])]
fn judge_by_recursion_in_cpp(bencher: Bencher, streams: &str) {
    let program = cpp::compiled("knights/memoised.cpp", &[streams]);
    judge(bencher, &program, &[]);
}
