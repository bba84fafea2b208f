//! Why a question about a game has no answer, and what would help.

use pregame_generator::{Error, ErrorKind};
use serde::Serialize;

use crate::internal::failure::Failure;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    /// The cause, which names no flag.
    pub failure: Failure,
    /// The line, the column and the width of what it points at in rule text.
    pub place: Option<[usize; 3]>,
    pub remedies: Vec<Remedy>,
}

/// The command spells each as a flag, and the page as a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    MorePositions,
    MoreWork,
    AskOutcomes,
    TrustPattern,
    TrustFormula,
    GiveSize,
    WriteTable,
    ReadAsLosses,
    GiveParameters,
    DropBest,
}

impl Refusal {
    /// `origin` names the text that the error is about.
    pub fn of(error: &Error, origin: Option<&str>) -> Self {
        let line_and_column = error.line().zip(error.column());
        let spelled = line_and_column.map(|(line, column)| format!("line {line}, column {column}"));
        let spelled = Vec::from_iter(origin.into_iter().chain(spelled.as_deref())).join(", ");
        let mut message =
            format!("{spelled}{}{}", if spelled.is_empty() { "" } else { ": " }, error.message());
        message.extend(error.observation().map(|pattern| format!(".\n{pattern}")));
        let (failure, remedy) = match error.kind() {
            ErrorKind::PositionLimit => (Failure::Limit(message), Some(Remedy::MorePositions)),
            ErrorKind::WorkLimit => (Failure::Limit(message), Some(Remedy::MoreWork)),
            ErrorKind::FixedLimit | ErrorKind::Unproved => (Failure::Limit(message), None),
            ErrorKind::Io => (Failure::Io(message), None),
            ErrorKind::Parameter => (Failure::Input(message), Some(Remedy::GiveParameters)),
            _ => (Failure::Input(message), None),
        };
        let trust = error.observation().map(|_| Remedy::TrustPattern);
        let place = line_and_column.zip(error.width());
        Self {
            failure,
            place: place.map(|((line, column), width)| [line, column, width]),
            remedies: trust.into_iter().chain(remedy).collect(),
        }
    }

    /// The same refusal, with one more remedy if it is about a limit.
    pub fn advising(mut self, remedy: Remedy) -> Self {
        if matches!(self.failure, Failure::Limit(_)) {
            self.remedies.push(remedy);
        }
        self
    }
}

impl Remedy {
    fn as_flag(self) -> &'static str {
        match self {
            Self::MorePositions => {
                "--max-positions raises this limit, which helps if the game ends and the memory is there."
            }
            Self::MoreWork => "--max-work raises this limit, which helps if the game ends.",
            Self::AskOutcomes => "--outcomes asks only who wins, which is often far cheaper.",
            Self::TrustPattern => "--trust-observed answers from that pattern, at a risk.",
            Self::TrustFormula => "--trust-observed writes it, at a risk.",
            Self::GiveSize => "--size emits a table of that range, with no proof.",
            Self::WriteTable => {
                "Without --formula, and with --set for any --free, a table is written."
            }
            Self::ReadAsLosses => {
                "It was read as the Grundy value: --outcomes reads it as the losses."
            }
            Self::GiveParameters => {
                "Parameters are given with --set. `check`, `explain` and `emit --formula` take --free too."
            }
            Self::DropBest => "--best stores every move that can be reached.",
        }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self { failure, place: None, remedies: Vec::new() }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::of(&error, None)
    }
}

/// As the command says it.
impl From<Refusal> for Failure {
    fn from(Refusal { mut failure, remedies, .. }: Refusal) -> Self {
        if let Self::Io(message) | Self::Input(message) | Self::Limit(message) = &mut failure {
            message.extend(remedies.iter().flat_map(|remedy| ["\n", remedy.as_flag()]));
        }
        failure
    }
}
