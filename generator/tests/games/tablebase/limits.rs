//! The limits, the progress and the faults of `Retrograde`.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use pregame_generator::{Error, ErrorKind, Puzzle, Retrograde, Scored};

use super::graphs::Numbers;

/// The errors of the three solvers, from the start 0.
fn errors<G>(solver: &Retrograde<G>) -> [Error; 3]
where
    G: pregame_generator::Play<Position = u64> + Puzzle<Position = u64> + Scored<Position = u64>,
{
    [
        solver.solve([0]).unwrap_err(),
        solver.distances([0]).unwrap_err(),
        solver.scores([0]).unwrap_err(),
    ]
}

#[test]
fn a_limit_names_its_unit_its_method_and_how_far_the_solve_got() {
    let endless = Numbers(|number: u64| [number + 1, number + 2]);
    let solver = Retrograde::new(&endless);
    let limits = [
        (
            solver.clone().max_positions(100_000),
            "the memory limit of 100000 bytes",
            "max_positions",
        ),
        (solver.clone().max_work(1_000_000), "the work limit of 1000000 steps", "max_work"),
    ];
    for (solver, limit, method) in limits {
        for error in errors(&solver).into_iter().chain([solver.check([0]).unwrap_err()]) {
            let text = error.to_string();
            let (reached, rest) = text.strip_prefix("reached ").unwrap().split_once(' ').unwrap();
            assert!(reached.parse::<u64>().unwrap() > 100, "{text}");
            assert_eq!(
                rest,
                format!("positions, and then met {limit}, which `Retrograde::{method}` raises")
            );
        }
    }
}

#[test]
fn a_key_past_the_bound_is_an_error() {
    let line = Numbers(|number: u64| (number < 1000).then_some(number + 1));
    let ring = Numbers(|number: u64| [0, (number + 1) % 1001]);
    let (line, ring) =
        (Retrograde::new(&line).keys_below(1000), Retrograde::new(&ring).keys_below(1000));
    let others = [line.check([0]).unwrap_err(), ring.solve([0]).unwrap_err()];
    for error in errors(&line).into_iter().chain(others) {
        assert_eq!(error.kind(), ErrorKind::Argument);
        assert!(error.message().contains("the key 1000 was reached"), "{error}");
    }
    assert_eq!(errors(&line.clone().keys_below(0)).map(|it| it.kind()), [ErrorKind::Argument; 3]);
    assert_eq!(line.keys_below(1001).distances([0]).unwrap().len(), 1001);
}

#[test]
fn every_solver_reports_and_can_be_cancelled() {
    let wide = Numbers(|number: u64| {
        (1..40).map(move |step| number + step * step).filter(|&it| it < 400_000)
    });
    for threads in [1, 3] {
        let solver =
            Retrograde::new(&wide).threads(threads).try_on_progress(|_| ControlFlow::Break(()));
        assert_eq!(errors(&solver).map(|it| it.kind()), [ErrorKind::Cancelled; 3]);
    }
}

#[test]
fn the_work_is_the_same_on_any_threads() {
    let game = Numbers(|number: u64| {
        [2 * number + 1, 3 * number + 2].into_iter().filter(|&it| it < 1 << 22)
    });
    let solves = |threads, steps| {
        let solver = Retrograde::new(&game).threads(threads).max_work(steps);
        [solver.solve([0]).is_ok(), solver.distances([0]).is_ok(), solver.scores([0]).is_ok()]
    };
    for kind in 0..3 {
        let (mut too_few, mut enough) = (0, 1 << 26);
        while enough - too_few > 1 {
            let middle = u64::midpoint(too_few, enough);
            *if solves(1, middle)[kind] { &mut enough } else { &mut too_few } = middle;
        }
        assert_eq!([solves(3, too_few)[kind], solves(3, enough)[kind]], [false, true]);
    }
}

#[test]
fn a_long_and_narrow_game_needs_no_more_memory_than_its_moves() {
    let countdown = Numbers(|number: u64| number.checked_sub(1));
    let tablebase = Retrograde::new(&countdown).max_positions(40_000_000).solve([1_000_000]);
    assert_eq!(tablebase.unwrap().distance(1_000_000), Some(1_000_000));
}

#[test]
fn an_endless_game_meets_each_limit_at_the_same_place_on_any_threads() {
    let tree = Numbers(|number: u64| [2 * number + 1, 2 * number + 2]);
    let reports_with = |threads| {
        let reports = Mutex::new(Vec::new());
        let solver = Retrograde::new(&tree).threads(threads);
        let error = solver.clone().max_positions(5_000_000).solve([0]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PositionLimit);
        let solver =
            solver.max_work(150_000_000).on_progress(|it| reports.lock().unwrap().push(it));
        assert_eq!(solver.solve([0]).unwrap_err().kind(), ErrorKind::WorkLimit);
        reports.lock().unwrap().clone()
    };
    let reports = reports_with(1);
    assert!(reports.len() > 1 && reports.is_sorted_by_key(|report| report.done));
    assert_eq!(reports_with(3), reports);

    let cancelled = Retrograde::new(&tree).try_on_progress(|_| ControlFlow::Break(())).solve([0]);
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);

    let endless_starts = Retrograde::new(&tree).max_work(1_000_000).solve(std::iter::repeat(0));
    assert_eq!(endless_starts.unwrap_err().kind(), ErrorKind::WorkLimit);
}

#[test]
fn a_panic_in_the_rules_reaches_the_caller() {
    let faulty = Numbers(|number| if number == 9_999 { panic!("a fault") } else { None });
    let solver = Retrograde::new(&faulty).threads(4);
    let solves: [&dyn Fn(); 3] =
        [&|| drop(solver.solve(0..50_000)), &|| drop(solver.distances(0..50_000)), &|| {
            drop(solver.scores(0..50_000))
        }];
    for solve in solves {
        let payload = catch_unwind(AssertUnwindSafe(solve)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"a fault"));
    }
}

#[test]
fn a_true_bound_on_the_keys_never_costs_a_small_solve_its_answer() {
    let chain = Numbers(|number: u64| (number < 300_000).then_some(number + 1000));
    for bound in [400_000, 900_000, 999_999, 1_000_001] {
        for threads in [1, 3] {
            let solver =
                Retrograde::new(&chain).max_positions(1_000_000).keys_below(bound).threads(threads);
            assert_eq!(solver.distances([0]).unwrap().get(300_000), Some(300));
            assert_eq!(solver.scores([0]).unwrap().len(), 301);
            assert_eq!(solver.solve([0]).unwrap().distance(0), Some(300));
        }
    }
}
