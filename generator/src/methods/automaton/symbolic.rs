//! Solves a box of a game that does not split, on diagrams, with the moves as a machine.
//!
//! The positions of one value are a *kernel* of those that have no smaller value: no step joins two
//! of them, and each of the others has a step to one. Taking positions in the order of their digits,
//! each finished branch strikes out its sources in the later branches, all at once.

use super::diagrams::{DecisionDiagrams, EMPTY, NodeId, Operation};
use crate::base::{Meter, Result};
use crate::moves::Subject;
use crate::proof::automaton::{CompiledMoves, DEAD, Logic, Machine, is_part, tracks};

/// Play is followed through numbers of at most this many more digits than the box has.
const MOST_HEADROOM: usize = 256;

pub(super) struct Symbolic {
    dimensions: usize,
    /// From slot 0 to the one part, in slot 1, that does not cancel.
    steps: Machine,
    domain: Machine,
    /// The positions that may have the value 0, whatever their steps lead to.
    may_lose: Machine,
    /// How many more digits than the box the positions in play have, and at least one to spare.
    headroom: usize,
}

/// A state of the steps, about to read the source's digit of one coordinate and then the target's.
#[derive(Clone, Copy)]
struct At {
    state: u32,
    axis: usize,
}

impl Symbolic {
    /// `None` if an option has several parts that count.
    pub fn new(
        moves: &CompiledMoves,
        misere: bool,
        headroom: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        if moves.families.iter().any(|options| options.odd_slots().len() > 1) {
            return Ok(None);
        }
        let (logic, dimensions) =
            (&mut Logic { numeration: moves.numeration, meter }, moves.dimensions);
        let steps = moves.union(logic, |logic, options| match options.odd_slots()[..] {
            [slot] => options.steps(logic, slot),
            _ => Ok(Machine::constant(0)),
        })?;
        let may_lose = if misere {
            moves.movable(logic)?
        } else {
            let can_clear = moves.union(logic, |logic, options| match options.odd_slots()[..] {
                [] => logic.exists(&options.machine, is_part),
                _ => Ok(Machine::constant(0)),
            })?;
            logic.minus(&moves.domain, &can_clear)?
        };
        let source = tracks::position(0, dimensions);
        let mut both = [&source[..], &tracks::position(1, dimensions)].concat();
        both.sort_unstable();
        let (domain, may_lose) =
            (logic.over(&moves.domain, &source)?, logic.over(&may_lose, &source)?);
        Ok(Some(Self { dimensions, steps: logic.over(&steps, &both)?, domain, may_lose, headroom }))
    }

    /// The positions of at most `digits` digits: each marked with its value, or the lost ones
    /// alone. Also the largest mark.
    pub fn solve(
        &mut self,
        diagrams: &mut DecisionDiagrams,
        subject: Subject,
        digits: usize,
        meter: &mut Meter,
    ) -> Result<(NodeId, u32)> {
        let start = At { state: self.steps.start, axis: 0 };
        let mut rest = self.in_play(diagrams, digits, meter)?;
        let may_lose = diagrams.of_set(&self.may_lose, digits + self.headroom, meter)?;
        let mut barred = diagrams.minus(rest, may_lose, meter)?;
        let (mut solved, mut largest) = (EMPTY, 0);
        for value in 0.. {
            let candidates = diagrams.minus(rest, std::mem::take(&mut barred), meter)?;
            // A step to a later position sees the kernel of the pass before. Play ends, so the
            // passes settle.
            let (mut kernel, mut struck) =
                (self.kernel(diagrams, start, candidates, meter)?, EMPTY);
            loop {
                let sources = self.sources_of_rises(diagrams, start, kernel, meter)?;
                if std::mem::replace(&mut struck, sources) == sources {
                    break;
                }
                let spared = diagrams.minus(candidates, struck, meter)?;
                kernel = self.kernel(diagrams, start, spared, meter)?;
            }
            let in_box = diagrams.corner(kernel, self.headroom * self.dimensions);
            let marked = diagrams.marked(in_box, value, meter)?;
            (solved, largest) = (diagrams.union(solved, marked, meter)?, value);
            rest = diagrams.minus(rest, kernel, meter)?;
            if subject == Subject::Outcomes
                || diagrams.corner(rest, self.headroom * self.dimensions) == EMPTY
            {
                break;
            }
        }
        Ok((solved, largest))
    }

