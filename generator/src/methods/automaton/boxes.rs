//! Solves ever larger boxes of a game, to guess from.

use super::diagrams::{DecisionDiagrams, NodeId};
use super::lists::{BYTES_A_POSITION, MarkedPositions};
use super::numerations::RuleConstants;
use super::symbolic::Symbolic;
use crate::base::{ErrorKind, Meter, Result, Size};
use crate::methods::Question;
use crate::moves::Subject;
use crate::proof::automaton::{CompiledMoves, Logic, Test, TrackSum, tracks};
use crate::table::automaton::Numeration;

/// The least that a method is given before the other has a turn.
const STEPS_FOR_A_TURN: u64 = 1 << 22;

pub(super) struct Boxes<'g> {
    question: Question<'g>,
    /// What the marks are: every position's value, or just 0 for the lost ones.
    pub subject: Subject,
    pub diagrams: DecisionDiagrams,
    /// A game that splits has none.
    symbolic: Option<Symbolic>,
    /// Whether each method may still solve a box.
    has_both: bool,
    /// Whether the last box was solved on diagrams, and what it cost.
    is_symbolic: bool,
    pub last_cost: u64,
}

/// A solved box, in the base that boxes are solved in.
#[derive(Clone, Copy)]
pub(super) struct SolvedBox {
    pub root: NodeId,
    pub digits: usize,
    pub largest: u32,
}

impl<'g> Boxes<'g> {
    pub fn new(
        question: &Question<'g>,
        moves: &CompiledMoves,
        hints: &RuleConstants,
        meter: &mut Meter,
    ) -> Result<Self> {
        let headroom = moves.numeration.digits(hints.largest).len() + 1;
        let symbolic = Symbolic::new(moves, question.game.convention().misere, headroom, meter)?;
        let (is_symbolic, diagrams) =
            (symbolic.is_some(), DecisionDiagrams::new(moves.numeration.radix(), &meter.room)?);
        let subject = if is_symbolic { question.subject } else { Subject::Values };
        Ok(Self {
            question: Question { subject, ..*question },
            subject,
            diagrams,
            symbolic,
            has_both: is_symbolic,
            is_symbolic,
            last_cost: 0,
        })
    }

    /// The positions of at most `digits` digits.
    ///
    /// Decision diagrams are far quicker where values have a pattern and moves go down, and far slower
    /// elsewhere. So they take turns with the plain solvers, and the last winner starts.
    pub fn solve(
        &mut self,
        moves: &CompiledMoves,
        digits: usize,
        meter: &mut Meter,
    ) -> Result<SolvedBox> {
        let mut steps = self.last_cost.saturating_mul(2 << moves.dimensions).max(STEPS_FOR_A_TURN);
        // The other method may be far better by now, which a short turn shows.
        let mut is_trial = self.has_both && self.last_cost > 4 * STEPS_FOR_A_TURN;
        self.is_symbolic ^= is_trial;
        loop {
            let share = if self.has_both { steps } else { u64::MAX };
            let turn = if is_trial { self.last_cost } else { share };
            let (before, is_last) = (meter.spent(), turn >= meter.left());
            match meter.share(turn, |meter| self.solve_once(moves, digits, meter)) {
                Ok(solved) => {
                    self.last_cost = meter.spent() - before;
                    return Ok(solved);
                }
                Err(error) if error.kind() == ErrorKind::Cancelled || !self.has_both => {
                    return Err(error);
                }
                Err(error) if error.kind() == ErrorKind::WorkLimit && is_last => return Err(error),
                Err(error) => self.has_both = error.kind() == ErrorKind::WorkLimit,
            }
            self.is_symbolic ^= true;
            steps = steps.saturating_mul(if std::mem::take(&mut is_trial) { 1 } else { 2 });
        }
    }

    fn solve_once(
        &mut self,
        moves: &CompiledMoves,
        digits: usize,
        meter: &mut Meter,
    ) -> Result<SolvedBox> {
        if let (Some(symbolic), true) = (&mut self.symbolic, self.is_symbolic) {
            let (root, largest) =
                symbolic.solve(&mut self.diagrams, self.subject, digits, meter)?;
            return Ok(SolvedBox { root, digits, largest });
        }
        let sides: Result<Vec<u64>> =
            (0..moves.dimensions).map(|axis| side(moves, axis, digits, meter)).collect();
        let size = Size::of(&sides?);
        meter.room.foresee(size.volume().saturating_mul(BYTES_A_POSITION))?;
        meter.foresee(size.volume().saturating_mul(crate::base::cost::VISIT))?;
        let grid = self.question.grid(size, meter)?;
        let listed =
            MarkedPositions::of(&grid, size, |value| self.subject == Subject::Values || value == 0);
        let root = self.diagrams.of_list(&listed, moves.numeration, digits, meter)?;
        Ok(SolvedBox { root, digits, largest: listed.marks.iter().copied().max().unwrap_or(0) })
    }
}

pub(super) fn side_of(numeration: Numeration, digits: usize) -> u64 {
    numeration.places().nth(digits).and_then(|side| side.try_into().ok()).unwrap_or(u64::MAX)
}

/// A coordinate that `where` keeps small needs no long side.
fn side(moves: &CompiledMoves, axis: usize, digits: usize, meter: &mut Meter) -> Result<u64> {
    let logic = &mut Logic { numeration: moves.numeration, meter };
    for side in (0..digits).map(|digits| side_of(moves.numeration, digits)) {
        let past =
            TrackSum { constant: -i128::from(side), ..TrackSum::of(tracks::coordinate(0, axis)) };
        let past = logic.compare(&past, Test::NotNegative)?;
        if logic.and(&moves.domain, &past)?.is_empty() {
            return Ok(side);
        }
    }
    Ok(side_of(moves.numeration, digits))
}
