//! The rule language: text is parsed, resolved, and run.

pub(crate) mod arithmetic;
mod assignment;
mod batch;
pub(crate) mod bounds;
mod catalogue;
mod index;
mod kernels;
pub(crate) mod lanes;
mod lexer;
mod literal;
pub(crate) mod members;
mod parameters;
mod parser;
mod program;
mod resolve;
pub(crate) mod rows;
pub(crate) mod scalar;
mod sets;
mod source;
pub(crate) mod takes;
pub(crate) mod tree;

use std::sync::Arc;

pub use parameters::Parameters;
use parser::Parser;
pub(crate) use program::Program;
use source::Source;

use crate::error::Result;
use crate::game::{Game, Shape};
use crate::relation::Relation;
use crate::shapes;

impl Game {
    /// A game from rule text, which `docs/rules.md` in the repository describes.
    ///
    /// # Errors
    ///
    /// If the text is malformed, longer than 1 MiB or nested more than 100 deep, or if a parameter
    /// is missing, unused or of the wrong type. The message points into the text.
    ///
    /// ```
    /// use pregame_generator::{Game, Parameters, Solver};
    ///
    /// let parameters = Parameters::new().integer("k", 3);
    /// let game = Game::rules("n -> n-s for s in {1, 2, k}", &parameters)?;
    /// assert_eq!(Solver::new(&game).table([10])?.get([7]), Some(3));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn rules(text: &str, parameters: &Parameters) -> Result<Self> {
        let mut rules = Parser::new(Source(text))?.rules()?;
        resolve::resolve(Source(text), &mut rules, parameters)?;
        let mut description = text.trim().to_owned();
        for (name, value) in parameters.iter() {
            description += &format!("\n# with {name} = {value}");
        }
        let names = rules.rules[0].names.iter().map(|&name| Source(text).text(name).to_owned());
        let names = names.collect();
        Ok(Self::of_program(&description, names, Program { text: text.to_owned(), rules }))
    }

    pub(crate) fn of_program(description: &str, names: Vec<String>, program: Program) -> Self {
        let relation = Relation::of(&program.rules);
        let shape = relation.as_ref().and_then(shapes::read).unwrap_or(Shape::Unknown);
        let program = Arc::new(program);
        let game = Self::assemble(description, names.len(), program.clone(), shape);
        game.typed_as(names, program, relation)
    }
}
