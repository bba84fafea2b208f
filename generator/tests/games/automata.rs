//! Games that a digit automaton proves, against closed forms and the recursion.

use std::cell::Cell;

use pregame_generator::{Basis, Count, ErrorKind, Game, Outcome, Solver, Status, Table};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::{ROOK, game, seeded};

const NIM: &str = "(a, b, c) -> (t, b, c) for t in 0..a; (a, b, c) -> (a, t, c) for t in 0..b
    (a, b, c) -> (a, b, t) for t in 0..c";
const MOCK_TURTLES: &str = "n -> []; n -> a for a in 0..n; n -> a, b for b in 0..n for a in 0..b";

fn proved(game: &Game, outcomes: bool) -> Table {
    let table = Solver::new(game).outcomes(outcomes).proved_table();
    table.unwrap_or_else(|error| panic!("{game}: {error}"))
}

/// Every position within `size`.
fn positions(size: &[u64]) -> Vec<Vec<u64>> {
    size.iter().fold(vec![vec![]], |prefixes, &side| {
        let longer = |prefix: Vec<u64>| (0..side).map(move |last| [&prefix[..], &[last]].concat());
        prefixes.into_iter().flat_map(longer).collect()
    })
}

fn assert_is_solved(table: &Table, game: &Game, outcomes: bool, size: &[u64]) {
    let solved = Solver::new(game).outcomes(outcomes).table_by_recursion(size).unwrap();
    for position in positions(size) {
        assert_eq!(table.get(&position), solved.get(&position), "{game} at {position:?}");
    }
}

/// Numbers of every length.
fn far_numbers() -> impl Iterator<Item = u64> {
    (1..=64 * 8_u64).map(|at| at.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(17) >> (at % 64))
}

#[test]
fn proves_each_kind_of_game_as_the_recursion_solves_it() {
    let wythoff_with =
        |rule| format!("{ROOK}; (x, y) -> (x-a, y-b) for a in 1..=x for b in {rule}");
    let one_pass = "where p <= 1; (n, p) -> (m, p) for m in 0..n; (n, p) -> (n, p-1) if n > 0";
    let ring = "where r <= 1; (n, r) -> (n-k, 0) for k in 1..=7 if r
        (n, r) -> (a, 0), (n-k-a, 0) if !r for k in 1..=7 for a in 0..=n-k";
    let cases: [(&str, bool, &str, &[u64]); 12] = [
        ("wythoff", true, "zeckendorf", &[200, 200]),
        (&wythoff_with("max(1, a-1)..=a+1"), true, "recurrence 2,1", &[120, 120]),
        (&wythoff_with("a..=a+1"), true, "recurrence 4,-1", &[120, 120]),
        ("(n, most) -> (n-k, 2*k) for k in 1..=min(n, most)", true, "zeckendorf", &[200, 200]),
        (&format!("misere; {NIM}"), true, "base 2", &[35, 35, 35]),
        (ring, true, "base 2", &[500, 2]),
        ("where n >= 1; n -> n-1; n -> n/3 if n % 3 == 0; n -> n-2", false, "base 3", &[20_000]),
        ("n -> n-1; n -> [n/2 for i in 0..3] if n > 0 && n % 2 == 0", false, "base 2", &[20_000]),
        (
            "where x >= y; (x, y) -> (x-p, y) for p in powers(2, x); (x, y) -> (x, y-1)",
            false,
            "base 2",
            &[150, 150],
        ),
        (MOCK_TURTLES, false, "base 2", &[300]),
        (one_pass, false, "base 2", &[1000, 2]),
        (&format!("{ROOK}; (x, y) -> (x-1, y+1) if 0"), false, "base 2", &[150, 150]),
    ];
    for (rules, outcomes, numeration, size) in cases {
        let game = game(rules);
        let pattern = Solver::new(&game).outcomes(outcomes).pattern().unwrap();
        assert_eq!(pattern.status(), Status::Proved, "{rules}");
        assert_eq!(pattern.numeration().as_deref(), Some(numeration), "{rules}");
        assert_is_solved(&proved(&game, outcomes), &game, outcomes, size);
    }
}

