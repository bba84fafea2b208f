//! Replaces a file whole, or leaves it as it was.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};
use crate::output::Output;

/// Where `-o` points.
#[derive(Debug)]
pub struct Destination {
    given: PathBuf,
    /// The file itself, behind any links. `None` for standard output.
    target: Option<PathBuf>,
}

impl Destination {
    /// Tries the folder at once, so that a long solve is not lost to a mistyped path.
    pub fn open(path: &Path) -> Result<Self> {
        let mut destination = Self { given: path.to_owned(), target: None };
        if path.as_os_str() != "-" {
            let target = behind_links(path);
            let trial = match is_stream(path) {
                true => Ok(()),
                false => draft_beside(&target).map(drop),
            };
            trial.map_err(|cause| destination.failure(&cause))?;
            destination.target = Some(target);
        }
        Ok(destination)
    }

    /// Writes `bytes`. Under `--json` it then prints the file's name.
    pub fn save(&self, bytes: &[u8], output: &mut Output<'_>) -> Result<()> {
        let Some(target) = &self.target else {
            return Ok(output.stream.write_all(bytes)?);
        };
        let written = match is_stream(&self.given) {
            true => File::create(&self.given).and_then(|mut stream| stream.write_all(bytes)),
            false => replace(target, bytes),
        };
        written.map_err(|cause| self.failure(&cause))?;
        if output.json {
            let answer: Value = json!({"file": self.given.to_string_lossy(), "bytes": bytes.len()});
            writeln!(output.stream, "{answer}")?;
        }
        Ok(())
    }

    fn failure(&self, cause: &io::Error) -> Failure {
        // The kind alone, since the full message names the draft.
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            io::ErrorKind::NotFound => Failure::Io(format!(
                "cannot write {}: its folder does not exist",
                self.given.display()
            )),
            kind => Failure::Io(format!("cannot write {}: {kind}", self.given.display())),
        }
    }
}

/// A device or a pipe, which cannot be replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// Unlike `canonicalize`, it also follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default()
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let existing = match fs::metadata(target) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        other => Some(other?),
    };
    if let Some(file) = &existing {
        if file.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // Renaming would get round a file's own protection.
        File::options().write(true).open(target)?;
    }
    let folder = target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `create_new` gives the permissions of any new file, where the default is private.
    let draft =
        tempfile::Builder::new().prefix(".pregame-").make_in(folder, |it| File::create_new(it))?;
    if let Some(file) = existing {
        draft.as_file().set_permissions(file.permissions())?;
    }
    Ok(draft)
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(target)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
