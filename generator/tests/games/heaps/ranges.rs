//! Takes that split nothing, with ranges of any length.

use pregame_generator::{Game, Outcome, Solver, Status};
use proptest::prelude::*;

use super::{proved, winning_moves};
use crate::{game, seeded};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Asked {
    Values,
    Outcomes,
    Misere,
}

#[derive(Clone, Debug)]
struct Takes {
    least: usize,
    /// Whether a move must leave a token.
    leaves_some: bool,
    /// The first amount, and how many more there are; `None` for any number.
    ranges: Vec<(usize, Option<usize>)>,
    asked: Asked,
}

impl Takes {
    fn game(&self) -> Game {
        let rules = self.ranges.iter().map(|(first, more)| {
            let last = more.map_or("n".to_owned(), |more| (first + more).to_string());
            format!("n -> n-k for k in {first}..={last} if k + {} <= n", u8::from(self.leaves_some))
        });
        let game =
            game(&format!("where n >= {}; {}", self.least, Vec::from_iter(rules).join("; ")));
        if self.asked == Asked::Misere { game.misere() } else { game }
    }

    /// The heaps that `heap` can leave, range by range.
    fn options(&self, heap: u64) -> impl Iterator<Item = std::ops::Range<u64>> {
        let floor = self.least.max(self.leaves_some.into()) as u64;
        self.ranges.iter().map(move |&(first, more)| {
            let lowest = more.map_or(0, |more| heap.saturating_sub((first + more) as u64));
            lowest.max(floor)..(heap + 1).saturating_sub(first as u64)
        })
    }

    fn oracle(&self, len: usize) -> Vec<Option<u64>> {
        let (mut values, mut seen_at) = (vec![0; len], vec![usize::MAX; len + 2]);
        for heap in self.least..len {
            let options = self.options(heap as u64).flatten();
            options.for_each(|left| seen_at[values[left as usize]] = heap);
            let mex = seen_at.iter().take_while(|&&it| it == heap).count();
            values[heap] = match self.asked {
                Asked::Values => mex,
                Asked::Misere if seen_at[1] != heap => 1,
                _ => mex.min(1),
            };
        }
        (0..len).map(|heap| (heap >= self.least).then_some(values[heap] as u64)).collect()
    }
}

fn takes() -> impl Strategy<Value = Takes> {
    let first = prop_oneof![1..6_usize, 1..140_usize, 1020..1500_usize];
    let more = prop_oneof![
        6 => Just(Some(0)),
        3 => (0..140_usize).prop_map(Some),
        1 => (0..1200_usize).prop_map(Some),
        1 => Just(None),
    ];
    let least = prop_oneof![4 => Just(0), 1 => 0..3_usize, 1 => 0..1300_usize];
    let asked = prop_oneof![Just(Asked::Values), Just(Asked::Outcomes), Just(Asked::Misere)];
    (least, any::<bool>(), prop::collection::vec((first, more), 1..5), asked)
        .prop_map(|(least, leaves_some, ranges, asked)| Takes { least, leaves_some, ranges, asked })
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn random_ranges_agree_with_the_definition(takes in takes(), far in 0..u64::MAX / 2) {
        const LEN: usize = 9000;
        let (game, expected) = (takes.game(), takes.oracle(LEN));
        let solver = Solver::new(&game).outcomes(takes.asked != Asked::Values).max_work(40_000_000);
        let listed = |table: &pregame_generator::Table| Vec::from_iter((0..LEN as u64).map(|it| table.get([it])));
        prop_assert!(listed(&solver.table([LEN as u64]).unwrap()) == expected);

        let pattern = solver.pattern().unwrap();
        if pattern.status() != Status::Proved {
            prop_assert!(takes.ranges.len() > 1);
            return Ok(());
        }
        let table = solver.proved_table().unwrap();
        prop_assert!(listed(&table) == expected);
        let [start, period, saltus] = proved(&pattern);
        let rises = |heap, by, rise| table.get([heap]).map(|it| it + rise) == table.get([heap + by]);
        prop_assert!(start == 0 || !rises(start - 1, period, saltus));
        for times in (2..=period).filter(|&times| period % times == 0) {
            prop_assert!(!(start..start + period).all(|it| rises(it, period / times, saltus / times)));
        }

        let heap = far.max(takes.least as u64);
        let verdict = solver.outcome([[heap]]).unwrap();
        prop_assert_eq!(verdict.outcome == Outcome::Lose, table.get([heap]) == Some(0));
        prop_assert_eq!(verdict.outcome == Outcome::Lose, verdict.winning_moves.is_empty());
        let mut moves = Vec::from_iter(verdict.winning_moves.iter().map(|it| (heap, it.to.concat())));
        prop_assert!(moves.iter().all(|(_, left)| table.get(left) == Some(0)));
        if takes.asked == Asked::Values {
            moves.extend(winning_moves(&game, &[heap, heap / 3 + takes.least as u64]));
        }
        for (from, left) in moves {
            prop_assert!(takes.options(from).any(|options| options.contains(&left[0])));
        }
    }
}

