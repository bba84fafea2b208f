//! Positions and ranges at the edge of 64 bits, where a proof answers and play cannot.

use pregame_generator::{Basis, Count, ErrorKind, Outcome, Solver, Status};

use crate::game;

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn a_proof_answers_where_a_move_would_pass_64_bits() {
    const EDGE: [u64; 5] = [0, 7, u64::MAX - 2, u64::MAX - 1, u64::MAX];
    let trade = "(x, y) -> (x-2*k, y+k) for k in 1..=x/2; (x, y) -> (x, y-1)";
    for text in ["hyper-knights", "misere; (x,y) -> (x-1,y); (x,y) -> (x+1,y-2)", trade] {
        let game = game(text);
        let everywhere = Solver::new(&game).outcomes(true).proved_table().unwrap();
        for position in EDGE.into_iter().flat_map(|x| [[x, u64::MAX], [u64::MAX, x]]) {
            // Each solver starts afresh, so that its first glance meets the overflow.
            let answer = Solver::new(&game).outcome([position]).unwrap();
            let is_won = Some(u64::from(answer.outcome == Outcome::Win));
            assert_eq!((is_won, answer.basis), (everywhere.get(position), Basis::Proved), "{text}");
            assert!(answer.winning_moves.iter().all(|it| everywhere.get(&it.to[0]) == Some(0)));
        }
    }
    assert_eq!(Solver::new(&game("hyper-knights")).value([[u64::MAX, 7]]).unwrap().value, 3);
}

#[test]
fn a_limit_that_keeps_the_proof_from_answering_is_named() {
    let (game, edge) = (game("hyper-knights"), [[u64::MAX, 7]]);
    let kind = |solver: Solver<'_>| solver.value(edge).unwrap_err().kind();
    assert_eq!(kind(Solver::new(&game).max_work(100_000)), ErrorKind::WorkLimit);
    assert_eq!(kind(Solver::new(&game).max_positions(1000)), ErrorKind::PositionLimit);
}

#[test]
fn without_a_proof_such_a_move_is_an_error() {
    let game = game("(x, y) -> (x+1, y-1) if gcd(x, y) > 0");
    let error = Solver::new(&game).value([[u64::MAX, 7]]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Arithmetic, "{error}");
}

#[test]
fn a_range_may_end_at_or_past_the_largest_heap() {
    for end in ["1e18", "18446744073709551614", "18446744073709551615", "1e30"] {
        for low in [1, 1000] {
            let game = game(&format!("n -> n-k for k in {low}..={end}"));
            let answer = Solver::new(&game).max_work(10_000_000).value([[HUGE]]).unwrap();
            assert_eq!((answer.value, answer.basis), (HUGE / low, Basis::Proved), "{game}");
            assert!(answer.winning_moves.iter().all(|it| it.to[0][0] < low));
        }
    }
}

#[test]
fn long_ranges_are_counted_without_a_table() {
    let counts = |text, outcomes, heaps| {
        let game = game(text);
        Solver::new(&game).outcomes(outcomes).histogram([heaps]).unwrap()
    };
    let run = HUGE / 1000;
    assert_eq!(counts("n -> n-k for k in 1e15..=n", false, HUGE), [Count::from(run); 1000]);
    assert_eq!(
        counts("n -> n-k for k in 1e15..=n", true, HUGE),
        [run, HUGE - run].map(Count::from)
    );
    let with_an_end = counts("n -> n-k for k in 1e15..=3e15", false, HUGE + 5);
    assert_eq!(with_an_end, [5, 0, 0, 0].map(|more| Count::from(HUGE / 4 + more)));

    for text in ["n -> n-k for k in 1100..=n", "n -> n-1; n -> n-k for k in 2000..=2500"] {
        let table = Solver::new(&game(text)).table_by_recursion([20_011]).unwrap();
        let by_hand = Vec::from_iter(table.histogram().unwrap().into_iter().map(Count::from));
        assert_eq!(counts(text, false, 20_011), by_hand, "{text}");
    }
}

#[test]
fn a_take_that_stops_at_zero_is_proved_however_it_is_spelled() {
    let spellings = [
        "n -> n-s for s in {50,141,191}; n -> [] if 0 < n && n < 191",
        "n -> max(n-s, 0) if n > 0 for s in {50,141,191}",
        "n -> n - min(s, n) if n > 0 for s in {50,141,191}",
        "n -> (n-s) * (n > s) if n > 0 for s in {50,141,191}; n -> 0 if 0 < n && n < 5",
    ];
    let patterns = spellings[..3].iter().map(|text| Solver::new(&game(text)).pattern().unwrap());
    let found = Vec::from_iter(patterns.map(|it| (it.status(), it.period())));
    assert_eq!(found, [(Status::Proved, found[0].1); 3]);
    let proved = Solver::new(&game(spellings[1])).proved_table().unwrap();
    let played = Solver::new(&game(spellings[3])).table_by_recursion([50_000]).unwrap();
    assert!((0..50_000).all(|heap| proved.get([heap]) == played.get([heap])));
}
