//! Guesses an automaton from a solved box.
//!
//! Prefixes are visited breadth first. A prefix joins the first state that agrees with it on every
//! suffix that the box holds, and is otherwise a new state. In a diagram, all the suffixes of one
//! length are one node.

use super::cost;
use super::diagrams::{DecisionDiagrams, NodeId};
use super::lists::MarkedPositions;
use super::numerations::RuleConstants;
use crate::base::interner::Interner;
use crate::base::{Error, Meter, Result, Size};
use crate::game::Game;
use crate::pattern::PASSES;
use crate::pattern::period_search::convincing_repeat;
use crate::rules::analysis::relation::Atom;
use crate::table::Grid;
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
        root: NodeId,
        meter: &mut Meter,
    ) -> Result<Option<Automaton>> {
        let Self { numeration, tracks, digits, accepts_few_states } = self;
        // A prefix's node for each length of suffix, from 0 up.
        let start = (0..=digits).map(|length| diagrams.corner(root, (digits - length) * tracks));
        let mut states: Vec<Vec<NodeId>> = vec![start.collect()];
        let (mut views, mut owners) = (Interner::default(), Vec::new());
        let room = meter.room.clone();
        // Each view, however it is cut short, belongs to the first state that had it.
        let own =
            |views: &mut Interner<u32>, owners: &mut Vec<u32>, view: &[NodeId], state: usize| {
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
        Ok(Some(Automaton {
            numeration,
            dimensions: tracks,
            next,
            outputs,
            relation: None,
            counts_digits: false,
        }))
    }

    /// The same, from the `listed` positions that lie in the box.
    pub fn guess_from(
        self,
        listed: &MarkedPositions,
        meter: &mut Meter,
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
        let sample = Self { numeration, tracks, digits, accepts_few_states: false };
        (letters <= MOST_LETTERS).then_some(sample)
    }
}

/// The guess comes from at most this many positions.
const MOST_SAMPLED: u64 = 1 << 18;

/// An automaton that gives all of `grid`, though it was guessed from half of each side at most.
pub(super) fn observe(game: &Game, grid: &Grid, meter: &mut Meter) -> Result<Option<Automaton>> {
    let hints = game.relation().map(RuleConstants::of).unwrap_or_default();
    // A side that reaches where `where` ends the board is as good as endless.
    let is_whole = |axis: usize, side: u64| {
        let bounds = game.relation().map(|it| it.domain.bounds_of(&Atom::Coordinate(axis)));
        bounds.is_some_and(|[_, last]| last.is_some_and(|last| last < side.into()))
    };
    let sides = || grid.size.sides().iter().copied().enumerate();
    let open = sides().filter(|&(axis, side)| !is_whole(axis, side));
    let Some(shortest) = open.map(|(_, side)| side).min() else { return Ok(None) };
    let corner =
        |limit: u64| Size::of(&sides().map(|(_, side)| side.min(limit)).collect::<Vec<_>>());
    let mut side = shortest / 2;
    // An automaton could merely list the exceptions to a period, so it must foresee the last one.
    if let [len] = *grid.size.sides()
        && let Some(repeat) = convincing_repeat(len as usize, |heap| grid.cells.get(heap))
    {
        side = side.min(repeat.start.saturating_sub(1));
    }
    while corner(side).volume() > MOST_SAMPLED {
        side /= 2;
    }
    if u128::from(side / PASSES) < hints.largest.max(game.largest_constant().into()) {
        return Ok(None);
    }
    let (listed, dimensions) =
        (MarkedPositions::of(grid, corner(side), |_| true), game.dimensions());
    let excludes_none = grid.values().all(|value| value.is_some());
    let fits = |guess: &Automaton| {
        let is_right = |it: &[u64]| guess.value(it) == grid.value(it).map(u128::from);
        (guess.is_total() || !excludes_none) && grid.size.points().all(|it| is_right(&it))
    };
    let mut others = hints.others(dimensions);
    others.retain(|&it| it.is_base() || it == Numeration::ZECKENDORF);
    for numeration in hints.base(dimensions).into_iter().chain(others) {
        let Some(sample) = Sample::within(side, numeration, dimensions) else { continue };
        // A guess that one digit fewer would not have given is still changing.
        let shorter = Sample { digits: sample.digits.saturating_sub(1), ..sample };
        if let Some(guess) = shorter.guess_from(&listed, meter)?
            && sample.guess_from(&listed, meter)?.as_ref() == Some(&guess)
            && fits(&guess)
        {
            return Ok(Some(guess));
        }
    }
    Ok(None)
}
