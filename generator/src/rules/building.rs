//! Expressions that a program puts together, and no text spells.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Binary, Expr, Node, Rows, Set, SetKind, Slot, Span, Unary};

const NOWHERE: Span = Span { start: 0, end: 0 };

impl From<Node> for Expr {
    fn from(node: Node) -> Self {
        Self::new(node, NOWHERE)
    }
}

impl From<i128> for Expr {
    fn from(constant: i128) -> Self {
        Node::Constant(constant).into()
    }
}

impl Expr {
    pub fn variable(slot: Slot) -> Self {
        Node::Variable(slot).into()
    }

    pub fn called(self, function: Unary) -> Self {
        Node::Unary(function, Box::new(self)).into()
    }

    /// This expression as the left operand. What would do nothing is left out.
    pub fn then(self, operator: Binary, right: impl Into<Self>) -> Self {
        use Binary::{Add, And, Divide, Multiply, Or, Subtract};
        let right = right.into();
        match (self.constant(), operator, right.constant()) {
            (Some(a), _, Some(b)) if let Ok(value) = operator.apply(a, b) => value.into(),
            (Some(a), ..) if let Some(settled) = operator.short_circuit(a) => settled.into(),
            (_, Add | Subtract, Some(0)) | (_, Multiply | Divide, Some(1)) => self,
            (Some(0), Add, _) => right,
            (Some(_), And | Or, _) if right.is_condition() => right,
            (_, And, Some(1)) | (_, Or, Some(0)) if self.is_condition() => self,
            (_, Add, Some(negative @ ..0)) if negative > i128::MIN => {
                self.then(Subtract, -negative)
            }
            _ => Node::Binary(operator, Box::new([self, right])).into(),
        }
    }

    /// `self ? then : otherwise`.
    pub fn picks(self, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        match self.constant() {
            Some(0) => otherwise.into(),
            Some(_) => then.into(),
            None => Node::Choice(Box::new([self, then.into(), otherwise.into()])).into(),
        }
    }

    /// Whether it is one of the `members`, which ascend.
    pub fn among(self, members: &[i128]) -> Self {
        let kind = match *members {
            [] => return 0.into(),
            [only] => return self.then(Binary::Equal, only),
            [first, _, _, .., last] if last - first + 1 == members.len() as i128 => {
                SetKind::Range { first: first.into(), end: last.into(), includes_end: true }
            }
            _ => SetKind::Known(Arc::new(Rows::new(members.iter().map(|&it| [it]).collect()))),
        };
        Node::In(Box::new(self), Box::new(Set { span: NOWHERE, kind, indexes: Vec::new() })).into()
    }

    /// For each value among some pairs of a key and a value, its keys in the order given.
    pub fn cases(pairs: impl Iterator<Item = (i128, i128)>) -> BTreeMap<i128, Vec<i128>> {
        let mut cases = BTreeMap::<i128, Vec<i128>>::new();
        pairs.for_each(|(key, value)| cases.entry(value).or_default().push(key));
        cases
    }

    /// The value that has this among its keys, which ascend; or else `otherwise`.
    pub fn looked_up(&self, cases: &BTreeMap<i128, Vec<i128>>, otherwise: Self) -> Self {
        cases
            .iter()
            .rfold(otherwise, |rest, (&value, keys)| self.clone().among(keys).picks(value, rest))
    }

    /// Whether its form shows that it is 0 or 1.
    pub fn is_condition(&self) -> bool {
        match &self.node {
            Node::Constant(value) => matches!(value, 0 | 1),
            Node::Binary(Binary::And | Binary::Or, _) | Node::In(..) | Node::TupleIn(..) => true,
            Node::Binary(operator, _) => operator.opposite().is_some(),
            Node::Choice(operands) => operands[1..].iter().all(Self::is_condition),
            _ => false,
        }
    }

    /// 1 where it is not 0.
    pub fn truth(self) -> Self {
        if self.is_condition() { self } else { self.then(Binary::Unequal, 0) }
    }

    /// 1 where it is 0, and 0 elsewhere. The negation goes as far in as it can.
    pub fn negated(self) -> Self {
        if let Some(operand) = self.negation_of() {
            return operand.clone().truth();
        }
        match self.node {
            Node::Binary(operator @ (Binary::And | Binary::Or), operands) => {
                let [a, b] = operands.map(Self::negated);
                a.then(if operator == Binary::And { Binary::Or } else { Binary::And }, b)
            }
            Node::Binary(operator, operands) if let Some(opposite) = operator.opposite() => {
                Node::Binary(opposite, operands).into()
            }
            Node::Choice(operands) => {
                let [condition, then, otherwise] = *operands;
                condition.picks(then.negated(), otherwise.negated())
            }
            _ if self.is_condition() => Self::from(0).then(Binary::Equal, self),
            _ => self.then(Binary::Equal, 0),
        }
    }

    /// The condition `c`, if this is `!c`, which the parser reads as `0 == c`.
    pub fn negation_of(&self) -> Option<&Self> {
        let Node::Binary(Binary::Equal, operands) = &self.node else { return None };
        (operands[0].constant() == Some(0) && operands[1].is_condition()).then(|| &operands[1])
    }
}
