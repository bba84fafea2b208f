//! Octal games beside the program `ogsolve`, and hexadecimal ones beside C++, as whole processes.
//! It needs `g++`, and `taskset` to choose the cores.

#[path = "../cpp.rs"]
mod cpp;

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

fn on_cores(cores: &str, args: &[&str]) -> Command {
    let mut command = Command::new("taskset");
    command.args(["-c", cores, env!("CARGO_BIN_EXE_pregame"), "--json"]).args(args);
    command
}

/// On one core.
fn pregame(args: &[&str]) -> Value {
    serde_json::from_str(&run(&mut on_cores("0", args))).unwrap()
}

fn numbers(text: &str) -> Value {
    text.split_whitespace().map(|number| number.parse::<u64>().unwrap()).collect()
}

#[divan::bench(args = GAMES, sample_count = 7)]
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
    assert!(
        pregame(&["table", game, "--size", &(last + 1).to_string()])["values"] == numbers(theirs)
    );
    bencher.bench_local(|| run(&mut command));
}

#[divan::bench(args = GAMES, sample_count = 3)]
#[ignore = "needs ogsolve on the PATH"]
fn by_ogsolve_rc(bencher: Bencher, game: &str) {
    by_ogsolve(bencher, game, "rc");
}

#[divan::bench(args = GAMES, sample_count = 3)]
#[ignore = "needs ogsolve on the PATH"]
fn by_ogsolve_rc2(bencher: Bencher, game: &str) {
    by_ogsolve(bencher, game, "rc2");
}

#[divan::bench(sample_count = 1)]
fn proof_of_0_376() {
    let found = pregame(&["period", "0.376", "--size", "5e6"]);
    assert_eq!(found["status"], "proved");
    assert_eq!((&found["preperiod"], &found["period"]), (&2_268_248.into(), &4.into()));
}

/// Times the `cores`, after comparing the values and the count of work with those of one.
#[divan::bench(args = ["0", "0,1"], sample_count = 3)]
fn a_million_heaps_of_0_6_on_cores(bencher: Bencher, cores: &str) {
    let table = ["table", "0.6", "--size", "1000001"];
    let printed = |cores| on_cores(cores, &table).arg("--verbose").output().unwrap();
    assert!(cores == "0" || printed(cores) == printed("0"));
    bencher.bench(|| run(on_cores(cores, &table).arg("--summary")));
}

const HEXADECIMAL: [&str; 2] = ["0.28", "0.F6"];

#[divan::bench(args = HEXADECIMAL, sample_count = 7)]
fn hexadecimal_by_pregame(game: &str) -> Value {
    pregame(&["table", game, "--size", "10001"])
}

#[divan::bench(args = HEXADECIMAL, sample_count = 1)]
fn hexadecimal_by_cpp(bencher: Bencher, game: &str) {
    let program = cpp::compiled("octal/hexadecimal.cpp", &[]);
    let ours = hexadecimal_by_pregame(game);
    bencher.bench(|| {
        assert!(numbers(&run(Command::new(&program).args([game, "10000"]))) == ours["values"]);
    });
}
