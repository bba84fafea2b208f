//! Values for the names that rules leave open.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::lexer::{is_name, number};
use super::parser::{Parser, Value};
use super::resolve::{OpenName, constant, open_names};
use crate::base::{Error, ErrorKind, MAX_DIMENSIONS, Result, join, spell};
use crate::rules::{Expr, Rows, Source};

/// The most members of a set that a game's description spells.
const MOST_SPELLED: usize = 1000;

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
    Range { first: i128, end: i128, includes_end: bool },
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

    /// Adds a set of tuples, such as the edges of a graph. Tuples of one are a set of integers.
    ///
    /// # Errors
    ///
    /// Unless the tuples all have the same 1 to 8 items, or if the name already has a value.
    ///
    /// ```
    /// use pregame_generator::{Game, Parameters, Solver};
    ///
    /// let parameters = Parameters::new().set_of_tuples("E", [[0, 1], [0, 2], [1, 2]])?;
    /// let game = Game::rules("n -> b for (a, b) in E if a == n", &parameters)?;
    /// assert_eq!(Solver::new(&game).value([[0]])?.value, 2);
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn set_of_tuples<T: Copy + Into<i128>>(
        self,
        name: &str,
        tuples: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<Self> {
        let (mut items, mut width) = (Vec::new(), None);
        for tuple in tuples {
            let tuple = tuple.as_ref();
            let width = *width.get_or_insert(tuple.len());
            if tuple.len() != width || !(1..=MAX_DIMENSIONS).contains(&width) {
                let message = format!(
                    "the tuples of `{name}` must all have the same 1 to {MAX_DIMENSIONS} items"
                );
                return Err(Error::new(ErrorKind::Parameter, message));
            }
            items.extend(tuple.iter().map(|&item| item.into()));
        }
        let rows = match width {
            // The edges of a graph may be millions, and sort faster where they lie.
            Some(2) => Rows::new(items.as_chunks::<2>().0.to_vec()),
            _ => Rows::new(items.chunks(width.unwrap_or(1)).collect()),
        };
        self.with_new(name, Parameter::Set(Arc::new(rows)))
    }

    pub(super) fn with_new(mut self, name: &str, value: Parameter) -> Result<Self> {
        if self.0.insert(name.to_owned(), value).is_some() {
            let message = format!("the parameter `{name}` is given twice");
            return Err(Error::new(ErrorKind::Parameter, message));
        }
        Ok(self)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Parameter> {
        self.0.get(name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &impl fmt::Display)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The parameters of the `rules`, each with the width of its members if it is a set. It is for the
    /// project's page, and may change in any release.
    #[doc(hidden)]
    pub fn wanted_by(rules: &str) -> Result<Vec<OpenName>> {
        open_names(Source(rules), Parser::new(Source(rules))?.rules()?)
    }

    /// A number as rule text spells it, with no sign: `1000`, `1_000` or `1e3`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Arithmetic`] if it does not fit, and [`ErrorKind::Syntax`] if it is no number.
    ///
    /// ```
    /// use pregame_generator::Parameters;
    ///
    /// assert_eq!(Parameters::parse_number("2_5e2"), Ok(2500));
    /// ```
    pub fn parse_number(text: &str) -> Result<i128> {
        number(text)
    }

    /// Adds a parameter from text such as `k=3`, `S={1,3,4}`, `S=1..=1e9` or `L={(1,-2),(-2,1)}`.
    /// A range stays one, however long it is.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or the name already has a value.
    pub fn assign(self, assignment: &str) -> Result<Self> {
        let parts = assignment.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        let Some((name, value)) = parts.filter(|(name, _)| is_name(name)) else {
            let message = "expected a name, `=` and a value, like `k=3`, `S={1,3,4}` or `S=1..=3`";
            return Err(Error::new(ErrorKind::Syntax, message));
        };
        self.with_new(name, parameter(Source(value))?)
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
                let spelled = join((0..rows.len().min(MOST_SPELLED)).map(member), ", ");
                match rows.len() {
                    0..=MOST_SPELLED => write!(f, "{{{spelled}}}"),
                    len => write!(f, "{len} members, {{{spelled}, ...}}"),
                }
            }
            Self::Range { first, end, includes_end } => {
                write!(f, "{first}{}{end}", if *includes_end { "..=" } else { ".." })
            }
        }
    }
}

fn parameter(source: Source<'_>) -> Result<Parameter> {
    let constant = |expr: Expr| constant(source, expr);
    Ok(match Parser::new(source)?.value()? {
        Value::Integer(expr) => Parameter::Integer(constant(expr)?),
        Value::Range { first, end, includes_end } => {
            Parameter::Range { first: constant(first)?, end: constant(end)?, includes_end }
        }
        Value::Set(elements) => {
            let member = |tuple: Vec<Expr>| tuple.into_iter().map(constant).collect();
            let members: Vec<Vec<i128>> =
                elements.into_iter().map(member).collect::<Result<_>>()?;
            Parameter::Set(Arc::new(Rows::new(members)))
        }
    })
}
