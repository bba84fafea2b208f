//! MONA confirms what is true, and refutes what is not.

use std::process::Command;

use pregame_generator::{Claim, ErrorKind, Game, Solver, Status};
use proptest::prelude::*;

use super::{changed, check, claim, drawn, linear_formula};
use crate::oracle::random::{nearly_heap_rules, nearly_leap_rules};
use crate::{ROOK, game};

fn is_valid(program: &str) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, program).unwrap();
    let output =
        Command::new("mona").arg("-q").arg(file.path()).output().expect("mona is installed");
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        printed.contains("Formula is valid") != printed.contains("Formula is unsatisfiable"),
        "{printed}\n{program}"
    );
    printed.contains("Formula is valid")
}

#[test]
#[ignore = "needs the program mona"]
fn mona_confirms_each_kind_of_pattern_and_refutes_it_for_other_rules() {
    let cases = [
        ("wythoff", true, "(x, y) -> (0, 0) if x == 1000"),
        (
            "(n, most) -> (n-k, 2*k) for k in 1..=min(n, most)",
            true,
            "(n, most) -> (0, 0) if n == 987",
        ),
        (
            "n -> []; n -> a for a in 0..n; n -> a, b for b in 0..n for a in 0..b",
            false,
            "n -> 1, 2, 4 if n == 7",
        ),
        ("n -> n-1; n -> [n/2 for i in 0..3] if n > 0 && n % 2 == 0", false, "n -> n-2 if n > 1e9"),
        ("n -> m for m in 0..n; n -> a, n-a for a in 1..n", false, "n -> n-1, 1, 2 if n > 100"),
        ("misere; n -> n-s for s in {2, 5, 7}; n -> [] if n == 9", true, "n -> n-1 if n > 1e12"),
        ("n -> n-k for k in 30..=70", false, "n -> n-1 if n > 1e12"),
        (
            "where x >= y; (x, y) -> (x-p, y) for p in powers(4, x); (x, y) -> (x, y-1)",
            false,
            "(x, y) -> (x-2, y) if y > 99",
        ),
        (
            "(x, y) -> (x+a, y+b) for (a, b) in {(-2, 1), (-2, -1), (1, -2), (-1, -2)}",
            true,
            "(x, y) -> (x-1, y) if y > 99",
        ),
    ];
    for (rules, outcomes, more) in cases {
        let [own, other] = [game(rules), game(&format!("{}; {more}", game(rules)))];
        let solver = Solver::new(&own).outcomes(outcomes);
        let pattern = solver.proved_pattern().unwrap();
        assert!(is_valid(&solver.mona_for_pattern(&pattern).unwrap()), "{rules}");
        assert!(
            !is_valid(&Solver::new(&other).outcomes(outcomes).mona_for_pattern(&pattern).unwrap()),
            "{other}"
        );
    }
    for coded in [
        game("kayles"),
        game("0.F"),
        Game::subtraction([1, 4]).unwrap().misere(),
        Game::leaps([(-1, 0), (-1, -1)]),
    ] {
        let solver = Solver::new(&coded);
        assert!(
            is_valid(&solver.mona_for_pattern(&solver.proved_pattern().unwrap()).unwrap()),
            "{coded}"
        );
    }
}

#[test]
#[ignore = "needs the program mona"]
fn mona_confirms_random_proofs_and_refutes_them_with_one_position_changed() {
    let rules = prop_oneof![nearly_heap_rules(), nearly_leap_rules()];
    let mut confirmed = 0;
    for (rules, is_value, far) in
        drawn(80, (rules, any::<bool>(), [1000..1_u64 << 40, 1000..1 << 40]))
    {
        let game = game(&format!("{rules:?}"));
        let solver = Solver::new(&game).max_work(100_000_000).outcomes(!is_value);
        let Some(found) = solver.explain().ok().filter(|it| it.status() == Status::Proved) else {
            continue;
        };
        let formula = found.formula().unwrap();
        let Ok(program) = solver.mona_for_claim(claim(is_value, formula)) else { continue };
        assert!(is_valid(&program), "{game}: {formula}");
        if rules.allows(&far.map(i128::from)).unwrap() {
            let wrong = changed(formula, is_value, &game, &far);
            assert!(
                !is_valid(&solver.mona_for_claim(claim(is_value, &wrong)).unwrap()),
                "{game}: {wrong}"
            );
            confirmed += 1;
        }
    }
    assert!(confirmed >= 20, "{confirmed}");
}

