//! Emitted code is compiled without warnings, and its answers are compared with the table's.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use pregame_generator::{Game, Solver, Table};

use crate::run::{Run, pregame};

/// A comment that tries to end the emitted one in every language.
const HOSTILE: &str = "n -> n-1 # */ \" ''' \"\"\" \u{202e} \u{2028} \u{c} ??/\n\
                       # ```\n#     compile_error!();\n# type: int\n# coding: nothing \\\n# \\";

/// Every width of storage, number of coordinates and kind of pattern.
const GAMES: [(&str, &[u64]); 23] = [
    ("n -> n-1", &[1]),
    ("n -> n-1", &[67]),
    ("n -> n-k for k in 1..4", &[70]),
    ("where n % 3 > 0; n -> n-k for k in 1..5", &[70]),
    ("where n > 9; n -> n-1", &[5]),
    ("nim", &[256]),
    ("nim", &[300]),
    ("nim", &[66_000]),
    ("wythoff", &[13, 29]),
    ("wythoff", &[1, 9]),
    ("where x != z; (x,y,z) -> (x-1,y+1,z); (x,y,z) -> (x,y-2,z-1)", &[4, 1, 6]),
    (HOSTILE, &[9]),
    ("kayles", &[]),
    ("0.0", &[]),
    ("0.51", &[]),
    ("where n >= 3; n -> n-2", &[]),
    ("nim", &[]),
    ("laskers-nim", &[]),
    ("hyper-knights", &[]),
    ("(x,y) -> (x,y-2)", &[]),
    ("(x,y) -> (x-3,y-2); (x,y) -> (x-2,y-2)", &[]),
    ("(x,y) -> (x-3,y-1); (x,y) -> (x-1,y-1)", &[]),
    ("where x >= 1 && y >= 2; (x,y) -> (x-1,y); (x,y) -> (x,y-1); (x,y) -> (x-2,y-2)", &[]),
];

struct Case {
    table: Table,
    /// Every index of a table, and some outside.
    probes: Vec<Vec<u64>>,
}

/// Writes game number N to `gameN.EXTENSION`, as a function of the same name.
fn emit_all(folder: &Path, language: &str, extension: &str) -> Vec<Case> {
    let emit = |(number, &(text, size)): (usize, &(&str, &[u64]))| {
        let (name, sides) =
            (format!("game{number}"), Vec::from_iter(size.iter().map(u64::to_string)).join("x"));
        let file = folder.join(&name).with_extension(extension);
        let mut args =
            vec!["emit", text, "--lang", language, "--name", &name, "-o", file.to_str().unwrap()];
        args.extend(["--size", &sides].into_iter().filter(|_| !size.is_empty()));
        assert_eq!(pregame(&args).answer(), "");

        let game: Game = text.parse().unwrap();
        let solver = Solver::new(&game);
        let table =
            if size.is_empty() { solver.proved_table() } else { solver.table(size) }.unwrap();
        let far = [(1 << 32) + 1, 10_u64.pow(18), (1 << 62) - 1, 1 << 63, u64::MAX - 2, u64::MAX];
        // Values that grow are promised only below 2^62.
        let far = &far[..if text.ends_with("nim") && size.is_empty() { 3 } else { 6 }];
        let probes = (0..game.dimensions()).fold(vec![Vec::new()], |shorter, axis| {
            let coordinates =
                (0..size.get(axis).map_or(130, |side| side + 2)).chain(far.iter().copied());
            coordinates
                .flat_map(|last| shorter.iter().map(move |it| [&it[..], &[last]].concat()))
                .collect()
        });
        Case { table, probes }
    };
    GAMES.iter().enumerate().map(emit).collect()
}

fn run_silently(folder: &Path, program: &str, args: &[&str]) {
    assert_eq!(Run::of(Command::new(program).args(args).current_dir(folder), b"").answer(), "");
}

/// The program reads lines of a game's number and three coordinates, and prints each value or -1.
fn compare(cases: &[Case], program: &mut Command) {
    let (mut input, mut expected) = (String::new(), Vec::new());
    for (number, case) in cases.iter().enumerate() {
        for probe in &case.probes {
            let [x, y, z] = [0, 1, 2].map(|axis| probe.get(axis).unwrap_or(&0));
            writeln!(input, "{number} {x} {y} {z}").unwrap();
            expected.push(case.table.get(probe).map_or("-1".to_owned(), |value| value.to_string()));
        }
    }
    let printed = Run::of(program, input.as_bytes()).answer();
    assert_eq!(printed.lines().count(), expected.len());
    for ((printed, expected), question) in printed.lines().zip(expected).zip(input.lines()) {
        assert_eq!(printed, expected, "{question}");
    }
}

/// One line for each game, from its number and the call of its function.
fn for_each_game(cases: &[Case], line: impl Fn(usize, String) -> String) -> String {
    let call = |number, case: &Case| {
        format!("game{number}({})", ["x", "y", "z"][..case.probes[0].len()].join(", "))
    };
    String::from_iter(
        cases.iter().enumerate().map(|(number, it)| line(number, call(number, it)) + "\n"),
    )
}

