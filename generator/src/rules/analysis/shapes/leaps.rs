//! Fixed leaps on two coordinates.

use super::each_family;
use crate::base::sort::sort_by;
use crate::moves::leaps::Leaps;
use crate::rules::analysis::relation::{Atom, Extent, Family, Linear, Relation};

pub(super) fn read(relation: &Relation, corner: [u64; 2]) -> Option<Leaps> {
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
