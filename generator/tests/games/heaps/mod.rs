//! Games on one heap that have a known shape.

mod ranges;
mod splits;

use pregame_generator::{Game, Pattern, Solver, Status};

/// The preperiod, the period and the saltus of a pattern that is proved.
#[track_caller]
fn proved(pattern: &Pattern) -> [u64; 3] {
    assert_eq!(pattern.status(), Status::Proved, "{pattern}");
    let period = pattern.period().unwrap();
    [period.preperiod, period.period, period.saltus]
}

/// Asserts that the sum is answered, with a move if it is won, and that each move leaves a loss.
/// Returns the heap that each move is made in, and what it leaves.
#[track_caller]
fn winning_moves(game: &Game, heaps: &[u64]) -> Vec<(u64, Vec<u64>)> {
    let solver = Solver::new(game);
    let value = |heaps: &[u64]| solver.value(heaps.iter().map(|&heap| [heap])).unwrap();
    let answer = value(heaps);
    assert_eq!(answer.winning_moves.is_empty(), answer.value == 0, "{game} {heaps:?}");
    let checked = answer.winning_moves.iter().map(|each| {
        let (mut left, parts) = (heaps.to_vec(), each.to.concat());
        left.splice(each.index..=each.index, parts.clone());
        assert!(left.is_empty() || value(&left).value == 0, "{game} {heaps:?} {each:?}");
        (heaps[each.index], parts)
    });
    checked.collect()
}
