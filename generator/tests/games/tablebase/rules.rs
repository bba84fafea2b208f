//! Draws, best play and reachable tables of a `Game`, against a graph of whole sums.

use std::collections::{BTreeSet, HashMap};

use pregame_generator::{BestPlay, ErrorKind, Game, Move, Outcome, Solver};
use proptest::collection::vec;
use proptest::prelude::*;

use super::oracle::{Node, OutcomeAnswer, verdicts};
use crate::{game, seeded};

/// Heaps come in levels of this many. A move may go round within a level, but only splits downwards.
const LEVEL: u64 = 3;
const HEAPS: u64 = 3 * LEVEL;

/// A move: which heap it is in, and the parts that it leaves, in order.
type Spelled = (usize, Vec<u64>);

#[derive(Clone, Debug)]
struct Rules {
    /// What each heap can become.
    options: Vec<Vec<Vec<u64>>>,
    excluded: u64,
    misere: bool,
    draws: bool,
}

fn rules() -> impl Strategy<Value = Rules> {
    let option = prop_oneof![6 => vec(0..HEAPS, 1), 1 => vec(0..HEAPS, 0..4)];
    let parts = (vec(vec(option, 0..4), HEAPS as usize), 0..2 * HEAPS, any::<(bool, bool)>());
    parts.prop_map(|(mut options, excluded, (misere, draws))| {
        for (heap, options) in (0..).zip(&mut options) {
            let level = heap - heap % LEVEL;
            let bound = |len| {
                if len > 1 {
                    level
                } else if draws {
                    level + LEVEL
                } else {
                    heap
                }
            };
            options.retain(|option| bound(option.len()) > 0);
            for option in options {
                let bound = bound(option.len());
                option.iter_mut().for_each(|part| *part %= bound);
            }
        }
        Rules { options, excluded, misere, draws }
    })
}

impl Rules {
    fn game(&self) -> Game {
        let mut text = format!("where n < {HEAPS} && n != {}\nn -> n if n > 99", self.excluded);
        for (heap, options) in self.options.iter().enumerate() {
            for option in options {
                let parts = Vec::from_iter(option.iter().map(u64::to_string)).join(", ");
                let parts = if parts.is_empty() { "[]" } else { &parts };
                text += &format!("\nn -> {parts} if n == {heap}");
            }
        }
        let game = if self.misere { game(&text).misere() } else { game(&text) };
        if self.draws { game.draws() } else { game }
    }

    fn options(&self, heap: u64) -> impl Iterator<Item = &Vec<u64>> {
        self.options[heap as usize].iter().filter(|option| !option.contains(&self.excluded))
    }

    fn heaps(&self) -> Vec<u64> {
        Vec::from_iter((0..HEAPS).filter(|&heap| heap != self.excluded))
    }

    /// Each move, and the sum that it makes.
    fn moves(&self, sum: &[u64]) -> Vec<(Spelled, Vec<u64>)> {
        let each = |(index, &heap)| self.options(heap).map(move |option| (index, sorted(option)));
        let made = |(index, option): (usize, Vec<u64>)| {
            let next = sorted(&[&sum[..index], &option, &sum[index + 1..]].concat());
            ((index, option), next)
        };
        sum.iter().enumerate().flat_map(each).map(made).collect()
    }

    /// The verdict on every sum that `start` can become.
    fn verdicts(&self, start: &[u64]) -> HashMap<Vec<u64>, OutcomeAnswer> {
        let (mut sums, mut nodes) = (vec![sorted(start)], Vec::<Node>::new());
        let mut numbers = HashMap::from([(sorted(start), 0)]);
        while let Some(sum) = sums.get(nodes.len()) {
            let moves = Vec::from_iter(self.moves(sum).into_iter().map(|(_, next)| {
                *numbers.entry(next.clone()).or_insert_with(|| {
                    sums.push(next);
                    sums.len() - 1
                })
            }));
            nodes.push(((self.misere && moves.is_empty()).then_some(Outcome::Win), moves));
        }
        sums.into_iter().zip(verdicts(&nodes)).collect()
    }

    fn verdict(&self, heap: u64) -> OutcomeAnswer {
        self.verdicts(&[heap])[&vec![heap]]
    }

    fn check_best(&self, sum: &[u64], best: &BestPlay) {
        let verdicts = self.verdicts(sum);
        let (outcome, distance) = verdicts[&sorted(sum)];
        assert_eq!((best.outcome, best.distance), (outcome, distance));
        let is_best = |next: &Vec<u64>| {
            (verdicts[next].0 == Outcome::Lose) == (outcome == Outcome::Win)
                && verdicts[next].1.map(|it| it + 1) == distance
        };
        let all = self.moves(sum).into_iter().filter(|it| is_best(&it.1)).map(|it| it.0);
        let (all, found) = (BTreeSet::from_iter(all), spelled(&best.best_moves));
        assert!(found.is_subset(&all));
        assert_eq!((found.len(), best.best_moves.len()), (all.len().min(10), found.len()));
    }
}

fn sorted(parts: &[u64]) -> Vec<u64> {
    let mut parts = parts.to_vec();
    parts.sort_unstable();
    parts
}

