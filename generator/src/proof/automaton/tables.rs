//! Between the automaton that is shipped, which reads whole letters, and machines.

use super::machine::{Label, Logic, MEMBER, Machine, Track};
use super::{outside, tracks};
use crate::base::Result;
use crate::table::automaton::{Automaton, Suffixes};

impl Logic<'_, '_> {
    /// The table as a machine on slot 0: each position labelled with its output, or the accepted
    /// pairs of a relation. `None` if leading zeros could matter, or an output is no label.
    pub fn import(&mut self, table: &Automaton) -> Result<Option<Machine>> {
        self.import_on(table, tracks_of(table.dimensions, table.relation.is_some()))
    }

    pub fn import_on(&mut self, table: &Automaton, tracks: Vec<Track>) -> Result<Option<Machine>> {
        let fits = |output: &Option<u32>| output.is_none_or(|output| output < Label::BITS);
        if table.step(0, 0) != 0 || !table.outputs.iter().all(fits) {
            return Ok(None);
        }
        let (radix, depth) = (self.numeration.radix() as u32, tracks.len());
        // A state of the table, and the start of a letter.
        let step = |layer, state: &[u32], digit, next: &mut Vec<u32>| {
            let letter = state[1] * radix + digit as u32;
            if layer + 1 == depth {
                next.extend([table.step(state[0] as usize, letter as usize) as u32, 0]);
            } else {
                next.extend([state[0], letter]);
            }
        };
        let label = |state: &[u32]| match table.outputs[state[0] as usize] {
            None => 0,
            Some(_) if table.relation.is_some() => MEMBER,
            Some(output) => 1 << output,
        };
        let any_digits = self.explore(tracks.clone(), &[0, 0], step, label)?;
        let numbers = self.numbers(tracks)?;
        self.nim_sum(&any_digits, &numbers).map(Some)
    }

    /// The smallest table that imports as `machine`, whose labels must be single values.
    pub fn export(&mut self, machine: &Machine, dimensions: usize) -> Result<Automaton> {
        let is_relation = machine.tracks.contains(&tracks::value(0));
        let machine = self.over(machine, &tracks_of(dimensions, is_relation))?;
        let radix = self.numeration.radix();
        // Numbered as they are met, so the start is 0.
        let (mut order, mut numbers) = (vec![machine.start], vec![None; machine.labels.len()]);
        numbers[machine.start as usize] = Some(0);
        let (mut next, mut done) = (Vec::new(), 0);
        while let Some(&state) = order.get(done) {
            let row = machine.layers.iter().fold(vec![state], |states, layer| {
                states
                    .iter()
                    .flat_map(|&it| &layer[it as usize * radix..][..radix])
                    .copied()
                    .collect()
            });
            self.meter.spend(20 * row.len() as u64)?;
            next.extend(row.into_iter().map(|target| {
                *numbers[target as usize].get_or_insert_with(|| {
                    order.push(target);
                    order.len() as u32 - 1
                })
            }));
            done += 1;
        }
        let outputs = order.iter().map(|&it| machine.labels[it as usize].checked_ilog2()).collect();
        let numeration = self.numeration;
        let mut table = Automaton {
            numeration,
            dimensions,
            next,
            outputs,
            relation: None,
            counts_digits: false,
        };
        if is_relation {
            let suffixes = Suffixes::of(&table);
            table.relation = Some(suffixes.ok_or_else(|| outside("the values grow too fast"))?);
        }
        Ok(table)
    }

    /// The table with 0 where `domain` is `lost`, and 1 in the rest of it.
    pub fn export_outcomes(
        &mut self,
        lost: &Machine,
        domain: &Machine,
        dimensions: usize,
    ) -> Result<Automaton> {
        let won = self.minus(domain, lost)?;
        let (lost, won) = (self.and(domain, lost)?, self.relabel(&won, |_| 1 << 1)?);
        let outcomes = self.or(&lost, &won)?;
        self.export(&outcomes, dimensions)
    }
}

fn tracks_of(dimensions: usize, is_relation: bool) -> Vec<Track> {
    let mut tracks = tracks::position(0, dimensions);
    tracks.extend(is_relation.then_some(tracks::value(0)));
    tracks
}
