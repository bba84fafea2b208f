//! Guesses from each box in each way that might work, and hands the likely guesses to the check.
//!
//! Boxes grow a digit at a time, and are all solved in one *base*. Each [`Hypothesis`] guesses
//! afresh from each box: straight from its decision diagram if it reads that base, and otherwise
//! from a list of the marked positions, written in its own numeration.
//!
//! **Invariant.** Nothing is returned but what the check has passed, so every rule here about what
//! to try, and when, changes only the time. A refuted guess is not checked again, and one whose
//! check ran long gets more work only after it has outlived another box.
//!
//! **Example.** For Wythoff's losses, the guess in base 2 has more states after every box, so it is
//! never checked. The losses of each box are also listed: (0, 0), (1, 2), (3, 5), (4, 7) and so on. In
//! Zeckendorf's numeration these are (0, 0), (1, 10), (100, 1000), (101, 1010): the same digits,
//! shifted. That guess soon fits the part of the box that it was not made from, and passes the check.

use super::boxes::{Boxes, SolvedBox, side_of};
use super::cost;
use super::diagrams::NodeId;
use super::guess::{FEW_STATES, Sample};
use super::lists::{BYTES_A_POSITION, MarkedPositions};
use super::numerations::RuleConstants;
use crate::base::{ErrorKind, Meter, Result};
use crate::methods::Question;
use crate::moves::Subject;
use crate::proof::Proved;
use crate::proof::automaton::{Checker, Claim, Label, Logic, tracks};
use crate::table::automaton::{Automaton, Numeration};

/// A constant has up to 64 digits, and as many again tell apart the states that read it.
const LAST_DIGITS: usize = 140;
/// From here on, boxes that cost no more than the last grow by a quarter of their digits. Only a far
/// constant needs them, and before here most games are proved.
const DIGITS_BEFORE_STRIDES: usize = 12;
/// A wrong guess can cost far more to refute than to outgrow. So one is checked only once two boxes
/// give it, unless it is small and its box took this many steps, about a millisecond.
const COSTLY_BOX: u64 = 1 << 21;
/// Values whose largest has stayed the same for so many boxes are taken to have a bound.
const BOXES_TO_SETTLE: u32 = 3;
/// On how many listed positions a guess in another numeration is tried, before the costly check.
const PROBES: usize = 32;
/// So many listed positions take half a gigabyte.
const MOST_LISTED: u64 = 1 << 22;

pub(super) struct AutomatonSearch<'g> {
    pub checker: Checker<'g>,
    boxes: Boxes<'g>,
    base: Numeration,
    dimensions: usize,
    /// In a smaller box the rules' constants have had no say, and any numeration seems to fit.
    least_side_for_others: u64,
}

impl<'g> AutomatonSearch<'g> {
    pub fn new(
        question: &Question<'g>,
        base: Numeration,
        hints: &RuleConstants,
        meter: &mut Meter,
    ) -> Result<Self> {
        let game = question.game;
        let mut checker = Checker::new(game, base, meter)?;
        let boxes = Boxes::new(question, checker.moves(base, meter)?, hints, meter)?;
        // Sixteen times the constants gives them a few digits of room; far ones need no say here.
        let least_side_for_others = 16 * hints.largest.min(16) as u64;
        Ok(Self { checker, boxes, base, dimensions: game.dimensions(), least_side_for_others })
    }

