//! How large an expression can be, over a box of positions and under some conditions.

use super::{Atom, Conditions, Linear};
use crate::rules::Binary;
use crate::rules::interval::{self, Interval};

/// Where the variables of a family with one choice at most can be.
#[derive(Clone, Copy)]
pub(crate) struct Extent<'a> {
    pub coordinates: &'a [Interval],
    pub choice: Interval,
}

impl<'a> Extent<'a> {
    /// With the choice as narrow as the `conditions` plainly make it. `None` if they leave it
    /// unbounded.
    pub fn under(conditions: &Conditions, coordinates: &'a [Interval]) -> Option<Self> {
        let (open, choice) = (Self { coordinates, choice: [0, 0] }, Atom::LoopVariable(0));
        let (mut least, mut most) = (None, None::<i128>);
        for condition in &conditions.not_negative {
            let (factor, rest) = (condition.factor(&choice), condition.without(&choice));
            if factor == 0 || rest.mentions(&Atom::is_choice) {
                continue;
            }
            let Some(bound) = open.most(&rest).map(|it| it.div_euclid(factor.saturating_abs()))
            else {
                continue;
            };
            match factor {
                1.. => least = least.max(Some(bound.checked_neg()?)),
                _ => most = Some(most.map_or(bound, |most| most.min(bound))),
            }
        }
        match conditions.all().any(|it| it.mentions(&Atom::is_choice)) {
            true => Some(Self { coordinates, choice: [least?, most?.max(least?)] }),
            false => Some(open),
        }
    }

    /// An upper bound. `None` if it might have no value.
    pub fn most(&self, linear: &Linear) -> Option<i128> {
        // Terms cancel across a `min` or a `max` only once they are brought inside it.
        if let Some((
            atom @ Atom::Binary(operator @ (Binary::Min | Binary::Max), operands),
            factor,
        )) = linear.only_compound()
        {
            let rest = linear.without(atom);
            let [left, right] = operands.each_ref().map(|it| self.most(&rest.plus(factor, it)?));
            let takes_larger = (*operator == Binary::Max) == (factor > 0);
            return Some(if takes_larger { left?.max(right?) } else { left?.min(right?) });
        }
        Some(self.interval(linear)?[1])
    }

    pub fn least(&self, linear: &Linear) -> Option<i128> {
        self.most(&linear.times(-1)?)?.checked_neg()
    }

    /// An upper bound wherever the `conditions` hold. Adding one of them cannot lower the
    /// expression, and may cancel the choice or a coordinate.
    pub fn most_if(&self, linear: &Linear, conditions: &Conditions) -> Option<i128> {
        let own = linear.factor(&Atom::LoopVariable(0));
        let helped = conditions.not_negative.iter().filter_map(|condition| {
            let (scale, weight) = match condition.factor(&Atom::LoopVariable(0)) {
                other if own.signum() * other.signum() < 0 => {
                    (other.checked_abs()?, own.checked_abs()?)
                }
                _ => (1, 1),
            };
            Some(self.most(&linear.times(scale)?.plus(weight, condition)?)?.div_euclid(scale))
        });
        helped.chain(self.most(linear)).min()
    }

    pub fn least_if(&self, linear: &Linear, conditions: &Conditions) -> Option<i128> {
        self.most_if(&linear.times(-1)?, conditions)?.checked_neg()
    }

    fn interval(&self, linear: &Linear) -> Option<Interval> {
        linear.terms.iter().try_fold([linear.constant; 2], |sum, (atom, factor)| {
            let term = match atom {
                Atom::Coordinate(axis) => self.coordinates[*axis],
                Atom::LoopVariable(_) => self.choice,
                Atom::Unary(operator, it) => interval::unary(*operator, self.interval(it)?)?,
                Atom::Binary(operator, it) => {
                    interval::binary(*operator, self.interval(&it[0])?, self.interval(&it[1])?)?
                }
                Atom::Choice(it) => {
                    self.interval(&it[0])?;
                    interval::hull(self.interval(&it[1])?, self.interval(&it[2])?)
                }
                Atom::In(..) => [0, 1],
            };
            let term = interval::binary(Binary::Multiply, term, [*factor; 2])?;
            interval::binary(Binary::Add, sum, term)
        })
    }
}
