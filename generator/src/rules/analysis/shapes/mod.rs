//! Reads a known shape off the relation. This is part of every proof that rests on a shape, so it
//! gives up on any condition that it cannot account for.

mod heaps;
mod splits;

use super::relation::{Atom, Conditions, Extent, Family, Linear, Relation, least_solution};
use crate::base::sort_by;
use crate::moves::{Leaps, Shape};

const HEAP: Atom = Atom::Coordinate(0);
/// How many families a game's ranges may be unrolled into, where a shape has no place for a range.
const MOST_UNROLLED: u64 = 1 << 16;

pub(crate) fn read(relation: &Relation) -> Option<Shape> {
    if relation.dimensions > 2 || !relation.cannot_fail {
        return None;
    }
    let corner = corner(&relation.domain)?;
    match relation.dimensions {
        1 => heaps::read(relation, corner[0]).map(Shape::Heaps),
        _ => leaps(relation, corner).map(Shape::Leaps),
    }
}

/// The least coordinates, if `where` says no more than that.
fn corner(domain: &Conditions) -> Option<[u64; 2]> {
    let mut corner = [0; 2];
    for condition in &domain.not_negative {
        let [(Atom::Coordinate(axis), factor @ 1..)] = condition.terms[..] else { return None };
        let least = least_solution(factor, condition.constant).max(0);
        corner[axis] = corner[axis].max(least.try_into().ok()?);
    }
    domain.not_zero.is_empty().then_some(corner)
}

/// Hands each family to `accept`. One that it refuses is offered again case by case, or else with a
/// choice unrolled.
fn each_family(relation: &Relation, mut accept: impl FnMut(&Family) -> Option<()>) -> Option<()> {
    fn offer(
        family: &Family,
        accept: &mut dyn FnMut(&Family) -> Option<()>,
        left: &mut u64,
    ) -> Option<()> {
        if family.conditions.is_impossible() || accept(family).is_some() {
            return Some(());
        }
        if let Some(cases) = family.cases() {
            *left = left.checked_sub(cases.len() as u64)?;
            return cases.iter().try_for_each(|case| offer(case, accept, left));
        }
        let mut choices = 0..family.choices.len();
        let (choice, values) = choices.find_map(|it| Some((it, family.values_of(it, *left)?)))?;
        *left -= values.len() as u64;
        values.into_iter().try_for_each(|value| offer(&family.with(choice, value)?, accept, left))
    }
    let mut left = MOST_UNROLLED;
    relation.families.iter().try_for_each(|family| offer(family, &mut accept, &mut left))
}

/// Fixed leaps on two coordinates.
fn leaps(relation: &Relation, corner: [u64; 2]) -> Option<Leaps> {
    let mut leaps = Vec::new();
    each_family(relation, |family| leap(family, corner).map(|leap| leaps.push(leap)))?;
    sort_by(&mut leaps, Ord::cmp);
    leaps.dedup();
    Some(Leaps { corner, leaps })
}

/// The position plus a constant, under conditions that hold whenever it lands on the board.
fn leap(family: &Family, corner: [u64; 2]) -> Option<[i64; 2]> {
    let ([part], []) = (&family.parts[..], &family.choices[..]) else {
        return None;
    };
    let step = |axis: usize| {
        let step = part.coordinates[axis].minus(&Atom::Coordinate(axis).into())?;
        i64::try_from(step.as_constant()?).ok()
    };
    let leap = [step(0)?, step(1)?];
    // A condition that rises with both coordinates is weakest at the nearest such position.
    let nearest = [0, 1].map(|axis| [i128::from(corner[axis]) - i128::from(leap[axis].min(0)); 2]);
    let always_holds = |condition: &Linear| {
        condition.terms.iter().all(|term| matches!(term, (Atom::Coordinate(_), 1..)))
            && Extent { coordinates: &nearest, choice: [0, 0] }.least(condition) >= Some(0)
    };
    let conditions = &family.conditions;
    (part.copies == 1
        && conditions.not_zero.is_empty()
        && conditions.not_negative.iter().all(always_holds))
    .then_some(leap)
}