    /// A proved automaton, and the side of the box that was solved. It may hold the values, though
    /// the outcomes are the `subject`.
    pub fn run(
        &mut self,
        subject: Subject,
        others: &[Numeration],
        last_side: u64,
        meter: &mut Meter,
    ) -> Result<Option<(Checked, u64)>> {
        let encodings = match (subject, self.boxes.subject) {
            (Subject::Outcomes, Subject::Outcomes) => &[Encoding::Lost][..],
            (Subject::Outcomes, Subject::Values) => {
                &[Encoding::Lost, Encoding::Values, Encoding::Relation]
            }
            (Subject::Values, _) => &[Encoding::Values, Encoding::Relation, Encoding::Powers],
        };
        let hypotheses = |numerations: &[Numeration]| -> Vec<Hypothesis> {
            let all = numerations.iter().flat_map(|&it| {
                encodings.iter().map(move |&encoding| Hypothesis::new(encoding, it))
            });
            all.filter(|it| !it.encoding.reads_the_value() || it.numeration == Numeration::BINARY)
                .collect()
        };
        let (mut in_base, mut in_others) = (hypotheses(&[self.base]), hypotheses(others));
        let (mut unlisted, mut spent_on_others, mut largest, mut boxes_since_growth) =
            (Vec::new(), 0, 0, 0);
        // A smaller box shows too little for any guess; with many letters, two digits show enough.
        let mut digits = if self.dimensions > 3 || self.base.radix() > 3 { 2 } else { 3 };
        while digits <= LAST_DIGITS && side_of(self.base, digits) <= last_side {
            let (side, cost_before) = (side_of(self.base, digits), self.boxes.last_cost);
            // A box costs at least about twice what the last one did.
            meter.foresee(2 * cost_before)?;
            let solved = self.boxes.solve(self.checker.moves(self.base, meter)?, digits, meter)?;
            let is_last = side_of(self.base, digits + 1) > last_side;
            let has_grown = std::mem::replace(&mut largest, solved.largest) < solved.largest;
            boxes_since_growth = if has_grown { 0 } else { boxes_since_growth + 1 };
            for hypothesis in &mut in_base {
                let guess = self.guess_in_base(
                    hypothesis.encoding,
                    solved,
                    boxes_since_growth < BOXES_TO_SETTLE,
                    meter,
                )?;
                let is_small = guess.as_ref().is_some_and(|guess| guess.states() <= FEW_STATES);
                let is_urgent = is_last || is_small && self.is_box_costly();
                if (hypothesis.update(digits, guess) || is_urgent)
                    && let Some(found) = hypothesis.check(&mut self.checker, meter)?
                {
                    return Ok(Some((found, side)));
                }
            }
            // Listing a box can cost far more than solving it, so the other numerations lag, and
            // get at most half of the work.
            unlisted
                .extend((self.least_side_for_others..u64::MAX).contains(&side).then_some(solved));
            while !unlisted.is_empty() && (is_last || 2 * spent_on_others <= meter.spent()) {
                let before = meter.spent();
                if let Some(found) =
                    self.try_other_numerations(&mut in_others, unlisted.remove(0), meter)?
                {
                    return Ok(Some((found, side)));
                }
                spent_on_others += meter.spent() - before;
            }
            let is_level = 4 * self.boxes.last_cost <= 5 * cost_before;
            digits += if is_level && digits >= DIGITS_BEFORE_STRIDES && last_side == u64::MAX {
                digits / 4
            } else {
                1
            };
        }
        Ok(None)
    }

    fn is_box_costly(&self) -> bool {
        self.boxes.last_cost > COSTLY_BOX >> self.dimensions.saturating_sub(2)
    }

    fn guess_in_base(
        &mut self,
        encoding: Encoding,
        solved: SolvedBox,
        is_growing: bool,
        meter: &mut Meter,
    ) -> Result<Option<Automaton>> {
        let accepts_few_states = self.is_box_costly();
        let (diagrams, SolvedBox { root, digits, largest }) = (&mut self.boxes.diagrams, solved);
        let mut root = match encoding {
            Encoding::Lost => diagrams.only(root, 0, meter)?,
            Encoding::Values if largest < Label::BITS => root,
            Encoding::Relation if is_growing || largest >= Label::BITS => root,
            Encoding::Powers if is_growing && largest as usize <= 2 * digits && digits < 32 => {
                diagrams.raised(root, meter)?
            }
            _ => return Ok(None),
        };
        if encoding.reads_the_value() {
            root = diagrams.spelled(root, [0, self.dimensions], digits as u32, meter)?;
        }
        let tracks = self.dimensions + usize::from(encoding.reads_the_value());
        Sample { numeration: self.base, tracks, digits, accepts_few_states }
            .guess(diagrams, root, meter)
    }