#[test]
fn one_range_is_proved_however_long_it_is() {
    const E18: u64 = 10_u64.pow(18);
    for (low, high) in [(1, 100_000), (2000, 41_000), (1, E18), (999_999_937, E18), (E18, 7 * E18)]
    {
        let game = game(&format!("n -> n-k for k in {low}..={high}"));
        let (period, misere) = (low + high, game.clone().misere());
        let solvers = [Solver::new(&game), Solver::new(&game).outcomes(true), Solver::new(&misere)];
        let [values, outcomes, misere] = solvers.map(|solver| {
            let solver = solver.max_work(100_000).max_positions(1000);
            assert_eq!(proved(&solver.pattern().unwrap()), [0, period, 0]);
            solver.proved_table().unwrap()
        });
        for heap in [0, low - 1, low, 2 * low, high, period - 1, period, 3 * E18 + 5, u64::MAX] {
            let value = heap % period / low;
            let expected = [value, (value != 0).into(), (value != 1).into()].map(Some);
            assert_eq!([&values, &outcomes, &misere].map(|table| table.get([heap])), expected);
            for (from, left) in winning_moves(&game, &[heap, heap / 7]) {
                assert!((low..=high).contains(&(from - left[0])));
            }
        }
        assert!(values.cells() < 4 && values.max_value() == Some((period - 1) / low));
    }
}

#[test]
fn a_far_take_beside_near_ones_is_proved_at_once() {
    for far in [300_000_000, 999_999_999, 1_000_000_000, 3 * 10_u64.pow(17)] {
        let game = game(&format!("n -> n-s for s in {{1, 2}}; n -> n-{far}"));
        let period = if far % 3 == 0 { far + 1 } else { 3 };
        for outcomes in [false, true] {
            let solver = Solver::new(&game).outcomes(outcomes).max_work(2_000_000);
            assert_eq!(proved(&solver.pattern().unwrap()), [0, period, 0]);
        }
        for heap in [far - 1, far, far + 1, 3 * far + 2, 982_304_355, u64::MAX] {
            let value = if heap % period == far { 3 } else { heap % period % 3 };
            assert_eq!(Solver::new(&game).value([[heap]]).unwrap().value, value);
            winning_moves(&game, &[heap, 1]);
        }
    }
}

/// Multiplying every take by a number stretches each value over as many heaps.
#[test]
fn takes_with_a_common_factor_are_those_of_a_small_game_stretched() {
    let small = Solver::new(&Game::subtraction([2, 5, 7]).unwrap()).proved_table().unwrap();
    let factor = 1_000_000_007;
    let large = Game::subtraction([2, 5, 7].map(|take| take * factor)).unwrap();
    assert_eq!(proved(&Solver::new(&large).pattern().unwrap()), [0, 22 * factor, 0]);
    let large = Solver::new(&large).proved_table().unwrap();
    for heap in (0..200).flat_map(|it| [it * factor, it * factor + factor - 1]) {
        assert_eq!(large.get([heap]), small.get([heap / factor]));
    }
}