#[test]
#[ignore = "needs the program mona"]
fn each_operator_means_to_mona_what_it_does_in_the_rules() {
    // The value is 1 at a position that has a move, and no option has one.
    let mut verdicts = [0; 2];
    for (formula, at) in drawn(150, (linear_formula(&["x", "y"]), [0..9_i128, 0..9])) {
        let value = formula.value(&vec![("x", at[0]), ("y", at[1])]).unwrap();
        let game = game(&format!(
            "where z <= 1; (x, y, z) -> (x, y, 0) if z == 1 && x == {} && y == {} && {formula} == {value}",
            at[0], at[1]
        ));
        let text = format!("z == 1 && x == {} && y == {}", at[0], at[1] + value % 2);
        let is_true = value % 2 == 0;
        assert_eq!(check(&game, Claim::Value(&text)).status() == Status::Proved, is_true, "{game}");
        assert_eq!(
            is_valid(&Solver::new(&game).mona_for_claim(Claim::Value(&text)).unwrap()),
            is_true,
            "{game}"
        );
        verdicts[usize::from(is_true)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn what_no_program_can_state_is_refused_with_its_cause() {
    let cases = [
        ("subtract-a-square", Claim::Lose("n == 0"), "`isqrt(n)` in the rules is not linear"),
        ("nim", Claim::Value("n * n"), "`n * n` in the formula is not linear"),
        ("kayles", Claim::Lose("n == 0"), "the losses alone do not solve the game"),
        ("n -> n+1 if n > 1e9", Claim::Lose("1"), "play ends"),
    ];
    for (rules, claim, words) in cases {
        let error = Solver::new(&game(rules)).mona_for_claim(claim).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unproved && error.to_string().contains(words),
            "{error}"
        );
    }

    let long_period = game("0.16");
    let solver = Solver::new(&long_period);
    let error = solver.mona_for_pattern(&solver.pattern().unwrap()).unwrap_err();
    assert!(error.message().ends_with("more cases than MONA can take"), "{error}");
}

/// What a word automaton gives for `position`, whose digits are read against the `places`.
fn word(text: &str, places: &[u64], position: &[u64]) -> Option<i64> {
    let states = Vec::from_iter(text.split("\n\n").skip(1).map(|it| Vec::from_iter(it.lines())));
    let (mut state, mut rest) = (0, position.to_vec());
    for place in places.iter().rev() {
        let digits = Vec::from_iter(
            rest.iter_mut().map(|it| (std::mem::replace(it, *it % place) / place).to_string()),
        );
        let letter = format!("{} -> ", digits.join(" "));
        state = states[state].iter().find_map(|line| line.strip_prefix(&letter))?.parse().unwrap();
    }
    states[state][0].strip_prefix(&format!("{state} ")).unwrap().parse().ok().filter(|it| *it >= 0)
}

#[test]
fn a_word_automaton_gives_what_the_table_does() {
    let (fibonacci, binary) = ([1, 2, 3, 5, 8, 13, 21, 34, 55], [1, 2, 4, 8, 16, 32, 64]);
    let cases: [(&str, bool, &str, &[u64]); 4] = [
        ("wythoff", true, "msd_fib msd_fib\n", &fibonacci),
        (&format!("misere; where x <= y + 9; {ROOK}"), true, "msd_2 msd_2\n", &binary),
        ("kayles", false, "msd_2\n", &binary),
        ("hyper-knights", true, "msd_2 msd_2\n", &binary),
    ];
    for (rules, outcomes, first_line, places) in cases {
        let game = game(rules);
        let (solver, size) = (Solver::new(&game).outcomes(outcomes), vec![80; game.dimensions()]);
        let (text, table) = (
            solver.walnut_for_pattern(&solver.pattern().unwrap()).unwrap(),
            solver.table(&size).unwrap(),
        );
        assert!(text.starts_with(first_line), "{rules}");
        for position in crate::random_rules::positions(&size) {
            assert_eq!(
                word(&text, places, &position),
                table.get(&position).map(|it| it as i64),
                "{rules} at {position:?}"
            );
        }
    }
}

#[test]
fn a_word_automaton_takes_a_value_of_64_or_more_as_an_index() {
    let walnut = |most_taken: u64| {
        let game = game(&format!("n -> n-k for k in 1..={most_taken}"));
        let solver = Solver::new(&game);
        solver.walnut_for_pattern(&solver.pattern().unwrap()).unwrap()
    };
    let (direct, indexed, binary) = (walnut(63), walnut(64), [1, 2, 4, 8, 16, 32, 64, 128]);
    for heap in 0..200 {
        assert_eq!(word(&direct, &binary, &[heap]), Some(heap as i64 % 64));
        let values = (0..256).filter(|&value| word(&indexed, &binary, &[heap, value]) == Some(1));
        assert_eq!(Vec::from_iter(values), [heap % 65]);
    }
}

#[test]
fn a_pattern_is_not_taken_for_another_subject_or_another_game() {
    let [own, other] = ["n -> n-s for s in {1, 3, 4}", "where n > 2; n -> n-1"].map(game);
    let [of_values, of_outcomes] = [false, true].map(|it| Solver::new(&own).outcomes(it));
    for pattern in [of_values.pattern().unwrap(), of_outcomes.pattern().unwrap()] {
        assert_eq!(
            of_values.mona_for_pattern(&pattern).unwrap(),
            of_outcomes.mona_for_pattern(&pattern).unwrap()
        );
        let refusal = Solver::new(&other).walnut_for_pattern(&pattern).unwrap_err();
        assert_eq!(refusal.message(), "the pattern is that of another game");
    }
}
