//! `explain`.

use pregame_generator::{Game, Parameters, Solver, Status};

use crate::{ROOK, game};

#[test]
fn it_writes_what_a_person_would() {
    let king = "(x, y) -> (x-1, y); (x, y) -> (x, y-1); (x, y) -> (x-1, y-1)";
    let stones = "(x, y) -> (x-2*i, y+i) for i in 1..=x/2; (x, y) -> (x+i, y-2*i) for i in 1..=y/2";
    let cases = [
        ("n -> n-k for k in 1..=1e9", true, "n % 1000000001 == 0"),
        ("n -> n-k for k in 1000..=5000", false, "n % 6000 / 1000"),
        ("misere; n -> n-s for s in {1, 3, 4}", true, "n % 7 in {1, 3}"),
        ("n -> n-1; n -> n-2 if n > 1e15", true, "n <= 1000000000000000 ? n % 2 == 0 : n % 3 == 1"),
        ("(n, m) -> (n-k, k) for k in 1..=min(n, m)", true, "n == 0 || (n & -n) > m"),
        (&format!("where x != y; {ROOK}"), false, "(x ^ y) - 1"),
        (king, true, "x % 2 == 0 && y % 2 == 0"),
        (stones, true, "abs(x - y) <= 1"),
    ];
    for (rules, outcomes, formula) in cases {
        let found = Solver::new(&game(rules)).outcomes(outcomes).explain().unwrap();
        assert_eq!((found.status(), found.formula()), (Status::Proved, Some(formula)), "{rules}");
    }
}

#[test]
fn parameters_stay_names() {
    let parameters = Parameters::new().integer("L", 1).integer("R", 1);
    let game = Game::rules("n -> n-k for k in L..=R", &parameters).unwrap();
    let found =
        Solver::new(&game).free("L", 1..=8).free("R", 1..=12).only_if("L <= R").explain().unwrap();
    assert_eq!((found.status(), found.formula()), (Status::Proved, Some("n % (L + R) / L")));
}

#[test]
fn a_closure_has_an_observed_formula() {
    let game = Game::from_fn("take 1 to 4", |[heap], options| {
        (1..=heap.min(4)).for_each(|take| options.add([heap - take]))
    });
    let found = Solver::new(&game).explain().unwrap();
    assert_eq!((found.status(), found.formula()), (Status::Observed, Some("n % 5")));
}

#[test]
fn a_pattern_that_breaks_far_out_is_not_believed() {
    for rules in [
        "n -> n-1; n -> n-2 if n * n > 1e20",
        "n -> n-1; n -> n-2 if count_ones(n) > 30",
        "n -> n-1; n -> n-2 if n > 0 && n % 1e9 == 0 && gcd(n, 6) == 2",
        "(x, y) -> (x-1, y); (x, y) -> (x, y-1); (x, y) -> (x-1, y-1) if x * y > 1e8",
    ] {
        let found = Solver::new(&game(rules)).max_work(1 << 30).outcomes(true).explain().unwrap();
        assert_eq!((found.status(), found.formula()), (Status::Unknown, None), "{rules}: {found}");
    }
}

#[test]
fn without_a_formula_it_shows_the_pattern_and_the_first_lost_positions() {
    let words = |name: &str, outcomes| {
        Solver::new(&game(name)).max_work(1 << 30).outcomes(outcomes).explain().unwrap().to_string()
    };
    assert!(
        words("grundy", false)
            .contains("\nThe first lost positions: 0, 1, 2, 4, 7, 10, 20, 23, 26, 50,")
    );
    assert!(words("0.156", false).contains("\nProved: period 349 from heap 3479."));
    let wythoff = words("wythoff", true);
    assert!(
        wythoff.contains("14 states") && wythoff.contains("(0, 0), (1, 2), (2, 1), (3, 5), (5, 3)"),
        "{wythoff}"
    );
}

#[test]
fn a_short_period_with_no_plain_form_is_written_out() {
    for (rules, outcomes) in [
        ("kayles", false),
        ("0.137", false),
        ("0.137", true),
        ("misere; n -> n-s for s in {4, 11, 15, 29}", true),
        ("0.137F", false),
    ] {
        let found = Solver::new(&game(rules)).outcomes(outcomes).explain().unwrap();
        assert_eq!(found.status(), Status::Proved, "{rules}: {found}");
    }
}

#[test]
fn a_formula_is_tried_beyond_the_free_ranges() {
    let explain = |rules: &str, last: i64| {
        let game = Game::rules(rules, &Parameters::new().integer("K", 1)).unwrap();
        Solver::new(&game).free("K", 1..=last).outcomes(true).explain().unwrap()
    };
    let found = explain("n -> n-k for k in 1..=min(K, 9)", 8);
    assert_eq!(
        (found.status(), found.formula()),
        (Status::Proved, Some("K <= 9 ? n % (K + 1) == 0 : n % 10 == 0"))
    );
    let found = explain("n -> n-1 if K <= 8; n -> n-k*k for k in 1..=isqrt(n) * (K > 8)", 8);
    assert!(found.to_string().contains("\nIt fails for K = 9"), "{found}");
}

#[test]
fn an_exception_in_the_rules_is_not_overlooked() {
    let game = game("where n >= 1; n -> n/2 if n % 2 == 0 && n != 3000002");
    assert_ne!(Solver::new(&game).explain().unwrap().formula(), Some("trailing_zeros(n) % 2"));
}

#[test]
fn a_formula_that_fits_its_range_by_accident_comes_with_a_warning() {
    let rules = "where x*x + y*y <= D*D; (x, y) -> (x+1, y); (x, y) -> (x, y+1)";
    let game = Game::rules(rules, &Parameters::new().integer("D", 1)).unwrap();
    let found = Solver::new(&game)
        .free("D", 1..=20)
        .only_if("x == 0 && y == 0")
        .outcomes(true)
        .explain()
        .unwrap();
    assert!(found.to_string().contains("by accident"), "{found}");
}
