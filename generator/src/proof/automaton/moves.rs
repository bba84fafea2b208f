//! A game's positions and moves, as machines.

use super::arithmetic::{Sum, Test};
use super::expressions::{Reader, always};
use super::machine::{Logic, MEMBER, Machine};
use super::outside;
use super::tracks::{self, MOST_CHOICES, MOST_PARTS};
use crate::error::{ErrorKind, Result};
use crate::relation::{Choice, Conditions, Family, Relation};
use crate::table::automaton::Numeration;

/// How many rounds of a loop may be written out to make a rule linear.
const MOST_UNROLLED: u64 = 1024;

pub(crate) struct Moves {
    pub numeration: Numeration,
    pub dimensions: usize,
    /// The positions of the game, in slot 0.
    pub domain: Machine,
    pub families: Vec<Options>,
}

/// The options that one family gives.
#[derive(Clone)]
pub(crate) struct Options {
    /// A position in slot 0, and the parts of an option in the slots from 1.
    pub machine: Machine,
    /// How many times the option holds each part.
    pub copies: Vec<u64>,
    pub dimensions: usize,
}

impl Options {
    /// The slots of the parts that do not cancel: in normal play, two copies of a part are worth 0.
    pub fn odd_slots(&self) -> Vec<usize> {
        (1..=self.copies.len()).filter(|slot| self.copies[slot - 1] % 2 == 1).collect()
    }

    /// The position in slot 0, with the part from `slot` in slot 1.
    pub fn steps(&self, logic: &mut Logic<'_, '_>, slot: usize) -> Result<Machine> {
        let pairs = logic.exists(&self.machine, |it| ![0, slot].contains(&tracks::slot(it)))?;
        Ok(pairs.renamed(|track| tracks::moved(track, tracks::slot(track).min(1))))
    }
}

impl Moves {
    pub(super) fn compile(logic: &mut Logic<'_, '_>, relation: &Relation) -> Result<Self> {
        let facts = facts(&mut Reader::new(logic, Vec::new()), &relation.domain)?;
        let domain = all(logic, &facts)?;
        let (numeration, dimensions) = (logic.numeration, relation.dimensions);
        let mut moves = Self { numeration, dimensions, domain, families: Vec::new() };
        relation.families.iter().try_for_each(|family| moves.add(logic, family))?;
        Ok(moves)
    }

    /// The positions that have a move.
    pub fn movable(&self, logic: &mut Logic<'_, '_>) -> Result<Machine> {
        self.union(logic, |logic, options| logic.exists(&options.machine, is_part))
    }

    /// The union of what `each` makes of the families.
    pub fn union(
        &self,
        logic: &mut Logic<'_, '_>,
        mut each: impl FnMut(&mut Logic<'_, '_>, &Options) -> Result<Machine>,
    ) -> Result<Machine> {
        self.families.iter().try_fold(Machine::constant(0), |all, options| {
            let more = each(logic, options)?;
            logic.or(&all, &more)
        })
    }

    fn add(&mut self, logic: &mut Logic<'_, '_>, family: &Family) -> Result<()> {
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

    fn options(&self, logic: &mut Logic<'_, '_>, family: &Family) -> Result<Options> {
        if family.choices.len() > MOST_CHOICES || family.parts.len() > MOST_PARTS {
            return Err(outside("a rule has too many loops or parts"));
        }
        // A track is never negative, so each sign of each loop variable is taken in turn.
        let mut machine = Machine::constant(0);
        for negatives in 0..1 << family.choices.len() {
            let some = with_signs(logic, family, negatives)?;
            machine = logic.or(&machine, &some)?;
        }
        for slot in 0..=family.parts.len() {
            machine = logic.and(&machine, &self.domain.in_slot(slot))?;
        }
        let copies = family.parts.iter().map(|part| part.copies).collect();
        Ok(Options { machine, copies, dimensions: self.dimensions })
    }
}

pub(crate) fn is_part(track: super::Track) -> bool {
    tracks::slot(track) > 0
}

/// The options whose loop variables are negative just where `negatives` has a bit.
fn with_signs(logic: &mut Logic<'_, '_>, family: &Family, negatives: u32) -> Result<Machine> {
    let (mut choices, mut known) = (Vec::new(), Vec::new());
    for (at, choice) in family.choices.iter().enumerate() {
        let is_negative = negatives >> at & 1 == 1;
        choices.push(Sum::signed(tracks::choice(at), is_negative));
        match *choice {
            Choice::Integer => {}
            Choice::PowerOf(_) if is_negative => return Ok(Machine::constant(0)),
            Choice::PowerOf(base) => known.push(logic.powers(tracks::choice(at), base.into())?),
        }
    }
    let mut reader = Reader::new(logic, choices);
    known.extend(facts(&mut reader, &family.conditions)?);
    if known.iter().any(Machine::is_empty) {
        return Ok(Machine::constant(0));
    }
    for (slot, part) in (1..).zip(&family.parts) {
        for (at, coordinate) in part.coordinates.iter().enumerate() {
            let cases = reader.cases(coordinate)?;
            let gap = reader.plus(&cases, -1, &always(Sum::of(tracks::coordinate(slot, at))))?;
            known.push(reader.test(&gap, Test::Zero)?);
        }
    }
    for choice in (0..family.choices.len()).rev().map(tracks::choice) {
        let about: Vec<_> = known.extract_if(.., |fact| fact.tracks.contains(&choice)).collect();
        let about = all(logic, &about)?;
        known.push(logic.exists(&about, |track| track == choice)?);
    }
    all(logic, &known)
}

/// A machine for each condition, up to the first that never holds.
fn facts(reader: &mut Reader<'_, '_, '_>, conditions: &Conditions) -> Result<Vec<Machine>> {
    let bounds = conditions.not_negative.iter().map(|linear| (linear, true));
    let mut facts = Vec::new();
    for (linear, is_bound) in bounds.chain(conditions.not_zero.iter().map(|it| (it, false))) {
        facts.push(if is_bound {
            let cases = reader.cases(linear)?;
            reader.test(&cases, Test::NotNegative)?
        } else {
            reader.truth(linear)?
        });
        if facts.last().is_some_and(Machine::is_empty) {
            break;
        }
    }
    Ok(facts)
}

fn all(logic: &mut Logic<'_, '_>, facts: &[Machine]) -> Result<Machine> {
    let Some((first, rest)) = facts.split_first() else { return Ok(Machine::constant(MEMBER)) };
    rest.iter().try_fold(first.clone(), |all, fact| logic.and(&all, fact))
}