#[test]
fn wythoff_loses_on_the_golden_ratio_and_is_told_how_to_win() {
    let wythoff = game("wythoff");
    let solver = Solver::new(&wythoff);
    let lower = |gap: u64| (gap + (5 * u128::from(gap).pow(2)).isqrt() as u64) / 2;
    let is_lost = |x: u64, y: u64| x.min(y) == lower(x.abs_diff(y));
    for gap in far_numbers().map(|it| it / 4).chain([1 << 62]).skip(1).filter(|&it| it > 1 << 20) {
        let (x, y) = (lower(gap), lower(gap) + gap);
        assert_eq!(solver.outcome([[x, y]]).unwrap().outcome, Outcome::Lose);
        let verdict = solver.outcome([[y + gap % 5, x + 7]]).unwrap();
        assert_eq!((verdict.outcome == Outcome::Lose), is_lost(y + gap % 5, x + 7));
        assert_eq!(verdict.winning_moves.is_empty(), verdict.outcome == Outcome::Lose);
        for found in verdict.winning_moves {
            let [to_y, to_x] = found.to[0][..] else { panic!("{found:?}") };
            let (dy, dx) = (y + gap % 5 - to_y, x + 7 - to_x);
            assert!(is_lost(to_x, to_y) && (dx == 0 || dy == 0 || dx == dy), "{found:?}");
        }
    }
}

#[test]
fn mock_turtles_has_the_odious_values_and_moves_to_any_smaller_one() {
    let turtles = game(MOCK_TURTLES);
    let (solver, table) = (Solver::new(&turtles), proved(&turtles, false));
    let odious = |n: u64| 2 * n + u64::from(n.count_ones().is_multiple_of(2));
    assert_eq!(table.get([u64::MAX]), None, "the value needs 65 bits");
    for n in far_numbers().map(|it| it / 2).filter(|&it| it > 1 << 20) {
        assert_eq!(table.get([n]), Some(odious(n)));
        let sum = [n, n / 3, n / 7];
        let answer = solver.value(sum.map(|it| [it])).unwrap();
        assert_eq!((answer.basis, answer.winning_moves.is_empty()), (Basis::Proved, false));
        for found in answer.winning_moves {
            let coins = found.to.concat();
            assert!(coins.len() <= 2 && coins.iter().all(|&it| it < sum[found.index]));
            let turned = coins.into_iter().chain([sum[found.index]]);
            assert_eq!(turned.fold(answer.value, |all, it| all ^ odious(it)), 0);
        }
    }
}

#[test]
fn an_option_of_three_won_parts_can_win() {
    let game = game(
        "where s <= 1; (n, s) -> (m, 0) for m in 0..n if !s; (n, s) -> (n, 0), (2*n, 0), (3*n, 0) if s",
    );
    let verdict = Solver::new(&game).outcome([[1 << 50, 1]]).unwrap();
    assert_eq!(verdict.winning_moves[0].to, [1, 2, 3].map(|times| [times << 50, 0]));
}

#[test]
fn values_may_count_digits() {
    let game = game("n -> m for m in 0..=n/2 if n > 0");
    let (solver, table) = (Solver::new(&game), proved(&game, false));
    let length = |n: u64| u64::from(u64::BITS - n.leading_zeros());
    for n in far_numbers().chain([0, 1, u64::MAX]) {
        assert_eq!(table.get([n]), Some(length(n)));
    }
    let answer = solver.value([[u64::MAX], [1 << 50]]).unwrap();
    assert!(!answer.winning_moves.is_empty());
    assert!(answer.winning_moves.iter().all(|it| (it.index, length(it.to[0][0])) == (0, 51)));
}

#[test]
fn a_part_may_stand_a_billion_times() {
    for (copies, of_four_times_odd) in [(999_999_999, 1), (1_000_000_000, 1)] {
        let game =
            game(&format!("n -> n-1; n -> [n/2 for i in 0..{copies}] if n > 0 && n % 2 == 0"));
        let few = crate::game(
            &game.to_string().replace(&copies.to_string(), &(2 + copies % 2).to_string()),
        );
        assert_is_solved(&proved(&game, false), &few, false, &[5000]);
        let answer = Solver::new(&game).value([[1_000_000_006]]).unwrap();
        assert_eq!((answer.value, answer.winning_moves.is_empty()), (of_four_times_odd, false));
    }
}

