//! Random formulas in every language, against an evaluator that is written from the manual.
//!
//! Each program reads lines of a function's number, `x`, `y` and `k`, and prints the value, or -1.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use pregame_generator::{Claim, ErrorKind, Finding, Game, Parameters, Solver};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::oracle::Trouble;
use super::oracle::random::any_expr;
use super::oracle::rules::{Expr, apply};
use super::{check_cpp, check_rust, python};
use crate::run::{Run, pregame};

/// It has no move, and no proof. So any formula is observed that gives 0 until `z` is large.
const RULES: &str = "(x, y, z) -> (x-1, y, z) if gcd(x, k) == 0 && x > 0";
const NUMBERS: [u64; 9] = [0, 1, 2, 7, 100, 1 << 32, (1 << 63) - 1, 1 << 63, u64::MAX];

struct Case {
    formula: Expr,
    condition: Option<Expr>,
    is_value: bool,
    is_signed: bool,
    finding: Finding,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let game = Game::rules(RULES, &Parameters::new().integer("k", 1)).unwrap();
    let random = || any_expr(&["x", "y", "k"], 3);
    let strategy = (
        random(),
        proptest::option::weighted(0.2, random()),
        any::<bool>(),
        proptest::bool::weighted(0.2),
    );
    let mut runner = TestRunner::deterministic();
    let square = |name| apply(name, "*", name);
    let euclid = apply(
        Expr::Prefix("abs", Box::new(apply(square("x"), "-", square("y")))),
        "<",
        apply("x", "*", "y"),
    );
    let random = (0..250).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let case = |(formula, condition, is_value, is_signed): (Expr, Option<Expr>, bool, bool)| {
        let solver = Solver::new(&game)
            .max_work(100_000)
            .trust_observed(true)
            .free("k", if is_signed { -1..=-1 } else { 1..=1 });
        let solver = condition
            .iter()
            .fold(solver, |solver, it| solver.only_if(&format!("z < 9999 || {it}")));
        let text = format!("z < 9999 ? {} : {formula}", u8::from(!is_value));
        let finding =
            solver.check(if is_value { Claim::Value(&text) } else { Claim::Lose(&text) }).unwrap();
        match finding.rust("f").and(finding.cpp("f")).and(finding.python("f")) {
            Err(error) if error.kind() == ErrorKind::FixedLimit => None,
            written => written
                .map(|_| Some(Case { formula, condition, is_value, is_signed, finding }))
                .unwrap(),
        }
    };
    [(euclid, None, false, false)].into_iter().chain(random).filter_map(case).collect()
});

fn questions() -> impl Iterator<Item = (usize, [i128; 3])> {
    CASES.iter().enumerate().flat_map(|(number, case)| {
        let parameters =
            if case.is_signed { [i64::MIN.into(), -3, 5] } else { [0, 3, u64::MAX.into()] };
        let pairs = NUMBERS.into_iter().flat_map(|x| NUMBERS.map(|y| [x, y]));
        pairs.flat_map(move |[x, y]| parameters.map(|k| (number, [x.into(), y.into(), k])))
    })
}

fn answers(program: &mut Command) -> Vec<i128> {
    let input: String =
        questions().map(|(number, [x, y, k])| format!("{number} {x} {y} {k}\n")).collect();
    Run::of(program, input.as_bytes()).answer().lines().map(|it| it.parse().unwrap()).collect()
}

/// One line for each case, from its number.
fn each(line: impl Fn(usize, &Case) -> String) -> String {
    CASES.iter().enumerate().map(|(number, case)| line(number, case) + "\n").collect()
}

