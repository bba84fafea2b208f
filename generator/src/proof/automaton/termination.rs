//! Shows that play always ends.
//!
//! A *step* goes from a position to one part of one of its options. Endless play would hold an
//! endless chain of steps. The check keeps a set of steps within which any such chain must stay from
//! some point on, and shrinks the set until it is empty.

use super::arithmetic::Test;
use super::expressions::ExpressionReader;
use super::machine::{Logic, Machine};
use super::moves::{CompiledMoves, is_part};
use super::outside;
use super::tracks::value;
use crate::base::Result;
use crate::rules::Binary;
use crate::rules::analysis::relation::{Atom, Linear, Relation};

/// Dropping dead ends takes one step off each chain, so it finishes only short ones.
const MOST_DEAD_ENDS: usize = 130;

/// Why play ends. Count any measure below 0 as -1. Then each step lowers one of the `measures` and
/// keeps those before it, or else keeps them all and is in a chain of bounded length.
#[derive(Default)]
pub(crate) struct Ranking {
    pub measures: Vec<Linear>,
    /// The positions from which one, two or more steps in a row can keep every measure.
    pub lingering: Vec<Machine>,
}

impl Ranking {
    /// Whether every step lowers the first coordinate.
    pub fn is_by_size(&self) -> bool {
        self.lingering.is_empty()
            && self.measures.iter().all(|it| it.as_atom() == Some(&Atom::Coordinate(0)))
    }

    /// Some of the `positions`, from which play leads to none of them. There must be at least one.
    pub(super) fn earliest(
        &self,
        logic: &mut Logic,
        mut positions: Machine,
        dimensions: usize,
    ) -> Result<Machine> {
        let (height, too_far) = (value(0), || outside("a measure passes 128 bits"));
        for measure in &self.measures {
            let from_zero = measure.clone().shifted(1).ok_or_else(too_far)?;
            let from_zero = Linear::binary(Binary::Max, from_zero, 0.into()).ok_or_else(too_far)?;
            let pairs = ExpressionReader::graph(logic, dimensions, &from_zero)?;
            let pairs = logic.and(&positions, &pairs)?;
            let (_, lowest) = logic.least(&pairs, &[height])?;
            positions = logic.exists(&lowest, |track| track == height)?;
        }
        for lingering in &self.lingering {
            let sooner = logic.minus(&positions, lingering)?;
            if !sooner.is_empty() {
                return Ok(sooner);
            }
        }
        Ok(positions)
    }
}

/// `None` if it finds no reason.
pub(super) fn ranking(
    logic: &mut Logic,
    relation: &Relation,
    moves: &CompiledMoves,
) -> Result<Option<Ranking>> {
    let mut steps = moves.union(logic, |logic, options| {
        (1..=options.copies.len()).try_fold(Machine::constant(0), |all, slot| {
            let more = options.steps(logic, slot)?;
            logic.or(&all, &more)
        })
    })?;
    let (measures, mut ranking) = (measures(relation), Ranking::default());
    'shrinking: while !steps.is_empty() {
        for measure in &measures {
            if let Some(fewer) = without_falls(logic, &steps, measure, moves.dimensions)? {
                steps = fewer;
                ranking.measures.push(measure.clone());
                continue 'shrinking;
            }
        }
        break;
    }
    // No endless chain has a step to a position from which no step is left.
    for _ in 0..MOST_DEAD_ENDS {
        let sources = logic.exists(&steps, is_part)?;
        if logic.implies(&steps, &sources.in_slot(1))? {
            break;
        }
        steps = logic.and(&steps, &sources.in_slot(1))?;
        ranking.lingering.push(sources);
    }
    Ok(steps.is_empty().then_some(ranking))
}

/// If no step raises `measure`, a chain can lower it from 0 or more only so many times. Gives the
/// steps that do not, if those are fewer.
fn without_falls(
    logic: &mut Logic,
    steps: &Machine,
    measure: &Linear,
    dimensions: usize,
) -> Result<Option<Machine>> {
    let after = measure.substituted(&|atom| match atom {
        Atom::Coordinate(at) => Atom::Coordinate(dimensions + at).into(),
        other => other.clone().into(),
    });
    let Some(fall) = after.and_then(|after| measure.minus(&after)) else { return Ok(None) };
    let mut reader = ExpressionReader::new(logic, dimensions, Vec::new());
    let never_rises = reader.passes(&fall, Test::NotNegative)?;
    if !reader.logic.implies(steps, &never_rises)? {
        return Ok(None);
    }
    let level = reader.passes(&fall, Test::Zero)?;
    let not_negative = reader.passes(measure, Test::NotNegative)?;
    let falls = logic.minus(steps, &level)?;
    let falls = logic.and(&falls, &not_negative)?;
    (!falls.is_empty()).then(|| logic.minus(steps, &falls)).transpose()
}

/// What might fall as play goes on, the likeliest first. Any list would be sound.
fn measures(relation: &Relation) -> Vec<Linear> {
    let dimensions = relation.dimensions;
    let linear = |terms| Linear { constant: 0, terms };
    let weighted = |weights: &[(usize, i128)]| {
        linear(weights.iter().map(|&(at, weight)| (Atom::Coordinate(at), weight)).collect())
    };
    let sum = |weight: &dyn Fn(i128) -> i128| {
        weighted(&(0..dimensions).map(|at| (at, weight(at as i128))).collect::<Vec<_>>())
    };
    let mut measures = vec![sum(&|_| 1)];
    measures.extend((0..dimensions).rev().map(|at| weighted(&[(at, 1)])));
    let conditions = relation.families.iter().map(|it| &it.conditions).chain([&relation.domain]);
    for bound in conditions.flat_map(|conditions| &conditions.not_negative) {
        let is_plain = bound.terms.iter().all(|(atom, _)| matches!(atom, Atom::Coordinate(_)));
        if is_plain && !measures.contains(bound) {
            measures.push(bound.clone());
        }
    }
    let pairs = || (0..dimensions).flat_map(|second| (0..second).map(move |first| (first, second)));
    for [p, q] in [[1, 1], [1, -1], [-1, 1]] {
        measures.extend(pairs().map(|(first, second)| weighted(&[(first, p), (second, q)])));
    }
    if (2..=4).contains(&dimensions) {
        let [largest, smallest] = [Binary::Max, Binary::Min].map(|extreme| {
            (1..dimensions).fold(Atom::Coordinate(0), |so_far, at| {
                Atom::Binary(extreme, Box::new([linear(vec![(so_far, 1)]), weighted(&[(at, 1)])]))
            })
        });
        measures.push(linear(vec![(largest.clone(), 1)]));
        measures.push(linear(vec![(smallest.clone(), 1)]));
        measures.push(linear(vec![(largest, 1), (smallest, -1)]));
    }
    if dimensions <= 3 {
        for [light, heavy] in [[1, 2], [1, 3], [2, 3], [1, 4], [3, 4], [2, 5], [1, 8]] {
            let favouring = |chosen| sum(&|at| if at == chosen { heavy } else { light });
            measures.extend((0..dimensions as i128).map(favouring));
        }
    }
    measures
}
