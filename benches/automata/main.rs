//! Proofs by digit automata beside a prototype in C++, as whole processes.
//!
//! It needs the feature `cli`. The prototype is the program that `PREGAME_TRIAL` names.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::Command;

use divan::Bencher;
use pregame_generator::{Game, Solver};
use serde_json::Value;

const WYTHOFF: &str = "(x, y) -> (x-k, y) for k in 1..=x
(x, y) -> (x, y-k) for k in 1..=y
(x, y) -> (x-k, y-k) for k in 1..=min(x, y)";

fn main() {
    divan::main();
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn pregame(args: &[&str]) -> String {
    let program = option_env!("CARGO_BIN_EXE_pregame").unwrap_or("pregame");
    printed(Command::new(program).args(args))
}

fn pregame_proves(rules: &str) -> bool {
    let answer = pregame(&["period", rules, "--outcomes", "--json"]);
    serde_json::from_str::<Value>(&answer).unwrap()["status"] == "proved"
}

fn trial_proves(rules: &str, more: &[&str]) -> bool {
    let program = std::env::var_os("PREGAME_TRIAL").expect("PREGAME_TRIAL names the prototype");
    let answer = printed(Command::new(program).arg(rules).args(more));
    serde_json::from_str::<Value>(&answer).unwrap()["trial"] == "proved"
}

/// The rules of the synthesis benchmark that the prototype proves, or of the others.
fn synthesis(proved_by_trial: bool) -> Vec<String> {
    let games = support::json_lines(&support::read_data("impartial/synthesis.jsonl"));
    let chosen = games.iter().filter(|game| (game["trial"] == "proved") == proved_by_trial);
    chosen.map(|game| game["rules"].as_str().unwrap().to_owned()).collect()
}

#[divan::bench(sample_count = 100)]
fn wythoff_to_rust_by_pregame() -> String {
    pregame(&["emit", WYTHOFF, "--outcomes", "--lang", "rust"])
}

#[divan::bench(sample_count = 100)]
#[ignore = "needs the prototype in PREGAME_TRIAL"]
fn wythoff_to_a_table_by_the_trial() {
    assert!(trial_proves(WYTHOFF, &["--emit", "/dev/null"]));
}

#[divan::bench(sample_count = 100)]
fn wythoff_proved_in_this_process() {
    let table = Solver::new(&WYTHOFF.parse::<Game>().unwrap()).outcomes(true).proved_table();
    assert!(table.unwrap().bytes() < 1024);
}

#[divan::bench(sample_count = 1000)]
fn wythoff_winning_moves_near_2_to_the_63(bencher: Bencher) {
    let game: Game = WYTHOFF.parse().unwrap();
    let (solver, mut rng) = (Solver::new(&game), fastrand::Rng::with_seed(1315));
    bencher.bench_local(|| solver.outcome([[rng.u64(..1 << 63), rng.u64(..1 << 63)]]).unwrap());
}

#[divan::bench(sample_count = 3)]
#[ignore = "reads the published data in PREGAME_DATA"]
fn synthesis_by_pregame(bencher: Bencher) {
    let games = synthesis(true);
    bencher.bench(|| games.iter().for_each(|rules| assert!(pregame_proves(rules), "{rules}")));
}

#[divan::bench(sample_count = 1)]
#[ignore = "reads the published data in PREGAME_DATA, and needs the prototype in PREGAME_TRIAL"]
fn synthesis_by_the_trial(bencher: Bencher) {
    let games = synthesis(true);
    bencher.bench(|| games.iter().filter(|rules| trial_proves(rules, &[])).count());
}

#[divan::bench(sample_count = 1)]
#[ignore = "reads the published data in PREGAME_DATA"]
fn synthesis_beyond_the_trial(bencher: Bencher) {
    let games = synthesis(false);
    bencher.bench(|| assert!(games.iter().filter(|rules| pregame_proves(rules)).count() >= 1));
}