    /// All that play reaches from the box.
    fn in_play(
        &mut self,
        diagrams: &mut DecisionDiagrams,
        digits: usize,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        let start = At { state: self.steps.start, axis: 0 };
        let within = diagrams.of_set(&self.domain, digits, meter)?;
        loop {
            let (mut reached, mut before) =
                (diagrams.padded(within, self.headroom * self.dimensions)?, EMPTY);
            while std::mem::replace(&mut before, reached) != reached {
                let targets = self.across::<false>(diagrams, start, reached, meter)?;
                reached = diagrams.union(reached, targets, meter)?;
            }
            let short =
                diagrams.padded(diagrams.corner(reached, self.dimensions), self.dimensions)?;
            if short == reached || self.headroom >= MOST_HEADROOM {
                return Ok(reached);
            }
            self.headroom *= 2;
        }
    }

    fn after(&self, at: At, source: usize, target: usize, radix: usize) -> At {
        let halfway = self.steps.layers[2 * at.axis][at.state as usize * radix + source];
        let state = self.steps.layers[2 * at.axis + 1][halfway as usize * radix + target];
        At { state, axis: if at.axis + 1 == self.dimensions { 0 } else { at.axis + 1 } }
    }

    /// The sources of the steps into `set`, if `BACK`, and else the targets of those out of it.
    fn across<const BACK: bool>(
        &self,
        diagrams: &mut DecisionDiagrams,
        at: At,
        set: NodeId,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        if at.state == DEAD || set == EMPTY {
            return Ok(EMPTY);
        }
        if diagrams.mark(set).is_some() {
            return Ok(if self.steps.labels[at.state as usize] == 0 { EMPTY } else { set });
        }
        let operation = if BACK { Operation::Sources } else { Operation::Targets };
        diagrams.cached((operation, [at.state, set]), meter, |diagrams, digit, meter| {
            (0..diagrams.radix).try_fold(EMPTY, |all, other| {
                let (source, target) = if BACK { (digit, other) } else { (other, digit) };
                let at = self.after(at, source, target, diagrams.radix);
                let more = self.across::<BACK>(diagrams, at, diagrams.child(set, other), meter)?;
                diagrams.union(all, more, meter)
            })
        })
    }

    /// The sources of the steps into `set` that lead to a later position.
    fn sources_of_rises(
        &self,
        diagrams: &mut DecisionDiagrams,
        at: At,
        set: NodeId,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        if at.state == DEAD || set == EMPTY || diagrams.mark(set).is_some() {
            return Ok(EMPTY);
        }
        let key = (Operation::SourcesOfRises, [at.state, set]);
        diagrams.cached(key, meter, |diagrams, source, meter| {
            let level = self.after(at, source, source, diagrams.radix);
            let within =
                self.sources_of_rises(diagrams, level, diagrams.child(set, source), meter)?;
            (source + 1..diagrams.radix).try_fold(within, |all, target| {
                let at = self.after(at, source, target, diagrams.radix);
                let more = self.across::<true>(diagrams, at, diagrams.child(set, target), meter)?;
                diagrams.union(all, more, meter)
            })
        })
    }

    /// The kernel of `candidates`, by the steps that lead to an earlier position.
    fn kernel(
        &self,
        diagrams: &mut DecisionDiagrams,
        at: At,
        candidates: NodeId,
        meter: &mut Meter,
    ) -> Result<NodeId> {
        if at.state == DEAD || candidates == EMPTY || diagrams.mark(candidates).is_some() {
            return Ok(candidates);
        }
        let key = (Operation::Kernel, [at.state, candidates]);
        diagrams.cached(key, meter, |diagrams, source, meter| {
            let mut spared = diagrams.child(candidates, source);
            for target in 0..source {
                if spared != EMPTY {
                    let at = self.after(at, source, target, diagrams.radix);
                    let kernel = diagrams.sibling(source - target);
                    let struck = self.across::<true>(diagrams, at, kernel, meter)?;
                    spared = diagrams.minus(spared, struck, meter)?;
                }
            }
            self.kernel(diagrams, self.after(at, source, source, diagrams.radix), spared, meter)
        })
    }
}
