//! Expressions as sums of multiples. Whatever is not linear stays whole, as an atom.

use std::sync::Arc;

use crate::rules::{Binary, Rows, Unary};

/// `constant + factor * atom + ...`, with the atoms in order and no factor of 0.
///
/// Whatever builds one gives `None` if a constant in it has no value in 128 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Linear {
    pub constant: i128,
    pub terms: Vec<(Atom, i128)>,
}

/// The operators mean what they do in rule text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Atom {
    Coordinate(usize),
    LoopVariable(usize),
    Unary(Unary, Box<Linear>),
    /// Never a sum, a difference, a multiple, or a shift by a constant below 127.
    Binary(Binary, Box<[Linear; 2]>),
    /// `c ? a : b`, where `c` is no constant.
    Choice(Box<[Linear; 3]>),
    /// 1 if it is in the set of integers, and 0 if not.
    In(Box<Linear>, Arc<Rows>),
}

impl From<i128> for Linear {
    fn from(constant: i128) -> Self {
        Self { constant, terms: Vec::new() }
    }
}

impl From<Atom> for Linear {
    fn from(atom: Atom) -> Self {
        Self { constant: 0, terms: vec![(atom, 1)] }
    }
}

impl Linear {
    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn as_atom(&self) -> Option<&Atom> {
        match &self.terms[..] {
            [(atom, 1)] if self.constant == 0 => Some(atom),
            _ => None,
        }
    }

    /// Its one atom that has operands, with the factor. Taking several apart would multiply the
    /// cases.
    pub fn only_compound(&self) -> Option<(&Atom, i128)> {
        let mut compound = self.terms.iter().filter(|(atom, _)| !atom.operands().is_empty());
        compound.next().filter(|_| compound.next().is_none()).map(|(atom, factor)| (atom, *factor))
    }

    /// The factor of `atom`, apart from where it stands inside others.
    pub fn factor(&self, atom: &Atom) -> i128 {
        self.terms.iter().find(|(each, _)| each == atom).map_or(0, |(_, factor)| *factor)
    }

    pub fn without(&self, atom: &Atom) -> Self {
        let terms = self.terms.iter().filter(|(each, _)| each != atom).cloned().collect();
        Self { constant: self.constant, terms }
    }

    /// Whether `is_sought` holds for one of its atoms, at any depth.
    pub fn mentions(&self, is_sought: &dyn Fn(&Atom) -> bool) -> bool {
        self.terms.iter().any(|(atom, _)| {
            is_sought(atom) || atom.operands().iter().any(|operand| operand.mentions(is_sought))
        })
    }

    /// `self + times * other`.
    pub fn plus(&self, times: i128, other: &Self) -> Option<Self> {
        let mut sum = self.clone().shifted(other.constant.checked_mul(times)?)?;
        for (atom, factor) in &other.terms {
            let factor = factor.checked_mul(times)?;
            match sum.terms.binary_search_by(|(each, _)| each.cmp(atom)) {
                Ok(at) => sum.terms[at].1 = sum.terms[at].1.checked_add(factor)?,
                Err(at) => sum.terms.insert(at, (atom.clone(), factor)),
            }
        }
        sum.terms.retain(|(_, factor)| *factor != 0);
        Some(sum)
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.plus(-1, other)
    }

    pub fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    pub fn shifted(self, by: i128) -> Option<Self> {
        Some(Self { constant: self.constant.checked_add(by)?, ..self })
    }

    pub fn unary(operator: Unary, operand: Self) -> Option<Self> {
        Some(match operand.as_constant() {
            Some(value) => operator.apply(value).ok()?.into(),
            None => Atom::Unary(operator, Box::new(operand)).into(),
        })
    }

    pub fn binary(operator: Binary, a: Self, b: Self) -> Option<Self> {
        match (operator, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => Some(operator.apply(a, b).ok()?.into()),
            (Binary::Add, ..) => a.plus(1, &b),
            (Binary::Subtract, ..) => a.minus(&b),
            (Binary::Multiply, Some(a), _) => b.times(a),
            (Binary::Multiply, _, Some(b)) => a.times(b),
            (Binary::ShiftLeft, _, Some(by @ 0..127)) => a.times(1 << by),
            (Binary::ShiftRight, _, Some(by @ 0..127)) => {
                Self::binary(Binary::Divide, a, (1 << by).into())
            }
            (Binary::Divide, _, Some(1)) => Some(a),
            (Binary::Remainder, _, Some(by @ 1..))
                if a.terms.iter().all(|(_, it)| it % by == 0) =>
            {
                Some(a.constant.rem_euclid(by).into())
            }
            (Binary::And | Binary::Or, Some(left), _) => match operator.short_circuit(left) {
                Some(settled) => Some(settled.into()),
                None => Self::binary(Binary::Unequal, b, 0.into()),
            },
            _ => Some(Atom::Binary(operator, Box::new([a, b])).into()),
        }
    }

