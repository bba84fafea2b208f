//! Sums and comparisons, in a logic that has only natural numbers and one predicate for addition.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::{automata, beyond};
use crate::base::{Result, join};
use crate::rules::Binary;
use crate::table::automaton::Numeration;

/// An integer: `constant`, plus a multiple of each of some variables, which are natural numbers.
#[derive(Clone, Default)]
pub(super) struct Sum {
    constant: i128,
    terms: BTreeMap<String, i128>,
}

pub(super) struct Writer {
    pub numeration: Numeration,
    /// Those of the coordinates, as MONA can spell them.
    names: Vec<String>,
    /// What each slot of the rules stands for.
    pub slots: Vec<Sum>,
    variables: usize,
    /// Each has a predicate that multiplies by it.
    factors: BTreeSet<u128>,
}

impl From<i128> for Sum {
    fn from(constant: i128) -> Self {
        Self { constant, terms: BTreeMap::new() }
    }
}

impl Sum {
    pub fn variable(name: &str) -> Self {
        Self { constant: 0, terms: BTreeMap::from([(name.to_owned(), 1)]) }
    }

    /// `self + times * other`.
    pub fn plus(&self, times: i128, other: &Self) -> Result<Self> {
        let add = |own: &mut i128, other: i128| {
            let sum = other.checked_mul(times).and_then(|it| own.checked_add(it));
            sum.map(|it| *own = it).ok_or_else(|| beyond("a constant passes 128 bits"))
        };
        let mut sum = self.clone();
        add(&mut sum.constant, other.constant)?;
        for (name, &factor) in &other.terms {
            add(sum.terms.entry(name.clone()).or_default(), factor)?;
        }
        sum.terms.retain(|_, factor| *factor != 0);
        Ok(sum)
    }

    pub fn times(&self, factor: i128) -> Result<Self> {
        Self::default().plus(factor, self)
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Whether its form shows that it is never negative.
    pub fn is_natural(&self) -> bool {
        self.constant >= 0 && self.terms.values().all(|&factor| factor > 0)
    }
}

/// All the `formulas`, leaving out those that are plainly true.
pub(super) fn all(formulas: impl IntoIterator<Item = String>) -> String {
    chain(formulas, " & ", ["true", "false"])
}

pub(super) fn any(formulas: impl IntoIterator<Item = String>) -> String {
    chain(formulas, " | ", ["false", "true"])
}

fn chain(
    formulas: impl IntoIterator<Item = String>,
    sign: &str,
    [idle, decisive]: [&str; 2],
) -> String {
    let mut kept = Vec::from_iter(formulas.into_iter().filter(|it| it != idle));
    match kept.len() {
        _ if kept.iter().any(|it| it == decisive) => decisive.to_owned(),
        0 => idle.to_owned(),
        1 => kept.remove(0),
        _ => format!("({})", kept.join(sign)),
    }
}

pub(super) fn not(formula: &str) -> String {
    match formula {
        "true" => "false".to_owned(),
        "false" => "true".to_owned(),
        _ => format!("~({formula})"),
    }
}

/// The head of a predicate, or its use.
pub(super) fn call(name: &str, arguments: &[String]) -> String {
    format!("{name}({})", arguments.join(", "))
}

pub(super) fn predicate(name: &str, arguments: &[String], body: &str) -> String {
    format!(
        "pred {name}({}) =\n  {body};\n",
        join(arguments.iter().map(|it| format!("var2 {it}")), ", ")
    )
}

impl Writer {
    pub fn new<'a>(numeration: Numeration, names: impl Iterator<Item = &'a str>) -> Self {
        let is_plain =
            |name: &str| name.len() <= 16 && name.bytes().all(|it| it.is_ascii_alphanumeric());
        let spelled = |(axis, name): (usize, &str)| {
            if is_plain(name) { name.to_owned() } else { format!("x_{axis}") }
        };
        let names = names.enumerate().map(spelled).collect();
        Self { numeration, names, slots: Vec::new(), variables: 0, factors: BTreeSet::new() }
    }

    /// The variables of a position, for 0, or of that part of one of its options. No word of MONA's
    /// ends as they do.
    pub fn position(&self, part: usize) -> Vec<String> {
        self.names.iter().map(|name| format!("{name}_{part}")).collect()
    }

    /// Lets the slots stand for the coordinates of these `parts`, one after another.
    pub fn speak_of(&mut self, parts: &[usize]) {
        let names = parts.iter().flat_map(|&part| self.position(part));
        self.slots = names.map(|it| Sum::variable(&it)).collect();
    }

    pub fn fresh(&mut self) -> String {
        self.variables += 1;
        format!("T{}", self.variables)
    }

    /// That some numbers in the `variables` make the `body` true.
    pub fn exists(&self, variables: &[String], body: String) -> String {
        if variables.is_empty() || body == "false" {
            return body;
        }
        let numbers = variables.iter().filter(|_| !self.numeration.is_base());
        let body = all(numbers.map(|it| format!("number({it})")).chain([body]));
        format!("(ex2 {}: {body})", variables.join(", "))
    }

