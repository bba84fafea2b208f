//! Takes a question through every record of every file.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use pregame::gobang::Rule;
use pregame::internal::questions::gobang::position::Position;
use pregame::internal::records::Transcript;
use serde_json::{Value, json};

use super::flags::Flags;
use crate::failure::{Failure, Result};
use crate::input::{Bytes, located, note, read_bytes};
use crate::output::Output;

/// All the files are held at once.
const MOST_MIB_IN_ALL: usize = 1024;
const MOST_NOTES_A_FILE: usize = 20;

/// Reads each file, or standard input if there is none.
pub fn read_all<T>(files: &[PathBuf], open: impl Fn(Bytes) -> Result<T>) -> Result<Vec<T>> {
    let mut bytes_in_all = 0;
    let read = |path: Option<&Path>| {
        let input = read_bytes(path).and_then(|(name, bytes)| Bytes::new(name, bytes))?;
        bytes_in_all += input.bytes.len();
        if bytes_in_all > MOST_MIB_IN_ALL << 20 {
            let cause = format!("the files together pass the limit of {MOST_MIB_IN_ALL} MiB");
            return Err(Failure::Limit(format!("{}: {cause}: give fewer", input.name)));
        }
        open(input)
    };
    let paths = files.iter().map(|file| Some(file.as_path()));
    paths.chain(files.is_empty().then_some(None)).map(read).collect()
}

/// Where the answer for one board goes.
pub struct Destination<'a, 'b> {
    pub output: &'a mut Output<'b>,
    /// The file, and the board's number in it, if the answer is to say so.
    pub label: Option<(&'a str, usize)>,
}

impl Destination<'_, '_> {
    pub fn answer(
        &mut self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        let Some((file, game)) = self.label else { return self.output.answer(json, text) };
        let labelled = || {
            let mut answer = json();
            (answer["file"], answer["game"]) = (file.into(), game.into());
            answer
        };
        self.output.answer(labelled, || format!("{file}, game {game}:\n{}", text()))
    }

    fn error(&mut self, cause: &str) -> io::Result<()> {
        self.answer(|| json!({"error": cause}), || format!("error: {cause}"))
    }
}

/// How far a question got with one position.
pub enum Answered {
    Fully,
    /// An answer was printed, and says where a search met the limit.
    Partly,
    /// The search met the limit, and nothing was printed.
    Not,
}

pub fn limit_cause(max_positions: u64) -> String {
    format!("no answer within the limit of {max_positions} positions: raise --max-positions")
}

/// What is the same for every position.
pub struct Settings<'a> {
    pub flags: &'a Flags,
    pub max_positions: u64,
    /// For a question that has a rule of its own.
    pub fixed_rule: Option<Rule>,
}

impl Settings<'_> {
    /// Checks every position of the input, and then answers each.
    pub fn answer_each<T>(
        &self,
        output: &mut Output<'_>,
        check: impl Fn(&Position) -> std::result::Result<T, String>,
        answer: impl Fn(&Position, T, &mut Destination<'_, '_>) -> io::Result<Answered>,
    ) -> Result<()> {
        let (flags, sources) = (self.flags, self.flags.sources()?);
        let checked = |name: &str, record: &Transcript| -> Result<_> {
            let position = flags.reading(self.fixed_rule).position(name, record)?;
            let found = check(&position).map_err(|cause| located(name, record.line, cause));
            Ok((position, found.map_err(Failure::Input)?))
        };
        // Reading twice holds one position at a time, and still prints nothing for bad input.
        for source in &sources {
            let mut noted = HashSet::new();
            source.each_record(flags.hints(), &mut |record| {
                for (line, text) in &record.notes {
                    if noted.len() < MOST_NOTES_A_FILE && noted.insert(text.clone()) {
                        note(located(source.name(), *line, text));
                    }
                }
                if flags.keep_going { Ok(()) } else { checked(source.name(), &record).map(drop) }
            })?;
        }

        let cause = limit_cause(self.max_positions);
        let (mut first_refused, mut first_unanswered) = (None, None);
        for source in &sources {
            let (name, mut game) = (source.name(), 0);
            source.each_record(flags.hints(), &mut |record| {
                game += 1;
                let mut reply = Destination { output, label: flags.label.then_some((name, game)) };
                let answered = match checked(name, &record) {
                    Ok((position, found)) => answer(&position, found, &mut reply)?,
                    Err(refusal) => {
                        reply.error(&refusal.to_string())?;
                        first_refused.get_or_insert(refusal);
                        return Ok(());
                    }
                };
                match answered {
                    Answered::Fully => return Ok(()),
                    Answered::Partly => {}
                    Answered::Not => reply.error(&cause)?,
                }
                first_unanswered.get_or_insert(Failure::Limit(located(name, record.line, &cause)));
                Ok(())
            })?;
        }
        first_refused.or(first_unanswered).map_or(Ok(()), Err)
    }
}
