//! And, or, not, and "there is".

use super::machine::{DEAD, Label, Logic, MEMBER, Machine, Track};
use crate::base::Result;

impl Logic<'_, '_> {
    pub fn and(&mut self, a: &Machine, b: &Machine) -> Result<Machine> {
        self.product(a, b, |a, b| a & b)
    }

    /// As [`and`](Self::and), for plain sets, of which the first is often everything.
    pub(super) fn both(&mut self, a: &Machine, b: Machine) -> Result<Machine> {
        if a.is_everything() { Ok(b) } else { self.and(a, &b) }
    }

    pub fn or(&mut self, a: &Machine, b: &Machine) -> Result<Machine> {
        if a.is_empty() {
            return Ok(b.clone());
        }
        let (a, b) = (self.over(a, &b.tracks)?, self.over(b, &a.tracks)?);
        self.product(&a, &b, |a, b| a | b)
    }

    /// `a` and not `b`.
    pub fn minus(&mut self, a: &Machine, b: &Machine) -> Result<Machine> {
        let a = self.over(a, &b.tracks)?;
        self.product(&a, b, |a, b| a & !b)
    }

    pub fn not(&mut self, set: &Machine) -> Result<Machine> {
        self.minus(&Machine::constant(MEMBER), set)
    }

    /// Whether every label in `a` is within the same tuple's label in `b`.
    pub fn implies(&mut self, a: &Machine, b: &Machine) -> Result<bool> {
        Ok(self.minus(a, b)?.is_empty())
    }

    pub fn same(&mut self, a: &Machine, b: &Machine) -> Result<bool> {
        Ok(self.implies(a, b)? && self.implies(b, a)?)
    }

    /// Labels a tuple with the XOR of each value in its `a` label and each in its `b` label. A
    /// plain set has only the value 0, so adding one keeps just the labels of its members.
    pub fn nim_sum(&mut self, a: &Machine, b: &Machine) -> Result<Machine> {
        fn values(label: Label) -> impl Iterator<Item = u32> {
            (0..Label::BITS - label.leading_zeros()).filter(move |value| label >> value & 1 == 1)
        }
        self.product(a, b, |a, b| {
            values(a).flat_map(|a| values(b).map(move |b| a ^ b)).fold(0, |all, it| all | 1 << it)
        })
    }

    /// The same labels, from a machine that reads `tracks` too.
    pub fn over(&mut self, machine: &Machine, tracks: &[Track]) -> Result<Machine> {
        let extra: Vec<_> =
            tracks.iter().copied().filter(|it| !machine.tracks.contains(it)).collect();
        if extra.is_empty() {
            return Ok(machine.clone());
        }
        let numbers = self.numbers(extra)?;
        self.nim_sum(machine, &numbers)
    }

    /// All tuples on `tracks`. The state says of each whether its digits so far limit the next.
    pub(super) fn numbers(&mut self, tracks: Vec<Track>) -> Result<Machine> {
        let numeration = self.numeration;
        let step = |layer: usize, state: &[u32], digit, next: &mut Vec<u32>| {
            if let Some(is_limited) = numeration.limits(state[layer] == 1, digit) {
                next.extend_from_slice(state);
                next[layer] = is_limited.into();
            }
        };
        let start = vec![0; tracks.len().max(1)];
        self.explore(tracks, &start, step, |_| MEMBER)
    }

    /// Runs both machines at once. `label` must give 0 for two zeros, and if it gives 0 for a zero
    /// and a full label it must do so for a zero and any label.
    fn product(
        &mut self,
        a: &Machine,
        b: &Machine,
        label: fn(Label, Label) -> Label,
    ) -> Result<Machine> {
        let mut tracks = [&a.tracks[..], &b.tracks].concat();
        tracks.sort_unstable();
        tracks.dedup();
        let layer_of = |machine: &Machine, track| machine.tracks.binary_search(track).ok();
        let layers: Vec<[Option<&Vec<u32>>; 2]> = (tracks.iter())
            .map(|track| [a, b].map(|machine| Some(&machine.layers[layer_of(machine, track)?])))
            .collect();
        let (needs_a, needs_b) = (label(0, Label::MAX) == 0, label(Label::MAX, 0) == 0);
        let radix = self.numeration.radix();
        let step = |layer: usize, state: &[u32], digit, next: &mut Vec<u32>| {
            // A machine waits while a track that it does not have is read.
            let [a, b] = [0, 1].map(|side| match layers[layer][side] {
                Some(layer) => layer[state[side] as usize * radix + digit],
                None => state[side],
            });
            if !(a == DEAD && (needs_a || b == DEAD) || b == DEAD && needs_b) {
                next.extend([a, b]);
            }
        };
        let label = |state: &[u32]| label(a.labels[state[0] as usize], b.labels[state[1] as usize]);
        self.explore(tracks, &[a.start, b.start], step, label)
    }

    /// Drops the tracks that are `bound`. A tuple's label is the union of its labels over all
    /// values of those. A state is the set of states that `machine` could be in.
    pub fn exists(&mut self, machine: &Machine, bound: impl Fn(Track) -> bool) -> Result<Machine> {
        self.project(machine, &bound)
    }

    fn project(&mut self, machine: &Machine, bound: &dyn Fn(Track) -> bool) -> Result<Machine> {
        let depth = machine.tracks.len();
        let kept: Vec<usize> = (0..depth).filter(|&at| !bound(machine.tracks[at])).collect();
        if kept.len() == depth {
            return Ok(machine.clone());
        }
        if kept.is_empty() {
            return Ok(Machine::constant(machine.labels.iter().fold(0, |all, label| all | label)));
        }
        let radix = self.numeration.radix();
        let widest = machine.layers.iter().map(Vec::len).max().unwrap_or(0) / radix;
        let (mut scratch, mut is_met) = (Vec::new(), vec![false; widest]);
        // The dead state is never listed.
        is_met[DEAD as usize] = true;
        // Reads `digit` in the kept layer `at`, and any digit in the dropped layers around it.
        let mut step = |at: usize, states: &[u32], digit: usize, next: &mut Vec<u32>| {
            let first = if at == 0 { 0 } else { kept[at] };
            for layer in first..kept.get(at + 1).copied().unwrap_or(depth) {
                let (least, count) = if layer == kept[at] { (digit, 1) } else { (0, radix) };
                std::mem::swap(next, &mut scratch);
                next.clear();
                for &state in if layer == first { states } else { &scratch } {
                    for &target in &machine.layers[layer][state as usize * radix + least..][..count]
                    {
                        if !std::mem::replace(&mut is_met[target as usize], true) {
                            next.push(target);
                        }
                    }
                }
                next.iter().for_each(|&state| is_met[state as usize] = false);
            }
            next.sort_unstable();
        };
        // A witness may be longer than the kept numbers, so first read zeros for as long as they
        // lead anywhere new. The start loops on zeros, so the set only grows.
        let (mut start, mut known) = (vec![machine.start], 0);
        while std::mem::replace(&mut known, start.len()) < start.len() {
            for at in 0..kept.len() {
                step(at, &std::mem::take(&mut start), 0, &mut start);
            }
        }
        let label =
            |states: &[u32]| states.iter().fold(0, |all, &it| all | machine.labels[it as usize]);
        self.explore(kept.iter().map(|&at| machine.tracks[at]).collect(), &start, step, label)
    }
}