    pub fn compare(&mut self, a: &Sum, operator: Binary, b: &Sum) -> Result<String> {
        let gap = a.plus(-1, b)?;
        if let Some(gap) = gap.as_constant() {
            return Ok((operator.apply(gap, 0) == Ok(1)).to_string());
        }
        // What is subtracted goes to the other side.
        let [left, right] = [Ordering::Greater, Ordering::Less].map(|sign| {
            let terms = gap.terms.iter().filter(|it| it.1.cmp(&0) == sign);
            let constant = (gap.constant.cmp(&0) == sign)
                .then(|| (digits(self.numeration, gap.constant.unsigned_abs()), 1));
            Vec::from_iter(
                terms.map(|(name, factor)| (name.clone(), factor.unsigned_abs())).chain(constant),
            )
        });
        let equal = |this: &mut Self| {
            let [short, long] =
                if weight(&left) < weight(&right) { [&left, &right] } else { [&right, &left] };
            this.with(short, &mut |this, total| this.add_up_to(long, total))
        };
        let less = |this: &mut Self, a: &[Term], b: &[Term]| {
            this.with(a, &mut |this, a| this.with(b, &mut |_, b| format!("less({a}, {b})")))
        };
        Ok(match operator {
            Binary::Equal => equal(self),
            Binary::Unequal => not(&equal(self)),
            Binary::Less => less(self, &left, &right),
            Binary::Greater => less(self, &right, &left),
            Binary::AtLeast => not(&less(self, &left, &right)),
            _ => not(&less(self, &right, &left)),
        })
    }

    /// What `body` says of the sum of the `terms`.
    fn with(&mut self, terms: &[Term], body: &mut dyn FnMut(&mut Self, &str) -> String) -> String {
        match terms {
            [] => body(self, "empty"),
            [(only, 1)] => body(self, only),
            _ => {
                let total = self.fresh();
                let body = all([self.add_up_to(terms, &total), body(self, &total)]);
                self.exists(&[total], body)
            }
        }
    }

    fn add_up_to(&mut self, terms: &[Term], total: &str) -> String {
        match terms {
            [] => format!("{total} = empty"),
            [(only, 1)] => format!("{total} = {only}"),
            [(only, factor)] => {
                self.factors.extend((0..factor.ilog2()).map(|halvings| factor >> halvings));
                format!("times{factor}({only}, {total})")
            }
            _ => {
                let (first, last) = terms.split_at(terms.len() - 1);
                self.with(first, &mut |this, a| {
                    this.with(last, &mut |_, b| format!("plus({a}, {b}, {total})"))
                })
            }
        }
    }

    /// The predicates that all else was written with, and the name of any that must be true for
    /// them to mean what they say.
    pub fn arithmetic(&mut self) -> (String, Option<String>) {
        let mut text = match self.numeration.is_base() {
            true => [BASE_2, LESS].concat(),
            false => [ZECKENDORF, LESS, &automata::adder(), INDUCTION].concat(),
        };
        for factor in std::mem::take(&mut self.factors) {
            let [a, half, even, product] = ["A", "H", "E", "P"].map(String::from);
            let doubled = |half: &str| match factor % 2 {
                0 => format!("plus({half}, {half}, P)"),
                _ => self.exists(
                    std::slice::from_ref(&even),
                    format!("plus({half}, {half}, E) & plus(E, A, P)"),
                ),
            };
            let body = match factor / 2 {
                1 => doubled(&a),
                less => self.exists(&[half], format!("times{less}(A, H) & {}", doubled("H"))),
            };
            text += &predicate(&format!("times{factor}"), &[a, product], &body);
        }
        (text, (!self.numeration.is_base()).then(|| "plus_adds".to_owned()))
    }
}

/// A variable or a constant, and its factor.
type Term = (String, u128);

/// How much it takes to add up the `terms`.
fn weight(terms: &[Term]) -> usize {
    terms.len() + terms.iter().filter(|it| it.1 > 1).count()
}

/// A constant, as the set of its places.
pub(super) fn digits(numeration: Numeration, number: u128) -> String {
    let digits = numeration.digits(number).into_iter().rev().enumerate();
    let places = join(digits.filter(|it| it.1 == 1).map(|it| it.0), ",");
    if places.is_empty() { "empty".to_owned() } else { format!("{{{places}}}") }
}

const BASE_2: &str = "\
# A number is the set of places where it has the digit 1 in base 2: 13 is {0,2,3}.
pred plus(var2 A, var2 B, var2 S) =
  ex2 Carry: 0 notin Carry & all1 p:
    (p in S <=> (p in A <=> (p in B <=> p in Carry))) &
    (p + 1 in Carry <=> (p in A & p in B | p in A & p in Carry | p in B & p in Carry));
";

const ZECKENDORF: &str = "\
# A number is a set of places, no two of them neighbours, which are worth 1, 2, 3, 5, 8 and so on:
# 12 is {0,2,4}.
pred number(var2 A) =
  all1 p: p in A => p + 1 notin A;
";

const LESS: &str = "\
pred less(var2 A, var2 B) =
  ex1 p: p notin A & p in B & all1 q: q > p => (q in A <=> q in B);
";

const INDUCTION: &str = "\
pred plus(var2 A, var2 B, var2 S) =
  number(A) & number(B) & number(S) & adder(A, B, S);
# The adder is not trusted: A + 0 is A, and A + (B + 1) is (A + B) + 1.
pred follows(var2 A, var2 B) =
  number(A) & number(B) & less(A, B) & ~ex2 C: number(C) & less(A, C) & less(C, B);
pred plus_adds() =
  (all2 A, S: number(A) => (plus(A, empty, S) <=> S = A)) &
  (all2 A, B, C, T: follows(B, C) => (plus(A, C, T) <=> ex2 S: plus(A, B, S) & follows(S, T)));
";
