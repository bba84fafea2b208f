//! Sets: those that functions give, those of tuples, and those that are parameters.

use pregame_generator::{ErrorKind, Game, Parameters, Solver, Status};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{fault, values};
use crate::{game, seeded};

/// The members of a set, as the moves of a game.
fn members(set: &str) -> Vec<u64> {
    let game = game(&format!("(n, m) -> (0, k) for k in {set} if n == 1"));
    let answer = Solver::new(&game).value([[1, 0]]).unwrap();
    answer.winning_moves.iter().map(|it| it.to[0][1]).collect()
}

#[test]
fn digits_and_powers_have_each_member_once() {
    for (set, expected) in [
        ("digits(0)", &[0][..]),
        ("digits(70170)", &[0, 1, 7]),
        ("digits(7, 2)", &[1]),
        ("digits(255 + 256*n, 16)", &[1, 15]),
        ("digits(5*1e30 + 9, 1e30)", &[5, 9]),
        ("powers(3, 27)", &[1, 3, 9, 27]),
        ("powers(3, 26*n)", &[1, 3, 9]),
        ("powers(1, 1e30)", &[1]),
        ("powers(2, 0)", &[]),
    ] {
        assert_eq!(members(set), expected, "{set}");
    }
}

#[test]
fn sets_answer_questions() {
    for truth in [
        "min({3, n, 2}) == 1 && max({3, n, 2}) == 3 && max({-2, -1}) == -1",
        "min(digits(927)) == 2 && max(digits(927)) == 9 && max(digits(0)) == 0",
        "min(n..9) == 1 && max(n..9) == 8 && max(-9..=n+1) == 2 && max(0..1e38) == 1e38 - 1",
        "max(powers(10, 1e38 + 5)) == 1e38 && min(powers(7, n)) == 1",
        "max(primes(100)) == 97 && min(primes(100)) == 2 && max(divisors(12*n)) == 12",
        "max(n in 0..2, 0) == 1 && min(max(1..4), 7) == 3",
        "8 in powers(2, 8) && !(16 in powers(2, 15)) && 3 in digits(131) && !(0 in digits(131))",
        "(n, 2) in {(1, 2), (2, 1)} && !((2, n) in {(1, 2), (2, 2)}) && !((n, n) in {})",
        "(1, 2, 3) in {(n, n+1, n+2)} && (n, 5, 1) in {(1, 4, 9), (1, 5, 0), (1, 5, 1), (2, 0, 0)}",
    ] {
        let text = format!("n -> n-1 if n == 1 && {truth}");
        assert_eq!(values(&text, 2), [Some(0), Some(1)], "{truth}");
    }
}

#[test]
fn a_set_that_has_no_meaning_is_a_fault() {
    for (condition, words) in [
        (
            "1 in digits(n-1)",
            "`digits(n-1)` needs a number from 0 and a base from 2 at the position 0",
        ),
        ("1 in digits(n, 1)", "a base from 2"),
        ("1 in powers(n, 9)", "`powers(n, 9)` needs a base from 1 at the position 0"),
        ("min(n..3)", "`n..3` is empty, so it has no least or greatest member at the position 3"),
        ("max({})", "is empty"),
        ("max(primes(n))", "is empty"),
    ] {
        let error = fault(&format!("n -> n-1 if {condition}"));
        let is_named = error.to_string().contains(words);
        assert!(error.kind() == ErrorKind::Arithmetic && is_named, "{error}");
    }
}

#[test]
fn a_range_that_is_a_parameter_is_never_unrolled() {
    let with = |range: &str| {
        let parameters = Parameters::new().assign(range).unwrap();
        Game::rules("n -> n-k for k in S if k in S && k <= max(S)", &parameters).unwrap()
    };
    for range in ["S=1..=3", "S = 1..2*2"] {
        let pattern = Solver::new(&with(range)).pattern().unwrap();
        assert_eq!((pattern.status(), pattern.period().unwrap().period), (Status::Proved, 4));
    }
    assert!(with("S=1..=1e30").to_string().ends_with(&format!("S = 1..={}", 10_u128.pow(30))));
    let range = Parameters::new().assign("S=1..3").unwrap();
    let error = Game::rules("n -> a for (a, b) in S", &range).unwrap_err();
    assert!(error.to_string().contains("tuples of 2, but is a set of integers"), "{error}");
}

#[test]
fn tuples_must_be_alike() {
    let given = |tuples: &[&[u8]]| Parameters::new().set_of_tuples("S", tuples);
    assert_eq!(given(&[&[2, 1], &[1, 2], &[2, 1]]), Parameters::new().assign("S={(1,2),(2,1)}"));
    assert_eq!(given(&[&[2], &[1]]), Ok(Parameters::new().set_of("S", [1, 2])));
    for wrong in [&[&[1, 2][..], &[1]][..], &[&[]], &[&[0; 9]]] {
        assert_eq!(given(wrong).unwrap_err().kind(), ErrorKind::Parameter);
    }
}

#[test]
fn an_equality_finds_its_edges_without_trying_the_others() {
    const VERTICES: u64 = 20_000;
    let edges = (1..VERTICES).flat_map(|n| [1, 2].map(|take| [n, n.saturating_sub(take)]));
    let edges = Vec::from_iter(edges);
    let pairs = Parameters::new().set_of_tuples("E", &edges).unwrap();
    let turned = Parameters::new().set_of_tuples("E", edges.iter().map(|&[a, b]| [b, a])).unwrap();
    for (text, parameters) in [
        ("n -> b for (a, b) in E if a == n", &pairs),
        ("n -> a for (a, b) in E if n == b", &turned),
        ("n -> b for (a, b) in E if b % 2 < 2 && a + 1 == n + 1 if b < n", &pairs),
        ("n -> min(a, b) for (a, b) in E if a == n && b < n || b == n && a < n", &turned),
        ("n -> b for m in {n} for (a, b) in E for k in 0..1 if a == m", &pairs),
    ] {
        let game = Game::rules(text, parameters).unwrap();
        let answer = Solver::new(&game).max_work(5000 * VERTICES).value([[VERTICES - 1]]);
        assert_eq!(answer.unwrap().value, (VERTICES - 1) % 3, "{text}");
        assert!(game.to_string().len() < 20_000 && game.to_string().contains("39997 members"));
    }
}

const CONDITIONS: &[&str] = &[
    "a == x",
    "y == b",
    "c == x",
    "a + b == x + y",
    "a == 12 / (x - 7)",
    "12 / (c - 8) == y",
    "a == b",
    "b < y",
    "c % 3 == 1",
    "9 / (a + b + c - 21)",
    "(a == x || b == x)",
    "(a == x && c == y || b == y)",
    "(a == x || c > 5)",
    "(b, c) in {(1, 2), (x, y)}",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_index_changes_no_value_and_hides_no_fault(
        members in vec([0..9_u8, 0..9, 0..9], 40..120),
        conditions in vec(select(CONDITIONS), 1..4),
        joint in select(&[" && ", " || "][..]),
    ) {
        let parameters = Parameters::new().set_of_tuples("E", members).unwrap();
        let solved = |wrapper: &str| {
            let condition = format!("{wrapper}({})", conditions.join(joint));
            let text = format!("(x, y) -> (x-1-b%3, c) for (a, b, c) in E if {condition}");
            let game = Game::rules(&text, &parameters).unwrap();
            let table = Solver::new(&game).table([9, 9]).map_err(|error| error.kind())?;
            Ok::<_, ErrorKind>(Vec::from_iter((0..81).map(|at| table.get([at / 9, at % 9]))))
        };
        prop_assert_eq!(solved(""), solved("abs"));
    }
}
