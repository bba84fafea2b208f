//! What a pattern says of itself where it is a digit automaton.

use super::pattern::Pattern;
use crate::table::automaton::Automaton;

impl Pattern {
    /// The digits that the pattern reads, if it is an automaton: `base K`, `zeckendorf`, or
    /// `recurrence A,B` for the places `U(i+1) = A*U(i) + B*U(i-1)` that start 1, `A + 1`.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let pattern = Solver::new(&"wythoff".parse::<Game>()?).outcomes(true).pattern()?;
    /// assert_eq!(pattern.numeration().as_deref(), Some("zeckendorf"));
    /// assert_eq!(pattern.states(), Some(14));
    /// assert!(pattern.dot().unwrap().starts_with("digraph"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn numeration(&self) -> Option<String> {
        Some(self.automaton()?.numeration.to_string())
    }

    /// How many states it has, if it is an automaton.
    pub fn states(&self) -> Option<u64> {
        Some(self.automaton()?.states() as u64)
    }

    /// A drawing in Graphviz's language, if it is an automaton.
    pub fn dot(&self) -> Option<String> {
        Some(self.automaton()?.dot())
    }

    pub(super) fn automaton(&self) -> Option<&Automaton> {
        self.as_form()
    }
}
