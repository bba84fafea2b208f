//! Answers in the languages of other provers.

use super::{Claim, Pattern, Solver};
use crate::base::{Error, ErrorKind, Result};
use crate::certificate::{self, Answer, beyond};
use crate::formula::Family;
use crate::moves::Subject;
use crate::proof::automaton::Logic;
use crate::proof::claim::patterns::formula_of;
use crate::rules::analysis::obstacles;
use crate::rules::{Binary, Expr, Source};
use crate::table::automaton::Numeration;

impl Solver<'_> {
    /// A program for [MONA](https://www.brics.dk/mona/) that states the rules and a claim. MONA finds
    /// it valid just if the claim is right at every position, so this does not check the claim.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check). [`ErrorKind::Unproved`] if the rules or the claim are not
    /// linear, or nothing shows that play ends; or if the claim does not by itself solve one game:
    /// with a free parameter or a condition, or for the losses of a game that splits.
    ///
    /// ```
    /// use pregame_generator::{Claim, Game, Solver};
    ///
    /// let program = Solver::new(&Game::subtraction([1, 2])?).mona_for_claim(Claim::Value("n % 3"))?;
    /// assert!(program.ends_with("play_ends & solves;\n"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn mona_for_claim(&self, claim: Claim<'_>) -> Result<String> {
        let (subject, text) = self.read(claim)?;
        self.ask(subject, |question| {
            let (mut family, meter) = (Family::new(*question, &self.scope)?, &mut self.meter());
            let formula = family.formula(text)?;
            if !self.scope.free.is_empty() {
                return Err(beyond("it speaks of one game, so each parameter needs a value"));
            }
            if self.scope.condition.is_some() {
                return Err(beyond("a claim under a condition does not by itself solve the game"));
            }
            family.require_values(text, meter)?;
            if let Some(span) = obstacles::in_expr(&formula, u128::MAX) {
                return Err(beyond(&format!(
                    "{} in the formula is not linear",
                    Source(text).quoted(span)
                )));
            }
            certificate::mona(
                self.game,
                subject,
                &Answer::Formula(&formula),
                &family.statement(text),
                meter,
            )
        })
    }

    /// The same for a `pattern` that this solver found.
    ///
    /// # Errors
    ///
    /// As for [`mona_for_claim`](Self::mona_for_claim). [`ErrorKind::Unproved`] also if no pattern
    /// was found, or its digits are neither in base 2 nor in Zeckendorf's numeration.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let wythoff: Game = "wythoff".parse()?;
    /// let solver = Solver::new(&wythoff).outcomes(true);
    /// assert!(solver.mona_for_pattern(&solver.pattern()?)?.contains("pred lost(var2 x_0, var2 y_0)"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn mona_for_pattern(&self, pattern: &Pattern) -> Result<String> {
        let (subject, layout) = (pattern.origin.subject, self.own(pattern, "MONA")?);
        if subject == Subject::Values && !self.game.has_values() {
            return Err(of_another_game());
        }
        let formula;
        let answer = match pattern.automaton() {
            Some(automaton) => Answer::Automaton(automaton),
            None => {
                let value = self.formula_of(pattern)?;
                formula =
                    if subject == Subject::Values { value } else { value.then(Binary::Equal, 0) };
                Answer::Formula(&formula)
            }
        };
        certificate::mona(self.game, subject, &answer, &layout.in_words(), &mut self.meter())
    }

    /// A `pattern` of this game, proved or not, as a word automaton for
    /// [Walnut](https://cs.uwaterloo.ca/~shallit/walnut.html). It gives what a table would, and -1 or
    /// nothing for an excluded position. Where a value is 64 or more, the value is one more index,
    /// and it gives 1 for the right one. A period or a fold is read in base 2.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unproved`] if no pattern was found, or Walnut lacks its numeration; or a limit.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let wythoff: Game = "wythoff".parse()?;
    /// let solver = Solver::new(&wythoff).outcomes(true);
    /// assert!(solver.walnut_for_pattern(&solver.pattern()?)?.starts_with("msd_fib msd_fib\n\n0 0\n0 0 -> 0\n"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn walnut_for_pattern(&self, pattern: &Pattern) -> Result<String> {
        self.own(pattern, "Walnut")?;
        if pattern.origin.rules != self.game.to_string() {
            return Err(of_another_game());
        }
        let text = match pattern.automaton() {
            Some(automaton) => automaton.walnut(),
            None => {
                let mut logic = Logic { numeration: Numeration::BINARY, meter: &mut self.meter() };
                let made = logic.automaton_of(
                    &self.formula_of(pattern)?,
                    &self.game.domain(),
                    self.game.dimensions(),
                );
                made.map_err(|error| error.during("making an automaton of the pattern"))?.walnut()
            }
        };
        text.map_err(|cause| {
            Error::new(
                ErrorKind::Unproved,
                format!("no automaton for Walnut can be written: {cause}"),
            )
        })
    }

    fn own<'p>(
        &self,
        pattern: &'p Pattern,
        reader: &str,
    ) -> Result<&'p dyn crate::table::PatternLayout> {
        match pattern.layout() {
            Some(layout) if layout.dimensions() == self.game.dimensions() => Ok(&**layout),
            Some(_) => Err(of_another_game()),
            None => Err(Error::new(
                ErrorKind::Unproved,
                format!("there is no pattern to give {reader}. {pattern}"),
            )),
        }
    }

    fn formula_of(&self, pattern: &Pattern) -> Result<Expr> {
        let axes = Vec::from_iter(0..self.game.dimensions());
        let formula = pattern.layout().and_then(|layout| formula_of(&**layout, &axes));
        formula.ok_or_else(|| {
            Error::new(
                ErrorKind::Unproved,
                "the pattern has too many different values to be written out",
            )
        })
    }
}

fn of_another_game() -> Error {
    Error::argument("the pattern is that of another game")
}
