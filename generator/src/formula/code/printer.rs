//! An expression of the rule language, spelled in Rust, C++ or Python.
//!
//! The rule language has one type, where these have integers and truth values. Whatever is not a
//! constant gets the function's integer type, so no step is worked out in a narrower one.

use std::collections::BTreeSet;

use super::helpers::{self, HELPERS};
use super::widths::{Width, as_distance, is_open, range, unwritable};
use crate::base::{Result, join};
use crate::emit::Language::{self, Cpp, Python, Rust};
use crate::rules::Binary::{self, *};
use crate::rules::analysis::bounds::{is_empty, narrowed};
use crate::rules::interval::Interval;
use crate::rules::spelling::OPERAND;
use crate::rules::{CHOICE, COMPARISON, Expr, Extreme, Node, Set, SetKind, Slots, Unary};

/// A longer list is a table, and compilers nest it too deeply.
const MOST_MEMBERS: usize = 200;
/// What emitted Python calls beside the helpers, and macros of C's usual headers.
const BUILT_IN: [&str; 7] = ["bin", "bool", "EOF", "errno", "stdin", "stdout", "stderr"];

/// Some text, and how tightly its outermost operator binds.
type Text = (String, u8);

pub(super) struct Printer {
    language: Language,
    width: Width,
    /// What each slot is called.
    pub names: Vec<String>,
    function: String,
    pub reads: Slots,
    pub helpers: BTreeSet<&'static str>,
}

/// In parentheses, unless it binds at least as tightly as `loosest`.
fn binding((text, own): Text, loosest: u8) -> String {
    if own < loosest { format!("({text})") } else { text }
}

