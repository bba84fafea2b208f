//! Runs the command as a user would.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pregame");

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn pregame(args: &[&str]) -> Run {
    pregame_with(args, "")
}

pub fn pregame_with(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Run::of(Command::new(PROGRAM).args(args), stdin.as_ref())
}

impl Run {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command may rightly stop before it has read everything.
            scope.spawn(move || pipe.write_all(stdin));
            child.wait_with_output().unwrap()
        });
        Self {
            status: output.status.code().expect("no signal ends the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// What a successful, silent run printed.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    /// The one JSON object that a successful run printed.
    #[track_caller]
    pub fn json(self) -> Value {
        let [only] = crate::support::json_lines(&self.answer()).try_into().unwrap();
        only
    }

    /// Asserts the status, that no answer was printed, and that the message has all the `words`.
    #[track_caller]
    pub fn refused(self, status: i32, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{}", self.stderr);
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in: {}", self.stderr);
        }
    }
}
