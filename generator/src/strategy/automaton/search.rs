//! Guesses from each box in each way that might work, and hands the likely guesses to the check.

use super::boxes::{BYTES_A_POSITION, Boxes, Solved, side_of};
use super::cost;
use super::diagrams::Listed;
use super::guess::Sample;
use super::numerations::Hints;
use crate::error::{ErrorKind, Result};
use crate::game::Game;
use crate::meter::Meter;
use crate::proof::automaton::{Checker, Claim, Label, Logic, tracks};
use crate::proof::{Proved, Subject};
use crate::table::automaton::{Automaton, Numeration};

const FIRST_DIGITS: usize = 3;
/// A constant has up to 64 digits, and as many again tell apart the states that read it.
const LAST_DIGITS: usize = 132;
/// A guess this small is checked at once. A larger one must first fit more than it came from.
const FEW_STATES: usize = 8;
/// On how many listed positions a guess in another numeration is tried.
const PROBES: usize = 32;
const MOST_LISTED: u64 = 1 << 22;
/// A check may always spend this much, and otherwise as much as all the work before it.
const STEPS_FOR_ANY_CHECK: u64 = 1 << 26;

pub(super) struct Found {
    pub proved: Proved<Automaton>,
    pub claim: Claim,
    /// The side of the box that was solved.
    pub side: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Lost,
    Values,
    Relation,
}

/// The guesses of one form in one numeration.
struct Line {
    form: Form,
    numeration: Numeration,
    digits: usize,
    guess: Option<Automaton>,
    /// Whether the check has refused that guess.
    is_refused: bool,
}

impl Line {
    /// Whether the new `guess` is the one before.
    fn update(&mut self, digits: usize, guess: Option<Automaton>) -> bool {
        let is_same = guess == self.guess;
        (self.digits, self.guess, self.is_refused) = (digits, guess, self.is_refused && is_same);
        is_same
    }
}