fn spelled(moves: &[Move]) -> BTreeSet<Spelled> {
    moves.iter().map(|it| (it.index, sorted(&it.to.concat()))).collect()
}

fn number_of(outcome: Outcome) -> u64 {
    [Outcome::Lose, Outcome::Win].into_iter().take_while(|&it| it != outcome).count() as u64
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn best_play_agrees_with_the_oracle(rules in rules(), mut sum in vec(0..HEAPS, 0..4)) {
        sum.retain(|&heap| heap != rules.excluded);
        let (game, heaps) = (rules.game(), rules.heaps());
        rules.check_best(&sum, &Solver::new(&game).best(sum.chunks(1)).unwrap());
        let each = Solver::new(&game).best_of_each(heaps.chunks(1)).unwrap();
        assert_eq!(each.len(), heaps.len());
        heaps.chunks(1).zip(&each).for_each(|(heap, best)| rules.check_best(heap, best));
    }

    #[test]
    fn draws_agree_with_the_oracle(rules in rules(), sums in vec(vec(0..HEAPS, 1..3), 5)) {
        let rules = Rules { draws: true, ..rules };
        let game = rules.game();
        let solver = Solver::new(&game);
        let table = solver.table([HEAPS - 2]).unwrap();
        for heap in 0..HEAPS - 2 {
            let expected = (heap != rules.excluded).then(|| number_of(rules.verdict(heap).0));
            assert_eq!(table.get([heap]), expected);
        }
        // One solver answers them all, from what it kept or afresh.
        for sum in sums.iter().filter(|sum| !sum.contains(&rules.excluded)) {
            let (found, verdicts) = (solver.outcome(sum.chunks(1)).unwrap(), rules.verdicts(sum));
            assert_eq!(found.outcome, verdicts[&sorted(sum)].0);
            let winning = rules.moves(sum).into_iter().filter(|it| verdicts[&it.1].0 == Outcome::Lose);
            assert_eq!(spelled(&found.winning_moves), winning.map(|it| it.0).collect());
        }
    }

    #[test]
    fn a_table_from_starts_has_what_they_reach(rules in rules(), starts in vec(0..HEAPS, 1..3)) {
        prop_assume!(!starts.contains(&rules.excluded));
        let table = Solver::new(&rules.game()).table_from(starts.chunks(1)).unwrap();
        let sums = starts.iter().flat_map(|&start| rules.verdicts(&[start]).into_keys());
        let reached = BTreeSet::from_iter(sums.flatten());
        assert!(table.reached().unwrap().flatten().eq(&reached));
        for heap in 0..HEAPS {
            let verdict = reached.contains(&heap).then(|| rules.verdict(heap));
            assert_eq!(table.get([heap]), verdict.map(|it| number_of(it.0)));
            assert_eq!(table.distance([heap]), verdict.and_then(|it| it.1));
        }
    }
}

#[test]
fn a_closure_may_have_draws() {
    let ring = Game::from_fn("a ring", |[place, turn]: [u64; 2], options| {
        let steps: &[u64] = [&[3, 2][..], &[1, 2, 3]][turn as usize];
        steps.iter().filter(|_| place > 0).for_each(|it| options.add([(place + it) % 5, 1 - turn]));
    });
    assert_eq!(Solver::new(&ring).best([[1, 0]]).unwrap_err().kind(), ErrorKind::Cycle);
    let table = Solver::new(&ring.draws()).table([5, 2]).unwrap();
    let outcomes = |turn| [1, 2, 3, 4].map(|place| table.get([place, turn]).unwrap());
    assert_eq!([outcomes(0), outcomes(1)], [[0, 1, 1, 2], [2, 1, 1, 1]]);
}

#[test]
fn without_draws_a_cycle_is_an_error() {
    for (rules, start) in [
        ("n -> n/2", 9),
        ("misere; n -> n/2", 9),
        ("n -> n, n-1", 3),
        ("n -> n-1; n -> 300000 if n == 0", 300_000),
    ] {
        let game = game(rules);
        let solver = Solver::new(&game).max_work(1_000_000_000);
        for error in
            [solver.best([[start]]).unwrap_err(), solver.table_from([[start]]).unwrap_err()]
        {
            assert_eq!(error.kind(), ErrorKind::Cycle, "{rules}");
        }
    }
}

#[test]
fn play_with_no_bound_meets_a_limit() {
    for rules in ["draws; n -> n+1", "draws; n -> n, n"] {
        let game = game(rules);
        let kind = |solver: Solver<'_>| solver.best([[1]]).unwrap_err().kind();
        assert_eq!(kind(Solver::new(&game).max_positions(100_000)), ErrorKind::PositionLimit);
        assert_eq!(kind(Solver::new(&game).max_work(100_000)), ErrorKind::WorkLimit);
        let table = Solver::new(&game).max_positions(100_000).table([5]);
        assert_eq!(table.unwrap_err().kind(), ErrorKind::PositionLimit);
    }
}

#[test]
fn many_equal_parts_are_few_sums() {
    let best = Solver::new(&game("n -> n-1")).best((0..2001).map(|it| [1 - it % 2])).unwrap();
    assert_eq!((best.outcome, best.distance), (Outcome::Win, Some(1001)));
    assert!(best.best_moves.iter().map(|it| it.index).eq((0..20).step_by(2)));
}
