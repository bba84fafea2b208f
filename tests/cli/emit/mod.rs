//! Emitted code is compiled without warnings, and its answers are compared with the table's.

#[path = "../../support/board_games.rs"]
mod board_games;
mod cases;
mod formulas;
mod keyed_tables;
mod languages;
#[allow(dead_code, reason = "the generator's tests use the rest")]
#[path = "../../../generator/tests/games/oracle/mod.rs"]
mod oracle;
mod tablebases;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::run::{PROGRAM, Run, pregame};

fn run_silently(folder: &Path, program: &str, args: &[&str]) {
    assert_eq!(Run::of(Command::new(program).args(args).current_dir(folder), b"").answer(), "");
}

/// Builds `items` as the `no_std` crate `games`, clean under pedantic lints, and then `main` on it.
fn check_rust(folder: &Path, items: &str, main: &str) {
    let library = format!("//! Games.\n#![no_std]\n#![forbid(unsafe_code)]\n{items}");
    fs::write(folder.join("games.rs"), library).unwrap();
    fs::write(folder.join("main.rs"), main).unwrap();
    let lints = ["-Dwarnings", "-Dclippy::pedantic", "-Dmissing_docs"];
    let library = [&["--edition=2021", "--crate-type=lib", "games.rs"], &lints[..]].concat();
    run_silently(folder, "clippy-driver", &library);
    run_silently(folder, "rustc", &["--edition=2024", "--extern=games=libgames.rlib", "main.rs"]);
}

/// Builds `main` into the program of that name, with no warning.
fn check_cpp(folder: &Path, main: &str) {
    fs::write(folder.join("main.cpp"), main).unwrap();
    let warnings =
        ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow"];
    let options = ["-std=c++17", "-O1", "-fsanitize=undefined", "main.cpp", "-omain"];
    run_silently(folder, "g++", &[&options[..], &warnings].concat());
}

/// The command that runs `main`, and fails on a warning.
fn python(folder: &Path, main: &str) -> Command {
    fs::write(folder.join("main.py"), main).unwrap();
    let mut command = Command::new("python3");
    command.args(["-Werror", "main.py"]).current_dir(folder);
    command
}

