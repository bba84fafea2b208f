//! Rules as a tree that can print itself, and list its options by the language's definition.

use std::fmt;

use super::{Options, Position, Trouble};

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i128),
    Name(&'static str),
    /// An operator or a function of two arguments.
    Apply(&'static str, Box<[Expr; 2]>),
    /// `c ? a : b`.
    Choice(Box<[Expr; 3]>),
    /// `-`, `!`, or a function of one argument.
    Prefix(&'static str, Box<Expr>),
    In(Box<Expr>, Box<Set>),
    /// The first pair is among the others.
    PairIn(Vec<[Expr; 2]>),
    /// `min` or `max`.
    Extreme(&'static str, Box<Set>),
}

#[derive(Clone, Debug)]
pub enum Set {
    Range(Expr, &'static str, Expr),
    Listed(Vec<Expr>),
    Divisors(Expr),
    Primes(Expr),
    Digits(Expr, Expr),
    Powers(Expr, Expr),
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(&'static str, Set),
    If(Expr),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub parts: Vec<Vec<Expr>>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone)]
pub struct Rules {
    pub names: &'static [&'static str],
    pub condition: Option<Expr>,
    pub rules: Vec<Rule>,
}

type Scope = Vec<(&'static str, i128)>;

pub fn apply(left: impl Into<Expr>, operator: &'static str, right: impl Into<Expr>) -> Expr {
    Expr::Apply(operator, Box::new([left.into(), right.into()]))
}

impl From<i128> for Expr {
    fn from(number: i128) -> Self {
        Self::Number(number)
    }
}

impl From<&'static str> for Expr {
    fn from(name: &'static str) -> Self {
        Self::Name(name)
    }
}

fn floor_quotient(a: i128, b: i128) -> Option<i128> {
    if b < 0 {
        a.checked_neg()?.checked_div_euclid(b.checked_neg()?)
    } else {
        a.checked_div_euclid(b)
    }
}

fn operate(operator: &str, a: i128, b: i128) -> Option<i128> {
    let shift = u32::try_from(b).ok().filter(|&shift| shift < 128);
    match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => floor_quotient(a, b),
        "%" => Some(a.wrapping_sub(floor_quotient(a, b)?.wrapping_mul(b))),
        "&" => Some(a & b),
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "<<" => (0..shift?).try_fold(a, |it, _| it.checked_mul(2)),
        ">>" => Some(a >> shift?),
        "==" => Some((a == b).into()),
        "!=" => Some((a != b).into()),
        "<" => Some((a < b).into()),
        "<=" => Some((a <= b).into()),
        ">" => Some((a > b).into()),
        ">=" => Some((a >= b).into()),
        "&&" | "||" => Some((b != 0).into()),
        "min" => Some(a.min(b)),
        "max" => Some(a.max(b)),
        "gcd" if b == 0 => a.checked_abs(),
        "gcd" => operate("gcd", b, a.checked_rem(b)?),
        "pow" if b < 0 => None,
        "pow" => (0..b.min(200 + b % 2)).try_fold(1_i128, |it, _| it.checked_mul(a)),
        _ => unreachable!("{operator}"),
    }
}

impl Expr {
    pub fn value(&self, scope: &Scope) -> Result<i128, Trouble> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Name(name) => Some(scope.iter().rfind(|(bound, _)| bound == name).unwrap().1),
            Self::Apply(operator, operands) => match (*operator, operands[0].value(scope)?) {
                ("&&", 0) => Some(0),
                ("||", left) if left != 0 => Some(1),
                (_, left) => operate(operator, left, operands[1].value(scope)?),
            },
            Self::Prefix(operator, operand) => match (*operator, operand.value(scope)?) {
                ("-", value) => value.checked_neg(),
                ("!", value) => Some((value == 0).into()),
                ("abs", value) => value.checked_abs(),
                ("isqrt", value) => value.checked_isqrt(),
                (_, ..0) => None,
                (counted, value) => {
                    let mut ones = (0..127).filter(|place| value >> place & 1 == 1);
                    Some(match counted {
                        "count_ones" => ones.count() as i128,
                        "bit_length" => ones.next_back().map_or(0, |top| top + 1),
                        _ => ones.next().unwrap_or(0),
                    })
                }
            },
            Self::Choice(it) => {
                Some(it[if it[0].value(scope)? != 0 { 1 } else { 2 }].value(scope)?)
            }
            Self::In(element, set) => {
                let element = element.value(scope)?;
                Some(set.members(scope)?.contains(&element).into())
            }
            Self::PairIn(pairs) => {
                let pair = |[a, b]: &[Self; 2]| Ok((a.value(scope)?, b.value(scope)?));
                let pairs: Vec<_> = pairs.iter().map(pair).collect::<Result<_, Trouble>>()?;
                Some(pairs[1..].contains(&pairs[0]).into())
            }
            Self::Extreme("min", set) => set.members(scope)?.into_iter().min(),
            Self::Extreme(_, set) => set.members(scope)?.into_iter().max(),
        }
        .ok_or(Trouble::Arithmetic)
    }
}

