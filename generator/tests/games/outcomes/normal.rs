//! Each method under normal play against the recursion.

use std::cell::Cell;

use pregame_generator::{Count, Game, Outcome, Solver};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::{after_each_move, positions_within, some_of};
use crate::{game, only, seeded, unless_declined};

/// Asks the `methods` everything about `size`, and returns how many questions they took.
fn compare(game: &Game, size: &[u64], methods: &[&str]) -> usize {
    let (values, mut taken) = (Solver::new(game).table_by_recursion(size).unwrap(), 0);
    let mut positions = positions_within(size);
    for outcomes in [false, true] {
        let Some(table) = unless_declined(only(game, methods).outcomes(outcomes).table(size))
        else {
            continue;
        };
        for position in &positions {
            let expected = values.get(position).map(|it| if outcomes { it.min(1) } else { it });
            assert_eq!(table.get(position), expected, "{game} {position:?}");
        }
        taken += 1;
    }
    positions.retain(|it| values.get(it).is_some());
    let value = |sum: &[Vec<u64>]| sum.iter().fold(0, |all, it| all ^ values.get(it).unwrap());
    for sum in positions.rchunks(1).take(2).chain(positions.rchunks(2).take(1)) {
        let Some(verdict) = unless_declined(only(game, methods).outcome(sum)) else { continue };
        assert_eq!(verdict.outcome == Outcome::Lose, value(sum) == 0, "{game} {sum:?}");
        let after = after_each_move(game, sum, &verdict);
        assert!(after.iter().all(|it| value(it) == 0) && after.is_empty() == (value(sum) == 0));
        taken += 1;
    }
    taken
}

/// Compares random games, and fails unless the `methods` took many of the questions.
fn compare_all(
    rules: &'static [&'static str],
    domains: &'static [&'static str],
    size: &[u64],
    methods: &[&str],
) {
    let (games, taken) = ((select(domains), some_of(rules)), Cell::new(0));
    let outcome = TestRunner::new(seeded(40)).run(&games, |(domain, rules)| {
        taken.update(|it| it + compare(&game(&format!("{rules}\n{domain}")), size, methods));
        Ok(())
    });
    outcome.unwrap();
    assert!(taken.get() >= 20, "{methods:?} took {taken:?}");
}

#[test]
fn takes_from_one_heap_and_their_near_misses() {
    let rules = &[
        "n -> n-k*k for k in 1..=isqrt(n)",
        "n -> n-k*k*k for k in 1..=n if k*k*k <= n && k != B",
        "n -> n-p for p in primes(n) if p != B",
        "n -> n-p-A for p in primes(n)",
        "n -> n-p*q for p in primes(isqrt(n)) for q in primes(n/p) if q >= p",
        "n -> n-t for t in powers(B, n)",
        "n -> n-k for k in 70*A..=n if k*k % B != 1",
        "n -> n-k for k in 60+B..=64*A+B if k*k % 11 != 1",
        // These depend on the position in other ways.
        "n -> n-k*k for k in 1..isqrt(n)",
        "n -> n-p for p in primes(n/2)",
        "n -> n-p for p in primes(n) if n > 100*B",
        "n -> n-d for d in divisors(n)",
    ];
    for method in ["takes", "search"] {
        compare_all(rules, &["", "", "where n % 7 != 3"], &[900], &[method]);
    }
}

#[test]
fn takes_in_several_coordinates() {
    let rules = &[
        "(x,y,z) -> (x-k, y-s*k, z) for k in 1..=x for s in 0..=y/k",
        "(x,y,z) -> (x, y-k, z-s*k) for k in 1..=y for s in 0..=z/k",
        "(x,y,z) -> (x-A, y, z-k) for k in 0..=z if k*k % B != 1",
        "(x,y,z) -> (x, y, z-k) for k in B..=z if k*k % 13 != A",
        "(x,y,z) -> (x-p, y-p, z-p) for p in primes(min(x, y, z))",
        "(x,y,z) -> (x, y, z-k*k) for k in 1..=x",
    ];
    compare_all(rules, &["", "where (x*y + z) % 5 != 0"], &[5, 6, 70], &["takes"]);
}

const APART: &[&str] = &[
    "(x,y,z) -> (x-k*k, y, z) for k in 1..=isqrt(x)",
    "(x,y,z) -> (x, y-k*k, z) for k in 1..=isqrt(y)",
    "(x,y,z) -> (x, t, z) for t in 0..y",
    "(x,y,z) -> (x, y, z-k*k) for k in 1..=isqrt(z); (x,y,z) -> (x-A, y, z)",
    "(x,y,z) -> (x, y, z/B) if z > 0; (x,y,z) -> (x, y-p, z) for p in primes(y)",
    "(x,y,z) -> (x-k, y, z-A) for k in divisors(z)",
];

#[test]
fn coordinates_that_are_played_apart() {
    let domains = &["", "where y >= 2 && z != 3", "where x <= z + 4", "where x + y + z != 9"];
    // It needs another method for each group of coordinates.
    compare_all(APART, domains, &[13, 11, 15], &["apart", "recursion"]);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn counts_come_from_the_smaller_games(rules in some_of(APART), outcomes in any::<bool>()) {
        let (apart, large) = (game(&format!("{rules}\nwhere y != 2")), [39, 33, 45]);
        // There is no room for the table, so it cannot be what is counted.
        let counted = Solver::new(&apart).outcomes(outcomes).max_positions(7000).histogram(large);
        let listed = Solver::new(&apart).outcomes(outcomes).table(large).unwrap();
        let expected = listed.histogram().unwrap().into_iter().map(Count::from);
        prop_assert_eq!(counted.unwrap(), Vec::from_iter(expected));
    }
}

#[test]
fn the_search_passes_over_long_ranges() {
    let rules = &[
        "(x,y) -> (x, y-k*x) if x > 0 for k in 1..=y/x",
        "(x,y) -> (x, t) for t in 0..y/2",
        "(x,y) -> (x-1, t) for t in y/B..=y",
        "(x,y) -> (x/2, y-A*k) if x > 0 for k in x*x..=y",
        "(x,y) -> [] if x*y % 97 == B",
    ];
    compare_all(rules, &["", "where (x + y*y) % 5 != 0"], &[3, 800], &["search"]);
}

#[test]
fn a_closure_may_turn_out_to_split() {
    let late = Game::from_fn("splits far from the start", |[n], options| {
        (1..=3).filter_map(|take| n.checked_sub(take * take)).for_each(|left| options.add([left]));
        if n % 500 == 100 {
            options.split([[n / 3], [n / 5]]);
        }
    });
    assert_eq!(compare(&late, &[3000], &["search", "recursion"]), 5);
}

#[test]
fn a_winning_move_is_found_beside_a_split_that_is_out_of_reach() {
    const START: u64 = 1 << 40;
    let far = Game::from_fn("one easy way", |[n], options| match n {
        0 => {}
        START => [START / 2, 0].into_iter().for_each(|left| options.add([left])),
        _ => options.split([[n - 1], [0]]),
    });
    let verdict = Solver::new(&far).max_work(30_000_000).outcome([[START]]).unwrap();
    assert_eq!(verdict.winning_moves[0].to, [[0]]);
}
