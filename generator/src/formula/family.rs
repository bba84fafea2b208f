//! The games that one formula is to cover.

use std::ops::RangeInclusive;

use super::code::Function;
use super::instance::Instance;
use crate::base::{Error, ErrorKind, Result, join};
use crate::methods::Question;
use crate::rules::syntax::{self, Parameters};
use crate::rules::{Binary, Expr};

const MOST_INSTANCES: u128 = 10_000;
const MOST_WIDENING: u64 = 40;
const MOST_FREE: usize = 8;

pub(super) const FORMULA: &str = "the formula";
pub(super) const CONDITION: &str = "the condition";

/// Where a formula is to hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub free: Vec<(String, RangeInclusive<i64>)>,
    pub condition: Option<String>,
}

pub(crate) struct Family<'a> {
    /// Its game is the one that the caller gave, which need not be an instance.
    pub question: Question<'a>,
    pub scope: &'a Scope,
    /// The coordinates' names, and then the free parameters'. Each has its place as its slot.
    pub names: Vec<&'a str>,
    /// In the order of their parameters, without those that the condition plainly rules out.
    pub(super) instances: Vec<Instance>,
    /// Values outside the free ranges, for which the formula that was found is wrong.
    pub fails_beyond: Option<Vec<i64>>,
    /// Whether the search for a formula stopped at the limit.
    pub(super) ran_out_of_work: bool,
}

impl Scope {
    /// The free ranges in words, such as `K from 1 to 30`.
    pub fn ranges(&self) -> String {
        let range = |(name, it): &(String, RangeInclusive<i64>)| {
            format!("{name} from {} to {}", it.start(), it.end())
        };
        join(self.free.iter().map(range), " and ")
    }

    /// The same, with each range up to twice as long.
    pub(super) fn widened(&self) -> Self {
        let widened = |(name, range): &(String, RangeInclusive<i64>)| {
            let more = range
                .end()
                .abs_diff(*range.start())
                .min(MOST_WIDENING / self.free.len().pow(2) as u64)
                + 1;
            (name.clone(), *range.start()..=range.end().saturating_add_unsigned(more))
        };
        Self { free: self.free.iter().map(widened).collect(), ..self.clone() }
    }

    pub(super) fn has(&self, values: &[i64]) -> bool {
        self.free.iter().zip(values).all(|((_, range), value)| range.contains(value))
    }

    /// Each combination of the free parameters' values, in order.
    fn combinations(&self) -> Result<Vec<Vec<i64>>> {
        let mut all = vec![Vec::new()];
        for (name, range) in &self.free {
            if range.is_empty() {
                let message = format!("the range of `{name}` is empty: give its least value first");
                return Err(Error::argument(message));
            }
            let count = u128::from(range.end().abs_diff(*range.start())) + 1;
            if count * all.len() as u128 > MOST_INSTANCES || self.free.len() > MOST_FREE {
                let message = format!(
                    "the free parameters are past the limit of {MOST_FREE} names and \
                     {MOST_INSTANCES} combinations"
                );
                return Err(Error::new(ErrorKind::FixedLimit, message));
            }
            let longer = |first: &Vec<i64>| {
                Vec::from_iter(range.clone().map(|it| [first, &[it][..]].concat()))
            };
            all = all.iter().flat_map(longer).collect();
        }
        Ok(all)
    }
}

impl<'a> Family<'a> {
    pub fn new(question: Question<'a>, scope: &'a Scope) -> Result<Self> {
        let mut names = Vec::from_iter(question.game.coordinate_names());
        for (name, _) in &scope.free {
            if names.contains(&name.as_str()) {
                let message =
                    format!("`{name}` cannot be free: it is a coordinate, or is free already");
                return Err(Error::new(ErrorKind::Parameter, message));
            }
            names.push(name);
        }
        let mut family = Self {
            question,
            scope,
            names,
            instances: Vec::new(),
            fails_beyond: None,
            ran_out_of_work: false,
        };
        family.condition()?;
        for values in scope.combinations()? {
            let each = scope.free.iter().zip(&values);
            let parameters = each
                .fold(question.game.parameters(), |all, ((name, _), &it)| all.integer(name, it));
            let game = match scope.free[..] {
                [] => question.game.clone(),
                _ => question.game.with_parameters(&parameters)?,
            };
            let condition = family.read(
                CONDITION,
                scope.condition.as_deref().unwrap_or("1"),
                Some(&parameters),
            )?;
            family.instances.extend(Instance::new(game, values, parameters, condition));
        }
        Ok(family)
    }

