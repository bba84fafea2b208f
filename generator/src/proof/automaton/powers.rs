//! Values that count digits. No automaton relates a position to such a value v, but one relates it
//! to 2^v, and the recurrence asks only whether two values are equal or which is smaller.

use super::machine::Logic;
use super::sentences::Claim;
use super::{Checker, outside, tracks};
use crate::base::interner::Interner;
use crate::base::{Meter, Result};
use crate::proof::Proved;
use crate::table::automaton::{Automaton, Numeration};

const MOST_TRANSITIONS: usize = 1 << 18;

impl Checker<'_> {
    /// `None` unless `relation` pairs each position of the game with 2 to its value, and holds
    /// nothing else. The proved table gives the values themselves, at every 64-bit position.
    pub fn check_powers(
        &mut self,
        relation: &Automaton,
        meter: &mut Meter,
    ) -> Result<Option<(Proved<Automaton>, Claim)>> {
        let (misere, numeration) = (self.misere, Numeration::BINARY);
        let moves = self.moves(numeration, meter)?;
        let splits = moves.families.iter().any(|options| options.odd_slots().len() > 1);
        let is_fit = !misere && !splits && relation.numeration == numeration;
        let logic = &mut Logic { numeration, meter };
        let (true, Some(suffixes), Some(pairs)) =
            (is_fit, &relation.relation, logic.import(relation)?)
        else {
            return Ok(None);
        };
        let powers = logic.powers(tracks::value(0), 2)?;
        let answered = logic.exists(&pairs, |track| track == tracks::value(0))?;
        if !(logic.implies(&pairs, &powers)? && logic.same(&answered, &moves.domain)?) {
            return Ok(None);
        }
        let claim = Claim::Powers(pairs);
        if !claim.holds(logic, moves)? {
            return Ok(None);
        }
        Ok(Some((Proved(exponents(relation, 64 + suffixes.extra_digits as u32, meter)?), claim)))
    }
}

/// Runs `relation` on every value at once, and counts each run's digits from its 1 on. The counts
/// stop at `longest`, which no value of a 64-bit position passes.
fn exponents(relation: &Automaton, longest: u32, meter: &mut Meter) -> Result<Automaton> {
    let (live, letters) = (relation.live_states(), 1 << relation.dimensions);
    // A run is a state and a count.
    let step = |runs: &[u32], letter: usize| {
        let after = |run: &[u32], digit: usize| {
            let count = if run[1] > 0 { longest.min(run[1] + 1) } else { digit as u32 };
            [relation.step(run[0] as usize, 2 * letter + digit) as u32, count]
        };
        let mut next: Vec<_> =
            runs.chunks(2).flat_map(|run| [after(run, 0), after(run, 1)]).collect();
        next.retain(|run| live[run[0] as usize]);
        next.sort_unstable();
        next.dedup();
        next.into_flattened()
    };
    let mut states = Interner::default();
    // The power may be longer than the position.
    states.number(&(0..longest).fold(vec![0, 0], |runs, _| step(&runs, 0)), &meter.room)?;
    let (mut next, mut outputs) = (Vec::new(), Vec::new());
    while outputs.len() < states.len() {
        let runs = states.list(outputs.len() as u32).to_vec();
        meter.spend(100 * (letters * (2 + runs.len())) as u64)?;
        for letter in 0..letters {
            next.push(states.number(&step(&runs, letter), &meter.room)?);
        }
        let accepted = runs.chunks(2).find(|run| relation.outputs[run[0] as usize].is_some());
        outputs.push(accepted.map(|run| run[1] - 1));
        if next.len() > MOST_TRANSITIONS {
            return Err(outside("the values' table would be too large"));
        }
    }
    Ok(Automaton { next, outputs, relation: None, counts_digits: true, ..*relation })
}