impl Set {
    fn members(&self, scope: &Scope) -> Result<Vec<i128>, Trouble> {
        let small = |expr: &Expr| {
            Some(expr.value(scope)?).filter(|it| (-999..999).contains(it)).ok_or(Trouble::TooBig)
        };
        let divisors = |of: i128| (1..=of).filter(move |it| of % it == 0);
        Ok(match self {
            Self::Range(first, "..", end) => (small(first)?..small(end)?).collect(),
            Self::Range(first, _, last) => (small(first)?..=small(last)?).collect(),
            Self::Listed(elements) => {
                elements.iter().map(|it| it.value(scope)).collect::<Result<_, _>>()?
            }
            Self::Divisors(of) if small(of)? < 0 => return Err(Trouble::Arithmetic),
            Self::Divisors(of) => divisors(small(of)?).collect(),
            Self::Primes(most) => {
                (2..=small(most)?).filter(|&it| divisors(it).count() == 2).collect()
            }
            Self::Digits(number, base) => match (small(number)?, small(base)?) {
                (..0, _) | (_, ..2) => return Err(Trouble::Arithmetic),
                (number, base) => {
                    let places = (0..10).map(|place| base.pow(place));
                    places.filter(|&it| it <= number.max(1)).map(|it| number / it % base).collect()
                }
            },
            Self::Powers(base, most) => match (small(base)?, small(most)?) {
                (..1, _) => return Err(Trouble::Arithmetic),
                (base, most) => (0..10).map(|it| base.pow(it)).filter(|&it| it <= most).collect(),
            },
        })
    }
}

impl Rules {
    pub fn allows(&self, position: &[i128]) -> Result<bool, Trouble> {
        let scope = self.names.iter().copied().zip(position.iter().copied()).collect();
        self.condition.as_ref().map_or(Ok(true), |condition| Ok(condition.value(&scope)? != 0))
    }

    pub fn options(&self, position: &[u64]) -> Result<Options, Trouble> {
        let mut scope =
            self.names.iter().copied().zip(position.iter().map(|&it| it.into())).collect();
        let mut options = Vec::new();
        for rule in &self.rules {
            self.expand(rule, &rule.clauses, &mut scope, &mut options)?;
        }
        Ok(options)
    }

    fn expand(
        &self,
        rule: &Rule,
        clauses: &[Clause],
        scope: &mut Scope,
        options: &mut Options,
    ) -> Result<(), Trouble> {
        match clauses {
            [Clause::If(condition), ..] if condition.value(scope)? == 0 => {}
            [Clause::If(_), later @ ..] => self.expand(rule, later, scope, options)?,
            [Clause::For(name, set), later @ ..] => {
                for member in set.members(scope)? {
                    scope.push((name, member));
                    self.expand(rule, later, scope, options)?;
                    scope.pop();
                }
            }
            [] => {
                let part = |part: &Vec<Expr>| part.iter().map(|it| it.value(scope)).collect();
                let parts: Vec<Vec<i128>> =
                    rule.parts.iter().map(part).collect::<Result<_, _>>()?;
                let mut is_a_move = parts.iter().flatten().all(|&coordinate| coordinate >= 0);
                for part in &parts {
                    is_a_move = is_a_move && self.allows(part)?;
                }
                if is_a_move {
                    let narrow =
                        |part: &Vec<i128>| part.iter().map(|&it| it.try_into().ok()).collect();
                    let parts: Option<Vec<Position>> = parts.iter().map(narrow).collect();
                    options.push(parts.ok_or(Trouble::Arithmetic)?);
                }
            }
        }
        Ok(())
    }
}

fn list<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => write!(f, "{name}"),
            Self::Apply(name @ ("min" | "max" | "gcd" | "pow"), it) => {
                write!(f, "{name}({})", list(&**it))
            }
            Self::Apply(operator, it) => write!(f, "({} {operator} {})", it[0], it[1]),
            Self::Choice(it) => write!(f, "({} ? {} : {})", it[0], it[1], it[2]),
            Self::Prefix(operator, operand) => write!(f, "{operator}({operand})"),
            Self::In(element, set) => write!(f, "({element} in {set})"),
            Self::PairIn(pairs) => {
                let mut spelled = pairs.iter().map(|pair| format!("({})", list(pair)));
                write!(f, "({} in {{{}}})", spelled.next().unwrap(), list(spelled))
            }
            Self::Extreme(which, set) => write!(f, "{which}({set})"),
        }
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(first, dots, end) => write!(f, "{first}{dots}{end}"),
            Self::Listed(elements) => write!(f, "{{{}}}", list(elements)),
            Self::Divisors(of) => write!(f, "divisors({of})"),
            Self::Primes(most) => write!(f, "primes({most})"),
            Self::Digits(number, base) => write!(f, "digits({number}, {base})"),
            Self::Powers(base, most) => write!(f, "powers({base}, {most})"),
        }
    }
}

/// The rule text, so that a failing case can be pasted into the command.
impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.condition.iter().try_for_each(|condition| write!(f, "where {condition}; "))?;
        for Rule { parts, clauses } in &self.rules {
            let spelled = list(parts.iter().map(|part| format!("({})", list(part))));
            write!(
                f,
                "({}) -> {}",
                list(self.names),
                if parts.is_empty() { "[]" } else { &spelled }
            )?;
            clauses.iter().try_for_each(|clause| match clause {
                Clause::For(name, set) => write!(f, " for {name} in {set}"),
                Clause::If(condition) => write!(f, " if {condition}"),
            })?;
            f.write_str("; ")?;
        }
        Ok(())
    }
}
