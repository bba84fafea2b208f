//! What is proved, and that it is true far beyond where it was proved.

use std::cell::Cell;

use pregame_generator::{Basis, ErrorKind, Game, Pattern, Solver, Status};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::{game, oracle, seeded, table};

fn period(pattern: &Pattern) -> Option<(Status, u64, u64, u64)> {
    pattern.period().map(|it| (pattern.status(), it.preperiod, it.period, it.saltus))
}

#[track_caller]
fn proved(text: &str, outcomes: bool) -> (u64, u64, u64) {
    match period(&Solver::new(&game(text)).outcomes(outcomes).pattern().unwrap()) {
        Some((Status::Proved, preperiod, period, saltus)) => (preperiod, period, saltus),
        other => panic!("{text}: {other:?}"),
    }
}

fn within(text: &str, size: &[u64]) -> Pattern {
    Solver::new(&game(text)).pattern_within(size).unwrap()
}

#[test]
fn periods_are_the_least() {
    assert_eq!(proved("n -> n-s for s in {1,2}", false), (0, 3, 0));
    assert_eq!(proved("n -> n-s for s in {1,3}", false), (0, 2, 0));
    assert_eq!(proved("n -> n-2", false), (0, 4, 0));
    assert_eq!(proved("where n >= 5; n -> n-2", false), (5, 4, 0));
    assert_eq!(proved("kayles", false), (71, 12, 0));
    assert_eq!(proved("nim", false), (0, 1, 1));
    assert_eq!(proved("laskers-nim", false), (1, 4, 4));
}

#[test]
fn a_proof_waits_for_a_long_enough_prefix() {
    assert_eq!(proved("0.4", false), (54, 34, 0));
    for size in 1..177 {
        assert_ne!(within("0.4", &[size]).status(), Status::Proved, "{size}");
    }
    assert_eq!(period(&within("0.4", &[177])), Some((Status::Proved, 54, 34, 0)));
    assert!(within("0.77", &[1_000_000_000]).searched()[0] < 250, "it stops once it is proved");
}

#[test]
fn games_that_agree_for_long_are_told_apart() {
    let (first, second) = (table("0.161", &[600]), table("0.36", &[600]));
    assert_eq!((0..600).find(|&heap| first.get([heap]) != second.get([heap])), Some(519));
}

#[test]
fn outcomes_are_not_put_to_the_octal_test() {
    assert_eq!(proved("0.07", true), (36, 34, 0));
    assert_eq!(proved("kayles", true), (1, 1, 0));
    assert_eq!(proved("laskers-nim", true), (1, 1, 0));
    for (text, size) in (2..400).flat_map(|size| [("0.14", size), ("0.07", size.min(170))]) {
        let pattern = Solver::new(&game(text)).outcomes(true).pattern_within([size]).unwrap();
        assert_ne!(pattern.status(), Status::Proved, "{text} {size}");
    }
}

#[test]
fn every_spelling_of_a_shape_gets_its_proof() {
    let dawsons_kayles = [
        "n -> a, n-2-a for a in 0..=n-2",
        "n -> n-a-2, a for a in 0..n",
        "n -> a-1, n-a-1 for a in 1..n",
        "n -> a, n-k-a for k in 1..5 if k == 2 for a in 0..=(n-k)/2",
        "n -> a, n-2-a for a in 0..n if a <= n-2-a && n >= 2",
        "n -> [] if n == 2; n -> n-2 if n > 2; n -> a, n-2-a for a in 1..n-2",
    ];
    dawsons_kayles.iter().for_each(|text| assert_eq!(proved(text, false), (53, 34, 0), "{text}"));
    assert_eq!(proved("n -> n-k for k in 1..=min(n, 3)", false), (0, 4, 0));
    assert_eq!(proved("n -> n-k for k in 1..=n", false), (0, 1, 1));
    assert_eq!(proved("n -> n-k for k in 1..=n; n -> a, n-a for a in 1..=n/2", false), (1, 4, 4));
    let shifted =
        "where x >= 1 && y > 0; (x,y) -> (x-1,y); (x,y) -> (x,y-1) if y > 1; (x,y) -> (x-2,y-2)";
    assert_eq!(Solver::new(&game(shifted)).pattern().unwrap().status(), Status::Proved);
}

