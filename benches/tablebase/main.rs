//! Solving connect four, beside textbook retrograde analysis.
//!
//! Each solver's peak memory comes first, from a process of its own.

#[path = "../../tests/support/board_games.rs"]
mod board_games;
mod build_script;
mod textbook;

use std::process::Command;
use std::{env, fs};

use board_games::{BoardGame, ConnectFour};
use divan::Bencher;
use pregame_generator::{Outcome, Retrograde, Tablebase};

/// Names the solver whose memory this process is to measure.
const WEIGH: &str = "PREGAME_WEIGH";

fn main() {
    if let Ok(solver) = env::var(WEIGH) {
        return weigh(&solver);
    }
    if env::args().any(|argument| argument == "--bench") {
        for solver in ["pregame", "textbook"] {
            let mut child = Command::new(env::current_exe().unwrap());
            assert!(child.env(WEIGH, solver).status().unwrap().success());
        }
    }
    divan::main();
}

fn weigh(solver: &str) {
    let game = ConnectFour::new(5, 4);
    match solver {
        "pregame" => print_peak("5x4 by pregame", game.solved().len()),
        _ => print_peak("5x4 by the textbook", textbook::solve(&game, game.start()).len()),
    }
}

/// The whole process's peak resident memory, where the system tells it.
fn print_peak(what: &str, positions: usize) {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        let bytes = 1024.0 * peak.trim_end_matches("kB").trim().parse::<f64>().unwrap();
        println!("{what}: {positions} positions, {:.1} bytes each", bytes / positions as f64);
    }
}

fn solve(columns: u32, threads: usize) -> Tablebase {
    let game = ConnectFour::new(columns, 4);
    let solver = Retrograde::new(&game).max_positions(u64::MAX).max_work(u64::MAX);
    solver.threads(threads).solve([game.start()]).unwrap()
}

#[divan::bench(args = [1, 2], sample_count = 7, sample_size = 1)]
fn five_by_four_with_threads(threads: usize) -> Tablebase {
    solve(5, threads)
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn five_by_four_by_the_textbook(bencher: Bencher) {
    let game = ConnectFour::new(5, 4);
    let (ours, theirs) = (game.solved(), textbook::solve(&game, game.start()));
    assert_eq!(ours.len(), theirs.len());
    for (key, node) in theirs {
        let result = node.result.filter(|&(outcome, _)| outcome != Outcome::Draw);
        assert_eq!(ours.outcome(key).zip(ours.distance(key)), result);
    }
    bencher.bench_local(|| textbook::solve(&game, game.start()));
}

#[divan::bench(sample_count = 1, sample_size = 1)]
#[ignore = "takes 4 GB"]
fn six_by_four() {
    print_peak("6x4 by pregame", solve(6, 0).len());
}