#[test]
fn nothing_wraps_or_warns_in_any_language() {
    assert!(CASES.len() > 200, "{}", CASES.len());
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();

    let functions = each(|number, case| case.finding.python(&format!("f{number}")).unwrap());
    let main = format!(
        "{functions}import sys\nfor number, x, y, k in (map(int, line.split()) for line in sys.stdin):\n  \
         value = globals()[f'f{{number}}'](x, y, 9999, k)\n  assert type(value) in (int, type(None))\n  \
         print(-1 if value is None or value >> 64 else value)\n"
    );
    let in_python = answers(&mut python(folder, &main));

    let arms = each(|number, _| {
        format!("{number} => Option::from(f{number}(x as u64, y as u64, 9999, k as _)),")
    });
    let main = format!(
        r#"use games::*;
        fn main() {{
            std::panic::set_hook(Box::new(|it| if !it.to_string().contains("fits 64 bits") {{ eprintln!("{{it}}") }}));
            for line in std::io::stdin().lines() {{
                let numbers: Vec<i128> = line.unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
                let [number, x, y, k] = numbers[..] else {{ panic!() }};
                let value = std::panic::catch_unwind(|| -> Option<u64> {{ match number {{ {arms} _ => panic!() }} }});
                println!("{{}}", value.ok().flatten().map_or(-1, i128::from));
            }}
        }}"#
    );
    check_rust(
        folder,
        &each(|number, case| case.finding.rust(&format!("f{number}")).unwrap().to_string()),
        &main,
    );
    let in_rust = answers(&mut Command::new(folder.join("main")));

    fs::write(
        folder.join("games.h"),
        each(|number, case| case.finding.cpp(&format!("f{number}")).unwrap()),
    )
    .unwrap();
    let arms = each(|number, case| {
        format!(
            "if (number == {number}) std::cout << f{number}(x, y, 9999, {}(k));",
            if case.is_signed { "int64_t" } else { "" }
        )
    });
    let main = format!(
        "#include \"games.h\"\n#include <iostream>\nint main() {{ std::cin.tie(nullptr);
            for (uint64_t number, x, y, k; std::cin >> number >> x >> y >> k; std::cout << '\\n') {{\n{arms}}} }}"
    );
    // A random formula may hold a comparison that is always true, of which its author is rightly told.
    let ignoring = |warning| format!("#pragma GCC diagnostic ignored \"-W{warning}\"\n");
    check_cpp(folder, &(ignoring("tautological-compare") + &ignoring("type-limits") + &main));
    let in_cpp = answers(&mut Command::new(folder.join("main")));

    for (at, (number, [x, y, k])) in questions().enumerate() {
        let (case, scope) = (&CASES[number], vec![("x", x), ("y", y), ("k", k)]);
        let expected = match case.condition.as_ref().map_or(Ok(1), |it| it.value(&scope)) {
            Ok(0) => Ok(-1),
            allowed => allowed
                .and(case.formula.value(&scope))
                .map(|it| if case.is_value { it } else { (it == 0).into() }),
        };
        for (given, largest) in
            [(in_python[at], u64::MAX), (in_rust[at], u64::MAX), (in_cpp[at], u64::MAX / 2)]
        {
            let fitting =
                |value: i128| if (0..=largest.into()).contains(&value) { value } else { -1 };
            let is_right = match expected {
                Ok(value) => given == fitting(value),
                // Past 128 bits there is no answer, or else the exact one.
                Err(Trouble::Arithmetic) => given == -1 || given == fitting(in_python[at]),
                Err(_) => true,
            };
            assert!(
                is_right,
                "{} at {scope:?}: {given}, not {expected:?}\n{}",
                case.formula,
                case.finding.cpp("f").unwrap()
            );
        }
        // Squares of 64-bit numbers pass `i128`, and still get their answer.
        assert!(number > 0 || in_cpp[at] >= 0 && in_rust[at] >= 0);
    }
}

#[test]
fn a_formula_is_a_line_with_its_proof_in_the_comment() {
    let emit = |language| {
        let rules = "n -> n-k for k in 1..=K";
        pregame(&[
            "emit",
            rules,
            "--free",
            "K=1..=30",
            "--outcomes",
            "--formula",
            "--lang",
            language,
        ])
        .answer()
    };
    assert!(emit("python").ends_with("    return int(n % (K + 1) != 0)\n"));
    assert!(emit("cpp").contains("    return n % (K + 1) != 0;\n"));
    let rust = emit("rust");
    assert!(
        rust.contains("pub const fn value(n: u64, k: u64) -> u64 {")
            && rust.contains("Proved for K from 1 to 30"),
        "{rust}"
    );
}

#[test]
fn where_and_the_condition_may_read_a_free_parameter_and_names_may_be_reserved() {
    let rules = "where lambda <= N; (lambda, min) -> (lambda+1, min)";
    let source = pregame(&[
        "emit",
        rules,
        "--free",
        "N=1..=9",
        "--if",
        "min != 2",
        "--formula",
        "(N - lambda) % 2",
        "--lang",
        "python",
    ])
    .answer();
    let folder = tempfile::tempdir().unwrap();
    let main = format!(
        "{source}\nprint(value(49, 0, 50), value(51, 0, 50), value(1, 2, 5), value(-1, 0, 5))\n"
    );
    assert_eq!(Run::of(&mut python(folder.path(), &main), b"").answer(), "1 None None None\n");
}

#[test]
fn only_a_formula_that_is_proved_or_trusted_is_written() {
    let emit = |rules: &str, more: &[&str]| {
        pregame(&[&["emit", rules, "--lang", "cpp", "--max-work", "1e8"], more].concat())
    };
    let digits = "n -> n-d for d in digits(n) if d > 0";
    emit("nim", &["--formula", "n % 9"]).refused(2, &["the formula is wrong", "n = 9"]);
    emit(digits, &["--outcomes", "--formula"]).refused(3, &["not proved", "--trust-observed"]);
    assert!(
        emit(digits, &["--outcomes", "--formula", "--trust-observed"])
            .answer()
            .contains("but not proved")
    );
    emit("grundy", &["--formula"]).refused(3, &["no formula"]);
    emit("draws; where n <= 2; n -> n-1 if n == 1; n -> n if n == 2", &["--formula"])
        .refused(3, &["a win from a draw"]);
    emit("nim", &["--formula", "--size", "9"]).refused(2, &["--size"]);
    emit("nim", &["--formula", "--from", "9"]).refused(2, &["--from"]);
    emit("nim", &["--if", "n > 1"]).refused(2, &["--formula"]);
}
