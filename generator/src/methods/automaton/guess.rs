//! Guesses an automaton from a solved box.
//!
//! Prefixes are visited breadth first. A prefix joins the first state that agrees with it on every
//! suffix that the box holds, and is otherwise a new state. In a diagram, all the suffixes of one
//! length are one node.

use super::cost;
use super::diagrams::{DecisionDiagrams, NodeNumber};
use super::lists::MarkedPositions;
use crate::base::error::{Error, Result};
use crate::base::interner::Interner;
use crate::base::meter::Meter;
use crate::table::automaton::{Automaton, Numeration};

/// Bound the size of a table.
pub(super) const MOST_LETTERS: usize = 1 << 12;
const MOST_TRANSITIONS: usize = 1 << 18;
pub(super) const FEW_STATES: usize = 32;

/// The box of the tuples that have at most `digits` digits.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub numeration: Numeration,
    pub tracks: usize,
    pub digits: usize,
    /// Whether [`FEW_STATES`] may be told apart by their outputs alone, as a larger box is costly.
    pub accepts_few_states: bool,
}

impl Sample {
    /// An automaton whose outputs are the marks under `root`. `None` if the box is too small to
    /// show where each state leads.
    pub fn guess(
        self,
        diagrams: &DecisionDiagrams,
        root: NodeNumber,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Automaton>> {
        let Self { numeration, tracks, digits, accepts_few_states } = self;
        // A prefix's node for each length of suffix, from 0 up.
        let start = (0..=digits).map(|length| diagrams.corner(root, (digits - length) * tracks));
        let mut states: Vec<Vec<NodeNumber>> = vec![start.collect()];
        let (mut views, mut owners) = (Interner::default(), Vec::new());
        let room = meter.room.clone();
        // Each view, however it is cut short, belongs to the first state that had it.
        let own = |views: &mut Interner<u32>,
                   owners: &mut Vec<u32>,
                   view: &[NodeNumber],
                   state: usize| {
            (1..=view.len())
                .try_for_each(|length| views.number(&view[..length], &room).map(drop))?;
            owners.resize(views.len(), state as u32);
            Ok::<_, Error>(())
        };
        own(&mut views, &mut owners, &states[0], 0)?;
        let (mut next, mut done) = (Vec::new(), 0);
        while let Some(view) = states.get(done) {
            let length = view.len() - 1;
            let least_length = if accepts_few_states && states.len() <= FEW_STATES { 1 } else { 2 };
            if length < least_length || next.len() > MOST_TRANSITIONS {
                return Ok(None);
            }
            let mut rows = view[1..].to_vec();
            for _ in 0..tracks {
                meter.spend((rows.len() * diagrams.radix) as u64 * 2 * cost::CHILD)?;
                let mut longer = Vec::with_capacity(rows.len() * diagrams.radix);
                for row in rows.chunks(length) {
                    for digit in 0..diagrams.radix {
                        longer.extend(row.iter().map(|&node| diagrams.child(node, digit)));
                    }
                }
                rows = longer;
            }
            for row in rows.chunks(length) {
                if views.find(row).is_none() {
                    meter.spend((cost::RECALL + length as u64) * length as u64)?;
                    own(&mut views, &mut owners, row, states.len())?;
                    states.push(row.to_vec());
                }
                next.push(owners[views.number(row, &room)? as usize]);
            }
            done += 1;
        }
        let outputs = states.iter().map(|view| diagrams.mark(view[0])).collect();
        Ok(Some(Automaton { numeration, dimensions: tracks, next, outputs, relation: None }))
    }

    /// The same, from the `listed` positions that lie in the box.
    pub fn guess_from(
        self,
        listed: &MarkedPositions,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Automaton>> {
        let mut diagrams = DecisionDiagrams::new(self.numeration.radix(), &meter.room)?;
        let root = diagrams.of_list(listed, self.numeration, self.digits, meter)?;
        self.guess(&diagrams, root, meter)
    }

    /// The largest box within `side`, if the numeration's letters are not too many.
    pub fn within(side: u64, numeration: Numeration, tracks: usize) -> Option<Self> {
        let digits = numeration.places().skip(1).take_while(|&it| it <= side.into()).count();
        let letters = numeration.radix().checked_pow(tracks as u32)?;
        // So that a position's digits can be sorted as one number.
        let digits = digits.min(128 / tracks / ((numeration.radix() - 1).ilog2() as usize + 1));
        (letters <= MOST_LETTERS).then_some(Self {
            numeration,
            tracks,
            digits,
            accepts_few_states: false,
        })
    }
}