#[test]
fn stairs_are_nim_on_every_other_one() {
    let rule = |at: usize| {
        let mut to = ["a", "b", "c", "d", "e", "f"].map(str::to_owned);
        let from = to[at].clone();
        (to[at - 1], to[at]) = (format!("{}+k", to[at - 1]), format!("{from}-k"));
        format!("(a, b, c, d, e, f) -> ({}) for k in 1..={from}\n", to.join(", "))
    };
    let table = proved(&game(&(1..6).map(rule).collect::<String>()), true);
    for stairs in far_numbers().collect::<Vec<_>>().windows(6) {
        let &[a, b, c, d, e, f] = stairs else { unreachable!() };
        assert_eq!(table.get([a, b, c, d, e, b ^ d]), Some(0));
        assert_eq!(table.get(stairs), Some(u64::from(b ^ d != f)));
    }
}

#[test]
fn play_that_climbs_to_a_far_bound_is_followed() {
    let bound = 768_614_336_404_564_649_u64;
    let table = proved(
        &game(&format!("misere; where x >= 1; x -> 2*x + b for b in 0..2 if x <= {bound}")),
        true,
    );
    // Below a won stretch, a number loses if both its options are in it; below a lost one, it wins
    // if either is.
    let wins = |x: u64| {
        let (mut least, mut is_won) = (bound + 1, true);
        while x < least {
            (least, is_won) = (if is_won { least.div_ceil(2) } else { least / 2 }, !is_won);
        }
        is_won
    };
    for x in far_numbers().chain((0..60).flat_map(|by| [bound >> by, (bound >> by) + 1])) {
        assert_eq!(table.get([x]), (x > 0).then(|| wins(x).into()), "{x}");
    }
}

#[test]
fn periodic_values_are_reported_as_a_period() {
    for (rules, outcomes, expected) in [
        ("misere; n -> n-k for k in 1..=20", true, (0, 21, 0)),
        ("n -> n-k for k in 1..=3; n -> n/6 if n % 6 == 0 && n > 0", true, (22, 4, 0)),
        ("n -> m for m in 0..n; n -> a, b, n-a-b for a in 1..n for b in 1..n-a", false, (1, 8, 8)),
        ("n -> n-k for k in 1..=n if k % 2 == 1", false, (0, 2, 0)),
    ] {
        let pattern = Solver::new(&game(rules)).outcomes(outcomes).pattern().unwrap();
        let found = pattern.period().map(|it| (it.preperiod, it.period, it.saltus));
        assert_eq!((pattern.status(), found), (Status::Proved, Some(expected)), "{rules}");
    }
}

#[test]
fn counts_match_a_table_and_pass_128_bits() {
    let misere = format!("misere; where a <= b; {NIM}");
    for (rules, outcomes, size) in [
        ("wythoff", true, &[233, 190][..]),
        (&misere, true, &[9, 33, 20]),
        (NIM, false, &[17, 5, 32]),
    ] {
        let game = game(rules);
        let expected =
            Solver::new(&game).outcomes(outcomes).table(size).unwrap().histogram().unwrap();
        // With no room for the table, the counts must come from the automaton.
        let solver = Solver::new(&game).outcomes(outcomes);
        solver.proved_pattern().unwrap();
        assert_eq!(
            solver.histogram(size).unwrap(),
            Vec::from_iter(expected.into_iter().map(Count::from))
        );
    }
    let counts = Solver::new(&game(NIM)).outcomes(true).histogram([1 << 63; 3]).unwrap();
    assert_eq!(counts[0].to_string(), (1_u128 << 126).to_string());
    assert_eq!(counts[1].to_string(), "784637716923335095394403086170723686146950778700062261248");
}

