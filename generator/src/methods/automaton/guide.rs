//! Finds winning moves by walking a machine that reads a position, an option and its value.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::cost;
use crate::base::{Error, ErrorKind, Meter, Result, sort_by};
use crate::methods::Aim;
use crate::moves::{Listing, Sink};
use crate::proof::automaton::{Claim, CompiledFamily, DEAD, Label, Logic, MEMBER, Machine, tracks};
use crate::table::automaton::Numeration;

/// Enough for ten different moves, though two parts may come in either order.
const MOST_OFFERS: usize = 20;
const TOO_FAR: &str = "a move leads to a coordinate that does not fit 64 bits";

pub(super) struct Walker {
    numeration: Numeration,
    claim: Claim,
    /// Each family, and once it is needed, what the claim makes of its options.
    families: Vec<(CompiledFamily, OnceCell<Machine>)>,
}

impl Walker {
    pub fn new(numeration: Numeration, claim: Claim, families: &[CompiledFamily]) -> Self {
        let families = families.iter().map(|options| (options.clone(), OnceCell::new())).collect();
        Self { numeration, claim, families }
    }

    fn judged(&self, family: usize, meter: &mut Meter) -> Result<&Machine> {
        let (options, judged) = &self.families[family];
        if let Some(judged) = judged.get() {
            return Ok(judged);
        }
        let logic = &mut Logic { numeration: self.numeration, meter };
        let machine = self.claim.of_options(logic, options, false)?;
        let slots = 0..=options.copies.len();
        let mut all: Vec<_> =
            slots.flat_map(|it| tracks::position(it, options.dimensions)).collect();
        sort_by(&mut all, Ord::cmp);
        let machine = logic.over(&machine, &all)?;
        Ok(judged.get_or_init(|| machine))
    }

    /// Some words that `machine` gives a label in `wanted`. A word has a digit for each step, and
    /// only the one that is `fixed`, if there is one.
    fn words(
        &self,
        machine: &Machine,
        fixed: &[Option<usize>],
        wanted: Label,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<usize>>> {
        let (radix, mut words) = (self.numeration.radix(), Vec::new());
        let mut hopeless = HashSet::new();
        // For each step so far: the state before it, its digit, and how many words there were.
        let mut path: Vec<(u32, usize, usize)> = Vec::new();
        let (mut state, mut least, mut known) = (machine.start, 0, 0);
        while words.len() < MOST_OFFERS {
            meter.spend(cost::RECALL)?;
            let step = path.len();
            if step == fixed.len() && machine.labels[state as usize] & wanted != 0 {
                words.push(path.iter().map(|&(_, digit, _)| digit).collect());
            }
            let row = &machine.layers[step % machine.layers.len()][state as usize * radix..];
            let leads_on = |&digit: &usize| {
                fixed.get(step).is_some_and(|fixed| fixed.is_none_or(|it| it == digit))
                    && row[digit] != DEAD
                    && !hopeless.contains(&(step + 1, row[digit]))
            };
            if let Some(digit) = (least..radix).find(leads_on) {
                path.push((state, digit, known));
                (state, least, known) = (row[digit], 0, words.len());
                continue;
            }
            if words.len() == known {
                hopeless.insert((step, state));
            }
            let Some((before, digit, words_before)) = path.pop() else { break };
            (state, least, known) = (before, digit + 1, words_before);
        }
        Ok(words)
    }

    pub fn offer(&self, aim: Aim, sink: &mut dyn Sink) -> Listing {
        let (wanted, on_track) = match self.claim {
            Claim::Relation(_) => (MEMBER, aim.wanted),
            Claim::Powers(_) if aim.wanted < u128::BITS.into() => (MEMBER, 1 << aim.wanted),
            _ if aim.wanted < Label::BITS.into() => (1 << aim.wanted, 0),
            _ => return Ok(()),
        };
        let position = (tracks::position(0, aim.from.len()).into_iter())
            .zip(aim.from.iter().map(|&it| it.into()));
        let given: Vec<_> = (position.chain([(tracks::value(0), on_track)]))
            .map(|(track, number)| (track, self.numeration.digits(number)))
            .collect();
        // With room to spare, so that a move which leaves 64 bits is seen to.
        let length = 2 * self.numeration.narrow_places().len();
        for (family, (options, _)) in self.families.iter().enumerate() {
            let machine = self.judged(family, sink.meter())?;
            let digit = |place: usize, track| {
                let (_, digits) = given.iter().find(|(it, _)| it == track)?;
                Some(digits.iter().rev().nth(place).copied().unwrap_or(0))
            };
            let letter = |place| machine.tracks.iter().map(move |track| digit(place, track));
            let fixed: Vec<_> = (0..length).rev().flat_map(letter).collect();
            for word in self.words(machine, &fixed, wanted, sink.meter())? {
                let number = |track| {
                    let first = machine.tracks.binary_search(&track).ok()?;
                    let digits = word[first..].iter().step_by(machine.tracks.len());
                    self.numeration.number(&digits.copied().collect::<Vec<_>>())
                };
                let slots = 1..=options.copies.len();
                let parts = slots.flat_map(|slot| tracks::position(slot, options.dimensions));
                match parts.map(number).collect::<Option<Vec<u64>>>() {
                    Some(parts) => sink.repeated(&parts, &options.copies)?,
                    None => sink.past_64_bits(&|| Error::new(ErrorKind::Arithmetic, TOO_FAR))?,
                }
            }
        }
        Ok(())
    }
}
