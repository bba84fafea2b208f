//! Which numerations a game's rules suggest.

use super::guess::MOST_LETTERS;
use crate::rules::Binary;
use crate::rules::analysis::relation::{Atom, Linear, LoopVariable, Relation};
use crate::table::automaton::Numeration;

const LARGEST_BASE: u32 = 128;
const LARGEST_OTHER_DIGIT: u32 = 16;

/// The numbers that stand in the rules.
#[derive(Default)]
pub(crate) struct RuleConstants {
    /// The largest of all.
    pub largest: u128,
    /// The factors and divisors from 2 up that could be digits, each once.
    factors: Vec<u32>,
    /// The base of a loop over powers.
    powers: Option<u64>,
}

impl RuleConstants {
    pub fn of(relation: &Relation) -> Self {
        let mut hints = Self::default();
        relation.domain.all().for_each(|linear| hints.read(linear));
        for family in &relation.families {
            let coordinates = family.parts.iter().flat_map(|part| &part.coordinates);
            family.conditions.all().chain(coordinates).for_each(|linear| hints.read(linear));
            for (at, choice) in family.choices.iter().enumerate() {
                if let (LoopVariable::PowerOf(base), None) = (choice, family.values_of(at, 128)) {
                    hints.powers = Some(*base);
                }
            }
        }
        hints
    }

    fn read(&mut self, linear: &Linear) {
        self.largest = self.largest.max(linear.constant.unsigned_abs());
        for (atom, factor) in &linear.terms {
            self.note_factor(*factor);
            if let Atom::Binary(Binary::Divide | Binary::Remainder, operands) = atom {
                self.note_factor(operands[1].constant);
            }
            atom.operands().iter().for_each(|operand| self.read(operand));
        }
    }

    fn note_factor(&mut self, factor: i128) {
        self.largest = self.largest.max(factor.unsigned_abs());
        if let Ok(factor @ 2..=LARGEST_OTHER_DIGIT) = factor.unsigned_abs().try_into()
            && !self.factors.contains(&factor)
        {
            self.factors.push(factor);
        }
    }

    /// The base in which boxes are solved. Whatever is linear can be said in any, but powers only
    /// in their own, and bit operations only in base 2.
    pub fn base(&self, dimensions: usize) -> Option<Numeration> {
        let base = root(self.powers.unwrap_or(2))?;
        let letters = (base as usize).checked_pow(dimensions as u32)?;
        (letters <= MOST_LETTERS).then_some(Numeration::base(base))
    }

    /// The others that are worth a guess, the likeliest first.
    pub fn others(&self, dimensions: usize) -> Vec<Numeration> {
        if self.powers.is_some() {
            return Vec::new();
        }
        let mut others = vec![Numeration::ZECKENDORF];
        let bases = self.factors.iter().chain(&[3]).filter_map(|&factor| root(factor.into()));
        for base in bases.map(Numeration::base).filter(|&base| base != Numeration::BINARY) {
            if !others.contains(&base) {
                others.push(base);
            }
        }
        // Wythoff's game in which one take may be up to s times the other, and t - 1 more, needs
        // a = s + t - 1 and b = s.
        let slack = self.largest.min(LARGEST_OTHER_DIGIT.into()) as u32;
        for &b in [1].iter().chain(&self.factors).filter(|_| dimensions >= 2) {
            let digits = b.max(2)..=(b + slack).min(LARGEST_OTHER_DIGIT);
            others.extend(digits.map(|a| Numeration { a, b: b as i32 }));
        }
        // Takes that may differ in one direction only lead to these.
        others.extend(
            (4..=6 + slack.min(6)).map(|a| Numeration { a, b: -1 }).filter(|_| dimensions >= 2),
        );
        others
    }
}

/// The least base of which `number` is a power.
fn root(number: u64) -> Option<u32> {
    (2..=LARGEST_BASE).find(|&base| u64::from(base).pow(number.ilog(base.into())) == number)
}
