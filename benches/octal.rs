//! Octal games beside the program `ogsolve`, as whole processes.

use std::process::Command;

use divan::Bencher;
use serde_json::Value;

fn main() {
    divan::main();
}

const GAMES: [&str; 4] = ["0.6", "0.376", "0.354", "0.007"];

fn last_heap(game: &str) -> u64 {
    if game == "0.007" { 30_000 } else { 300_000 }
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn pregame(args: &[&str]) -> Value {
    serde_json::from_str(&run(Command::new(env!("CARGO_BIN_EXE_pregame")).args(args).arg("--json")))
        .unwrap()
}

#[divan::bench(args = GAMES, sample_count = 15)]
fn by_pregame(game: &str) -> Value {
    pregame(&["table", game, "--size", &(last_heap(game) + 1).to_string(), "--summary"])
}

/// Times `ogsolve`, after comparing every value with ours.
fn by_ogsolve(bencher: Bencher, game: &str, method: &str) {
    let last = last_heap(game);
    let mut command = Command::new("ogsolve");
    command.args(["-m", method, "-n", &last.to_string(), game]);
    let printed = run(Command::new("ogsolve").args(command.get_args()).arg("-p"));
    let theirs = printed.lines().find_map(|line| line.trim().strip_prefix("nimbers:")).unwrap();
    let theirs = Value::from_iter(theirs.split_whitespace().map(|it| it.parse::<u64>().unwrap()));
    assert!(pregame(&["table", game, "--size", &(last + 1).to_string()])["values"] == theirs);
    bencher.bench_local(|| run(&mut command));
}

#[divan::bench(args = GAMES, sample_count = 5)]
#[ignore = "needs ogsolve on the PATH"]
fn by_ogsolve_rc(bencher: Bencher, game: &str) {
    by_ogsolve(bencher, game, "rc");
}

#[divan::bench(args = GAMES, sample_count = 5)]
#[ignore = "needs ogsolve on the PATH"]
fn by_ogsolve_rc2(bencher: Bencher, game: &str) {
    by_ogsolve(bencher, game, "rc2");
}

#[divan::bench(sample_count = 3)]
fn proof_of_0_376() {
    let found = pregame(&["period", "0.376", "--size", "5e6"]);
    assert_eq!(found["status"], "proved");
    assert_eq!((&found["preperiod"], &found["period"]), (&2_268_248.into(), &4.into()));
}
