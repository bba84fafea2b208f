//! A family of moves, or the domain, as one formula: there are loop variables for which all these
//! facts hold.

use super::arithmetic::{Test, TrackSum};
use super::expressions::ExpressionReader;
use super::machine::{Logic, MEMBER, Machine};
use super::{outside, tracks};
use crate::base::error::Result;
use crate::rules::analysis::relation::{Atom, Conditions, Family, Linear, LoopVariable, Relation};

pub(super) struct Formula {
    dimensions: usize,
    /// `None` for one that is no longer mentioned.
    choices: Vec<Option<LoopVariable>>,
    /// Each is an expression and the test that it passes; with no test, it is not 0. The parts'
    /// coordinates are numbered on from the position's.
    facts: Vec<(Linear, Option<Test>)>,
}

impl Formula {
    pub fn of_domain(relation: &Relation) -> Self {
        Self {
            dimensions: relation.dimensions,
            choices: Vec::new(),
            facts: facts(&relation.domain),
        }
    }

    pub fn of_family(family: &Family, dimensions: usize) -> Result<Self> {
        let overflow = || outside("a constant passes 128 bits");
        let mut facts = facts(&family.conditions);
        let coordinates = family.parts.iter().flat_map(|part| &part.coordinates);
        for (at, coordinate) in (dimensions..).zip(coordinates) {
            let gap = coordinate.minus(&Atom::Coordinate(at).into()).ok_or_else(overflow)?;
            facts.push((gap, Some(Test::Zero)));
        }
        let mut formula =
            Self { dimensions, choices: family.choices.iter().copied().map(Some).collect(), facts };
        (0..family.choices.len()).try_for_each(|at| formula.solve_for(at)).ok_or_else(overflow)?;
        Ok(formula)
    }

    /// Where a fact says `k + rest == 0` or `-k + rest == 0` of an integer `k`, it gives `k`. That
    /// is far cheaper than a track for it.
    fn solve_for(&mut self, at: usize) -> Option<()> {
        let choice = Atom::LoopVariable(at);
        let gives_it = |(linear, test): &&(Linear, _)| {
            *test == Some(Test::Zero)
                && matches!(linear.factor(&choice), 1 | -1)
                && !linear.without(&choice).mentions(&|atom| *atom == choice)
        };
        if let (Some(LoopVariable::Integer), Some((gap, _))) =
            (self.choices[at], self.facts.iter().find(gives_it))
        {
            let value = gap.without(&choice).times(-gap.factor(&choice))?;
            let replace =
                |atom: &Atom| if *atom == choice { value.clone() } else { atom.clone().into() };
            for (linear, _) in &mut self.facts {
                *linear = linear.substituted(&replace)?;
            }
            self.choices[at] = None;
        }
        Some(())
    }

    /// A track is never negative, so each sign of each loop variable is taken in turn.
    pub fn compile(&self, logic: &mut Logic<'_, '_>) -> Result<Machine> {
        let signed =
            self.choices.iter().enumerate().filter(|(_, it)| **it == Some(LoopVariable::Integer));
        let signed = signed.fold(0, |all, (at, _)| all | 1 << at);
        (0..=signed).filter(|it| it & !signed == 0).try_fold(
            Machine::constant(0),
            |all, negatives| {
                let some = self.with_signs(logic, negatives)?;
                logic.or(&all, &some)
            },
        )
    }

    /// For the loop variables that are negative just where `negatives` has a bit.
    fn with_signs(&self, logic: &mut Logic<'_, '_>, negatives: u32) -> Result<Machine> {
        let choices = 0..self.choices.len();
        let sums = choices
            .clone()
            .map(|at| TrackSum::signed(tracks::choice(at), negatives >> at & 1 == 1));
        let (mut reader, mut known) =
            (ExpressionReader::new(logic, self.dimensions, sums.collect()), Vec::new());
        for (linear, test) in &self.facts {
            let fact = match test {
                Some(test) => reader.passes(linear, *test)?,
                None => reader.truth(linear)?,
            };
            if fact.is_empty() {
                return Ok(Machine::constant(0));
            }
            known.push(fact);
        }
        for (at, track) in choices.rev().map(|at| (at, tracks::choice(at))) {
            let mut about: Vec<_> = known.extract_if(.., |it| it.tracks.contains(&track)).collect();
            if let Some(LoopVariable::PowerOf(base)) = self.choices[at] {
                about.push(logic.powers(track, base.into())?);
            }
            let about = all(logic, about)?;
            known.push(logic.exists(&about, |it| it == track)?);
        }
        all(logic, known)
    }
}

fn facts(conditions: &Conditions) -> Vec<(Linear, Option<Test>)> {
    let bounds = &conditions.not_negative;
    // Two opposite bounds are one equation.
    let bound = |(at, linear): (usize, &Linear)| {
        let opposite = linear.times(-1).and_then(|it| bounds.iter().position(|other| *other == it));
        let test = if opposite.is_some() { Test::Zero } else { Test::NotNegative };
        opposite.is_none_or(|opposite| at <= opposite).then(|| (linear.clone(), Some(test)))
    };
    let others = conditions.not_zero.iter().map(|linear| (linear.clone(), None));
    bounds.iter().enumerate().filter_map(bound).chain(others).collect()
}

fn all(logic: &mut Logic<'_, '_>, facts: Vec<Machine>) -> Result<Machine> {
    let mut facts = facts.into_iter().filter(|fact| !fact.is_everything());
    let first = facts.next().unwrap_or(Machine::constant(MEMBER));
    facts.try_fold(first, |all, fact| logic.and(&all, &fact))
}