impl Printer {
    pub fn new<'a>(
        language: Language,
        width: Width,
        function: &str,
        names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let (function, helpers) = (function.to_owned(), BTreeSet::new());
        let mut printer = Self { language, width, names: Vec::new(), function, reads: 0, helpers };
        for name in names {
            // In Rust a constant of the same name would turn the argument into a pattern.
            let name = printer.unused(&if language == Rust {
                name.to_lowercase()
            } else {
                name.to_owned()
            });
            printer.names.push(name);
        }
        printer
    }

    /// The `wanted` name, or one like it if that is taken or the language has no such name.
    pub fn unused(&self, wanted: &str) -> String {
        let is_free = |name: &String| {
            let is_kept = HELPERS.iter().any(|it| it.0 == name)
                || BUILT_IN.contains(&&**name)
                || name.ends_with("_64");
            self.language.check_name(name).is_ok()
                && !is_kept
                && *name != self.function
                && !self.names.contains(name)
        };
        let others = (self.names.len() + 1..).map(|place| format!("x{place}"));
        [wanted.to_owned(), format!("{wanted}1")]
            .into_iter()
            .chain(others)
            .find(is_free)
            .expect("there is no last one")
    }

    pub fn condition(&mut self, expr: &Expr, slots: &[Interval]) -> Result<String> {
        Ok(self.truth(expr, slots)?.0)
    }

    /// A number whose type is set by where it stands.
    pub fn result(&mut self, expr: &Expr, slots: &[Interval]) -> Result<String> {
        match &expr.node {
            Node::Choice(operands) if settled(expr, slots).is_none() => Ok(self
                .choice(operands, slots, |this, side, slots| {
                    let is_choice = matches!(side.node, Node::Choice(_));
                    Ok(if is_choice {
                        (this.result(side, slots)?, CHOICE)
                    } else {
                        this.number(side, slots)?
                    })
                })?
                .0),
            _ => Ok(self.number(expr, slots)?.0),
        }
    }

    fn constant(&self, value: i128) -> Text {
        let (integer, size) = (self.width.name(self.language), value.unsigned_abs());
        match (self.language, value) {
            (Cpp, _) if i64::try_from(size).is_ok() => {
                (value.to_string(), OPERAND - u8::from(value < 0))
            }
            (Cpp, 0..=0xffff_ffff_ffff_ffff) => (format!("{value}ULL"), OPERAND),
            (Cpp, _) => (
                format!(
                    "({integer}({}) * 4294967296 * 4294967296 + {}ULL)",
                    self.constant(value >> 64).0.replace("-9223372036854775808", "INT64_MIN"),
                    value as u64
                ),
                OPERAND,
            ),
            _ => (value.to_string(), OPERAND - u8::from(value < 0)),
        }
    }

    /// The same as `number`, but that a constant has the function's type too.
    fn typed(&mut self, expr: &Expr, slots: &[Interval]) -> Result<Text> {
        let (text, integer) = (self.number(expr, slots)?, self.width.name(self.language));
        Ok(match (self.language, settled(expr, slots)) {
            (Rust, Some(_)) => (format!("{}_{integer}", text.0), text.1),
            (Cpp, Some(_)) => (format!("{integer}({})", text.0), OPERAND),
            _ => text,
        })
    }

    fn call(
        &mut self,
        name: &'static str,
        arguments: &[&Expr],
        slots: &[Interval],
    ) -> Result<Text> {
        if self.language == Python && name == self.function {
            return Err(unwritable(&format!(
                "it calls `{name}`, so the function needs another name"
            )));
        }
        self.helpers.extend(Some(name).filter(|it| !helpers::body(it, self.language).is_empty()));
        let arguments =
            arguments.iter().map(|it| Ok(self.number(it, slots)?.0)).collect::<Result<Vec<_>>>()?;
        Ok((format!("{name}({})", arguments.join(", ")), OPERAND))
    }

    fn choice(
        &mut self,
        [condition, sides @ ..]: &[Expr; 3],
        slots: &[Interval],
        spell: fn(&mut Self, &Expr, &[Interval]) -> Result<Text>,
    ) -> Result<Text> {
        let side = |this: &mut Self, holds: bool| {
            spell(this, &sides[usize::from(!holds)], &narrowed(condition, holds, slots))
        };
        if let Some(value) = settled(condition, slots) {
            return side(self, value != 0);
        }
        let (test, then, otherwise) = (
            binding(self.truth(condition, slots)?, CHOICE + u8::from(self.language != Rust)),
            side(self, true)?,
            side(self, false)?,
        );
        let text = match self.language {
            Rust if otherwise.0.starts_with("if ") => {
                format!("if {test} {{ {} }} else {}", then.0, otherwise.0)
            }
            Rust => format!("if {test} {{ {} }} else {{ {} }}", then.0, otherwise.0),
            Cpp => format!("{test} ? {} : {}", binding(then, CHOICE + 1), otherwise.0),
            Python => format!("{} if {test} else {}", binding(then, CHOICE + 1), otherwise.0),
        };
        Ok((text, CHOICE))
    }

    fn number(&mut self, expr: &Expr, slots: &[Interval]) -> Result<Text> {
        if let Some(value) = settled(expr, slots) {
            return Ok(self.constant(value));
        }
        let integer = self.width.name(self.language);
        match &expr.node {
            Node::Choice(operands) => self.choice(operands, slots, Self::typed),
            _ if expr.is_condition() => Ok(match (self.language, self.truth(expr, slots)?) {
                (Rust, holds) => (format!("{} as {integer}", binding(holds, OPERAND)), COMPARISON),
                (_, holds) => (format!("{integer}({})", holds.0), OPERAND),
            }),
            Node::Variable(slot) => {
                self.reads |= 1 << slot;
                Ok((self.names[*slot].clone(), OPERAND))
            }
            _ if let Some([a, b]) = as_distance(expr).filter(|_| self.width.is_unsigned()) => {
                self.call("abs_diff", &[a, b], slots)
            }
            Node::Unary(Unary::Abs, operand) if !self.may_be_negative(operand, slots) => {
                self.number(operand, slots)
            }
            Node::Unary(function, operand) => self.call(function.name(), &[operand], slots),
            Node::Binary(operator, operands) => self.operation(*operator, operands, slots),
            Node::Extreme(which, set) if let SetKind::Listed(members) = &set.kind => {
                let operator = if *which == Extreme::Least { Min } else { Max };
                let all = members.iter().flatten().cloned().reduce(|a, b| a.then(operator, b));
                self.number(&all.unwrap_or(0.into()), slots)
            }
            _ => Err(unwritable("it takes `min` or `max` of a set that is not listed")),
        }
    }

    fn may_be_negative(&self, expr: &Expr, slots: &[Interval]) -> bool {
        !self.width.is_unsigned() && range(expr, slots)[0] < 0
    }

    fn operation(
        &mut self,
        operator: Binary,
        [a, b]: &[Expr; 2],
        slots: &[Interval],
    ) -> Result<Text> {
        let rounds_down = self.language != Python
            && (self.may_be_negative(a, slots) || self.may_be_negative(b, slots));
        match (operator, operator.spelling(), settled(b, slots)) {
            // No such step is ever reached, but compilers refuse it.
            (Divide | Remainder, _, Some(0)) | (ShiftLeft | ShiftRight, _, Some(..0 | 128..)) => {
                self.typed(&0.into(), slots)
            }
            (Divide, ..) if rounds_down => self.call("div_floor", &[a, b], slots),
            (Remainder, ..) if rounds_down => self.call("mod_floor", &[a, b], slots),
            // C++17 leaves a shift of a negative number to the left undefined.
            (ShiftLeft, ..) if self.language == Cpp && self.may_be_negative(a, slots) => self
                .operation(Multiply, &[a.clone(), Expr::from(1).then(ShiftLeft, b.clone())], slots),
            (Subtract, ..) if a.constant() == Some(0) && !self.width.is_unsigned() => {
                Ok((format!("-{}", binding(self.number(b, slots)?, OPERAND)), OPERAND - 1))
            }
            (Gcd, ..) => self.call(
                "gcd",
                &[&a.clone().called(Unary::Abs), &b.clone().called(Unary::Abs)],
                slots,
            ),
            (_, (name, None), _) => self.call(name, &[a, b], slots),
            (_, (symbol, Some(own)), _) => {
                let is_shift = matches!(operator, ShiftLeft | ShiftRight);
                let left = if is_shift { self.typed(a, slots)? } else { self.number(a, slots)? };
                let right = self.number(b, slots)?;
                // The languages do not agree on how the bit operations bind, and compilers warn of it.
                let is_chain =
                    !is_shift && matches!(a.node, Node::Binary(inner, _) if inner == operator);
                let [first, second] = match operator.is_bitwise() {
                    true => [if is_chain { own } else { OPERAND }, OPERAND],
                    false => [own, own + 1],
                };
                let symbol =
                    if self.language == Python && operator == Divide { "//" } else { symbol };
                Ok((format!("{} {symbol} {}", binding(left, first), binding(right, second)), own))
            }
        }
    }

    fn truth(&mut self, expr: &Expr, slots: &[Interval]) -> Result<Text> {
        let is_python = self.language == Python;
        if let Some(value) = settled(expr, slots) {
            let words = if is_python { ["False", "True"] } else { ["false", "true"] };
            return Ok((words[usize::from(value != 0)].to_owned(), OPERAND));
        }
        match &expr.node {
            _ if let Some(condition) = expr.negation_of() => match &condition.node {
                Node::In(element, set) => {
                    self.has(set, std::slice::from_ref(element), false, slots)
                }
                Node::TupleIn(tuple, set) => self.has(set, tuple, false, slots),
                _ => self.truth(&condition.clone().negated(), slots),
            },
            Node::Binary(operator @ (And | Or), operands) => {
                let later = narrowed(&operands[0], *operator == And, slots);
                // An operand that is settled settles the whole, or has no say.
                let known = [settled(&operands[0], slots), settled(&operands[1], &later)];
                match known.map(|it| it.map(|it| operator.short_circuit(it).is_some())) {
                    [Some(false), _] => return self.truth(&operands[1], &later),
                    [_, Some(false)] => return self.truth(&operands[0], slots),
                    _ => {}
                }
                let (symbol, Some(own)) = operator.spelling() else {
                    unreachable!("these are infix")
                };
                let symbol =
                    if is_python { ["or", "and"][usize::from(*operator == And)] } else { symbol };
                let both = [self.truth(&operands[0], slots)?, self.truth(&operands[1], &later)?];
                let operand = |it: Text| if it.1 == own { it.0 } else { binding(it, COMPARISON) };
                Ok((both.map(operand).join(&format!(" {symbol} ")), own))
            }
            Node::Binary(operator, operands) if operator.opposite().is_some() => {
                let arithmetic = Add.spelling().1.unwrap_or(OPERAND);
                let [a, b] = [self.number(&operands[0], slots)?, self.number(&operands[1], slots)?]
                    .map(|it| binding(it, arithmetic));
                Ok((format!("{a} {} {b}", operator.spelling().0), COMPARISON))
            }
            Node::Choice(operands) => self.choice(operands, slots, Self::truth),
            Node::In(element, set) => self.has(set, std::slice::from_ref(element), true, slots),
            Node::TupleIn(tuple, set) => self.has(set, tuple, true, slots),
            _ => self.truth(&expr.clone().then(Unequal, 0), slots),
        }
    }

    /// That `tuple` is in the `set`; or that it is not, unless that `holds`.
    fn has(&mut self, set: &Set, tuple: &[Expr], holds: bool, slots: &[Interval]) -> Result<Text> {
        let element = || tuple[0].clone();
        let is_one_of = |members: &mut dyn Iterator<Item = Vec<Expr>>| {
            let is = |member: Vec<Expr>| {
                tuple
                    .iter()
                    .zip(member)
                    .fold(Expr::from(1), |all, (a, b)| all.then(And, a.clone().then(Equal, b)))
            };
            members.fold(Expr::from(0), |any, member| any.then(Or, is(member)))
        };
        let (plain, helper) = match &set.kind {
            SetKind::Known(rows) if rows.len() > MOST_MEMBERS => {
                return Err(unwritable(&format!("a set has more than {MOST_MEMBERS} members")));
            }
            SetKind::Known(rows) if tuple.len() == 1 && rows.len() > 1 && self.language != Cpp => {
                let (members, text) =
                    ((0..rows.len()).map(|row| rows.get(row, 0)), self.number(&tuple[0], slots)?);
                return Ok(match (self.language, holds) {
                    (Rust, _) => (
                        format!(
                            "{}matches!({}, {})",
                            if holds { "" } else { "!" },
                            text.0,
                            join(members, " | ")
                        ),
                        OPERAND,
                    ),
                    (_, true) => (
                        format!("{} in ({})", binding(text, COMPARISON + 1), join(members, ", ")),
                        COMPARISON,
                    ),
                    (_, false) => (
                        format!(
                            "{} not in ({})",
                            binding(text, COMPARISON + 1),
                            join(members, ", ")
                        ),
                        COMPARISON,
                    ),
                });
            }
            SetKind::Known(rows) => {
                let member = |row| (0..tuple.len()).map(|at| rows.get(row, at).into()).collect();
                (is_one_of(&mut (0..rows.len()).map(member)), None)
            }
            SetKind::Listed(members) => (is_one_of(&mut members.iter().cloned()), None),
            SetKind::Range { first, end, includes_end } => {
                let below = element().then(if *includes_end { AtMost } else { Less }, end.clone());
                (element().then(AtLeast, first.clone()).then(And, below), None)
            }
            SetKind::Divisors(number) => {
                let divides = number.clone().then(Remainder, element()).then(Equal, 0);
                (
                    element()
                        .then(Greater, 0)
                        .then(And, number.clone().then(Greater, 0))
                        .then(And, divides),
                    None,
                )
            }
            SetKind::Powers([base, most]) => (
                element().then(AtMost, most.clone()),
                Some(self.call("is_power", &[&tuple[0], base], slots)?),
            ),
            SetKind::Digits(_) | SetKind::Primes(_) => {
                return Err(unwritable("it has `digits` or `primes`"));
            }
        };
        let plain = self.truth(&if holds { plain } else { plain.negated() }, slots)?;
        let Some((helper, _)) = helper else { return Ok(plain) };
        let words = if self.language == Python { ["or not ", "and "] } else { ["|| !", "&& "] };
        let own = if holds { And } else { Or }.spelling().1.unwrap_or(CHOICE);
        Ok((format!("{} {}{helper}", binding(plain, COMPARISON), words[usize::from(holds)]), own))
    }
}

