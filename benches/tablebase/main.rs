//! Each kind of solver, beside what a user would write by hand.
//!
//! Each one's peak memory comes first, from a process of its own.

#[path = "../../tests/support/board_games.rs"]
mod board_games;
mod build_script;
mod by_hand;
#[path = "../../tests/support/chess.rs"]
mod chess;
mod jobs;
mod packing;
#[path = "../../tests/support/puzzles.rs"]
mod puzzles;
#[path = "../../tests/support/scored_games.rs"]
mod scored_games;
mod textbook;

use std::process::Command;
use std::{env, fs};

use board_games::{BoardGame, ConnectFour};
use divan::Bencher;
use jobs::{Job, NAMES};
use pregame_generator::Retrograde;

/// Names the job and the solver whose memory this process is to measure.
const WEIGH: &str = "PREGAME_WEIGH";

fn main() {
    if let Ok(what) = env::var(WEIGH) {
        let (name, solver) = what.split_once(' ').unwrap();
        let job = Job::named(name);
        if solver == "by hand" {
            drop((job.by_hand)())
        } else {
            drop((job.ours)(0))
        }
        return print_peak(&what);
    }
    if env::args().skip(1).all(|argument| argument.starts_with("--"))
        && env::args().any(|it| it == "--bench")
    {
        for what in
            NAMES.iter().flat_map(|name| ["by pregame", "by hand"].map(|by| format!("{name} {by}")))
        {
            assert!(
                Command::new(env::current_exe().unwrap())
                    .env(WEIGH, what)
                    .status()
                    .unwrap()
                    .success()
            );
        }
    }
    divan::main();
}

/// The whole process's peak resident memory, where the system tells it.
fn print_peak(what: &str) {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("{what}: {}", peak.trim());
    }
}

#[divan::bench(args = NAMES, sample_count = 5, sample_size = 1)]
fn solved_on_two_threads(bencher: Bencher, name: &str) {
    let job = Job::named(name);
    bencher.bench_local(|| (job.ours)(2));
}

#[divan::bench(args = NAMES, sample_count = 5, sample_size = 1)]
fn solved_on_one_thread(bencher: Bencher, name: &str) {
    let job = Job::named(name);
    bencher.bench_local(|| (job.ours)(1));
}

#[divan::bench(args = NAMES, sample_count = 5, sample_size = 1)]
fn solved_by_hand(bencher: Bencher, name: &str) {
    let job = Job::named(name);
    job.assert_agreement();
    bencher.bench_local(|| (job.by_hand)());
}

#[divan::bench(sample_count = 1, sample_size = 1)]
#[ignore = "takes over 1 GB"]
fn six_by_four() {
    let game = ConnectFour::new(6, 4);
    let solver = Retrograde::new(&game).max_positions(u64::MAX).max_work(u64::MAX);
    print_peak(&format!("{} positions", solver.solve([game.start()]).unwrap().len()));
}
