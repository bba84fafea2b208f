//! A game's positions and moves, as machines.

use super::formula::Formula;
use super::machine::{Logic, Machine};
use super::outside;
use super::tracks::{self, MOST_CHOICES, MOST_PARTS};
use crate::base::error::{ErrorKind, Result};
use crate::rules::analysis::relation::{Family, Relation};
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
    pub fn steps(&self, logic: &mut Logic<'_, '_>, slot: usize) -> Result<Machine> {
        let pairs = logic.exists(&self.machine, |it| ![0, slot].contains(&tracks::slot(it)))?;
        Ok(pairs.renamed(|track| tracks::moved(track, tracks::slot(track).min(1))))
    }
}

impl CompiledMoves {
    pub(super) fn compile(logic: &mut Logic<'_, '_>, relation: &Relation) -> Result<Self> {
        let domain = Formula::of_domain(relation).compile(logic)?;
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
        mut each: impl FnMut(&mut Logic<'_, '_>, &CompiledFamily) -> Result<Machine>,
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

    fn options(&self, logic: &mut Logic<'_, '_>, family: &Family) -> Result<CompiledFamily> {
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