    /// `condition ? side(0) : side(1)`. A side that a constant rules out need have no value.
    pub fn choice(condition: Self, mut side: impl FnMut(usize) -> Option<Self>) -> Option<Self> {
        match condition.as_constant() {
            Some(constant) => side(usize::from(constant == 0)),
            None => Some(Atom::Choice(Box::new([condition, side(0)?, side(1)?])).into()),
        }
    }

    pub fn member_of(self, set: &Arc<Rows>) -> Self {
        match self.as_constant() {
            Some(value) => i128::from(set.contains(value)).into(),
            None => Atom::In(Box::new(self), set.clone()).into(),
        }
    }

    /// With each coordinate and choice replaced as `replace` says, and what becomes constant
    /// worked out.
    pub fn substituted(&self, replace: &dyn Fn(&Atom) -> Self) -> Option<Self> {
        self.rewritten(&|atom| atom.operands().is_empty().then(|| replace(atom)))
    }

    /// With `value` in place of `atom`, wherever that stands.
    pub fn replacing(&self, atom: &Atom, value: &Self) -> Option<Self> {
        self.rewritten(&|each| (each == atom).then(|| value.clone()))
    }

    fn rewritten(&self, replace: &dyn Fn(&Atom) -> Option<Self>) -> Option<Self> {
        self.terms.iter().try_fold(Self::from(self.constant), |sum, (atom, factor)| {
            let term = match atom {
                _ if let Some(replaced) = replace(atom) => replaced,
                Atom::Coordinate(_) | Atom::LoopVariable(_) => atom.clone().into(),
                Atom::Unary(operator, it) => Self::unary(*operator, it.rewritten(replace)?)?,
                Atom::Binary(operator, operands) => {
                    let left = operands[0].rewritten(replace)?;
                    match left.as_constant().and_then(|it| operator.short_circuit(it)) {
                        Some(settled) => settled.into(),
                        None => Self::binary(*operator, left, operands[1].rewritten(replace)?)?,
                    }
                }
                Atom::Choice(it) => {
                    Self::choice(it[0].rewritten(replace)?, |side| it[1 + side].rewritten(replace))?
                }
                Atom::In(element, set) => element.rewritten(replace)?.member_of(set),
            };
            sum.plus(*factor, &term)
        })
    }
}

impl Atom {
    pub fn operands(&self) -> &[Linear] {
        match self {
            Self::Coordinate(_) | Self::LoopVariable(_) => &[],
            Self::Unary(_, operand) | Self::In(operand, _) => std::slice::from_ref(operand),
            Self::Binary(_, operands) => &operands[..],
            Self::Choice(operands) => &operands[..],
        }
    }

    /// A condition, and what the atom is where that holds and where it does not; if it chooses.
    pub fn cases(&self) -> Option<(Linear, [Linear; 2])> {
        use Binary::{AtLeast, AtMost, Equal, Greater, Less, Max, Min, Unequal};
        let (a, b) = match self {
            Self::Unary(Unary::Abs, it) => ((**it).clone(), it.times(-1)?),
            Self::Binary(Max | Min, both) => (both[0].clone(), both[1].clone()),
            Self::Binary(Equal | Unequal | Less | AtMost | Greater | AtLeast, _) => {
                return Some((self.clone().into(), [1.into(), 0.into()]));
            }
            Self::Choice(it) => return Some((it[0].clone(), [it[1].clone(), it[2].clone()])),
            _ => return None,
        };
        let order = if let Self::Binary(Min, _) = self { AtMost } else { AtLeast };
        Some((Linear::binary(order, a.clone(), b.clone())?, [a, b]))
    }

    pub fn is_choice(&self) -> bool {
        matches!(self, Self::LoopVariable(_))
    }
}

/// The least whole `v` with `factor * v + constant >= 0`, for a positive factor.
pub(crate) fn least_solution(factor: i128, constant: i128) -> i128 {
    constant.div_euclid(factor).saturating_neg()
}
