//! Guesses from each box in each way that might work, and hands the likely guesses to the check.

use super::boxes::{Boxes, Solved, side_of};
use super::cost;
use super::diagrams::Node;
use super::guess::{FEW_STATES, Sample};
use super::line::{Form, Found, Line};
use super::lists::{BYTES_A_POSITION, Listed};
use super::numerations::Hints;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::game::Game;
use crate::moves::Subject;
use crate::proof::automaton::{Checker, Label};
use crate::table::automaton::{Automaton, Numeration};

/// A constant has up to 64 digits, and as many again tell apart the states that read it.
const LAST_DIGITS: usize = 140;
/// From here on, boxes that cost no more than the last grow by more than a digit.
const DIGITS_BEFORE_STRIDES: usize = 12;
/// A wrong guess can cost far more to refute than to outgrow. So one is checked only once two boxes
/// give it, unless it is small and its box was this dear.
const DEAR_BOX: u64 = 1 << 21;
/// On how many listed positions a guess in another numeration is tried.
const PROBES: usize = 32;
const MOST_LISTED: u64 = 1 << 22;

pub(super) struct Search<'g> {
    pub checker: Checker<'g>,
    boxes: Boxes<'g>,
    home: Numeration,
    dimensions: usize,
    /// In a smaller box the rules' constants have had no say, and any numeration seems to fit.
    least_side_abroad: u64,
}

impl<'g> Search<'g> {
    pub fn new(
        game: &'g Game,
        subject: Subject,
        home: Numeration,
        hints: &Hints,
        meter: &mut Meter<'_>,
    ) -> Result<Self> {
        let mut checker = Checker::new(game, home, meter)?;
        let boxes = Boxes::new(game, subject, checker.moves(home, meter)?, hints, meter)?;
        let least_side_abroad = 16 * hints.largest.min(16) as u64;
        Ok(Self { checker, boxes, home, dimensions: game.dimensions(), least_side_abroad })
    }

