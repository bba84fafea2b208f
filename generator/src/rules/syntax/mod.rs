//! Rule text to a tree.

mod lexer;
mod parameters;
mod parser;
mod resolve;

use self::parser::Parser;
use super::{Expr, Rules, Source};
use crate::base::Result;

pub(crate) use lexer::has_arrow;
pub use parameters::Parameters;

/// The rules that `text` spells, with the `parameters` filled in.
pub(crate) fn parse(text: &str, parameters: &Parameters) -> Result<Rules> {
    let mut rules = Parser::new(Source(text))?.rules()?;
    resolve::resolve(Source(text), &mut rules, parameters)?;
    Ok(rules)
}

/// The conditions of the `where` statements in the rules `text`, with `names` as for a [`formula`].
pub(crate) fn wheres(text: &str, names: &[&str], parameters: &Parameters) -> Result<Vec<Expr>> {
    let mut wheres = Parser::new(Source(text))?.rules()?.wheres;
    wheres.iter_mut().try_for_each(|it| resolve::formula(Source(text), it, names, parameters))?;
    Ok(wheres)
}

/// The expression that `text` spells. Each of the `names` has its place as its slot, and hides a
/// parameter.
pub(crate) fn formula(text: &str, names: &[&str], parameters: &Parameters) -> Result<Expr> {
    let mut formula = Parser::new(Source(text))?.formula()?;
    resolve::formula(Source(text), &mut formula, names, parameters)?;
    Ok(formula)
}
