//! `check`, against brute force.

use pregame_generator::{Claim, ErrorKind, Game, Parameters, Solver, Status};
use proptest::prelude::*;

use super::{changed, check, claim, drawn, linear_formula};
use crate::game;
use crate::oracle::Oracle;
use crate::oracle::random::{nearly_heap_rules, nearly_leap_rules};
use crate::oracle::rules::Rules;
use crate::random_rules::positions;

const WORK: u64 = 300_000_000;

/// Each position of the game within `size`, with its value. `None` if the oracle cannot say.
fn solved(rules: &Rules, size: &[u64]) -> Option<Vec<(Vec<u64>, u64)>> {
    let mut oracle = Oracle::new(|position: &[u64]| rules.options(position));
    let is_allowed =
        |it: &Vec<u64>| rules.allows(&Vec::from_iter(it.iter().map(|&it| it.into()))).unwrap();
    positions(size)
        .into_iter()
        .filter(is_allowed)
        .map(|it| Some((it.clone(), oracle.value(&it).ok()?)))
        .collect()
}

fn random_claims(
    rules: impl Strategy<Value = Rules>,
    names: &'static [&'static str],
    size: &[u64],
) {
    let mut counts = [0; 2];
    for (rules, formula, condition, is_value) in drawn(
        150,
        (rules, linear_formula(names), proptest::option::of(linear_formula(names)), any::<bool>()),
    ) {
        let Some(truth) = solved(&rules, size) else { continue };
        let (game, text) = (game(&format!("{rules:?}")), formula.to_string());
        let solver = Solver::new(&game).max_work(WORK);
        let solver = condition.iter().fold(solver, |solver, it| solver.only_if(&it.to_string()));
        let found = solver.check(claim(is_value, &text)).unwrap();
        let is_wrong = |(position, value): &&(Vec<u64>, u64)| {
            let scope =
                Vec::from_iter(names.iter().copied().zip(position.iter().map(|&it| it.into())));
            let said = formula.value(&scope).unwrap();
            condition.as_ref().is_none_or(|it| it.value(&scope).unwrap() != 0)
                && if is_value { said != i128::from(*value) } else { (said != 0) != (*value == 0) }
        };
        let wrong = Vec::from_iter(
            truth
                .iter()
                .filter(is_wrong)
                .map(|it| Vec::from_iter(it.0.iter().map(|&it| u128::from(it)))),
        );
        let context = format!("{game}: {text} if {condition:?}: {found}");
        match found.counterexample() {
            None => assert!(wrong.is_empty(), "{context}"),
            Some(at) if at.iter().zip(size).any(|(it, &side)| *it >= side.into()) => {
                assert!(size.len() > 1 || wrong.is_empty(), "{context}")
            }
            Some(at) if size.len() == 1 => assert_eq!(at, wrong[0], "{context}"),
            Some(at) => assert!(wrong.iter().any(|it| it == at), "{context}"),
        }
        counts[usize::from(found.status() == Status::Refuted)] += 1;
    }
    assert!(counts[0] >= 5 && counts[1] >= 40, "{counts:?}");
}

#[test]
fn a_random_claim_is_refuted_just_where_brute_force_finds_it_wrong() {
    random_claims(nearly_heap_rules(), &["n"], &[100]);
    random_claims(nearly_leap_rules(), &["x", "y"], &[24, 24]);
}