#[test]
fn rust_is_const_no_std_and_clean_under_clippy() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, cases) = (folder.path(), emit_all(folder.path(), "rust", "rs"));
    let includes = for_each_game(&cases, |number, _| format!("include!(\"game{number}.rs\");"));
    let types = "const _: (u64, Option<u64>) = (game12(9), game8(1, 2));";
    fs::write(folder.join("games.rs"), format!("#![no_std]\n{includes}{types}")).unwrap();
    let arms = for_each_game(&cases, |number, call| format!("{number} => Option::from({call}),"));
    let main = format!(
        "use games::*;
        fn main() {{
            for line in std::io::stdin().lines() {{
                let numbers: Vec<u64> = line.unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
                let [game, x, y, z] = numbers[..] else {{ panic!() }};
                let value: Option<u64> = match game {{ {arms} _ => panic!() }};
                println!(\"{{}}\", value.map_or(-1, i128::from));
            }}
        }}"
    );
    fs::write(folder.join("main.rs"), main).unwrap();
    run_silently(
        folder,
        "clippy-driver",
        &["--edition=2021", "--crate-type=lib", "-Dwarnings", "games.rs"],
    );
    run_silently(folder, "rustc", &["--edition=2024", "--extern=games=libgames.rlib", "main.rs"]);
    compare(&cases, &mut Command::new(folder.join("main")));
    let doctests =
        Run::of(Command::new("rustdoc").args(["--test", "games.rs"]).current_dir(folder), b"");
    assert!(doctests.answer().contains("running 0 tests"));
}

#[test]
fn cpp_compiles_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, cases) = (folder.path(), emit_all(folder.path(), "cpp", "h"));
    let includes =
        for_each_game(&cases, |number, _| format!("#include \"game{number}.h\"")).repeat(2);
    let arms =
        for_each_game(&cases, |number, call| format!("if (game == {number}) std::cout << {call};"));
    let main = format!(
        "{includes}#include <iostream>
        int main() {{ for (uint64_t game, x, y, z; std::cin >> game >> x >> y >> z; std::cout << '\\n') {{\n{arms}}} }}"
    );
    fs::write(folder.join("main.cpp"), main).unwrap();
    let warnings =
        ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow"];
    run_silently(
        folder,
        "g++",
        &[&["-std=c++17", "-O1", "main.cpp", "-omain"], &warnings[..]].concat(),
    );
    compare(&cases, &mut Command::new(folder.join("main")));
}

#[test]
fn python_runs_without_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, cases) = (folder.path(), emit_all(folder.path(), "python", "py"));
    let imports =
        for_each_game(&cases, |number, _| format!("from game{number} import game{number}"));
    let arms = for_each_game(&cases, |_, call| format!("lambda x, y, z: {call},"));
    let main = format!(
        "{imports}import sys\ngames = [{arms}]\n\
         assert all(game(-1, -1, -1) is None for game in games)\n\
         for game, *position in (map(int, line.split()) for line in sys.stdin):\n  \
         value = games[game](*position)\n  print(-1 if value is None else value)\n"
    );
    fs::write(folder.join("main.py"), main).unwrap();
    compare(&cases, Command::new("python3").args(["-Werror", "main.py"]).current_dir(folder));
}

#[test]
fn two_games_of_one_name_clash_loudly_in_cpp() {
    let both =
        ["nim", "kayles"].map(|game| pregame(&["emit", game, "--lang", "cpp"]).answer()).concat();
    let compiled =
        Run::of(Command::new("g++").args(["-xc++", "-fsyntax-only", "-"]), both.as_bytes());
    compiled.refused(1, &["redefinition"]);
}

#[test]
fn outcomes_are_emitted_on_request() {
    let code = pregame(&["emit", "nim", "--lang", "python", "--outcomes"]).answer();
    let script = code + "print(value(0), value(1), value(10**18))";
    assert_eq!(Run::of(&mut Command::new("python3"), script.as_bytes()).answer(), "0 1 1\n");
}

#[test]
fn hyper_knights_is_small_enough_to_paste() {
    for language in ["cpp", "python"] {
        assert!(pregame(&["emit", "hyper-knights", "--lang", language]).answer().len() < 4000);
    }
}

#[test]
fn a_name_is_refused_or_compiles() {
    let folder = tempfile::tempdir().unwrap();
    let compilers: [(&str, &str, &[&str]); 3] = [
        ("rust", "rustc", &["--edition=2024", "--crate-type=lib", "--emit=metadata", "code"]),
        ("cpp", "g++", &["-xc++", "-Wall", "-Wextra", "-fsyntax-only", "code"]),
        ("python", "python3", &["code"]),
    ];
    let never = [
        "", "_", "1st", "a b", "a-b", "a*/", "a\"", "a\\", "a\nb", "\u{e9}", "r#fn", "for", "a__b",
    ];
    let doubtful = "n x at data DATA index stored Some None u64 usize core assert gen class lambda int bytes \
                    main std int64_t INT8_MAX NULL linux abs exit Value value_ print match type";
    for (language, compiler, args) in compilers {
        let emit = |name| {
            pregame(&["emit", "wythoff", "--size", "200x200", "--lang", language, "--name", name])
        };
        never.into_iter().for_each(|name| emit(name).refused(2, &["name"]));
        for run in doubtful.split_whitespace().map(emit) {
            if run.status == 0 {
                fs::write(folder.path().join("code"), run.answer()).unwrap();
                run_silently(folder.path(), compiler, args);
            } else {
                run.refused(2, &["reserved"]);
            }
        }
    }
}