#[test]
fn a_condition_that_bites_beyond_the_table_is_not_proved_away() {
    let heaps = [
        "n -> n-1; n -> n-2 if n < 1e6",
        "n -> n-1; n -> n-2 if n > 1e6",
        "n -> n-1; n -> n-2 if n != 1e6 + 1",
        "where n < 1e6; n -> n-1",
        "where n != 1e6; n -> n-1",
        "n -> n-1 - n/1e6",
        "n -> n-1 + n*1e30 - n*1e30",
    ];
    let boards = [
        "(x,y) -> (x-1,y); (x,y) -> (x,y-1) if x + y < 1e6",
        "where x <= 1e6; (x,y) -> (x-1,y); (x,y) -> (x,y-1)",
    ];
    let sizes: [(&[&str], &[u64]); 2] = [(&heaps, &[2000]), (&boards, &[100, 100])];
    for (text, size) in
        sizes.into_iter().flat_map(|(texts, size)| texts.iter().map(move |it| (it, size)))
    {
        let pattern = within(text, size);
        if pattern.status() != Status::Proved {
            assert_eq!(pattern.status(), Status::Unknown, "{text}");
            continue;
        }
        // An automaton can hold the exception itself.
        let proved = Solver::new(&game(text)).proved_table().unwrap();
        let solved = table(text, &[1_000_020, 3][..size.len()]);
        for position in (999_980..1_000_020).map(|x| [x, x % 3]) {
            assert_eq!(
                proved.get(&position[..size.len()]),
                solved.get(&position[..size.len()]),
                "{text}"
            );
        }
    }
}

#[test]
fn nothing_is_observed_until_the_longest_move_is_passed_several_times() {
    let heaps = [
        "n -> n-1; n -> 0 if n == 1e6",
        "n -> n-1; n -> n-1e6",
        "n -> n-1; n -> n-1e7-n%3",
        "n -> n-k for k in 1..=n if k*k <= 1e10",
        "n -> n-1 if n*n > 0; n -> n-501",
        "n -> m for m in 0..min(n, 1e6) if m*m >= 0",
        "n -> n-k for k in 600..=n if gcd(n, k) > 0",
        "n -> n-1; n -> n-2*p for p in primes(1000) if p > 900",
    ];
    heaps.iter().for_each(|it| assert_eq!(within(it, &[2000]).status(), Status::Unknown, "{it}"));
    assert_eq!(within("n -> n-1 if n*n > 0; n -> n-499", &[2000]).status(), Status::Observed);
    let board = "(x,y) -> (x-1,y); (x,y) -> (x,y-1); (x,y) -> (x-130,y-130)";
    assert_eq!(within(board, &[100, 100]).status(), Status::Unknown);

    let long = game("n -> n-k for k in 1..=100000 if k*n > 0");
    let refusal =
        Solver::new(&long).max_work(100_000_000).trust_observed(true).value([[1_000_000_000]]);
    assert_eq!(refusal.unwrap_err().observation(), None);
}

#[test]
fn other_games_are_observed_or_unknown() {
    let closure = Game::from_fn("take one or two", |[n], options| {
        (1..=n.min(2)).for_each(|take| options.add([n - take]));
    });
    let pattern = Solver::new(&closure).pattern_within([1000]).unwrap();
    assert_eq!(
        (period(&pattern), pattern.searched()),
        (Some((Status::Observed, 0, 3, 0)), &[1000][..])
    );
    assert_eq!(Solver::new(&closure).proved_table().unwrap_err().kind(), ErrorKind::Unproved);
    let odd_takes = within("n -> m for m in 0..n-1 if m*n >= 0", &[500]);
    assert_eq!(period(&odd_takes), Some((Status::Observed, 0, 2, 1)));
    assert_eq!(within("grundy", &[5000]).status(), Status::Unknown);
    assert_eq!(within("wythoff", &[100, 100]).status(), Status::Unknown);
}

