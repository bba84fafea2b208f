//! Turns the rules' expressions into machines.
//!
//! An expression that is not linear is split into cases, in each of which it is. A case may name
//! helper tracks, such as a quotient. For any values of the other tracks, some case's guard holds
//! for some helpers, and whenever one does its sum is the expression's value.

use super::arithmetic::{Test, TrackSum};
use super::machine::{Logic, MEMBER, Machine, Track};
use super::outside;
use super::tracks::{self, HELPERS};
use crate::base::{Error, Result};
use crate::rules::analysis::relation::{Atom, Linear};
use crate::rules::{Binary, Unary};

struct Case {
    guard: Machine,
    sum: TrackSum,
}

fn always(sum: TrackSum) -> Vec<Case> {
    vec![Case { guard: Machine::constant(MEMBER), sum }]
}

/// Reads expressions in which the coordinates past the position's own are those of the next slots.
pub(super) struct ExpressionReader<'l, 'a, 'm> {
    pub logic: &'l mut Logic<'a, 'm>,
    dimensions: usize,
    choices: Vec<TrackSum>,
    next_helper: Track,
}

impl<'l, 'a, 'm> ExpressionReader<'l, 'a, 'm> {
    pub fn new(logic: &'l mut Logic<'a, 'm>, dimensions: usize, choices: Vec<TrackSum>) -> Self {
        Self { logic, dimensions, choices, next_helper: HELPERS }
    }

    /// Each position with what `linear` comes to there, as its value, unless that is negative.
    pub fn graph(
        logic: &'l mut Logic<'a, 'm>,
        dimensions: usize,
        linear: &Linear,
    ) -> Result<Machine> {
        let gap = linear.minus(&Atom::LoopVariable(0).into()).ok_or_else(not_linear)?;
        Self::new(logic, dimensions, vec![TrackSum::of(tracks::value(0))]).passes(&gap, Test::Zero)
    }

    /// Where `linear` passes `test`.
    pub fn passes(&mut self, linear: &Linear, test: Test) -> Result<Machine> {
        let cases = self.cases(linear)?;
        self.test(&cases, test)
    }

    /// Where `linear` is not 0.
    pub fn truth(&mut self, linear: &Linear) -> Result<Machine> {
        if let (0, [(atom, _)]) = (linear.constant, &linear.terms[..])
            && let Some(truth) = self.condition(atom)?
        {
            return Ok(truth);
        }
        let zero = self.passes(linear, Test::Zero)?;
        self.logic.not(&zero)
    }

    /// Where the expression that has `cases` passes `test`.
    fn test(&mut self, cases: &[Case], test: Test) -> Result<Machine> {
        let mut all = Machine::constant(0);
        for Case { guard, sum } in cases {
            let passes = self.logic.compare(sum, test)?;
            let passes = self.logic.both(guard, passes)?;
            let passes = self.logic.exists(&passes, |track| track >= HELPERS)?;
            all = self.logic.or(&all, &passes)?;
        }
        Ok(all)
    }

    fn cases(&mut self, linear: &Linear) -> Result<Vec<Case>> {
        let mut cases = always(TrackSum::constant(linear.constant));
        for (atom, factor) in &linear.terms {
            let term = self.atom(atom)?;
            cases = self.plus(&cases, *factor, &term)?;
        }
        Ok(cases)
    }

    /// `a + factor * b`.
    fn plus(&mut self, a: &[Case], factor: i128, b: &[Case]) -> Result<Vec<Case>> {
        self.combine(a, b, |_, a, b| Ok(always(a.plus(factor, b)?)))
    }

