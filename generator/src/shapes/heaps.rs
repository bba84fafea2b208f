//! Moves on one heap that take fixed amounts.

use super::each_family;
use super::plane::{FREE, Flat, Plane, X};
use crate::game::heaps::{HeapMove, Heaps, Split};
use crate::relation::{Relation, least_solution};

pub(super) fn read(relation: &Relation, least: u64) -> Option<Heaps> {
    let mut moves = Vec::new();
    each_family(relation, |family| match Flat::of(family)? {
        flat if flat.has_free => free_choice(&flat, least).map(|found| moves.push(found)),
        flat => fixed_take(&flat, least, &mut moves),
    })?;
    moves.sort_unstable();
    moves.dedup();
    Some(Heaps { least, moves })
}

/// A move that takes a fixed amount and does not split.
fn fixed_take(family: &Flat, least: u64, moves: &mut Vec<HeapMove>) -> Option<()> {
    // The heaps that it applies to.
    let (mut low, mut high) = (i128::from(least), i128::MAX);
    let in_the_game = family.parts.iter().map(|part| part[X].shifted(-i128::from(least)));
    let stated = family.not_negative.iter().copied().map(Some);
    for condition in stated.chain(in_the_game) {
        let Plane { factors: [factor, ..], constant } = condition?;
        match factor {
            1.. => low = low.max(least_solution(factor, constant)),
            0 if constant >= 0 => {}
            0 => return Some(()),
            _ => high = high.min(-least_solution(-factor, constant)),
        }
    }
    for condition in &family.not_zero {
        // Only `n != low` leaves an unbroken range.
        let Plane { factors: [factor @ (1 | -1), ..], constant } = *condition else { return None };
        let excluded = -constant * factor;
        (excluded <= low).then(|| low = low.max(excluded + 1))?;
    }
    if low > high {
        return Some(());
    }
    let is_empty_at_low = |part: &Vec<Plane>| part[X].factors[X] * low + part[X].constant == 0;
    if low == high && family.parts.len() <= 2 && family.parts.iter().all(is_empty_at_low) {
        let take = u64::try_from(low).ok().filter(|&take| take > 0)?;
        moves.push(HeapMove::Clear { take, zeros: family.parts.len() });
        return Some(());
    }
    let ([part], i128::MAX) = (&family.parts[..], high) else {
        return None;
    };
    let take = u64::try_from(Plane::symbol(X).minus(part[X])?.as_constant()?).ok()?;
    let smallest_left = low - i128::from(take);
    if take == 0 || smallest_left > least.max(1).into() {
        return None;
    }
    moves.extend((smallest_left == 0).then_some(HeapMove::Clear { take, zeros: 1 }));
    moves.push(HeapMove::Shrink { take });
    Some(())
}

/// A split, or the move of Nim: both divide the heap, less a fixed take, into any `t + u`.
fn free_choice(family: &Flat, least: u64) -> Option<HeapMove> {
    let (first, take) = match &family.parts[..] {
        [only] => (only[X], 0),
        [first, second] => {
            (first[X], Plane::symbol(X).minus(first[X])?.minus(second[X])?.as_constant()?)
        }
        _ => return None,
    };
    let sign @ (1 | -1) = first.factors[FREE] else { return None };
    // A condition as `a*t + b*u + c`, where t is the first part and the heap is t + u + take.
    let in_parts = |condition: &Plane| {
        let of_t = condition.factors[FREE] * sign;
        let rest = condition.plus(-of_t, first)?;
        let of_heap = rest.factors[X];
        Some((of_t + of_heap, of_heap, rest.constant + of_heap * take))
    };

    let mut least_parts = [i128::from(least); 2];
    let (mut may_be_smaller, mut may_be_equal) = ([true; 2], true);
    let mut on_both = Vec::new();
    for condition in &family.not_negative {
        match in_parts(condition)? {
            (a @ 1.., 0, c) => least_parts[0] = least_parts[0].max(least_solution(a, c)),
            (0, b @ 1.., c) => least_parts[1] = least_parts[1].max(least_solution(b, c)),
            (a @ 0.., b @ 0.., c) => on_both.push((a, b, c)),
            (a, b, c) if a == -b => {
                let least_gap @ 0..=1 = least_solution(a.abs(), c) else { return None };
                may_be_smaller[usize::from(b > 0)] = false;
                may_be_equal &= least_gap == 0;
            }
            _ => return None,
        }
    }
    for condition in &family.not_zero {
        matches!(in_parts(condition)?, (a, b, 0) if a == -b && a != 0)
            .then(|| may_be_equal = false)?;
    }
    let [least_t @ 0..=1, least_u @ 0..=1] = least_parts else { return None };
    if on_both.iter().any(|(a, b, c)| a * least_t + b * least_u + c < 0) {
        return None;
    }
    if family.parts.len() == 1 {
        let is_nim = least_parts == [0, 1] && may_be_smaller == [true; 2] && may_be_equal;
        return is_nim.then_some(HeapMove::AnySmaller);
    }
    let may_be_empty = [least_t == 0, least_u == 0];
    let split = Split { take: take.try_into().ok()?, may_be_empty, may_be_smaller, may_be_equal };
    let loops = take == 0 && (split.can_shrink() || split.can_clear());
    (may_be_smaller != [false; 2] && !loops).then_some(HeapMove::Split(split))
}