#[test]
fn an_observed_pattern_is_used_only_when_trusted() {
    let game = game("n -> n-1 if n*n > 0");
    let solver = || Solver::new(&game).max_work(10_000_000);
    let refusal = solver().value([[1_000_000_000_001]]).unwrap_err();
    assert!(refusal.to_string().contains("not proved: period 2 from heap 0"), "{refusal}");
    let trusted = solver().trust_observed(true).value([[1_000_000_000_001]]).unwrap();
    assert_eq!((trusted.value, trusted.basis), (1, Basis::Observed));
    assert_eq!(solver().trust_observed(true).value([[11]]).unwrap().basis, Basis::Search);
}

#[test]
fn a_pattern_that_a_move_never_touched_is_not_trusted() {
    let game = game("n -> n-1 if n*n > 0; n -> n-1e12");
    let answer =
        Solver::new(&game).max_work(10_000_000).trust_observed(true).value([[1_000_000_000_001]]);
    assert!(!answer.unwrap_err().to_string().contains("Observed"));
}

#[test]
fn a_proved_win_has_its_move_though_only_values_show_that_the_parts_cancel() {
    let game = game("n -> n-k for k in 1..=3; n -> 1, 2, 3 if n > 3 && n % 5 == 1");
    let (solver, heap) = (Solver::new(&game), [[1_000_000_000_001]]);
    let verdict = solver.outcome(heap).unwrap();
    assert_eq!(verdict.winning_moves, solver.value(heap).unwrap().winning_moves);
    assert!(verdict.winning_moves.iter().any(|it| it.to == [[1], [2], [3]]));
}

#[test]
fn huge_heaps_get_winning_moves() {
    let games =
        ["kayles", "0.07", "0.156", "4.364", "nim", "laskers-nim", "n -> n-1-a, a for a in 0..n"];
    for text in games {
        let game = game(text);
        let (solver, everywhere) = (Solver::new(&game), Solver::new(&game).proved_table().unwrap());
        for heap in (10_u64.pow(18)..).take(12).chain([u64::MAX - 1]) {
            let sum = [heap, heap / 2 * 2 - 1, 7];
            let value = |heap| everywhere.get([heap]).unwrap();
            let answer = solver.value(sum.map(|heap| [heap])).unwrap();
            assert_eq!(answer.value, sum.iter().fold(0, |all, &heap| all ^ value(heap)));
            assert_eq!(
                (answer.basis, answer.winning_moves.is_empty()),
                (Basis::Proved, answer.value == 0)
            );
            assert!(answer.winning_moves.len() <= 10);
            for found in answer.winning_moves {
                let after = found.to.iter().fold(0, |all, part| all ^ value(part[0]));
                assert_eq!(answer.value ^ value(sum[found.index]), after, "{text}");
                assert!(found.to.iter().map(|part| part[0]).sum::<u64>() <= sum[found.index]);
            }
        }
    }
    let past_64_bits = Solver::new(&game("laskers-nim")).value([[u64::MAX]]).unwrap_err();
    assert_eq!(past_64_bits.kind(), ErrorKind::FixedLimit);
}

/// The table is `truth` or its outcomes, and no smaller period or preperiod fits `truth`. Returns
/// how many of the two patterns were proved.
fn check_heaps(game: &Game, truth: &[u64]) -> u32 {
    let mut proofs = 0;
    for outcomes in [false, true] {
        let truth = Vec::from_iter(truth.iter().map(|&it| if outcomes { it.min(1) } else { it }));
        let solver = Solver::new(game).outcomes(outcomes);
        let dense = solver.table([truth.len() as u64]).unwrap();
        assert!((0..).zip(&truth).all(|(heap, &value)| dense.get([heap]) == Some(value)));
        let pattern = solver.pattern_within([truth.len() as u64 / 8]).unwrap();
        if let Some((Status::Proved, preperiod, period, 0)) = period(&pattern) {
            proofs += 1;
            let everywhere = solver.proved_table().unwrap();
            assert!((0..).zip(&truth).all(|(heap, &value)| everywhere.get([heap]) == Some(value)));
            let holds = |from: u64, period: u64| {
                truth[from as usize..]
                    .iter()
                    .zip(&truth[(from + period) as usize..])
                    .all(|(a, b)| a == b)
            };
            assert!(holds(preperiod, period) && (preperiod == 0 || !holds(preperiod - 1, period)));
            assert!((1..period).all(|shorter| !holds(preperiod, shorter)));
        }
    }
    proofs
}

