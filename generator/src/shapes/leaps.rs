//! Fixed leaps on two coordinates.

use super::each_family;
use super::plane::{Flat, Plane, X, Y};
use crate::game::leaps::Leaps;
use crate::relation::Relation;

pub(super) fn read(relation: &Relation, corner: [u64; 2]) -> Option<Leaps> {
    let mut leaps = Vec::new();
    each_family(relation, |family| leap(&Flat::of(family)?, corner).map(|leap| leaps.push(leap)))?;
    leaps.sort_unstable();
    leaps.dedup();
    Some(Leaps { corner, leaps })
}

/// The position plus a constant, under conditions that hold whenever it lands on the board.
fn leap(family: &Flat, corner: [u64; 2]) -> Option<[i64; 2]> {
    let [part] = &family.parts[..] else {
        return None;
    };
    let step =
        |axis: usize| i64::try_from(part[axis].minus(Plane::symbol(axis))?.as_constant()?).ok();
    let leap = [step(X)?, step(Y)?];
    let nearest = [X, Y].map(|axis| i128::from(corner[axis]) - i128::from(leap[axis].min(0)));
    let always_holds = |condition: &Plane| {
        let [x, y, _] = condition.factors;
        x >= 0 && y >= 0 && x * nearest[X] + y * nearest[Y] + condition.constant >= 0
    };
    (!family.has_free && family.not_zero.is_empty() && family.not_negative.iter().all(always_holds))
        .then_some(leap)
}
