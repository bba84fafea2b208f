//! What must be answered with little work, and what must be refused with little.

use std::sync::Mutex;

use pregame_generator::{ErrorKind, Game, Outcome, Solver};

use crate::{game, only};

/// Euclid's game is lost if the numbers differ, and their ratio is below the golden one.
fn euclid_is_lost(position: &[u64]) -> bool {
    let [small, large] = [position.iter().min(), position.iter().max()].map(|it| *it.unwrap());
    let [small, large] = [small, large].map(u128::from);
    small == 0 || small != large && large * (large - small) < small * small
}

#[test]
fn euclids_game_is_won_without_listing_a_range() {
    let typed = game(
        "(a,b) -> (a-k*b, b) if b > 0 for k in 1..=a/b; (a,b) -> (a, b-k*a) if a > 0 for k in 1..=b/a",
    );
    let closure = Game::from_fn("Euclid's game", |[a, b], options| {
        let (large, small) = (a.max(b), a.min(b));
        for k in (1..=large.checked_div(small).unwrap_or(0)).rev() {
            options.add([large - k * small, small]);
            if options.has_enough() {
                break;
            }
        }
    });
    let most = (1 << 31) - 1;
    for position in [[most, 2], [most - 1, most], [7, 1 << 60], [1_134_903_170, 1_836_311_903]] {
        for euclid in [&typed, &closure] {
            let verdict = Solver::new(euclid).max_work(200_000_000).outcome([position]).unwrap();
            assert_eq!(verdict.outcome == Outcome::Lose, euclid_is_lost(&position));
            assert_eq!(verdict.winning_moves.is_empty(), euclid_is_lost(&position));
            assert!(verdict.winning_moves.iter().all(|it| euclid_is_lost(&it.to[0])));
        }
    }
}

#[test]
fn a_listing_that_was_broken_off_is_begun_again() {
    // Every option but the last is a heap with one move, to a heap with none.
    let wide = Game::from_fn("wide", |[n], options| match n {
        0 => {}
        1_000_000 => (1..n).chain([0]).for_each(|left| options.add([left])),
        _ => options.add([0]),
    });
    let verdict = only(&wide, &["search"]).outcome([[1_000_000]]).unwrap();
    assert_eq!(verdict.winning_moves[0].to, [[0]]);
}

#[test]
fn a_table_of_outcomes_takes_a_bit_a_position() {
    for rules in ["subtract-a-square", "n -> n-d for d in divisors(n)", "misere; n -> n/3 if n > 0"]
    {
        let game = game(rules);
        let table = Solver::new(&game).outcomes(true).max_positions(8000).table([40_000]).unwrap();
        assert_eq!(table.bytes(), 5000, "{rules}");
    }
}

#[test]
fn a_table_of_outcomes_hides_no_fault() {
    for (rules, kind) in [
        ("n -> 0 if n > 0; n -> n+1 if n == 4; n -> n-1", ErrorKind::Cycle),
        ("n -> n-k*k for k in 0..=isqrt(n)", ErrorKind::Cycle),
        ("n -> n-k for k in 1..=n; n -> n-p for p in primes(9/(n-7))", ErrorKind::Arithmetic),
    ] {
        let error = Solver::new(&game(rules)).outcomes(true).table([9]).unwrap_err();
        assert_eq!(error.kind(), kind, "{rules}");
    }
}

#[test]
fn a_hopeless_sieve_is_given_up_early() {
    let (squares, work, steps) = (game("subtract-a-square"), 300_000_000, Mutex::new(0));
    let solver = only(&squares, &["takes"]).max_work(work).on_attempt(|attempt| {
        *steps.lock().unwrap() += attempt.steps;
    });
    assert_eq!(solver.outcome([[50_000_000]]).unwrap_err().kind(), ErrorKind::WorkLimit);
    assert!((1..work / 5).contains(&*steps.lock().unwrap()), "{steps:?}");
}