    /// A proved automaton, and the side of the box that was solved. It may hold the values, though
    /// the outcomes are the `subject`.
    pub fn run(
        &mut self,
        subject: Subject,
        others: &[Numeration],
        last_side: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Found, u64)>> {
        let forms = match (subject, self.boxes.subject) {
            (Subject::Outcomes, Subject::Outcomes) => &[Form::Lost][..],
            (Subject::Outcomes, Subject::Values) => &[Form::Lost, Form::Values, Form::Relation],
            (Subject::Values, _) => &[Form::Values, Form::Relation, Form::Powers],
        };
        let lines = |numerations: &[Numeration]| -> Vec<Line> {
            let all = numerations
                .iter()
                .flat_map(|&it| forms.iter().map(move |&form| Line::new(form, it)));
            all.filter(|it| !it.form.reads_the_value() || it.numeration == Numeration::BINARY)
                .collect()
        };
        let (mut at_home, mut abroad) = (lines(&[self.home]), lines(others));
        let (mut behind, mut spent_abroad, mut largest, mut boxes_since_growth) =
            (Vec::new(), 0, 0, 0);
        let mut digits = if self.dimensions > 3 || self.home.radix() > 3 { 2 } else { 3 };
        while digits <= LAST_DIGITS && side_of(self.home, digits) <= last_side {
            let (side, cost_before) = (side_of(self.home, digits), self.boxes.last_cost);
            // A box costs at least about twice what the last one did.
            meter.foresee(2 * cost_before)?;
            let solved = self.boxes.solve(self.checker.moves(self.home, meter)?, digits, meter)?;
            let is_last = side_of(self.home, digits + 1) > last_side;
            let has_grown = std::mem::replace(&mut largest, solved.largest) < solved.largest;
            boxes_since_growth = if has_grown { 0 } else { boxes_since_growth + 1 };
            for line in &mut at_home {
                let guess = self.guess_at_home(line.form, solved, boxes_since_growth < 3, meter)?;
                let is_small = guess.as_ref().is_some_and(|guess| guess.states() <= FEW_STATES);
                let is_urgent = is_last || is_small && self.is_dear();
                if (line.update(digits, guess) || is_urgent)
                    && let Some(found) = line.check(&mut self.checker, meter)?
                {
                    return Ok(Some((found, side)));
                }
            }
            // Listing a box can cost far more than solving it, so the other numerations may lag.
            behind.extend((self.least_side_abroad..u64::MAX).contains(&side).then_some(solved));
            while !behind.is_empty() && (is_last || 2 * spent_abroad <= meter.spent()) {
                let before = meter.spent();
                if let Some(found) = self.try_abroad(&mut abroad, behind.remove(0), meter)? {
                    return Ok(Some((found, side)));
                }
                spent_abroad += meter.spent() - before;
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

    fn is_dear(&self) -> bool {
        self.boxes.last_cost > DEAR_BOX >> self.dimensions.saturating_sub(2)
    }

    fn guess_at_home(
        &mut self,
        form: Form,
        solved: Solved,
        is_growing: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Automaton>> {
        let is_bold = self.is_dear();
        let (diagrams, Solved { root, digits, largest }) = (&mut self.boxes.diagrams, solved);
        let (root, tracks) = match form {
            Form::Lost => (diagrams.only(root, 0, meter)?, self.dimensions),
            Form::Values if largest < Label::BITS => (root, self.dimensions),
            Form::Relation if is_growing || largest >= Label::BITS => (
                diagrams.with_marks_as_digits(root, self.dimensions, digits, meter)?,
                self.dimensions + 1,
            ),
            Form::Powers if is_growing && largest as usize <= 2 * digits && digits < 32 => {
                let root = diagrams.raised(root, meter)?;
                (
                    diagrams.with_marks_as_digits(root, self.dimensions, digits, meter)?,
                    self.dimensions + 1,
                )
            }
            _ => return Ok(None),
        };
        Sample { numeration: self.home, tracks, digits, is_bold }.guess(diagrams, root, meter)
    }

    fn try_abroad(
        &mut self,
        lines: &mut Vec<Line>,
        solved: Solved,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Found>> {
        let side = side_of(self.home, solved.digits);
        lines.retain(|line| line.form == Form::Lost || solved.largest < Label::BITS);
        for form in [Form::Lost, Form::Values] {
            if lines.iter().all(|line| line.form != form) {
                continue;
            }
            let diagrams = &mut self.boxes.diagrams;
            let root = if form == Form::Lost {
                diagrams.only(solved.root, 0, meter)?
            } else {
                solved.root
            };
            let most = MOST_LISTED.min(meter.room() / BYTES_A_POSITION) as usize;
            let Some(listed) = diagrams.list(root, self.dimensions, most, meter)? else {
                lines.retain(|line| line.form != form);
                continue;
            };
            // The recurrences beyond Zeckendorf's are for lost positions that lie along a few rays.
            let is_sparse = listed.marks.len() as u64 / 4 <= side;
            let is_likely =
                |it: Numeration| it.is_base() || it == Numeration::ZECKENDORF || is_sparse;
            for line in lines.iter_mut().filter(|it| it.form == form && is_likely(it.numeration)) {
                // The rest of the box tests the guess.
                let sample = Sample::within(side / 4 * 3, line.numeration, self.dimensions);
                if let Some(sample) = sample.filter(|it| it.digits > line.digits.max(2)) {
                    line.update(sample.digits, sample.guess_from(&listed, meter)?);
                }
                if let Some(guess) = line.guess()
                    && !self.fits(guess, &listed, root, solved.digits, meter)?
                {
                    line.refute();
                }
                if let Some(found) = line.check(&mut self.checker, meter)? {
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
        listed: &Listed,
        root: Node,
        digits: usize,
        meter: &mut Meter<'_>,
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
