//! Parameters that are given as text.

use std::sync::Arc;

use super::lexer::{is_name, number};
use super::parameters::{Parameter, Parameters};
use super::parser::{Parser, Value};
use super::resolve::constant;
use crate::base::error::{Error, ErrorKind, Result};
use crate::rules::rows::Rows;
use crate::rules::source::Source;
use crate::rules::tree::Expr;

impl Parameters {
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
