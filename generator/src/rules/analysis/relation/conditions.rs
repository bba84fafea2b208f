//! What must hold for a move, taken apart into linear bounds as far as it goes.

use super::linear::{Atom, Linear, least_solution};
use crate::rules::Binary;

/// All of these hold. A condition on constants is left out if true, and kept as -1 if not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub not_negative: Vec<Linear>,
    pub not_zero: Vec<Linear>,
}

impl Conditions {
    /// Whether a condition on constants fails.
    pub fn is_impossible(&self) -> bool {
        self.not_negative.iter().any(|it| it.terms.is_empty())
    }

    pub fn all(&self) -> impl Iterator<Item = &Linear> {
        self.not_negative.iter().chain(&self.not_zero)
    }

    /// The least and the greatest value that the conditions on `atom` alone leave it.
    pub fn bounds_of(&self, atom: &Atom) -> [Option<i128>; 2] {
        let (mut least, mut most) = (None, None::<i128>);
        for Linear { constant, terms } in &self.not_negative {
            match terms[..] {
                [(ref only, factor @ 1..)] if only == atom => {
                    least = least.max(Some(least_solution(factor, *constant)));
                }
                [(ref only, factor)] if only == atom && factor > i128::MIN => {
                    let bound = constant.div_euclid(-factor);
                    most = Some(most.map_or(bound, |most| most.min(bound)));
                }
                _ => {}
            }
        }
        [least, most]
    }

    /// Adds that `condition` is not 0.
    pub fn require(&mut self, condition: Linear) -> Option<()> {
        if let Some(constant) = condition.as_constant() {
            return self.require_not_negative((-i128::from(constant == 0)).into());
        }
        let Some(Atom::Binary(operator, operands)) = condition.as_atom() else {
            self.not_zero.push(condition);
            return Some(());
        };
        let [left, right] = &**operands;
        match operator {
            Binary::And => self.require(left.clone()).and(self.require(right.clone())),
            Binary::AtMost => self.require_not_negative(right.minus(left)?),
            Binary::Less => self.require_not_negative(right.minus(left)?.shifted(-1)?),
            Binary::AtLeast => self.require_not_negative(left.minus(right)?),
            Binary::Greater => self.require_not_negative(left.minus(right)?.shifted(-1)?),
            Binary::Equal => match opposite(right).filter(|_| left.as_constant() == Some(0)) {
                Some(opposite) => self.require(opposite),
                None => (self.require_not_negative(left.minus(right)?))
                    .and(self.require_not_negative(right.minus(left)?)),
            },
            Binary::Unequal => self.require(left.minus(right)?),
            _ => {
                self.not_zero.push(condition);
                Some(())
            }
        }
    }

    pub fn require_not_negative(&mut self, slack: Linear) -> Option<()> {
        if let Some(constant) = slack.as_constant() {
            self.not_negative.extend((constant < 0).then(|| Linear::from(-1)));
            return Some(());
        }
        if let Some((atom @ Atom::Binary(operator, operands), factor)) = slack.only_compound() {
            let (rest, [left, right]) = (slack.without(atom), &**operands);
            match (operator, factor, right.as_constant()) {
                (Binary::Min, 1.., _) | (Binary::Max, ..0, _) => {
                    self.require_not_negative(rest.plus(factor, left)?)?;
                    return self.require_not_negative(rest.plus(factor, right)?);
                }
                // v <= floor(e/c) is c*v <= e, and v >= floor(e/c) is c*v + c-1 >= e.
                (Binary::Divide, sign @ (1 | -1), Some(divisor @ 1..)) => {
                    let rounding = if sign > 0 { 0 } else { divisor - 1 };
                    let scaled = rest.times(divisor)?.plus(sign, left)?.shifted(rounding)?;
                    return self.require_not_negative(scaled);
                }
                _ => {}
            }
        }
        self.not_negative.push(slack);
        Some(())
    }

    pub fn substituted(&self, replace: &dyn Fn(&Atom) -> Linear) -> Option<Self> {
        let mut all = Self::default();
        // A condition that has no value may be guarded by one that fails.
        let mut is_whole = true;
        for slack in &self.not_negative {
            is_whole &=
                slack.substituted(replace).and_then(|it| all.require_not_negative(it)).is_some();
        }
        for condition in &self.not_zero {
            is_whole &= condition.substituted(replace).and_then(|it| all.require(it)).is_some();
        }
        (is_whole || all.is_impossible()).then_some(all)
    }
}

/// The negation of a comparison.
fn opposite(comparison: &Linear) -> Option<Linear> {
    let Atom::Binary(operator, operands) = comparison.as_atom()? else { return None };
    Some(Atom::Binary(operator.opposite()?, operands.clone()).into())
}
