//! Moves that take a fixed amount, and divide the rest freely.
//!
//! The conditions are restated in terms of the parts. The ways to divide a heap fall into a few
//! cones, by the order of the parts and by how many are empty, and a linear condition is judged on a
//! whole cone from its apex and its edges.

use super::HEAP;
use crate::moves::{MOST_PARTS, Spelling, Take};
use crate::rules::analysis::relation::{Atom, Conditions, Linear};

type Places = [usize; MOST_PARTS];
const ORDERS: [Places; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

/// Divisions by their parts in order of size: the apex, plus any multiples of the edges.
struct Divisions<'a> {
    apex: &'a [i128],
    edges: &'a [&'a [i128]],
}

/// By how many parts are not empty. Two are unequal here.
const DIVISIONS: [Divisions<'_>; MOST_PARTS + 1] = [
    Divisions { apex: &[], edges: &[] },
    Divisions { apex: &[1], edges: &[&[1]] },
    Divisions { apex: &[1, 2], edges: &[&[1, 1], &[0, 1]] },
    Divisions { apex: &[1, 1, 1], edges: &[&[1, 1, 1], &[0, 1, 1], &[0, 0, 1]] },
];
const EQUAL_PAIRS: Divisions = Divisions { apex: &[1, 1], edges: &[&[1, 1]] };

/// There is one choice fewer than there are `parts`.
pub(super) fn read(conditions: &Conditions, parts: &[Linear], least: u64) -> Option<Vec<Take>> {
    let heaps = parts.len();
    let amount = parts.iter().try_fold(Linear::from(HEAP), |rest, part| rest.minus(part))?;
    let amount = u64::try_from(amount.as_constant()?).ok()?;
    let mut conditions = by_parts(conditions, parts, amount)?;
    for place in 0..heaps {
        conditions
            .require_not_negative(Linear::from(symbol(place)).shifted(-i128::from(least))?)?;
    }
    let orders =
        || ORDERS.into_iter().filter(|places| places[..heaps].iter().all(|&it| it < heaps));
    let judged = |cone: &Divisions, places: Places| cone.judge(&conditions, &places[..heaps]);
    let is_barred = |cone: &Divisions| orders().all(|places| judged(cone, places) == Some(false));

    let mut takes = Vec::new();
    for (parts, cone) in DIVISIONS.iter().enumerate().take(heaps + 1) {
        let may_be_equal = parts != 2 || !is_barred(&EQUAL_PAIRS);
        let cones = [Some(cone), (parts == 2 && may_be_equal).then_some(&EQUAL_PAIRS)];
        let cones = || cones.into_iter().flatten();
        if cones().all(is_barred) {
            continue;
        }
        let places = orders().find(|&it| cones().all(|cone| judged(cone, it) == Some(true)))?;
        // Otherwise a heap would be a part of its own option.
        (amount > 0 || parts > 1).then_some(())?;
        let spelling = Spelling { heaps, places };
        takes.push(Take { parts, amounts: [amount; 2], may_be_equal, spelling });
    }
    Some(takes)
}

/// Stands for the part at `place`.
fn symbol(place: usize) -> Atom {
    Atom::Coordinate(1 + place)
}

/// `None` unless whole parts correspond one to one with a whole heap and whole choices.
fn by_parts(conditions: &Conditions, parts: &[Linear], amount: u64) -> Option<Conditions> {
    let is_linear = |form: &Linear| form.terms.iter().all(|(atom, _)| atom.operands().is_empty());
    conditions.all().chain(parts).all(is_linear).then_some(())?;
    // Each of these forms is 0. The first gives the heap.
    let (mut equations, mut conditions) = (vec![Linear::from(HEAP)], conditions.clone());
    equations[0].constant -= i128::from(amount);
    for (place, part) in parts.iter().enumerate() {
        equations[0] = equations[0].minus(&symbol(place).into())?;
        equations.push(part.minus(&symbol(place).into())?);
    }
    for unknown in [HEAP].into_iter().chain((0..parts.len() - 1).map(Atom::LoopVariable)) {
        let equation = equations.iter().find(|it| matches!(it.factor(&unknown), 1 | -1))?;
        let value = equation.without(&unknown).times(-equation.factor(&unknown))?;
        let replace = |it: &Atom| if *it == unknown { value.clone() } else { it.clone().into() };
        conditions = conditions.substituted(&replace)?;
        equations = equations.iter().map(|it| it.substituted(&replace)).collect::<Option<_>>()?;
    }
    equations.iter().all(|it| it.as_constant() == Some(0)).then_some(conditions)
}

impl Divisions<'_> {
    /// Whether the conditions hold throughout or nowhere, with the parts at the last of the
    /// `places` and empty heaps at the others. `None` if neither is clear.
    fn judge(&self, conditions: &Conditions, places: &[usize]) -> Option<bool> {
        let (mut always, mut never) = (true, false);
        for (at, condition) in conditions.all().enumerate() {
            let [least, most] =
                self.bounds(condition, &places[places.len() - self.apex.len()..])?;
            if at < conditions.not_negative.len() {
                (always, never) = (always && least >= 0, never || most < 0);
            } else {
                (always, never) =
                    (always && (least > 0 || most < 0), never || [least, most] == [0; 2]);
            }
        }
        (always || never).then_some(always)
    }

    /// The least and the greatest value of `form`; the limits of `i128` where it has none.
    fn bounds(&self, form: &Linear, places: &[usize]) -> Option<[i128; 2]> {
        let along = |parts: &[i128]| {
            let mut terms =
                places.iter().zip(parts).map(|(&at, &part)| (form.factor(&symbol(at)), part));
            terms.try_fold(0_i128, |sum, (factor, part)| sum.checked_add(factor.checked_mul(part)?))
        };
        let mut bounds = [along(self.apex)?.checked_add(form.constant)?; 2];
        for edge in self.edges {
            match along(edge)? {
                ..0 => bounds[0] = i128::MIN,
                1.. => bounds[1] = i128::MAX,
                0 => {}
            }
        }
        Some(bounds)
    }
}