pub(super) struct Search<'g> {
    pub checker: Checker<'g>,
    boxes: Boxes<'g>,
    home: Numeration,
    dimensions: usize,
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
        Ok(Self { checker, boxes, home, dimensions: game.dimensions() })
    }

    /// What is found may be the values, though the outcomes are the `subject`.
    pub fn run(
        &mut self,
        subject: Subject,
        others: &[Numeration],
        last_side: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Found>> {
        let forms = match (subject, self.boxes.subject) {
            (Subject::Outcomes, Subject::Outcomes) => &[Form::Lost][..],
            (Subject::Outcomes, Subject::Values) => &[Form::Lost, Form::Values, Form::Relation],
            (Subject::Values, _) => &[Form::Values, Form::Relation],
        };
        let lines = |numerations: &[Numeration]| -> Vec<Line> {
            let pairs =
                numerations.iter().flat_map(|&it| forms.iter().map(move |&form| (form, it)));
            (pairs.filter(|&(form, it)| form != Form::Relation || it == Numeration::BINARY))
                .map(|(form, numeration)| Line {
                    form,
                    numeration,
                    digits: 0,
                    guess: None,
                    is_refused: false,
                })
                .collect()
        };
        let (mut at_home, mut abroad) = (lines(&[self.home]), lines(others));
        let (mut behind, mut spent_abroad, mut largest_before) = (Vec::new(), 0, 0);
        for digits in FIRST_DIGITS..=LAST_DIGITS {
            let side = side_of(self.home, digits);
            let moves = self.checker.moves(self.home, meter)?;
            let solved =
                if side > last_side { None } else { self.boxes.solve(moves, digits, meter)? };
            let Some(solved) = solved else { break };
            let is_last = side_of(self.home, digits + 1) > last_side;
            let is_growing =
                std::mem::replace(&mut largest_before, solved.largest) < solved.largest;
            for line in &mut at_home {
                let guess = self.guess_at_home(line.form, solved, is_growing, meter)?;
                let is_small = guess.as_ref().is_some_and(|guess| guess.states() <= FEW_STATES);
                if (line.update(digits, guess) || is_small || is_last)
                    && let Some((proved, claim)) = self.check(line, meter)?
                {
                    return Ok(Some(Found { proved, claim, side }));
                }
            }
            // Listing a box can cost far more than solving it, so the other numerations may lag.
            behind.extend((side < u64::MAX).then_some(solved));
            while !behind.is_empty() && (is_last || 3 * spent_abroad <= 2 * meter.spent()) {
                let before = meter.spent();
                if let Some((proved, claim)) =
                    self.try_abroad(&mut abroad, behind.remove(0), meter)?
                {
                    return Ok(Some(Found { proved, claim, side }));
                }
                spent_abroad += meter.spent() - before;
            }
        }
        Ok(None)
    }

    fn guess_at_home(
        &mut self,
        form: Form,
        solved: Solved,
        is_growing: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Automaton>> {
        let sample =
            Sample { numeration: self.home, tracks: self.dimensions, digits: solved.digits };
        let root = match form {
            Form::Lost => self.boxes.diagrams.only(solved.root, 0, meter)?,
            Form::Values if solved.largest < Label::BITS => solved.root,
            Form::Relation if is_growing || solved.largest >= Label::BITS => {
                let root = self.boxes.diagrams.with_marks_as_digits(
                    solved.root,
                    self.dimensions,
                    solved.digits,
                    meter,
                )?;
                let sample = Sample { tracks: self.dimensions + 1, ..sample };
                return sample.guess(&self.boxes.diagrams, root, meter);
            }
            _ => return Ok(None),
        };
        sample.guess(&self.boxes.diagrams, root, meter)
    }

    fn try_abroad(
        &mut self,
        lines: &mut Vec<Line>,
        solved: Solved,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Proved<Automaton>, Claim)>> {
        let side = side_of(self.home, solved.digits);
        for form in [Form::Lost, Form::Values] {
            if form == Form::Values && solved.largest >= Label::BITS {
                lines.retain(|line| line.form != form);
            }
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
                let sample = Sample::within(side / 4 * 3, line.numeration, self.dimensions);
                if let Some(sample) =
                    sample.filter(|it| it.digits > line.digits.max(FIRST_DIGITS - 1))
                {
                    line.update(sample.digits, sample.guess_from(&listed, meter)?);
                }
                if let Some(guess) = line.guess.as_ref().filter(|_| !line.is_refused) {
                    meter.spend(3 * PROBES as u64 * cost::LOOKUP)?;
                    line.is_refused = !self.fits(guess, &listed, root, solved.digits);
                }
                if let Some(found) = self.check(line, meter)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// Whether `guess` is right at some of the `listed` positions, and next to them.
    fn fits(&self, guess: &Automaton, listed: &Listed, root: u32, digits: usize) -> bool {
        let mut probes = listed.iter().step_by(listed.marks.len() / PROBES + 1);
        probes.all(|(position, _)| {
            [None, Some(0), Some(position.len() - 1)].into_iter().all(|axis| {
                let mut near = position.to_vec();
                axis.into_iter().for_each(|axis| near[axis] = near[axis].saturating_sub(1));
                guess.value(&near)
                    == self.boxes.diagrams.mark_at(root, &near, digits).map(u128::from)
            })
        })
    }

    /// A wrong guess can be very costly to refute, so a check that runs long is put off.
    fn check(
        &mut self,
        line: &mut Line,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Proved<Automaton>, Claim)>> {
        let Some(guess) = line.guess.as_ref().filter(|_| !line.is_refused) else { return Ok(None) };
        let mut share = meter.with_work(meter.spent().max(STEPS_FOR_ANY_CHECK).min(meter.left()));
        let checked = self.complete_and_check(line.form, guess, &mut share);
        meter.spend(share.spent())?;
        match checked {
            Ok(Some(found)) => return Ok(Some(found)),
            Ok(None) => line.is_refused = true,
            Err(error) if error.kind() == ErrorKind::Unproved => line.is_refused = true,
            Err(error) if error.is_over_budget() => {}
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// A guess need not know where the game's edges are: the rules say that.
    fn complete_and_check(
        &mut self,
        form: Form,
        guess: &Automaton,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Proved<Automaton>, Claim)>> {
        let (numeration, dimensions) = (guess.numeration, self.dimensions);
        let domain = &self.checker.moves(numeration, meter)?.domain;
        let mut logic = Logic { numeration, meter };
        let mut read = tracks::position(0, dimensions);
        read.extend((form == Form::Relation).then_some(tracks::value(0)));
        let Some(machine) = logic.import_on(guess, read)? else { return Ok(None) };
        let (table, subject) = if form == Form::Lost {
            (logic.export_outcomes(&machine, domain, dimensions)?, Subject::Outcomes)
        } else {
            let machine = logic.nim_sum(&machine, domain)?;
            (logic.export(&machine, dimensions)?, Subject::Values)
        };
        self.checker.check(table, subject, meter)
    }
}
