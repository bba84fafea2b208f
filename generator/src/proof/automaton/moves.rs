//! A game's positions and moves, as machines.

use super::arithmetic::{Test, TrackSum};
use super::expressions::ExpressionReader;
use super::machine::{Logic, MEMBER, Machine};
use super::outside;
use super::tracks::{self, MOST_CHOICES, MOST_PARTS};
use crate::base::{ErrorKind, Result};
use crate::rules::analysis::relation::{Atom, Conditions, Family, Linear, LoopVariable, Relation};
use crate::table::automaton::Numeration;

/// How many rounds of a loop may be written out to make a rule linear.
const MOST_UNROLLED: u64 = 1024;

pub(crate) struct CompiledMoves {
    pub numeration: Numeration,
    pub dimensions: usize,
    /// The positions of the game, in slot 0.
    pub domain: Machine,
    pub families: Vec<CompiledFamily>,
}

/// The options that one family gives.
#[derive(Clone)]
pub(crate) struct CompiledFamily {
    /// A position in slot 0, and the parts of an option in the slots from 1.
    pub machine: Machine,
    /// How many times the option holds each part.
    pub copies: Vec<u64>,
    pub dimensions: usize,
}

impl CompiledFamily {
    /// The slots of the parts that do not cancel: in normal play, two copies of a part are worth 0.
    pub fn odd_slots(&self) -> Vec<usize> {
        (1..=self.copies.len()).filter(|slot| self.copies[slot - 1] % 2 == 1).collect()
    }

    /// The position in slot 0, with the part from `slot` in slot 1.
    pub fn steps(&self, logic: &mut Logic, slot: usize) -> Result<Machine> {
        let pairs = logic.exists(&self.machine, |it| ![0, slot].contains(&tracks::slot(it)))?;
        Ok(pairs.renamed(|track| tracks::moved(track, tracks::slot(track).min(1))))
    }
}

impl CompiledMoves {
    pub(super) fn compile(logic: &mut Logic, relation: &Relation) -> Result<Self> {
        let domain = Formula::of_domain(relation).compile(logic)?;
        let (numeration, dimensions) = (logic.numeration, relation.dimensions);
        let mut moves = Self { numeration, dimensions, domain, families: Vec::new() };
        relation.families.iter().try_for_each(|family| moves.add(logic, family))?;
        Ok(moves)
    }

    /// The positions that have a move.
    pub fn movable(&self, logic: &mut Logic) -> Result<Machine> {
        self.union(logic, |logic, options| logic.exists(&options.machine, is_part))
    }

    /// The union of what `each` makes of the families.
    pub fn union(
        &self,
        logic: &mut Logic,
        mut each: impl FnMut(&mut Logic, &CompiledFamily) -> Result<Machine>,
    ) -> Result<Machine> {
        self.families.iter().try_fold(Machine::constant(0), |all, options| {
            let more = each(logic, options)?;
            logic.or(&all, &more)
        })
    }

    fn add(&mut self, logic: &mut Logic, family: &Family) -> Result<()> {
        match self.options(logic, family) {
            Ok(options) => {
                self.families.extend((!options.machine.is_empty()).then_some(options));
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Unproved => {
                let unrolled = |choice| family.unrolled(choice, MOST_UNROLLED);
                let rounds = (0..family.choices.len()).find_map(unrolled).ok_or(error)?;
                rounds.iter().try_for_each(|round| self.add(logic, round))
            }
            Err(error) => Err(error),
        }
    }

    fn options(&self, logic: &mut Logic, family: &Family) -> Result<CompiledFamily> {
        if family.choices.len() > MOST_CHOICES || family.parts.len() > MOST_PARTS {
            return Err(outside("a rule has too many loops or parts"));
        }
        let copies: Vec<u64> = family.parts.iter().map(|part| part.copies).collect();
        let mut machine = Formula::of_family(family, self.dimensions)?.compile(logic)?;
        for slot in 0..=copies.len() {
            machine = logic.both(&self.domain.in_slot(slot), machine)?;
        }
        Ok(CompiledFamily { machine, copies, dimensions: self.dimensions })
    }
}

pub(crate) fn is_part(track: super::Track) -> bool {
    tracks::slot(track) > 0
}

/// A family of moves, or the domain: there are loop variables for which all these facts hold.
struct Formula {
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
    pub fn compile(&self, logic: &mut Logic) -> Result<Machine> {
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
    fn with_signs(&self, logic: &mut Logic, negatives: u32) -> Result<Machine> {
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

fn all(logic: &mut Logic, facts: Vec<Machine>) -> Result<Machine> {
    let mut facts = facts.into_iter().filter(|fact| !fact.is_everything());
    let first = facts.next().unwrap_or(Machine::constant(MEMBER));
    facts.try_fold(first, |all, fact| logic.and(&all, &fact))
}
