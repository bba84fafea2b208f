//! Hopeless questions stop, and hard ones that fit do not.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use pregame_generator::ErrorKind::{Cancelled, FixedLimit, PositionLimit, WorkLimit};
use pregame_generator::{Game, Solver};

use crate::{effort, game};

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn only_what_can_be_reached_is_explored() {
    let value = |text, heap| Solver::new(&game(text)).value([[heap]]).unwrap().value;
    assert_eq!(value("n -> n/2 if n > 0", HUGE), 0);
    assert_eq!(value("n -> n/2 if n > 0", u64::MAX / 2), 1);
    assert_eq!(value("n -> d for d in divisors(n) if d < n", HUGE + 3), 1);
    assert_eq!(
        value("n -> d for d in divisors(n) if d < n", 1009 * 1013 * 1013 * 1_000_000_007),
        4
    );
    assert_eq!(value("n -> n-k for k in 1..=1e9", 5), 5);
    assert_eq!(value("n -> n - 1e17", HUGE + HUGE / 10), 1);
}

#[test]
fn a_known_shape_never_loses_an_answer_that_the_recursion_has() {
    let questions: [(&str, &[u64]); 3] = [
        ("where x >= 40000 && y >= 40000; (x,y) -> (x-1,y); (x,y) -> (x,y-1)", &[40_300, 40_301]),
        ("(x,y) -> (x-2e12,y); (x,y) -> (x,y-1)", &[10_000_000_000_000, 100_000]),
        ("n -> a, n-1e12-a for a in 0..=n-1e12", &[1_000_000_100_000]),
    ];
    for (text, position) in questions {
        let answer = Solver::new(&game(text)).max_work(1_000_000_000).value([position]);
        assert_eq!(answer.unwrap().value, 1, "{text}");
    }
}

#[test]
fn a_fold_answers_along_an_edge_of_the_board() {
    let knights = game("hyper-knights");
    let solver = Solver::new(&knights).max_work(100_000_000);
    let everywhere = solver.proved_table().unwrap();
    for position in [[100_000, 5], [HUGE, 0], [3, u64::MAX], [u64::MAX, u64::MAX]] {
        assert_eq!(Some(solver.value([position]).unwrap().value), everywhere.get(position));
    }
    let (thin, short) =
        (solver.table([1_000_000, 7]).unwrap(), solver.table_by_recursion([700, 7]).unwrap());
    assert!((0..4900).all(|at| thin.get([at / 7, at % 7]) == short.get([at / 7, at % 7])));
    assert_eq!(thin.get([999_999, 6]), everywhere.get([999_999, 6]));
    assert_eq!(solver.pattern_within([1_000_000, 7]).unwrap().searched(), [448, 7]);
}

#[test]
fn a_chain_of_ten_million_moves_fits_the_default_limits() {
    let line = game("n -> n-1 if n > 1e18 - 1e7");
    assert_eq!(Solver::new(&line).value([[HUGE + 1]]).unwrap().value, 1);
    // The quick run has a sixteenth of the moves, and of the limits.
    let (diagonal, moves) =
        (game("(x, y) -> (x-1, y-1) if x*y > 0"), 625_000 * u64::from(effort()).pow(2));
    let solver = Solver::new(&diagonal).max_positions(100 * moves).max_work(1000 * moves);
    assert_eq!(solver.value([[moves; 2]]).unwrap().value, 0);
}

#[test]
fn hopeless_questions_meet_a_limit() {
    let hopeless = [
        ("n -> n+1", PositionLimit),
        ("n -> n+1000", PositionLimit),
        ("n -> n+k for k in 1..1000", PositionLimit),
        ("n -> [n+i for i in 1..1e6]", PositionLimit),
        ("n -> n-p for p in primes(1e18)", PositionLimit),
        ("n -> n-1 for k in 0..1e18 if gcd(n, k)", WorkLimit),
        ("n -> n-1 for k in -1e38..=1e38 if gcd(n, k)", WorkLimit),
        ("n -> n-1 for a in 0..1e6 for b in 0..1e6 if gcd(a, b+n) < 0", WorkLimit),
        ("n -> n-1 for a in 0..1e6 for b in 0..1e6 for c in divisors(0*a*b)", WorkLimit),
        ("n -> [[] for a in 0..1e6 for b in 0..1e6 if a+b >= 0] if n > 0", WorkLimit),
        ("n -> n+1 for k in 0..1e5", WorkLimit),
        ("n -> n-d for d in divisors(4294967291 * 4294967279)", WorkLimit),
    ];
    for (text, limit) in hopeless {
        let game = game(text);
        let solver = Solver::new(&game).max_positions(1_000_000).max_work(200_000_000);
        assert_eq!(solver.table([5]).unwrap_err().kind(), limit, "{text}");
        assert_eq!(solver.value([[4]]).unwrap_err().kind(), limit, "{text}");
    }
    let wythoff = game("wythoff");
    assert_eq!(Solver::new(&wythoff).table([1 << 30; 2]).unwrap_err().kind(), PositionLimit);
    let no_limit = Solver::new(&wythoff).max_positions(u64::MAX);
    assert_eq!(no_limit.table([u64::MAX; 2]).unwrap_err().kind(), FixedLimit);
}

