//! Why a command stops early, and the exit status that says so.

use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Nobody is reading the answers any more.
    ClosedPipe,
    Io(String),
    /// Bad input or usage.
    Input(String),
    /// The question is valid, but past a limit or with no sure answer.
    Limit(String),
}

impl Failure {
    /// The same failure, with one more line if it is about a limit.
    pub fn advising(self, advice: &str) -> Self {
        match self {
            Self::Limit(message) => Self::Limit(format!("{message}\n{advice}")),
            other => other,
        }
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Io(_) => 1,
            Self::Input(_) => 2,
            Self::Limit(_) => 3,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClosedPipe => f.write_str("the output was closed"),
            Self::Io(message) | Self::Input(message) | Self::Limit(message) => f.write_str(message),
        }
    }
}

/// For `?` on writes to standard output. Errors on files are given their file's name instead.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Io(format!("cannot write to standard output: {cause}")),
        }
    }
}