    /// Splits each pair of cases into those that `split` gives for their sums.
    fn combine(
        &mut self,
        a: &[Case],
        b: &[Case],
        split: impl Fn(&mut Self, &TrackSum, &TrackSum) -> Result<Vec<Case>>,
    ) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            let both = self.logic.and(&a.guard, &b.guard)?;
            for Case { guard, sum } in split(self, &a.sum, &b.sum)? {
                let guard = self.logic.both(&both, guard)?;
                cases.extend((!guard.is_empty()).then_some(Case { guard, sum }));
            }
        }
        Ok(cases)
    }

    /// Where `atom` is 1, if it is one of those that are 0 elsewhere.
    fn condition(&mut self, atom: &Atom) -> Result<Option<Machine>> {
        use Binary::{And, AtLeast, AtMost, Equal, Greater, Less, Or, Unequal};
        let (operator, [a, b]) = match atom {
            Atom::Binary(operator, operands) => (*operator, &**operands),
            Atom::In(linear, members) => {
                let (cases, mut all) = (self.cases(linear)?, Machine::constant(0));
                for row in 0..members.len() {
                    let gap =
                        self.plus(&cases, -1, &always(TrackSum::constant(members.get(row, 0))))?;
                    let equal = self.test(&gap, Test::Zero)?;
                    all = self.logic.or(&all, &equal)?;
                }
                return Ok(Some(all));
            }
            _ => return Ok(None),
        };
        let (larger, smaller, test) = match operator {
            And | Or => {
                let (a, b) = (self.truth(a)?, self.truth(b)?);
                let connect = if operator == And { Logic::and } else { Logic::or };
                return connect(self.logic, &a, &b).map(Some);
            }
            Equal | Unequal => (a, b, Test::Zero),
            AtLeast | Less => (a, b, Test::NotNegative),
            AtMost | Greater => (b, a, Test::NotNegative),
            _ => return Ok(None),
        };
        let (larger, smaller) = (self.cases(larger)?, self.cases(smaller)?);
        let gap = self.plus(&larger, -1, &smaller)?;
        let passes = self.test(&gap, test)?;
        let is_negated = matches!(operator, Unequal | Less | Greater);
        Ok(Some(if is_negated { self.logic.not(&passes)? } else { passes }))
    }

    fn atom(&mut self, atom: &Atom) -> Result<Vec<Case>> {
        if let Some(truth) = self.condition(atom)? {
            return self.either(truth, TrackSum::constant(1), TrackSum::constant(0));
        }
        let (operator, a, b) = match atom {
            Atom::Coordinate(at) => {
                return Ok(always(TrackSum::of(tracks::coordinate(
                    at / self.dimensions,
                    at % self.dimensions,
                ))));
            }
            Atom::LoopVariable(at) => return Ok(always(self.choices[*at].clone())),
            Atom::Unary(Unary::Abs, operand) => {
                let zero = always(TrackSum::default());
                return self.cases(operand).and_then(|cases| {
                    self.combine(&cases, &zero, |reader, a, zero| {
                        reader.binary(Binary::Max, a, &zero.plus(-1, a)?)
                    })
                });
            }
            Atom::Choice(operands) => {
                let holds = self.truth(&operands[0])?;
                let guards = [holds.clone(), self.logic.not(&holds)?];
                let mut cases = Vec::new();
                for (guard, side) in guards.into_iter().zip(&operands[1..]) {
                    let (picked, side) =
                        ([Case { guard, sum: TrackSum::default() }], self.cases(side)?);
                    cases.extend(self.plus(&picked, 1, &side)?);
                }
                return Ok(cases);
            }
            Atom::Binary(operator, both) => {
                (*operator, self.cases(&both[0])?, self.cases(&both[1])?)
            }
            _ => return Err(not_linear()),
        };
        self.combine(&a, &b, |reader, a, b| reader.binary(operator, a, b))
    }

    fn binary(&mut self, operator: Binary, a: &TrackSum, b: &TrackSum) -> Result<Vec<Case>> {
        let times = |factor, sum| Ok(always(TrackSum::default().plus(factor, sum)?));
        match (operator, a.as_constant(), b.as_constant()) {
            (Binary::Min | Binary::Max, ..) => {
                let is_ordered = self.logic.compare(&b.plus(-1, a)?, Test::NotNegative)?;
                let [then, otherwise] = if operator == Binary::Min { [a, b] } else { [b, a] };
                self.either(is_ordered, then.clone(), otherwise.clone())
            }
            (Binary::BitAnd, ..) => self.bits(a, b, |a, b| a & b),
            (Binary::BitOr, ..) => self.bits(a, b, |a, b| a | b),
            (Binary::BitXor, ..) => self.bits(a, b, |a, b| a ^ b),
            (Binary::Multiply, Some(factor), _) => times(factor, b),
            (Binary::Multiply, _, Some(factor)) => times(factor, a),
            (Binary::Divide | Binary::Remainder, _, Some(divisor)) if divisor != 0 => {
                self.divide(a, divisor, operator == Binary::Remainder)
            }
            _ => Err(not_linear()),
        }
    }

    fn either(&mut self, guard: Machine, then: TrackSum, otherwise: TrackSum) -> Result<Vec<Case>> {
        let other = Case { guard: self.logic.not(&guard)?, sum: otherwise };
        Ok(vec![Case { guard, sum: then }, other])
    }

    /// The quotient is the integer that leaves a remainder from 0 towards the divisor, short of it.
    fn divide(
        &mut self,
        dividend: &TrackSum,
        divisor: i128,
        wants_rest: bool,
    ) -> Result<Vec<Case>> {
        let (track, sign) = (self.helper(), divisor.signum());
        let size = TrackSum::constant(-1).plus(sign, &TrackSum::constant(divisor))?;
        let case = |is_negative| {
            let quotient = TrackSum::signed(track, is_negative);
            let rest = dividend.plus(-1, &TrackSum::default().plus(divisor, &quotient)?)?;
            let least =
                self.logic.compare(&TrackSum::default().plus(sign, &rest)?, Test::NotNegative)?;
            let most = self.logic.compare(&size.plus(-sign, &rest)?, Test::NotNegative)?;
            let guard = self.logic.and(&least, &most)?;
            Ok(Case { guard, sum: if wants_rest { rest } else { quotient } })
        };
        [false, true].into_iter().map(case).collect()
    }

    /// In two's complement the bits of `-t - 1` are those of `t`, flipped.
    fn bits(
        &mut self,
        a: &TrackSum,
        b: &TrackSum,
        apply: fn(bool, bool) -> bool,
    ) -> Result<Vec<Case>> {
        let tracks = [(); 3].map(|()| self.helper());
        let case = |[a_flips, b_flips]: [bool; 2]| {
            let flips = apply(a_flips, b_flips);
            let fit = |[a, b, result]: [bool; 3]| apply(a ^ a_flips, b ^ b_flips) == result ^ flips;
            let mut guard = self.logic.bitwise(tracks, fit)?;
            for (sum, track, flips) in [(a, tracks[0], a_flips), (b, tracks[1], b_flips)] {
                let holds = self
                    .logic
                    .compare(&sum.plus(-1, &TrackSum::signed(track, flips))?, Test::Zero)?;
                guard = self.logic.and(&guard, &holds)?;
                guard = self.logic.exists(&guard, |it| it == track)?;
            }
            Ok(Case { guard, sum: TrackSum::signed(tracks[2], flips) })
        };
        [[false, false], [false, true], [true, false], [true, true]].into_iter().map(case).collect()
    }

    fn helper(&mut self) -> Track {
        self.next_helper += 1;
        self.next_helper - 1
    }
}

fn not_linear() -> Error {
    outside("an expression is not linear")
}
