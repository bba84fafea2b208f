//! The one error type.

use std::fmt;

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
    message: String,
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
    /// More positions would be stored than [`Solver::max_positions`](crate::Solver::max_positions)
    /// allows.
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
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message }))
    }

    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    /// The same error, with one more sentence.
    pub(crate) fn adding(mut self, sentence: &str) -> Self {
        self.0.message = format!("{}. {sentence}", self.0.message);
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
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