#[test]
fn play_that_runs_away_takes_no_more_work_than_other_hopeless_questions() {
    const LIMIT: u64 = 40_000_000;
    for text in ["n -> n+1", "misere; n -> n+1", "(x, y) -> (x+1, y); (x, y) -> (x, y-1)"] {
        let (steps, game) = (AtomicU64::new(0), game(text));
        let solver = Solver::new(&game).max_work(LIMIT).on_attempt(|attempt| {
            steps.fetch_add(attempt.steps, Ordering::Relaxed);
        });
        assert_eq!(solver.outcome([vec![0; game.dimensions()]]).unwrap_err().kind(), WorkLimit);
        assert!(steps.load(Ordering::Relaxed) < 2 * LIMIT, "{text}: {steps:?}");
    }
}

#[test]
fn a_listener_can_break_off() {
    let officers = game("officers");
    let solver = Solver::new(&officers).try_on_progress(|_| ControlFlow::Break(()));
    assert_eq!(solver.pattern().unwrap_err().kind(), Cancelled);
}

#[test]
fn with_a_size_only_the_work_on_one_position_is_limited() {
    let sizes: [(_, &[u64]); 4] = [
        ("subtract-a-square", &[100_000]),
        ("0.6", &[50_000]),
        ("hyper-knights", &[3000, 3000]),
        ("where n < 3e4; n -> n+k*k for k in 1..300", &[1]),
    ];
    for (text, size) in sizes {
        let game = game(text);
        let solver = Solver::new(&game).max_work(15_000_000);
        assert!(solver.table(size).is_ok() && solver.pattern_within(size).is_ok(), "{text}");
    }
    let squares = game("subtract-a-square");
    assert_eq!(
        Solver::new(&squares).max_work(15_000_000).value([[100_000]]).unwrap_err().kind(),
        WorkLimit
    );
}

#[test]
fn a_dense_table_takes_under_two_bytes_for_each_position_reached() {
    // The table reaches half as many again outside it.
    let knights = game("hyper-knights");
    assert!(
        Solver::new(&knights).max_positions(2 * 1_500_000).table_by_recursion([1000; 2]).is_ok()
    );
    let long_period = game("n -> n-1; n -> n-400000");
    assert!(Solver::new(&long_period).max_positions(2_500_000).table([1_250_000]).is_ok());
}

#[test]
fn rule_text_has_limits_on_length_and_nesting() {
    let texts = [
        format!("n -> n-1 #{}", " ".repeat(1 << 20)),
        format!("n -> {}n", "(".repeat(100_000)),
        format!("n -> {}n", "[".repeat(100_000)),
        format!("n -> {}n", "-".repeat(100_000)),
        format!("n -> {}n", "abs(".repeat(100_000)),
        format!("n -> n{}", "-1".repeat(100_000)),
        format!("n -> min(n{})", ",1".repeat(100_000)),
        format!("n -> n{}", " in {n".repeat(100_000)),
        format!("n -> n{}", " if n".repeat(100_000)),
        format!("0.{}", "7".repeat(100_000)),
    ];
    for text in texts {
        assert_eq!(text.parse::<Game>().unwrap_err().kind(), FixedLimit, "{}", &text[..20]);
    }
    let long_set = format!("n -> n-s for s in {{{}}}", "1, 2, ".repeat(100_000));
    assert_eq!(Solver::new(&game(&long_set)).table([9]).unwrap().get([8]), Some(2));
}

#[test]
fn progress_rises_to_the_size() {
    let (last, game) = (AtomicU64::new(0), game("subtract-a-square"));
    let solver = Solver::new(&game).on_progress(|progress| {
        assert!(
            progress.total == 200_000
                && last.swap(progress.done, Ordering::Relaxed) <= progress.done
        );
    });
    solver.table([200_000]).unwrap();
    assert!(last.load(Ordering::Relaxed) > 100_000);
}