fn far_changes(rules: impl Strategy<Value = Rules>, size: &[u64]) {
    let mut proved = 0;
    for (rules, is_value, far, shift) in
        drawn(40, (rules, any::<bool>(), any::<[u64; 2]>(), 1..50_u32))
    {
        let (Some(truth), game) = (solved(&rules, size), game(&format!("{rules:?}"))) else {
            continue;
        };
        let found = Solver::new(&game).max_work(WORK).outcomes(!is_value).explain().unwrap();
        let (Status::Proved, Some(formula)) = (found.status(), found.formula()) else { continue };
        // The rules `x -> FORMULA` evaluate it, by a path that the tests of the language cover.
        let names = rules.names.join(", ");
        let reader =
            crate::game(&format!("({names}) -> ({formula}{})", ", 0".repeat(size.len() - 1)));
        for (position, value) in truth {
            let said = reader.options(&position).unwrap().first().map(|it| it[0][0]);
            assert!(
                if is_value { said == Some(value) } else { (said != Some(0)) == (value == 0) },
                "{game}: {formula} at {position:?}"
            );
        }
        let far = Vec::from_iter(far[..size.len()].iter().map(|it| (it >> shift) + 1000));
        if rules.allows(&Vec::from_iter(far.iter().map(|&it| it.into()))).unwrap() {
            let found = check(&game, claim(is_value, &changed(formula, is_value, &game, &far)));
            assert_eq!(
                found.counterexample(),
                Some(&Vec::from_iter(far.iter().map(|&it| it.into()))[..]),
                "{game}: {found}"
            );
            proved += 1;
        }
    }
    assert!(proved >= 10, "{proved}");
}

#[test]
fn a_true_claim_that_is_changed_at_one_far_position_is_refuted_there() {
    far_changes(nearly_heap_rules(), &[100]);
    far_changes(nearly_leap_rules(), &[24, 24]);
}

#[test]
fn a_refutation_gives_the_true_answer_and_a_move_that_shows_it() {
    let cases = [
        (
            "n -> n-1; n -> n-2 if n > 1e15",
            Claim::Lose("n % 2 == 0"),
            "first fails at n = 1000000000000002.\nIt says that the player to move loses, but the move to 1000000000000000 wins.",
        ),
        (
            "n -> n-1; n -> n-2",
            Claim::Lose("n % 3 == 0 && n != 3e17"),
            "n = 300000000000000000.\nIt says that the player to move does not lose, but that player does",
        ),
        (
            "kayles",
            Claim::Value("n"),
            "n = 4.\nIt gives 4, but the value is 1: no move leaves the value 1.",
        ),
        (
            "laskers-nim",
            Claim::Value("n"),
            "n = 3.\nIt gives 3, but the value is 4: the move to 1 + 2 leaves the value 3.",
        ),
        ("nim", Claim::Value("min(n, 1e25)"), "n = 10000000000000000000000001."),
        (
            "draws; where n <= 3; n -> n-1 if n != 2; n -> n if n == 2",
            Claim::Lose("n % 2 == 0"),
            "n = 2.\nIt says that the player to move loses, but it is a draw.",
        ),
    ];
    for (rules, claim, words) in cases {
        let found = check(&game(rules), claim);
        assert!(found.status() == Status::Refuted && found.to_string().contains(words), "{found}");
    }
}

#[test]
fn what_stands_in_the_way_of_a_proof_is_named() {
    let cases = [
        (
            "n -> n-d for d in digits(n) if d > 0",
            Claim::Lose("n % 10 == 0"),
            "`digits(n)` in the rules",
        ),
        (
            "n -> m for m in 0..=n/2 if n > 0",
            Claim::Value("bit_length(n)"),
            "`bit_length(n)` in the formula",
        ),
    ];
    for (rules, claim, words) in cases {
        let found = check(&game(rules), claim);
        assert!(found.status() == Status::Observed && found.to_string().contains(words), "{found}");
        assert!(found.searched().unwrap()[0] >= 1000);
    }
}

#[test]
fn free_parameters_are_refuted_at_their_least_values_and_proved_only_within_their_ranges() {
    let parameters = Parameters::new().integer("L", 1).integer("R", 1);
    let game = Game::rules("n -> n-k for k in L..=R", &parameters).unwrap();
    let solver = Solver::new(&game).free("R", 1..=20).free("L", 1..=6).only_if("L <= R");
    let found = solver.check(Claim::Lose("n % (L + R) < L")).unwrap();
    assert!(
        found
            .to_string()
            .starts_with("Proved for R from 1 to 20 and L from 1 to 6: if L <= R, then"),
        "{found}"
    );
    let found =
        solver.check(Claim::Lose("n % (L + R) < L && (R < 17 || L < 3 || n < 1e12)")).unwrap();
    assert_eq!(Vec::from_iter(found.parameters()), [("R", 17), ("L", 3)]);
    assert_eq!(found.counterexample(), Some(&[1_000_000_000_000][..]));
}

