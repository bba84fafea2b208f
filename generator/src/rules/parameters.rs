//! Values for the names that rules leave open.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::lexer::is_name;
use super::parser::Parser;
use super::resolve::constant_value;
use super::rows::Rows;
use super::source::Source;
use crate::error::{Error, ErrorKind, Result};
use crate::space::{join, spell};

/// The integers and sets that rule text refers to by name: see [`Game::rules`](crate::Game::rules).
///
/// ```
/// use pregame_generator::Parameters;
///
/// let typed = Parameters::new().assign("k = 3")?.assign("S = {1, 3, 4}")?;
/// assert_eq!(typed, Parameters::new().integer("k", 3).set_of("S", [1, 3, 4]));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parameters(BTreeMap<String, Parameter>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Parameter {
    Integer(i128),
    Set(Arc<Rows>),
}

impl Parameters {
    /// No parameters.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `name` an integer, in place of any value that it had.
    #[must_use]
    pub fn integer(mut self, name: &str, value: impl Into<i128>) -> Self {
        self.0.insert(name.to_owned(), Parameter::Integer(value.into()));
        self
    }

    /// Gives `name` a set of integers, in place of any value that it had.
    #[must_use]
    pub fn set_of(
        mut self,
        name: &str,
        members: impl IntoIterator<Item = impl Into<i128>>,
    ) -> Self {
        let rows = Rows::new(members.into_iter().map(|member| [member.into()]).collect());
        self.0.insert(name.to_owned(), Parameter::Set(Arc::new(rows)));
        self
    }

    /// Adds a parameter from text such as `k=3`, `S={1,3,4}` or `L={(1,-2),(-2,1)}`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or the name already has a value.
    pub fn assign(mut self, assignment: &str) -> Result<Self> {
        let parts = assignment.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        let Some((name, value)) = parts.filter(|(name, _)| is_name(name)) else {
            let message = "expected a name, `=` and a value, like `k=3` or `S={1,3,4}`";
            return Err(Error::new(ErrorKind::Syntax, message));
        };
        let value = constant_value(Source(value), Parser::new(Source(value))?.value()?)?;
        if self.0.insert(name.to_owned(), value).is_some() {
            let message = format!("the parameter `{name}` is given twice");
            return Err(Error::new(ErrorKind::Parameter, message));
        }
        Ok(self)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Parameter> {
        self.0.get(name)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &Parameter)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Set(rows) => {
                let columns = 0..rows.width().unwrap_or(0);
                let member =
                    |row| spell(&Vec::from_iter(columns.clone().map(|at| rows.get(row, at))));
                write!(f, "{{{}}}", join((0..rows.len()).map(member), ", "))
            }
        }
    }
}
