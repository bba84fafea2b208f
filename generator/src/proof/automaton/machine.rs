//! Automata over several numbers, and the one way to build them.
//!
//! A machine reads the top digit of each of its numbers in turn, then the next digit of each, and
//! so on. Reading one digit a step, where a table reads a whole letter, keeps the alphabet small
//! however many numbers there are.
//!
//! Every machine keeps two promises. Leading zeros do not change a tuple's label, and a string of
//! digits that the numeration never writes has the label 0.

use super::tracks;
use crate::base::interner::Interner;
use crate::base::{Meter, Result};
use crate::table::automaton::Numeration;

/// The name of a natural number that a machine reads.
pub(crate) type Track = u32;

/// A set of values below 64, a bit each. A plain set of tuples labels its members [`MEMBER`].
pub(crate) type Label = u64;
pub(crate) const MEMBER: Label = 1;

/// In every layer, the one state from which all labels are 0.
pub(crate) const DEAD: u32 = 0;

const STEPS_A_MACHINE: u64 = 5_000;
const STEPS_A_TRANSITION: u64 = 50;
const STEPS_A_WORD: u64 = 16;
/// A layer with more states outgrows the caches, and costs three times as much.
const CACHED_STATES: usize = 1 << 15;

/// Gives each tuple of natural numbers a label. It has the fewest states that can.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// In rising order.
    pub tracks: Vec<Track>,
    /// A layer for each track. `state * radix + digit` holds a state of the next layer, and the
    /// last layer leads back to the first.
    pub layers: Vec<Vec<u32>>,
    /// A label for each state of the first layer.
    pub labels: Vec<Label>,
    pub start: u32,
}

impl Machine {
    /// Everything or nothing.
    pub fn constant(label: Label) -> Self {
        let start = u32::from(label != 0);
        let labels = [0, label][..=start as usize].to_vec();
        Self { tracks: Vec::new(), layers: Vec::new(), labels, start }
    }

    pub fn is_empty(&self) -> bool {
        self.start == DEAD
    }

    /// Whether it reads nothing, and has every tuple as a member.
    pub fn is_everything(&self) -> bool {
        self.tracks.is_empty() && self.labels[self.start as usize] == MEMBER
    }

    /// The same machine on other tracks, which must keep their order.
    pub fn renamed(&self, rename: impl Fn(Track) -> Track) -> Self {
        let tracks: Vec<Track> = self.tracks.iter().map(|&track| rename(track)).collect();
        assert!(tracks.is_sorted_by(|a, b| a < b), "renaming keeps the order of the tracks");
        Self { tracks, ..self.clone() }
    }

    /// What this says of one slot, said of `slot`.
    pub fn in_slot(&self, slot: usize) -> Self {
        self.renamed(|track| tracks::moved(track, slot))
    }
}

type Transition<'a> = dyn FnMut(usize, &[u32], usize, &mut Vec<u32>) + 'a;

/// Builds machines in one numeration, and pays for them.
pub(crate) struct Logic<'a, 'm> {
    pub numeration: Numeration,
    pub meter: &'a mut Meter<'m>,
}

impl Logic<'_, '_> {
    /// The machine whose states are the lists of words that `step` reaches from `start`.
    ///
    /// `step(layer, state, digit, next)` is called for each digit in order, and fills the empty
    /// `next`. The empty list is the dead state.
    pub(super) fn explore(
        &mut self,
        tracks: Vec<Track>,
        start: &[u32],
        mut step: impl FnMut(usize, &[u32], usize, &mut Vec<u32>),
        label: impl Fn(&[u32]) -> Label,
    ) -> Result<Machine> {
        // One copy of the loop serves every caller, which spares seconds of compiling.
        self.explore_by(tracks, start, &mut step, &label)
    }

