//! Rule text to a tree.

mod lexer;
mod parameters;
mod parser;
mod resolve;

use self::parser::Parser;
use super::{Rules, Source};
use crate::base::Result;

pub(crate) use lexer::has_arrow;
pub use parameters::Parameters;

/// The rules that `text` spells, with the `parameters` filled in.
pub(crate) fn parse(text: &str, parameters: &Parameters) -> Result<Rules> {
    let mut rules = Parser::new(Source(text))?.rules()?;
    resolve::resolve(Source(text), &mut rules, parameters)?;
    Ok(rules)
}