#[test]
fn a_claim_about_no_position_is_unknown_and_a_bad_one_is_an_error() {
    let nim = game("nim");
    for nowhere in ["0", "n % 4 == 1 && n % 2 == 0", "n * n == 2"] {
        assert_eq!(
            Solver::new(&nim).only_if(nowhere).check(Claim::Value("7")).unwrap().status(),
            Status::Unknown
        );
        assert_eq!(Solver::new(&nim).only_if(nowhere).explain().unwrap().status(), Status::Unknown);
    }
    let (solver, misere) = (Solver::new(&nim), nim.clone().misere());
    let faults = [
        (
            solver.check(Claim::Value("m")),
            ErrorKind::Syntax,
            "the formula, column 1: `m` is unknown: the names are n",
        ),
        (solver.check(Claim::Value("n +")), ErrorKind::Syntax, "the formula, column 4"),
        (
            solver.check(Claim::Value("6 / (n - 3)")),
            ErrorKind::Arithmetic,
            "divides by zero at the position 3",
        ),
        (solver.clone().only_if("1 / n").explain(), ErrorKind::Arithmetic, "the condition"),
        (solver.clone().free("n", 1..=2).explain(), ErrorKind::Parameter, "`n` cannot be free"),
        (solver.clone().free("K", 1..=2).explain(), ErrorKind::Parameter, "no parameter"),
        (
            solver.clone().free("K", 0..=i64::MAX).explain(),
            ErrorKind::FixedLimit,
            "10000 combinations",
        ),
        (Solver::new(&misere).check(Claim::Value("n")), ErrorKind::Argument, "no Grundy values"),
    ];
    for (result, kind, words) in faults {
        let error = result.unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains(words),
            "{:?}: {error}",
            error.kind()
        );
    }
}

#[test]
fn positions_past_64_bits_count_even_if_they_are_the_only_ones() {
    let takes = Game::rules("n -> n-K", &Parameters::new().integer("K", 1)).unwrap();
    let found = Solver::new(&takes)
        .free("K", 1..=9)
        .only_if("n >= (K-1) * 1e20")
        .check(Claim::Lose("n % 2 == 0"));
    assert_eq!(found.unwrap().counterexample(), Some(&[10_u128.pow(20) + 1][..]));
    let found = Solver::new(&takes)
        .only_if("n <= 10 + n / 1e30 * 1e31")
        .check(Claim::Lose("n % 2 == 0 && n < 100"));
    assert_ne!(found.unwrap().status(), Status::Proved);
}

#[test]
fn a_finite_game_proves_any_formula() {
    let finite = game("where y <= 99 && x < y; (x, y) -> (m, y) for m in 0..=x/2 if x > 0");
    assert_eq!(check(&finite, Claim::Value("bit_length(x)")).status(), Status::Proved);
}

#[test]
fn a_claim_with_no_proof_is_tried_where_it_is_likeliest_to_fail() {
    for (rules, formula) in [
        ("n -> n-1", "n % 2 == 0 && n != 1e9 && n != 1e15 + 1 && isqrt(n) >= 0"),
        ("n -> n-1", "n % 2 == 0 && !(n in {5, 1e15}) && count_ones(n) < 64"),
        ("n -> n-1", "n % 2 == 0 && count_ones(n) < 40"),
    ] {
        assert_eq!(
            check(&game(rules), Claim::Lose(formula)).status(),
            Status::Refuted,
            "{formula}"
        );
    }
}