/// The one value that `expr` can have. Compilers warn of a comparison that always comes out the same.
fn settled(expr: &Expr, slots: &[Interval]) -> Option<i128> {
    match &expr.node {
        _ if is_empty(slots) => Some(0),
        Node::Binary(operator @ (And | Or), it) => {
            let later = narrowed(&it[0], *operator == And, slots);
            match (settled(&it[0], slots), settled(&it[1], &later)) {
                _ if is_empty(&later) => Some((*operator == Or).into()),
                (Some(a), Some(b)) => operator.apply(a, b).ok(),
                (a, b) => operator.short_circuit(a.or(b)?),
            }
        }
        Node::Binary(operator, it) if operator.opposite().is_some() => {
            let [a, b] = it
                .each_ref()
                .map(|it| settled(it, slots).map_or_else(|| range(it, slots), |it| [it; 2]));
            let is_same = matches!((&it[0].node, &it[1].node), (Node::Variable(a), Node::Variable(b)) if a == b);
            let can_be_less = |a: Interval, b: Interval| {
                !is_same && (a[0] < b[1] || a[0] == i128::MIN || b[1] == i128::MAX)
            };
            // Each order that the two can stand in, as the sign of their difference.
            let signs = [
                (-1, can_be_less(a, b)),
                (0, a[0] <= b[1] && b[0] <= a[1]),
                (1, can_be_less(b, a)),
            ];
            let mut results =
                signs.into_iter().filter(|it| it.1).filter_map(|it| operator.apply(it.0, 0).ok());
            results.next().filter(|first| results.all(|it| it == *first))
        }
        _ => Some(range(expr, slots))
            .filter(|it| it[0] == it[1] && !is_open(*it))
            .map(|it| it[0])
            .or(expr.constant()),
    }
}