#[test]
fn long_ranges_cost_no_more_than_short_ones() {
    let game =
        game("n -> n-k for k in 1..=200000; n -> n-k for k in 500000..=700000; n -> n-900001");
    let solver = Solver::new(&game).max_work(400_000_000);
    let table = solver.table([1_000_000]).unwrap();
    for heap in [200_000, 200_001, 612_345, 999_999_u64] {
        let takes = (1..=200_000).chain(500_000..=700_000).chain([900_001]);
        let mut seen = vec![false; 400_003];
        let options = takes.filter_map(|take| table.get([heap.checked_sub(take)?]));
        options.for_each(|value| seen[value as usize] = true);
        assert_eq!(table.get([heap]), Some(seen.iter().take_while(|&&it| it).count() as u64));
        assert_eq!(Some(solver.value([[heap]]).unwrap().value), table.get([heap]));
    }
}

#[test]
fn a_heap_kept_as_a_bit_counts_an_eighth() {
    let squares = Game::subtraction((1..2000).map(|root| root * root)).unwrap();
    let solver = Solver::new(&squares).max_positions(600_000);
    let outcomes = Solver::new(&squares).max_positions(600_000).outcomes(true);
    assert!(solver.table([4_000_000]).is_err());
    let table = outcomes.table([4_000_000]).unwrap();
    let losses = (0..).filter(|&heap| table.get([heap]) == Some(0));
    assert!(losses.take(12).eq([0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]));
    let is_lost = |heap: u64| table.get([heap]) == Some(0);
    for heap in (3_999_000..4_000_000_u64).rev() {
        assert_eq!(is_lost(heap), !(1..=heap.isqrt()).any(|root| is_lost(heap - root * root)));
    }
}

#[test]
fn outcomes_of_a_big_set_of_takes_follow_from_its_values() {
    for takes in ["primes(9000)", "1..=5000 if k*k % 11 < 2", "70..=3000 if k % 3 == 0"] {
        let game = game(&format!("n -> n-k for k in {takes}"));
        let solvers = [Solver::new(&game), Solver::new(&game).outcomes(true)];
        let [values, outcomes] = solvers.map(|solver| solver.table([30_000]).unwrap());
        assert!(
            (0..30_000).all(|heap| outcomes.get([heap]) == values.get([heap]).map(|it| it.min(1)))
        );
    }
}

#[test]
fn nim_with_some_takes_barred_climbs() {
    for rules in [
        "n -> n-k for k in 1..=n if !(k in {4, 9, 26, 30})",
        "n -> m for m in 0..n if n-m != 4 && m+9 != n && !(n-m == 26 || n-m == 30)",
    ] {
        let game = game(rules);
        let solver = Solver::new(&game).max_work(100_000_000);
        assert_eq!(proved(&solver.proved_pattern().unwrap()), [243, 13_014, 4702]);
        for (from, left) in winning_moves(&game, &[10_u64.pow(18), 123_456_789_012]) {
            assert!(![0, 4, 9, 26, 30].contains(&(from - left[0])));
        }
    }
}

#[test]
fn a_game_that_must_end_has_no_draws() {
    for rules in ["n -> n-k for k in 3..=7", "kayles"] {
        let (plain, with_draws) = (game(rules), game(rules).draws());
        let solvers = [Solver::new(&plain).outcomes(true), Solver::new(&with_draws)];
        let [expected, table] = solvers.each_ref().map(|solver| solver.table([20]).unwrap());
        assert!((0..20).all(|heap| table.get([heap]) == expected.get([heap])));
        for heap in 10_u64.pow(15)..10_u64.pow(15) + 12 {
            let [expected, verdict] =
                solvers.each_ref().map(|it| it.outcome([[heap], [5]]).unwrap());
            assert_eq!(verdict.outcome, expected.outcome);
            assert_eq!(verdict.winning_moves.is_empty(), verdict.outcome == Outcome::Lose);
        }
    }
}
