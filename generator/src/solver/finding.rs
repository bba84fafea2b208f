//! What became of a claim, or of the search for a formula: for a program, in words, and as code.

use std::fmt;

use super::Status;
use crate::base::{Error, ErrorKind, Result, Size};
use crate::emit::{Comment, Language, RustCode};
use crate::formula::code::Function;
use crate::table::Maker;

/// A formula and how sure it is, from [`Solver::check`](crate::Solver::check) or
/// [`Solver::explain`](crate::Solver::explain). `Display` says it in words.
#[derive(Clone)]
#[must_use = "a claim that is refuted is no error: look at its `status`"]
pub struct Finding {
    pub(super) status: Status,
    pub(super) words: String,
    pub(super) formula: Option<String>,
    pub(super) searched: Option<Size>,
    pub(super) counterexample: Option<Vec<u128>>,
    pub(super) parameters: Vec<(String, i64)>,
    pub(super) fails_for: Vec<(String, i64)>,
    /// Or why the formula may not be emitted.
    pub(super) function: Result<Function>,
    /// What the function gives.
    pub(super) meaning: &'static str,
    pub(super) rules: String,
    pub(super) maker: Maker,
}

impl Finding {
    /// How sure it is. [`Status::Proved`] covers the free parameters' ranges, and no more.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The formula that was checked or found, as rule text.
    pub fn formula(&self) -> Option<&str> {
        self.formula.as_deref()
    }

    /// The size within which an observed formula was tried, for each value of the free parameters.
    pub fn searched(&self) -> Option<&[u64]> {
        self.searched.as_ref().map(Size::sides)
    }

    /// A position at which a refuted claim is wrong. It may lie beyond 64 bits.
    pub fn counterexample(&self) -> Option<&[u128]> {
        self.counterexample.as_deref()
    }

    /// The least values of the free parameters for which a refuted claim was found wrong.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = (&str, i64)> {
        self.parameters.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// Values of the free parameters, beyond their ranges, for which a formula that was found is known
    /// to be wrong. It then fits the ranges only by accident. That there are none proves nothing.
    pub fn fails_for(&self) -> impl ExactSizeIterator<Item = (&str, i64)> {
        self.fails_for.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// Names `command` in the comment of emitted code. It is for the project's command, and may change
    /// in any release.
    #[doc(hidden)]
    pub fn made_by(self, command: impl Into<String>) -> Self {
        Self { maker: Maker::Command(command.into()), ..self }
    }

    /// The formula as a Rust function called `name`, with no data. It takes the coordinates and then
    /// the free parameters, and returns what a table would: the value, or 0 for a loss and 1 for a
    /// win. That is an `Option` if `where` or the condition rules out some positions.
    ///
    /// # Errors
    ///
    /// If `name` is not a plain identifier, the claim was refuted, or no formula was found.
    /// [`ErrorKind::Unproved`] if it was only observed, unless
    /// [`Solver::trust_observed`](crate::Solver::trust_observed) was set.
    ///
    /// ```
    /// use pregame_generator::{Game, Solver};
    ///
    /// let code = Solver::new(&Game::subtraction([1, 2, 3])?).explain()?.rust("grundy")?;
    /// assert!(code.to_string().ends_with("pub const fn grundy(n: u64) -> u64 {\n    n % 4\n}\n"));
    /// # Ok::<(), pregame_generator::Error>(())
    /// ```
    pub fn rust(&self, name: &str) -> Result<RustCode> {
        self.function(Language::Rust, name)?.rust(name, &self.comment("rust", name))
    }

    /// The same in C++17. The function returns -1 where there is no value, or it does not fit.
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn cpp(&self, name: &str) -> Result<String> {
        self.function(Language::Cpp, name)?.cpp(name, &self.comment("cpp", name))
    }

    /// The same in Python 3. The function returns `None` where there is no value.
    ///
    /// # Errors
    ///
    /// As for [`rust`](Self::rust).
    pub fn python(&self, name: &str) -> Result<String> {
        self.function(Language::Python, name)?.python(name, &self.comment("python", name))
    }

    fn function(&self, language: Language, name: &str) -> Result<&Function> {
        language.check_name(name)?;
        self.function.as_ref().map_err(Error::clone)
    }

    fn comment(&self, method: &str, name: &str) -> Comment {
        let command = match &self.maker {
            Maker::Command(command) => command.clone(),
            Maker::Call(call) => format!("{call}?.{method}({name:?})"),
        };
        Comment::new(self.meaning, &command, &self.rules)
            .adding("What is known:", &self.words.replace('`', "'"))
    }
}

/// Why no code is written for what these `words` say.
pub(super) fn refusal(status: Status, words: &str) -> Error {
    let (kind, cause) = match status {
        Status::Refuted => (ErrorKind::Argument, "the formula is wrong"),
        Status::Observed => (ErrorKind::Unproved, "the formula is not proved"),
        _ => (ErrorKind::Unproved, "there is no formula to write"),
    };
    Error::new(kind, format!("{cause}. {words}"))
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl fmt::Debug for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Finding").field(&self.words).finish()
    }
}