    fn explore_by(
        &mut self,
        tracks: Vec<Track>,
        start: &[u32],
        step: &mut Transition<'_>,
        label: &dyn Fn(&[u32]) -> Label,
    ) -> Result<Machine> {
        if tracks.is_empty() {
            return Ok(Machine::constant(if start.is_empty() { 0 } else { label(start) }));
        }
        self.meter.spend(STEPS_A_MACHINE)?;
        let (radix, depth) = (self.numeration.radix(), tracks.len());
        let mut states: Vec<Interner<u32>> = tracks.iter().map(|_| Interner::default()).collect();
        for states in &mut states {
            assert_eq!(states.number(&[], &self.meter.room)?, DEAD);
        }
        let start = states[0].number(start, &self.meter.room)?;
        let mut layers = vec![vec![DEAD; radix]; depth];
        let (mut state, mut next) = (Vec::new(), Vec::new());
        while layers[0].len() < states[0].len() * radix {
            for (at, layer) in layers.iter_mut().enumerate() {
                while layer.len() < states[at].len() * radix {
                    states[at].list((layer.len() / radix) as u32).clone_into(&mut state);
                    let targets = &mut states[(at + 1) % depth];
                    let mut words = 0;
                    for digit in 0..radix {
                        next.clear();
                        step(at, &state, digit, &mut next);
                        layer.push(if next.is_empty() {
                            DEAD
                        } else {
                            targets.number(&next, &self.meter.room)?
                        });
                        words += (state.len() + next.len()) as u64;
                    }
                    let steps = radix as u64 * STEPS_A_TRANSITION + words * STEPS_A_WORD;
                    self.meter.spend(if targets.len() > CACHED_STATES {
                        3 * steps
                    } else {
                        steps
                    })?;
                }
            }
        }
        let labelled = (1..states[0].len() as u32).map(|state| label(states[0].list(state)));
        let labels = [0].into_iter().chain(labelled).collect();
        self.minimise(Machine { tracks, layers, labels, start })
    }

    /// Moore's method: states are alike until their labels or their successors' classes differ.
    /// Classes are numbered as they are met, so the dead state's is always 0.
    fn minimise(&mut self, machine: Machine) -> Result<Machine> {
        let radix = self.numeration.radix();
        let (mut kinds, room) = (Interner::default(), self.meter.room.clone());
        let kind = |&label: &Label| kinds.number(&[label as u32, (label >> 32) as u32], &room);
        let by_label: Vec<u32> = machine.labels.iter().map(kind).collect::<Result<_>>()?;
        let (mut classes, mut count) = (by_label.clone(), kinds.len());
        let (mut layers, mut row) = (vec![Vec::new(); machine.layers.len()], Vec::new());
        loop {
            // Each pass goes once round the layers, backwards, and notes a row for each class.
            for (at, layer) in machine.layers.iter().enumerate().rev() {
                self.meter.spend(layer.len() as u64 * STEPS_A_TRANSITION / 2)?;
                let mut rows = Interner::with_capacity(layer.len() / radix, radix + 1, &room)?;
                layers[at].clear();
                let class = |(state, targets): (usize, &[u32])| {
                    row.clear();
                    row.extend(targets.iter().map(|&target| classes[target as usize]));
                    row.extend((at == 0).then(|| by_label[state]));
                    let class = rows.number(&row, &room)?;
                    if class as usize * radix == layers[at].len() {
                        layers[at].extend_from_slice(&row[..radix]);
                    }
                    Ok(class)
                };
                classes = layer.chunks(radix).enumerate().map(class).collect::<Result<_>>()?;
            }
            // A pass only splits classes, so as many classes are the same ones.
            if std::mem::replace(&mut count, layers[0].len() / radix) == count {
                let mut labels = vec![0; count];
                classes.iter().zip(&machine.labels).for_each(|(&at, &it)| labels[at as usize] = it);
                let start = classes[machine.start as usize];
                return Ok(Machine { tracks: machine.tracks, layers, labels, start });
            }
        }
    }

    /// Gives each tuple the `map` of its label. The label 0 stays.
    pub fn relabel(&mut self, machine: &Machine, map: impl Fn(Label) -> Label) -> Result<Machine> {
        let map = |&label: &Label| if label == 0 { 0 } else { map(label) };
        let labels: Vec<Label> = machine.labels.iter().map(map).collect();
        if machine.tracks.is_empty() {
            return Ok(Machine::constant(labels[machine.start as usize]));
        }
        self.minimise(Machine { labels, ..machine.clone() })
    }
}