    fn try_other_numerations(
        &mut self,
        hypotheses: &mut Vec<Hypothesis>,
        solved: SolvedBox,
        meter: &mut Meter,
    ) -> Result<Option<Checked>> {
        let side = side_of(self.base, solved.digits);
        hypotheses.retain(|hypothesis| {
            hypothesis.encoding == Encoding::Lost || solved.largest < Label::BITS
        });
        for encoding in [Encoding::Lost, Encoding::Values] {
            if hypotheses.iter().all(|hypothesis| hypothesis.encoding != encoding) {
                continue;
            }
            let diagrams = &mut self.boxes.diagrams;
            let root = match encoding {
                Encoding::Lost => diagrams.only(solved.root, 0, meter)?,
                _ => solved.root,
            };
            let most = MOST_LISTED.min(meter.room.left() / BYTES_A_POSITION) as usize;
            let Some(listed) = diagrams.list(root, self.dimensions, most, meter)? else {
                hypotheses.retain(|hypothesis| hypothesis.encoding != encoding);
                continue;
            };
            // The recurrences beyond Zeckendorf's are for lost positions that lie along a few rays.
            let is_sparse = listed.marks.len() as u64 / 4 <= side;
            let is_likely =
                |it: Numeration| it.is_base() || it == Numeration::ZECKENDORF || is_sparse;
            for hypothesis in hypotheses
                .iter_mut()
                .filter(|it| it.encoding == encoding && is_likely(it.numeration))
            {
                // The rest of the box tests the guess.
                let sample = Sample::within(side / 4 * 3, hypothesis.numeration, self.dimensions);
                if let Some(sample) = sample.filter(|it| it.digits > hypothesis.digits.max(2)) {
                    hypothesis.update(sample.digits, sample.guess_from(&listed, meter)?);
                }
                if let Some(guess) = hypothesis.guess()
                    && !self.fits(guess, &listed, root, solved.digits, meter)?
                {
                    hypothesis.refute();
                }
                if let Some(found) = hypothesis.check(&mut self.checker, meter)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// Whether `guess` is right at some of the `listed` positions, and next to them.
    fn fits(
        &self,
        guess: &Automaton,
        listed: &MarkedPositions,
        root: NodeId,
        digits: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        for (position, _) in listed.iter().step_by(listed.marks.len() / PROBES + 1) {
            for axis in [None, Some(0), Some(position.len() - 1)] {
                meter.spend(2 * cost::LOOKUP)?;
                let mut near = position.to_vec();
                axis.into_iter().for_each(|axis| near[axis] = near[axis].saturating_sub(1));
                if guess.value(&near)
                    != self.boxes.diagrams.mark_at(root, &near, digits).map(u128::from)
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// What a first check of a guess may spend, or a quarter of the work before it if that is more.
const STEPS_FOR_ANY_CHECK: u64 = 1 << 24;

pub(super) struct Checked {
    pub proved: Proved<Automaton>,
    pub claim: Claim,
}

/// What an automaton reads and gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// The lost positions.
    Lost,
    /// Values that have a bound, as outputs.
    Values,
    /// Values as one more coordinate.
    Relation,
    /// The same, with 2 to each value.
    Powers,
}

impl Encoding {
    /// Whether the value is read in base 2, beside the position.
    pub fn reads_the_value(self) -> bool {
        matches!(self, Self::Relation | Self::Powers)
    }
}

/// That some automaton fits, in one encoding and one numeration. It holds the latest guess.
struct Hypothesis {
    pub encoding: Encoding,
    pub numeration: Numeration,
    /// How many digits the box of the guess had.
    pub digits: usize,
    guess: Option<Automaton>,
    is_refuted: bool,
    /// How many checks of the guess were put off.
    delays: u32,
}

impl Hypothesis {
    pub fn new(encoding: Encoding, numeration: Numeration) -> Self {
        Self { encoding, numeration, digits: 0, guess: None, is_refuted: false, delays: 0 }
    }

    /// The guess, unless it is known to be wrong.
    pub fn guess(&self) -> Option<&Automaton> {
        self.guess.as_ref().filter(|_| !self.is_refuted)
    }

    /// Whether the new `guess` is the one before.
    pub fn update(&mut self, digits: usize, guess: Option<Automaton>) -> bool {
        let is_same = guess == self.guess;
        if !is_same {
            (self.guess, self.is_refuted, self.delays) = (guess, false, 0);
        }
        self.digits = digits;
        is_same
    }

    pub fn refute(&mut self) {
        self.is_refuted = true;
    }

    /// A wrong guess can be very costly to refute, so a check that runs long is put off. It gets
    /// more each time that the guess outlives another box.
    pub fn check(&mut self, checker: &mut Checker, meter: &mut Meter) -> Result<Option<Checked>> {
        let Some(guess) = self.guess() else { return Ok(None) };
        let steps = (meter.spent() / 4)
            .max(STEPS_FOR_ANY_CHECK)
            .saturating_mul(8u64.saturating_pow(self.delays));
        match meter.share(steps, |meter| complete_and_check(self.encoding, guess, checker, meter)) {
            Ok(Some(found)) => return Ok(Some(found)),
            Ok(None) => self.refute(),
            Err(error) if error.kind() == ErrorKind::Unproved => self.refute(),
            Err(error) if error.is_over_budget() && meter.left() > 0 => self.delays += 1,
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}

/// A guess need not know where the game's edges are: the rules say that.
fn complete_and_check(
    encoding: Encoding,
    guess: &Automaton,
    checker: &mut Checker,
    meter: &mut Meter,
) -> Result<Option<Checked>> {
    let moves = checker.moves(guess.numeration, meter)?;
    let mut logic = Logic { numeration: guess.numeration, meter };
    let mut read = tracks::position(0, moves.dimensions);
    read.extend(encoding.reads_the_value().then_some(tracks::value(0)));
    let Some(machine) = logic.import_on(guess, read)? else { return Ok(None) };
    let (table, subject) = if encoding == Encoding::Lost {
        (logic.export_outcomes(&machine, &moves.domain, moves.dimensions)?, Subject::Outcomes)
    } else {
        let machine = logic.nim_sum(&machine, &moves.domain)?;
        (logic.export(&machine, moves.dimensions)?, Subject::Values)
    };
    let checked = match encoding {
        Encoding::Powers => checker.check_powers(&table, meter)?,
        _ => checker.check(table, subject, meter)?,
    };
    Ok(checked.map(|(proved, claim)| Checked { proved, claim }))
}
