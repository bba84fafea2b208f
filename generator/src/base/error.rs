//! The one error type.

use std::fmt;

use super::space::count_of;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a game could not be read, solved or written out.
///
/// `Debug` prints the same message as `Display`, so a build script that fails with `?` or
/// `unwrap` reads well.
///
/// ```
/// use pregame_generator::{ErrorKind, Game, Solver};
///
/// let game: Game = "n -> n/2".parse()?;
/// let error = Solver::new(&game).table([10]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Cycle);
/// assert!(error.to_string().contains("0 -> 0"));
/// # Ok::<(), pregame_generator::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

// Boxed, so that a `Result` in the solver's inner loops fits in registers.
#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    /// The line, the column and the width in rule text.
    place: Option<[usize; 3]>,
    message: String,
    observation: Option<String>,
    /// The type whose methods raise the limits.
    solver: &'static str,
}

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Rule text, an octal code, a number or a parameter's value is malformed.
    Syntax,
    /// A parameter is missing, unused or of the wrong type.
    Parameter,
    /// A size, position or name makes no sense for this game.
    Argument,
    /// A rule overflowed or divided by zero.
    Arithmetic,
    /// A position can be reached from itself, so the game need not end.
    Cycle,
    /// More memory is needed than [`Solver::max_positions`](crate::Solver::max_positions) allows,
    /// or the method of that name on a `Retrograde`.
    PositionLimit,
    /// More work is needed than [`Solver::max_work`](crate::Solver::max_work) allows.
    WorkLimit,
    /// A limit that cannot be raised: the length or nesting of rule text, the machine's memory, or
    /// an answer that does not fit 64 bits.
    FixedLimit,
    /// A proof was needed, and none was found.
    Unproved,
    /// A file could not be written.
    Io,
    /// The listener of [`Solver::try_on_progress`](crate::Solver::try_on_progress) broke off.
    Cancelled,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, place: None, message, observation: None, solver: "Solver" }))
    }

    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    pub(crate) fn at(mut self, line: usize, column: usize, width: usize) -> Self {
        self.0.place = Some([line, column, width]);
        self
    }

    /// Says that its place is in some `text` other than the rules.
    pub(crate) fn within(mut self, text: &str) -> Self {
        let place = self.0.place.take().map(|[line, column, _]| match line {
            1 => format!(", column {column}"),
            _ => format!(", line {line}, column {column}"),
        });
        self.0.message = format!("{text}{}: {}", place.unwrap_or_default(), self.message());
        self
    }

    /// Adds a line to the message.
    pub(crate) fn noting(mut self, note: &str) -> Self {
        self.0.message = format!("{}\n{note}", self.message());
        self
    }

    /// The same error from a call that has no way to raise a limit.
    pub(crate) fn past_raising(mut self) -> Self {
        if self.is_over_budget() {
            self.0.kind = ErrorKind::FixedLimit;
        }
        self
    }

    /// Says which `work` met a limit that can be raised.
    pub(crate) fn during(mut self, work: &str) -> Self {
        if self.is_over_budget() {
            self.0.message = format!("{work} {}", self.message());
        }
        self
    }

    /// The same error from a `Retrograde` that had a limit of so many `bytes`.
    pub(crate) fn of_retrograde(mut self, bytes: u64) -> Self {
        if self.kind() == ErrorKind::PositionLimit {
            self.0.message = format!("met the memory limit of {}", count_of(bytes, "byte"));
        }
        self.0.solver = "Retrograde";
        self
    }

    pub(crate) fn having_observed(mut self, pattern: String) -> Self {
        self.0.observation = Some(pattern);
        self
    }

    /// Whether the solver's budget ran out, which a search may treat as its end.
    pub(crate) fn is_over_budget(&self) -> bool {
        matches!(self.kind(), ErrorKind::PositionLimit | ErrorKind::WorkLimit)
    }

    /// What went wrong, for a program to match on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, in words. `Display` adds the place, the observation, and the method that
    /// raises a limit.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line of the rule text that it points at, counted from 1.
    ///
    /// ```
    /// let error = "n -> n-1\nn -> n $ 2".parse::<pregame_generator::Game>().unwrap_err();
    /// assert_eq!((error.line(), error.column()), (Some(2), Some(8)));
    /// ```
    pub fn line(&self) -> Option<usize> {
        self.0.place.map(|[line, ..]| line)
    }

    /// The column in that [`line`](Self::line), in characters counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.map(|[_, column, _]| column)
    }

    /// How many characters it points at. It is for the project's page, and may change in any release.
    #[doc(hidden)]
    pub fn width(&self) -> Option<usize> {
        self.0.place.map(|[.., width]| width)
    }

    /// The pattern that was observed on the way to a limit, in words. If there is one,
    /// [`Solver::trust_observed`](crate::Solver::trust_observed) would answer from it.
    pub fn observation(&self) -> Option<&str> {
        self.0.observation.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some([line, column, _]) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())?;
        let solver = self.0.solver;
        match self.kind() {
            ErrorKind::PositionLimit => write!(f, ", which `{solver}::max_positions` raises")?,
            ErrorKind::WorkLimit => write!(f, ", which `{solver}::max_work` raises")?,
            _ => {}
        }
        self.observation().map_or(Ok(()), |pattern| write!(f, ". {pattern}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// `None` for work that met a limit, where there is another way.
pub(crate) fn unless_over_budget<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(limit) if limit.is_over_budget() => Ok(None),
        other => other.map(Some),
    }
}
