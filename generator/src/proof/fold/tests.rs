//! Feeds the check wrong folds.

use super::*;
use crate::base::{Limits, Size};
use crate::game::Game;
use crate::methods::{self, Question};
use crate::pattern::fold_search::{fits, propose};
use crate::table::fold::Cone;
use crate::table::{Grid, Repeat};

const KNIGHTS: [[i64; 2]; 6] = [[1, -2], [-1, -3], [-1, -2], [-2, -1], [-3, -1], [-2, 1]];

fn game(leaps: &[[i64; 2]]) -> Leaps {
    Leaps { corner: [0, 0], leaps: leaps.to_vec() }
}

fn truth(leaps: &Leaps, side: u64) -> Grid {
    let game = Game::leaps(leaps.leaps.iter().map(|&[dx, dy]| (dx, dy)));
    let question = Question::of(&game, Subject::Values, &[&methods::leaps::METHOD]);
    question.grid(Size::of(&[side; 2]), &mut Limits::DEFAULT.meter()).unwrap()
}

fn passes(leaps: &Leaps, root: &Cone) -> bool {
    let fold = Fold { corner: [0, 0], root: root.clone() };
    check_fold(leaps, Subject::Values, false, fold, &mut Limits::DEFAULT.meter()).unwrap().is_some()
}

fn leaf(repeats: [(u64, u64); 2], value: impl Fn(u64, u64) -> u32) -> Leaf {
    let repeats = repeats.map(|(start, period)| Repeat { start, period });
    let size = Size::of(&repeats.map(Repeat::len));
    let values =
        Grid::tabulate(size, &Limits::DEFAULT.meter(), &mut |it| Some(value(it[0], it[1])));
    Leaf { repeats, values: values.unwrap() }
}

/// Every cone that is `cone` with one leaf swapped for one of its `variants`.
fn with_one_leaf_changed(cone: &Cone, variants: &impl Fn(&Leaf) -> Vec<Leaf>) -> Vec<Cone> {
    match cone {
        Cone::Leaf(leaf) => variants(leaf).into_iter().map(Cone::Leaf).collect(),
        Cone::Split(cones) => (0..2)
            .flat_map(|side| {
                with_one_leaf_changed(&cones[side], variants).into_iter().map(move |changed| {
                    let mut cones = cones.clone();
                    cones[side] = changed;
                    Cone::Split(cones)
                })
            })
            .collect(),
    }
}

fn corruptions(right: &Leaf) -> Vec<Leaf> {
    let stored = |a, b| {
        let [in_a, in_b] = right.repeats;
        right.values.value(&[in_a.reduce(a), in_b.reduce(b)]).unwrap()
    };
    let repeats = right.repeats.map(|it| (it.start, it.period));
    let mut wrong = Vec::new();
    for cell in right.values.size.points() {
        wrong.push(leaf(repeats, |a, b| stored(a, b) ^ u32::from([a, b] == *cell)));
    }
    for ray in 0..2 {
        let (start, period) = repeats[ray];
        let starts = (0..start + 3).map(|start| (start, period));
        for changed in starts.chain((1..=2 * period + 1).map(|period| (start, period))) {
            let mut repeats = repeats;
            repeats[ray] = changed;
            wrong.push(leaf(repeats, stored));
        }
    }
    // Whole leaves that fit the recurrence in their own interior: the right one, slid along.
    for (by_a, by_b) in (0..5).flat_map(|a| (0..5).map(move |b| (a, b))) {
        wrong.push(leaf(repeats.map(|(_, period)| (0, period)), |a, b| {
            stored(a + 100 + by_a, b + 100 + by_b)
        }));
    }
    wrong
}

#[test]
fn a_changed_cell_start_period_or_leaf_passes_exactly_if_no_value_changed() {
    let games = [
        &KNIGHTS[..],
        &[[-3, -1], [-1, -1]],
        &[[-2, 1], [-1, -2]],
        &[[-3, -3], [-1, -1]],
        &[[-1, 0], [0, -2]],
    ];
    let (mut refused, mut accepted) = (0, 0);
    for leaps in games.map(game) {
        let table = truth(&leaps, 400);
        let right = propose(&table, [0, 0], false, &mut Limits::DEFAULT.meter()).unwrap().unwrap();
        assert!(passes(&leaps, &right.root));
        for root in with_one_leaf_changed(&right.root, &corruptions) {
            let is_right = fits(&Fold { corner: [0, 0], root: root.clone() }, &table);
            assert_eq!(passes(&leaps, &root), is_right, "{leaps:?} {root:?}");
            *if is_right { &mut accepted } else { &mut refused } += 1;
        }
    }
    assert!(refused > 1000 && accepted > 50, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_very_long_leap_breaks_a_checkerboard() {
    let checkerboard = Cone::Leaf(leaf([(0, 2), (0, 2)], |a, b| (a + b) as u32 % 2));
    assert!(passes(&game(&[[-1, 0], [0, -1]]), &checkerboard));
    for long in [[-130, -130], [-5000, 0], [0, -5000], [-1_000_000, -1_000_000], [i64::MIN, 0]] {
        assert!(!passes(&game(&[[-1, 0], [0, -1], long]), &checkerboard), "{long:?}");
    }
}

#[test]
fn a_game_that_loops_is_refused_though_the_recurrence_holds() {
    let stripes = Cone::Leaf(leaf([(0, 2), (0, 1)], |a, _| a as u32));
    assert!(passes(&game(&[[-1, 0], [-1, 1]]), &stripes));
    assert!(!passes(&game(&[[-1, 0], [-1, 1], [1, -1]]), &stripes));
    assert!(!passes(&game(&[[1, -1], [-1, 1]]), &stripes));
}