/// Asks each question on a line, and expects its answer on a line.
fn assert_prints(program: &mut Command, questions: &[(String, String)]) {
    let input: String = questions.iter().flat_map(|(question, _)| [question, "\n"]).collect();
    let printed = Run::of(program, input.as_bytes()).answer();
    assert_eq!(printed.lines().count(), questions.len());
    for (printed, (question, expected)) in printed.lines().zip(questions) {
        assert_eq!(printed, expected, "{question}");
    }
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
fn reached_positions_have_an_outcome_and_a_distance() {
    let rules = "draws; n -> n-10; n -> n if n == 7";
    let code =
        pregame(&["emit", rules, "--lang", "python", "--from", "35", "--from", "7"]).answer();
    let script = code + "print(*((value(n), value_distance(n)) for n in (5, 35, 7, 6, 2**64 + 5)))";
    assert_eq!(
        Run::of(&mut Command::new("python3"), script.as_bytes()).answer(),
        "(0, 0) (1, 3) (2, None) (None, None) (None, None)\n"
    );
}

#[test]
fn an_automaton_in_python_does_not_misread_a_long_integer() {
    let code = pregame(&["emit", "wythoff", "--lang", "python", "--outcomes"]).answer();
    let script = code + "print(value(3, 5), value(3, 6), value(2**64 + 3, 5))";
    assert_eq!(Run::of(&mut Command::new("python3"), script.as_bytes()).answer(), "0 1 None\n");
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

#[test]
fn the_header_gives_a_command_that_makes_the_same_code() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.py");
    let rules = "n -> n-s for s in S # the user's \"own\" $words";
    let args = ["emit", rules, "--set", "S={1,3}", "--lang=python", "--size", "1e2", "--name", "f"];
    assert_eq!(pregame(&[&args[..], &["-o", file.to_str().unwrap()]].concat()).answer(), "");
    let code = fs::read_to_string(file).unwrap();
    let command = code.lines().find_map(|line| line.strip_prefix("# | pregame ")).unwrap();
    let mut shell = Command::new("sh");
    assert_eq!(
        Run::of(shell.args(["-c", &format!("\"$0\" {command}"), PROGRAM]), b"").answer(),
        code
    );
}

#[test]
fn what_cannot_be_written_is_refused_before_it_is_solved() {
    // With one step of work, solving anything would end in another message.
    let emit = |args: &[&str]| pregame(&[&["emit", "wythoff", "--lang", "cpp"], args].concat());
    emit(&["--size", "1500x1500", "--name", "my-table", "--max-work", "1"])
        .refused(2, &["my-table"]);
    emit(&["--size", "20000x20000", "--max-work", "1"]).refused(3, &["32 MiB"]);
    emit(&["--size", "1e18x1e18"]).refused(3, &["32 MiB"]);
    // The values in a corner already need 16 bits.
    emit(&["--size", "5000x5000", "--max-positions", "1e7"]).refused(3, &["32 MiB"]);
    emit(&["--size", "1e18"]).refused(2, &["2 coordinates"]);
    emit(&["--size", "9x9", "--private"]).refused(2, &["--lang rust"]);
}

#[test]
fn code_can_be_small_and_private() {
    let emit = |flags: &[&str]| {
        pregame(
            &[&["emit", "hyper-knights", "--lang", "rust", "--size", "200x200"], flags].concat(),
        )
        .answer()
    };
    let (plain, small) = (emit(&[]), emit(&["--packing", "smallest", "--private"]));
    assert!(small.len() * 4 < plain.len());
    assert!(plain.contains("\npub const fn value(") && small.contains("\nconst fn value("));
}

const PARTIAL: &str = "where y <= x; (x, y) -> (x-1, y); (x, y) -> (x, y-1)";

#[test]
fn python_takes_any_integer_that_has_an_index() {
    let emit =
        |more: &[&str]| pregame(&[&["emit", PARTIAL, "--lang", "python"], more].concat()).answer();
    for code in
        [emit(&["--size", "40x40"]), emit(&[]), emit(&["--from", "39,39"]), emit(&["--formula"])]
    {
        // It has no arithmetic of its own, so nothing can wrap in it.
        let script = code
            + "class Narrow:\n  def __init__(self, it): self.it = it\n  def __index__(self): return self.it\n\
                             print(value(Narrow(39), Narrow(38)), value(Narrow(-1), 0))";
        assert_eq!(Run::of(&mut Command::new("python3"), script.as_bytes()).answer(), "1 None\n");
    }
}

#[test]
fn rust_compiles_beside_a_users_own_option_and_where_dead_code_is_forbidden() {
    use pregame_generator::{KeyedTable, Retrograde};
    let emit = |name: &str, more: &[&str]| {
        pregame(&[&["emit", PARTIAL, "--lang", "rust", "--name", name], more].concat()).answer()
    };
    let solved = Retrograde::new(&board_games::TicTacToe).solve([Default::default()]).unwrap();
    let items = [
        emit("sized", &["--size", "9x9"]),
        emit("proved", &[]),
        emit("reached", &["--from", "9,9", "--private"]),
        emit("formula", &["--formula"]),
        KeyedTable::from_entries("one", [(1, -1)]).unwrap().rust("keyed").unwrap().to_string(),
        solved.rust("tablebase").unwrap().private().to_string(),
    ];
    let own = "pub enum Option { None, Some } pub use Option::*; pub mod core {}
        pub fn used() -> bool { reached(1, 1).is_some() && tablebase::distance(0).is_some() }";
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("lib.rs"),
        format!("#![forbid(dead_code)] {own} {}", items.concat()),
    )
    .unwrap();
    run_silently(
        folder.path(),
        "rustc",
        &["--edition=2021", "--crate-type=lib", "--emit=metadata", "lib.rs"],
    );
}

#[test]
fn the_usual_names_in_another_order_mean_what_the_rules_do() {
    let leaps = "-> (y-1, x); (y, x) -> (y, x-2)";
    for more in [
        &[][..],
        &["--size", "9x9"],
        &["--from", "8,8"],
        &["--formula"],
        &["--size", "9x9", "--packing", "smallest"],
    ] {
        let code =
            pregame(&[&["emit", &format!("(y, x) {leaps}"), "--lang", "python"], more].concat())
                .answer();
        let script = code
            + "print(value(y=1, x=0), value(1, 0), value(x=4, y=0), value(0, 4), value(y=5, x=4))";
        assert_eq!(
            Run::of(&mut Command::new("python3"), script.as_bytes()).answer(),
            "1 1 0 0 1\n"
        );
    }
    let code = pregame(&["emit", "(y, z) -> (y-1, z)", "--lang", "python"]).answer();
    assert!(code.contains("def value(x: int, y: int)"));
}