    /// `text` with the free parameters as variables.
    pub fn formula(&self, text: &str) -> Result<Expr> {
        self.read(FORMULA, text, None)
    }

    /// The function that gives what the formula `text` says.
    pub fn function(&self, text: &str) -> Result<Function> {
        let game = self.question.game;
        let wheres =
            game.program().map(|it| syntax::wheres(&it.text, &self.names, &game.parameters()));
        let conditions = wheres.transpose()?.into_iter().flatten().chain([self.condition()?]);
        let signs = self.scope.free.iter().map(|it| *it.1.start() < 0);
        let signs = std::iter::repeat_n(false, game.dimensions()).chain(signs);
        Ok(Function {
            arguments: self.names.iter().map(|&it| it.to_owned()).zip(signs).collect(),
            scope: conditions.fold(1.into(), |all, it| all.then(Binary::And, it.truth())),
            formula: self.formula(text)?,
            subject: self.question.subject,
        })
    }

    /// The game's description, without the values that it was given for the free parameters.
    pub fn rules(&self) -> String {
        let is_free = |line: &&str| {
            self.scope.free.iter().any(|it| line.starts_with(&format!("# with {} = ", it.0)))
        };
        join(self.question.game.to_string().lines().filter(|line| !is_free(line)), "\n")
    }

    /// Whether the condition allows a position that was solved.
    pub(super) fn has_positions(&self) -> bool {
        self.instances.iter().any(|instance| {
            let mut has_one = false;
            _ = instance.each_solved(&mut |_, _| {
                has_one = true;
                Ok(())
            });
            has_one
        })
    }

    /// With the free parameters as variables.
    fn condition(&self) -> Result<Expr> {
        self.read(CONDITION, self.scope.condition.as_deref().unwrap_or("1"), None)
    }

    /// With the `parameters` of an instance, the free ones are constants.
    pub(super) fn read(
        &self,
        role: &str,
        text: &str,
        parameters: Option<&Parameters>,
    ) -> Result<Expr> {
        let read = match parameters {
            Some(given) => {
                syntax::formula(text, &self.names[..self.question.game.dimensions()], given)
            }
            None => syntax::formula(text, &self.names, &self.question.game.parameters()),
        };
        read.map_err(|error| error.within(role))
    }

    /// The free parameters' names, with the `values` of an instance.
    pub fn named(&self, values: &[i64]) -> Vec<(String, i64)> {
        self.scope.free.iter().zip(values).map(|((name, _), &it)| (name.clone(), it)).collect()
    }

    /// Says which instance an error is about.
    pub(super) fn blame(&self, index: usize, error: Error) -> Error {
        let named = self.named(&self.instances[index].values);
        match error.is_over_budget() {
            _ if named.is_empty() || error.kind() == ErrorKind::Cancelled => error,
            true => error.during(&format!("for {}, the game", assignments(&named))),
            false => error.noting(&format!("This is for {}.", assignments(&named))),
        }
    }

    /// Whether a position that was solved is drawn.
    pub fn has_draws(&self) -> bool {
        let has_draws =
            |it: &Instance| it.solved.as_ref().is_some_and(|it| it.max_value() == Some(2));
        self.question.game.convention().draws && self.instances.iter().any(has_draws)
    }
}

/// Such as `L = 2, R = 5`.
pub(super) fn assignments(named: &[(String, i64)]) -> String {
    join(named.iter().map(|(name, value)| format!("{name} = {value}")), ", ")
}