#[test]
fn nothing_false_is_proved_of_rules_that_differ_far_out() {
    const FAR: u64 = 1_000_000_000_000_002;
    let solve = |rules: String, outcomes| {
        Solver::new(&game(&rules)).max_work(400_000_000).outcomes(outcomes).proved_table()
    };
    for outcomes in [false, true] {
        let table = solve(format!("n -> n-1; n -> n-2 if n == {FAR}"), outcomes).unwrap();
        let values = [FAR - 1, FAR, FAR + 1, FAR + 2].map(|it| table.get([it]).unwrap());
        assert_eq!(values, [1, if outcomes { 1 } else { 2 }, 0, 1]);
        let table = solve(format!("where n != {FAR}; n -> n-1"), outcomes).unwrap();
        assert_eq!([FAR - 1, FAR, FAR + 1].map(|it| table.get([it])), [Some(1), None, Some(0)]);
        for fault in [
            format!("n+1 if n == {FAR}"),
            format!("n-1 if 6 % (n-{FAR}) == 7"),
            "n-1 if n * (1 << 65) < 0".to_owned(),
        ] {
            assert!(solve(format!("n -> n-1; n -> {fault}"), outcomes).is_err(), "{fault}");
        }
    }
}

#[test]
fn rules_outside_the_logic_are_only_observed() {
    let rules = "n -> n-d for d in divisors(n) if d != 1 && d != n";
    let observe =
        |rules: &str| Solver::new(&game(rules)).outcomes(true).pattern_within([4096]).unwrap();
    let pattern = observe(rules);
    assert_eq!(
        (pattern.status(), pattern.numeration().as_deref()),
        (Status::Observed, Some("base 2"))
    );
    assert_eq!(observe(&format!("{rules}; n -> n-3000")).status(), Status::Unknown);
    assert_eq!(observe("subtract-a-square").status(), Status::Unknown);
}

#[test]
fn a_hopeless_game_meets_the_limit() {
    let error = Solver::new(&game("wythoff"))
        .max_work(100_000_000)
        .value([[1 << 40, 5 << 40]])
        .unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::WorkLimit | ErrorKind::PositionLimit), "{error}");
}

/// Rules in two coordinates, made of every piece of the logic. Each move lowers `2*x + y`.
fn linear_rules() -> impl Strategy<Value = String> {
    let target = select(
        &[
            "(x-k, y)",
            "(x, y-k)",
            "(x-k, y-k)",
            "(x-k, y+k)",
            "(x-2*k, y-1)",
            "(max(x-k, 0), y-1)",
            "(x/2 - k, y)",
            "(x-k, y/3)",
            "(x-k, 0), (0, y-1)",
            "(min(x, y)-k, y)",
            "(x & y, y-k)",
            "[(x-k, y) for i in 0..4]",
        ][..],
    );
    let set =
        select(&["1..=x", "1..=y", "1..=3", "{1}", "{2, 5}", "1..=min(x, y)", "powers(2, x)"][..]);
    let condition = select(
        &[
            "1",
            "1",
            "1",
            "k % 2 == 1",
            "x > y",
            "(x + y) % 3 != 0",
            "abs(x - y) < 4",
            "x < 6 || y > 2*x",
            "x ^ y > 5",
        ][..],
    );
    let head =
        select(&["", "", "misere;", "where y <= 2;", "where x != y;", "where x + y > 2;"][..]);
    (head, vec((target, set, condition), 1..4)).prop_map(|(head, rules)| {
        let rule = |(to, set, test)| format!("(x, y) -> {to} for k in {set} if {test}\n");
        head.to_owned() + &rules.into_iter().map(rule).collect::<String>()
    })
}

#[test]
fn random_linear_games_are_proved_only_as_they_are() {
    let proofs = Cell::new(0);
    let check = |(rules, outcomes): (String, bool)| {
        let game = game(&rules);
        let solver = Solver::new(&game).max_work(100_000_000).outcomes(outcomes);
        if let Ok(pattern) = solver.proved_pattern()
            && pattern.states().is_some()
        {
            let side = (3 * pattern.searched()[0]).clamp(70, 130);
            assert_is_solved(&solver.proved_table().unwrap(), &game, outcomes, &[side, side]);
            proofs.set(proofs.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(40)).run(&(linear_rules(), any::<bool>()), check).unwrap();
    assert!(proofs.get() >= 16, "{} were proved", proofs.get());
}