/// Runs 150 cases, each of which says how many proofs it checked, and wants `least` in all.
fn with_proofs<S: Strategy>(least: u32, cases: S, check: impl Fn(S::Value) -> u32) {
    let proofs = Cell::new(0);
    let counted = |case| {
        proofs.set(proofs.get() + check(case));
        Ok(())
    };
    TestRunner::new(seeded(50)).run(&cases, counted).unwrap();
    assert!(proofs.get() >= least, "only {} proofs were checked", proofs.get());
}

#[test]
fn random_octal_games_match_the_oracle() {
    with_proofs(33, (any::<bool>(), vec(0..8_u8, 1..5)), |(splits_freely, places)| {
        let digits = [vec![4 * u8::from(splits_freely)], places].concat();
        let spelled = String::from_iter(digits.iter().map(u8::to_string));
        let code = format!("{}.{}", &spelled[..1], &spelled[1..]);
        check_heaps(&game(&code), &oracle::octal(&digits, 4000))
    });
}

#[test]
fn random_subtraction_games_match_the_oracle() {
    with_proofs(96, btree_set(1..25_u64, 1..6), |amounts| {
        let digits =
            Vec::from_iter((0..25).map(|take| if amounts.contains(&take) { 3 } else { 0 }));
        check_heaps(&Game::subtraction(amounts).unwrap(), &oracle::octal(&digits, 8000))
    });
}

#[test]
fn random_folds_match_the_oracle_far_beyond_their_proof() {
    let leap = (-3..4_i64, -3..3_i64).prop_filter("it falls", |(x, y)| 3 * x + 4 * y < 0);
    with_proofs(36, (vec(leap, 1..6), any::<bool>()), |(leaps, outcomes)| {
        let game = Game::leaps(leaps.clone());
        let solver = Solver::new(&game).outcomes(outcomes).max_work(20_000_000);
        let (truth, proved) = (oracle::leaper(&leaps, 6000), solver.proved_table());
        assert!(
            proved.as_ref().is_ok() || proved.as_ref().unwrap_err().kind() == ErrorKind::Unproved
        );
        for table in [solver.table([300, 200]).unwrap()].iter().chain(&proved) {
            let [width, height] =
                table.size().map_or([usize::MAX; 2], |it| [it[0] as usize, it[1] as usize]);
            for (x, column) in (0..).zip(&truth).take(width) {
                for (y, &value) in (0..).zip(column).take(height).step_by(1 + x as usize % 5) {
                    let value = if outcomes { value.min(1) } else { value };
                    assert_eq!(table.get([x, y]), Some(value.into()), "({x}, {y})");
                }
            }
        }
        proved.is_ok().into()
    });
}

#[test]
fn misere_folds_match_the_definition_far_beyond_their_proof() {
    with_proofs(
        36,
        vec((0..4_u64, 0..4_u64).prop_filter("it moves", |it| *it != (0, 0)), 1..5),
        |takes| {
            let game = Game::leaps(takes.iter().map(|&(a, b)| (-(a as i64), -(b as i64)))).misere();
            let Ok(proved) = Solver::new(&game).max_work(5_000_000).proved_table() else {
                return 0;
            };
            let mut wins = vec![[false; 700]; 700];
            for (x, y) in (0..700_u64).flat_map(|x| (0..700_u64).map(move |y| (x, y))) {
                let options = takes.iter().filter(|&&(a, b)| a <= x && b <= y);
                let mut options =
                    options.map(|(a, b)| wins[(x - a) as usize][(y - b) as usize]).peekable();
                let won = options.peek().is_none() || options.any(|other_wins| !other_wins);
                wins[x as usize][y as usize] = won;
                assert_eq!(proved.get([x, y]), Some(won.into()), "({x}, {y})");
            }
            1
        },
    );
}
