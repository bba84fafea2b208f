//! The rule language: text is parsed, resolved, searched for a known shape, and run.

mod arithmetic;
mod batch;
mod catalogue;
mod kernels;
mod lexer;
mod members;
mod parameters;
mod parser;
mod program;
mod recognise;
mod resolve;
mod rows;
mod scalar;
mod source;
mod tree;

pub use parameters::Parameters;
use parser::Parser;
use program::Program;
use source::Source;

use crate::error::Result;
use crate::game::{Game, Shape};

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
        let shape = recognise::recognise(&rules).unwrap_or(Shape::Unknown);
        let mut description = text.trim().to_owned();
        for (name, value) in parameters.iter() {
            description += &format!("\n# with {name} = {value}");
        }
        let names = rules.rules[0].names.iter().map(|&name| Source(text).text(name).to_owned());
        let names: Vec<String> = names.collect();
        let program = Program { text: text.to_owned(), rules };
        Ok(Self::assemble(&description, names.len(), program, shape).with_coordinate_names(names))
    }
}
