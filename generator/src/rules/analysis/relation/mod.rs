//! A game's moves as families of linear forms, in which a range stays a range.
//!
//! This is the one place that understands linear rules: shapes are read off it, the sweep runs it,
//! and the automaton's checker compiles it. So it is part of every proof. It is built from the
//! expressions, never from sampled moves, and not at all if something cannot be accounted for.

mod build;
mod conditions;
mod extent;
mod linear;

use crate::rules::Binary;

pub(crate) use conditions::Conditions;
pub(crate) use extent::Extent;
pub(crate) use linear::{Atom, Linear, least_solution};

/// Exactly the game's moves, at every position where no rule fails.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    pub dimensions: usize,
    /// The `where` conditions.
    pub domain: Conditions,
    pub families: Vec<Family>,
    /// Whether every rule has a value at every 64-bit position, as a proof needs.
    pub cannot_fail: bool,
}

/// The option `parts`, for all values of the choices that meet the conditions. An option with a
/// part that is negative or outside the domain is no move, which the conditions do not repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Family {
    pub choices: Vec<LoopVariable>,
    pub conditions: Conditions,
    pub parts: Vec<LinearPart>,
}

/// A loop's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopVariable {
    /// Of any sign, between bounds that are among the conditions.
    Integer,
    /// 1, the base, its square and so on, for a base of at least 2.
    PowerOf(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LinearPart {
    pub coordinates: Vec<Linear>,
    /// How often it stands: at least once.
    pub copies: u64,
}

impl Family {
    /// The values that `choice` can take, if constants bound it to at most `most`.
    pub fn values_of(&self, choice: usize, most: u64) -> Option<Vec<i128>> {
        let [least, last] = self.conditions.bounds_of(&Atom::LoopVariable(choice));
        let last = last?;
        let values: Vec<i128> = match self.choices[choice] {
            LoopVariable::Integer if last.checked_sub(least?)? >= most.into() => return None,
            LoopVariable::Integer => (least?..=last).collect(),
            LoopVariable::PowerOf(base) => {
                let powers = std::iter::successors(Some(1_i128), |it| it.checked_mul(base.into()));
                powers.take_while(|&power| power <= last).collect()
            }
        };
        (values.len() as u64 <= most).then_some(values)
    }

    /// The family with `choice` made, and the later choices moved up. It may be impossible.
    pub fn with(&self, choice: usize, value: i128) -> Option<Self> {
        let replace = |atom: &Atom| match *atom {
            Atom::LoopVariable(it) if it == choice => value.into(),
            Atom::LoopVariable(it) if it > choice => Atom::LoopVariable(it - 1).into(),
            _ => atom.clone().into(),
        };
        let mut made = self.substituted(&replace)?;
        made.choices.remove(choice);
        Some(made)
    }

    /// As [`Linear::substituted`]. If that makes it impossible, it has no parts.
    pub fn substituted(&self, replace: &dyn Fn(&Atom) -> Linear) -> Option<Self> {
        let (conditions, mut parts) = (self.conditions.substituted(replace)?, Vec::new());
        for part in self.parts.iter().filter(|_| !conditions.is_impossible()) {
            let coordinates = part.coordinates.iter().map(|it| it.substituted(replace));
            parts.push(LinearPart { coordinates: coordinates.collect::<Option<_>>()?, ..*part });
        }
        Some(Self { choices: self.choices.clone(), conditions, parts })
    }

    /// The two families on either side of the first `min`, `max`, `abs`, `? :` or comparison in its parts.
    /// In each, that is one of its operands or a constant.
    pub fn cases(&self) -> Option<[Self; 2]> {
        let found = std::cell::OnceCell::new();
        let has_cases =
            |atom: &Atom| atom.cases().is_some_and(|it| found.set((atom.clone(), it)).is_ok());
        self.parts.iter().flat_map(|part| &part.coordinates).find(|it| it.mentions(&has_cases))?;
        let (atom, (condition, values)) = found.into_inner()?;
        let case = |holds: bool| {
            let mut case = self.clone();
            let negated = Linear::binary(Binary::Equal, 0.into(), condition.clone())?;
            case.conditions.require(if holds { condition.clone() } else { negated })?;
            for coordinate in case.parts.iter_mut().flat_map(|part| &mut part.coordinates) {
                *coordinate = coordinate.replacing(&atom, &values[usize::from(!holds)])?;
            }
            Some(case)
        };
        Some([case(true)?, case(false)?])
    }

    /// The possible families that each value of `choice` gives, if it has at most `most` values.
    pub fn unrolled(&self, choice: usize, most: u64) -> Option<Vec<Self>> {
        let each = self.values_of(choice, most)?.into_iter().map(|value| self.with(choice, value));
        each.filter(|it| it.as_ref().is_none_or(|it| !it.conditions.is_impossible())).collect()
    }
}
