//! A hypothesis: that some automaton fits, in one encoding and one numeration. It holds the latest
//! guess, and takes that to the check.

use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::moves::Subject;
use crate::proof::Proved;
use crate::proof::automaton::{Checker, Claim, Logic, tracks};
use crate::table::automaton::{Automaton, Numeration};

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

pub(super) struct Hypothesis {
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
    pub fn check(
        &mut self,
        checker: &mut Checker<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Checked>> {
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
    checker: &mut Checker<'_>,
    meter: &mut Meter<'_>,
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
