//! What a guess claims, and the sentences that make the claim true of a game that ends.
//!
//! Each is an induction over play: if the claim is right for the parts of every option of a
//! position, the sentences make it right for that position.

use super::arithmetic::{Test, TrackSum};
use super::machine::{Logic, MEMBER, Machine};
use super::moves::{CompiledFamily, CompiledMoves, is_part};
use super::tracks::{self, value};
use crate::base::Result;

/// All of it is about slot 0.
pub(crate) enum Claim {
    /// The positions that the player to move loses.
    Lost { lost: Machine, misere: bool },
    /// Each position's label is its value.
    Values(Machine),
    /// The pairs of a position and its value, in base 2.
    Relation(Machine),
    /// The same with 2 to the value, for a game in which no two parts count.
    Powers(Machine),
}

impl Claim {
    /// The claim must give something at each position of the game, and nothing elsewhere.
    pub(super) fn holds(&self, logic: &mut Logic, moves: &CompiledMoves) -> Result<bool> {
        // Every option of a lost position is surely won. This is the cheaper sentence.
        if let Self::Lost { lost, .. } = self {
            for options in moves.families.iter().filter(|it| !it.odd_slots().is_empty()) {
                let from_lost = logic.and(&options.machine, lost)?;
                let won = surely_won(logic, lost, &options.odd_slots(), options.dimensions)?;
                if !logic.implies(&from_lost, &won)? {
                    return Ok(false);
                }
            }
        }
        let reached = self.reached(logic, moves)?;
        Ok(self.breaches(logic, moves, &reached)?.iter().all(Machine::is_empty))
    }

    /// What the claim makes of the options of each position, all together.
    pub(super) fn reached(&self, logic: &mut Logic, moves: &CompiledMoves) -> Result<Machine> {
        moves.union(logic, |logic, options| self.of_options(logic, options, true))
    }

    /// Where the claim says too much for what is `reached`, and where too little. The machines may
    /// have labels, and read values beside the position.
    pub(super) fn breaches(
        &self,
        logic: &mut Logic,
        moves: &CompiledMoves,
        reached: &Machine,
    ) -> Result<[Machine; 2]> {
        match self {
            // The lost positions are those with no option that is surely lost, except that in
            // misère play they must have an option.
            Self::Lost { lost, misere } => {
                let at_risk = if *misere { moves.movable(logic)? } else { moves.domain.clone() };
                let stuck = logic.minus(&at_risk, reached)?;
                Ok([logic.minus(lost, &stuck)?, logic.minus(&stuck, lost)?])
            }
            // No option has the position's value, and each smaller value is some option's.
            Self::Values(values) => {
                let smaller = logic.relabel(values, |it| it - 1)?;
                Ok([logic.minus(&smaller, reached)?, logic.and(values, reached)?])
            }
            // The same, which also leaves room for only one value at each position.
            Self::Relation(pairs) | Self::Powers(pairs) => {
                let own = pairs.renamed(|track| if track == value(0) { value(1) } else { track });
                let gap = TrackSum { constant: -1, terms: vec![(value(0), -1), (value(1), 1)] };
                let is_smaller = logic.compare(&gap, Test::NotNegative)?;
                let mut smaller = logic.and(&own, &is_smaller)?;
                if let Self::Powers(_) = self {
                    let powers = logic.powers(value(0), 2)?;
                    smaller = logic.and(&smaller, &powers)?;
                }
                Ok([logic.minus(&smaller, reached)?, logic.and(pairs, reached)?])
            }
        }
    }

    /// What the claim makes of each option: whether it is surely lost, or its value as a label, or
    /// its value on a track. With `drops_parts`, that is gathered for each position.
    pub fn of_options(
        &self,
        logic: &mut Logic,
        options: &CompiledFamily,
        drops_parts: bool,
    ) -> Result<Machine> {
        let (mut all, slots) = (options.machine.clone(), options.odd_slots());
        let is_done =
            |slot| move |track| drops_parts && track < value(0) && tracks::slot(track) == slot;
        match self {
            // With nothing left to move in, the next player has won.
            Self::Lost { misere: true, .. } if slots.is_empty() => all = Machine::constant(0),
            Self::Lost { lost, .. } => {
                let lost = surely_lost(logic, lost, &slots, options.dimensions)?;
                all = logic.and(&all, &lost)?;
            }
            Self::Values(values) => {
                for slot in slots {
                    all = logic.nim_sum(&all, &values.in_slot(slot))?;
                    all = logic.exists(&all, is_done(slot))?;
                }
            }
            Self::Powers(pairs) => {
                let power = match slots[..] {
                    [] => logic.single(value(0), 1)?,
                    [slot] => {
                        pairs.renamed(|it| tracks::moved(it, if it == value(0) { 0 } else { slot }))
                    }
                    _ => unreachable!("the check refuses powers for a game that splits"),
                };
                all = logic.and(&all, &power)?;
            }
            Self::Relation(pairs) => {
                let zero = logic.single(value(0), 0)?;
                all = logic.and(&all, &zero)?;
                let xor = logic.bitwise([0, 1, 2].map(value), |[sum, a, b]| sum == a ^ b)?;
                for slot in slots {
                    let so_far = all.renamed(|it| if it == value(0) { value(1) } else { it });
                    let part = pairs
                        .renamed(|it| tracks::moved(it, if it == value(0) { 2 } else { slot }));
                    all = logic.and(&so_far, &part)?;
                    all = logic.exists(&all, is_done(slot))?;
                    all = logic.and(&all, &xor)?;
                    all = logic.exists(&all, |track| track > value(0))?;
                }
            }
        }
        logic.exists(&all, |track| drops_parts && is_part(track))
    }
}

/// The sum of the parts in `slots` is worth 0 if each is lost, or is one of two equal parts.
fn surely_lost(logic: &mut Logic, lost: &Machine, slots: &[usize], axes: usize) -> Result<Machine> {
    let Some((&first, rest)) = slots.split_first() else { return Ok(Machine::constant(MEMBER)) };
    let others = surely_lost(logic, lost, rest, axes)?;
    let mut all = logic.and(&lost.in_slot(first), &others)?;
    for &twin in rest {
        let mut paired = surely_lost(logic, lost, &without(rest, twin), axes)?;
        for at in 0..axes {
            let terms =
                vec![(tracks::coordinate(first, at), 1), (tracks::coordinate(twin, at), -1)];
            let equal = logic.compare(&TrackSum { constant: 0, terms }, Test::Zero)?;
            paired = logic.and(&paired, &equal)?;
        }
        all = logic.or(&all, &paired)?;
    }
    Ok(all)
}

/// It is worth more if one part is won and the others are worth 0.
fn surely_won(logic: &mut Logic, lost: &Machine, slots: &[usize], axes: usize) -> Result<Machine> {
    slots.iter().try_fold(Machine::constant(0), |all, &won| {
        let others = surely_lost(logic, lost, &without(slots, won), axes)?;
        let decided = logic.minus(&others, &lost.in_slot(won))?;
        logic.or(&all, &decided)
    })
}

fn without(slots: &[usize], slot: usize) -> Vec<usize> {
    slots.iter().copied().filter(|&other| other != slot).collect()
}
