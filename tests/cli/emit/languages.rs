//! Every layout, in every language.
//!
//! Each program reads lines of a function's number and eight coordinates, and prints its value, or
//! -1 for none.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use pregame_generator::Table;

use super::cases::{self, Case};
use super::{assert_prints, check_cpp, check_rust, python};
use crate::run::Run;

const ARGUMENTS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

static CASES: LazyLock<Vec<Case>> = LazyLock::new(cases::all);

/// Each emitted function: its call, its case, and whether it is the distance.
fn functions() -> impl Iterator<Item = (String, &'static Case, bool)> {
    CASES.iter().enumerate().flat_map(|(number, case)| {
        let suffixes = &["", "_distance"][..if case.table.reached().is_some() { 2 } else { 1 }];
        let arguments = ARGUMENTS[..case.dimensions].join(", ");
        suffixes
            .iter()
            .map(move |it| (format!("game{number}{it}({arguments})"), case, !it.is_empty()))
    })
}

/// Writes case N as `gameN`, and gives `line` for each name.
fn emit_all(
    folder: &Path,
    extension: &str,
    source: impl Fn(&Table, &str) -> String,
    line: impl Fn(&str) -> String,
) -> String {
    let emit = |(number, case): (usize, &Case)| {
        let name = format!("game{number}");
        fs::write(folder.join(&name).with_extension(extension), source(&case.table, &name))
            .unwrap();
        line(&name) + "\n"
    };
    CASES.iter().enumerate().map(emit).collect()
}

/// One line for each function, from its number and its call.
fn for_each_function(line: impl Fn(usize, String) -> String) -> String {
    functions().enumerate().map(|(number, (call, ..))| line(number, call) + "\n").collect()
}

/// The program must print -1 for a value past `largest`, and with a saltus for a heap past
/// `last_heap`.
fn compare(program: &mut Command, largest: u64, last_heap: u64) {
    let mut questions = Vec::new();
    for (number, (_, case, is_distance)) in functions().enumerate() {
        let has_saltus =
            case.table.max_value().is_none() && case.table.summary().contains("saltus");
        for mut probe in case.probes() {
            let value = match is_distance {
                _ if has_saltus && probe[0] > last_heap => None,
                true => case.table.distance(&probe).map(u64::from),
                false => case.table.get(&probe).filter(|&value| value <= largest),
            };
            probe.resize(ARGUMENTS.len(), 0);
            let coordinates = Vec::from_iter(probe.iter().map(u64::to_string)).join(" ");
            questions.push((
                format!("{number} {coordinates}"),
                value.map_or(-1, i128::from).to_string(),
            ));
        }
    }
    assert_prints(program, &questions);
}

#[test]
fn the_cases_reach_every_layout() {
    let sources: String = CASES.iter().map(|case| case.table.python("f").unwrap()).collect();
    let arrays = ["values", "root", "leaves", "rests", "entries", "next", "places", "down", "fits"];
    for marker in arrays.map(|array| format!("def _f_{array}(")) {
        assert!(sources.contains(&marker), "{marker}");
    }
    assert!(sources.contains("laps = ") && sources.contains("cell = "));
}

#[test]
fn rust_is_const_no_std_and_clean_under_pedantic_clippy() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let source = |table: &Table, name: &str| table.rust(name).unwrap().to_string();
    let includes = emit_all(folder, "rs", source, |name| format!("include!(\"{name}.rs\");"));
    let types = "const _: (Option<u64>, Option<u64>, u64) = (game0(9), game14(1, 2), game19(9));";
    let arms = for_each_function(|number, call| format!("{number} => Option::from({call}),"));
    // Only a value past 64 bits may panic.
    let main = format!(
        r#"use games::*;
        fn main() {{
            std::panic::set_hook(Box::new(|it| if !it.to_string().contains("fit 64 bits") {{ eprintln!("{{it}}") }}));
            for line in std::io::stdin().lines() {{
                let numbers: Vec<u64> = line.unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
                let [game, a, b, c, d, e, f, g, h] = numbers[..] else {{ panic!() }};
                let value = std::panic::catch_unwind(|| -> Option<u64> {{ match game {{ {arms} _ => panic!() }} }});
                println!("{{}}", value.ok().flatten().map_or(-1, i128::from));
            }}
        }}"#
    );
    check_rust(folder, &(includes + types), &main);
    compare(&mut Command::new(folder.join("main")), u64::MAX, u64::MAX);
    let mut rustdoc = Command::new("rustdoc");
    let doctests =
        Run::of(rustdoc.args(["--edition=2021", "--test", "games.rs"]).current_dir(folder), b"");
    assert!(doctests.answer().contains("running 0 tests"));
}

#[test]
fn cpp_compiles_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let source = |table: &Table, name: &str| table.cpp(name).unwrap();
    let includes = emit_all(folder, "h", source, |name| format!("#include \"{name}.h\"")).repeat(2);
    let arms =
        for_each_function(|number, call| format!("if (game == {number}) std::cout << {call};"));
    let (declared, read) = (ARGUMENTS.join(", "), ARGUMENTS.join(" >> "));
    let main = format!(
        "{includes}#include <iostream>
        int main() {{
            std::cin.tie(nullptr);
            for (uint64_t game, {declared}; std::cin >> game >> {read}; std::cout << '\\n') {{\n{arms}}}
        }}"
    );
    check_cpp(folder, &main);
    compare(&mut Command::new(folder.join("main")), i64::MAX as u64, (1 << 62) - 1);
}

#[test]
fn python_runs_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let source = |table: &Table, name: &str| table.python(name).unwrap();
    let imports = emit_all(folder, "py", source, |name| format!("from {name} import *"));
    let arms = for_each_function(|_, call| format!("lambda {}: {call},", ARGUMENTS.join(", ")));
    let main = format!(
        "{imports}import sys\ngames = [{arms}]\n\
         assert all(game(*[-1] * 8) is None for game in games)\n\
         for game, *position in (map(int, line.split()) for line in sys.stdin):\n  \
         value = games[game](*position)\n  print(-1 if value is None or value >> 64 else value)\n"
    );
    compare(&mut python(folder, &main), u64::MAX, u64::MAX);
}
