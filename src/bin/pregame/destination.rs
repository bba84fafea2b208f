//! Replaces a file whole, or leaves it as it was.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use signal_hook::low_level::emulate_default_handler;
use signal_hook::{consts, flag};

use crate::failure::{Failure, Result};
use crate::output::Output;

/// Where `-o` points.
#[derive(Debug)]
pub struct Destination {
    given: PathBuf,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    StandardOutput,
    StandardError,
    /// A device, a pipe, or a file that the shell has opened. These are added to.
    Stream,
    /// The file itself, behind any links.
    File(PathBuf),
}

impl Destination {
    /// Tries the folder at once, so that a long solve is not lost to a mistyped path.
    pub fn open(path: &Path) -> Result<Self> {
        let destination = Self { given: path.to_owned(), kind: Kind::of(path) };
        if let Kind::File(target) = &destination.kind {
            let trial = permissions(target).and_then(|_| tempfile::tempfile_in(folder_of(target)));
            trial.map_err(|cause| destination.failure(&cause))?;
        }
        Ok(destination)
    }

    /// Writes `bytes`. Under `--json` it then prints the file's name.
    pub fn save(&self, bytes: &[u8], output: &mut Output<'_>) -> Result<()> {
        let written = match &self.kind {
            Kind::StandardOutput => Ok(output.stream.write_all(bytes)?),
            Kind::StandardError => io::stderr().write_all(bytes),
            Kind::Stream => File::options()
                .append(true)
                .open(&self.given)
                .and_then(|mut it| it.write_all(bytes)),
            Kind::File(target) => replace(target, bytes),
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

impl Kind {
    fn of(path: &Path) -> Self {
        // Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = Vec::from_iter(std::iter::successors(Some(path.to_owned()), follow).take(40));
        let is_special = || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir());
        match links.iter().find_map(|link| descriptor(link)) {
            _ if path.as_os_str() == "-" => Self::StandardOutput,
            Some(1) => Self::StandardOutput,
            Some(2) => Self::StandardError,
            Some(_) => Self::Stream,
            None if is_special() => Self::Stream,
            None => Self::File(links.last().cloned().unwrap_or_default()),
        }
    }
}

/// The number of the open file that `path` names, as `/dev/fd/1` does.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (fs::canonicalize(folder_of(path)).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Those of the file that is to be replaced, if there is one.
fn permissions(target: &Path) -> io::Result<Option<Permissions>> {
    match fs::metadata(target) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(file) if file.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        file => {
            // Renaming would get round a file's own protection.
            File::options().write(true).open(target)?;
            Ok(Some(file?.permissions()))
        }
    }
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let interruption = hold_signals()?;
    // `create_new` gives the permissions of any new file, where the default is private.
    let mut draft = tempfile::Builder::new()
        .prefix(".pregame-")
        .make_in(folder_of(target), |it| File::create_new(it))?;
    if let Some(permissions) = permissions(target)? {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    match interruption.load(Ordering::SeqCst) {
        0 => draft.persist(target).map(drop).map_err(|failure| failure.error),
        signal => {
            drop(draft);
            emulate_default_handler(signal as i32)?;
            Err(io::ErrorKind::Interrupted.into())
        }
    }
}

/// Keeps signals from ending the command while it has a draft, which is its last moment. The number
/// of one that asks it to stop is stored instead.
fn hold_signals() -> io::Result<Arc<AtomicUsize>> {
    let interruption = Arc::new(AtomicUsize::new(0));
    for &signal in consts::TERM_SIGNALS {
        flag::register_usize(signal, Arc::clone(&interruption), signal as usize)?;
    }
    // A hang-up must not stop a run under `nohup`, and a file that is too large fails its write.
    #[cfg(unix)]
    for signal in [consts::SIGHUP, consts::SIGXFSZ] {
        flag::register(signal, Arc::new(std::sync::atomic::AtomicBool::new(false)))?;
    }
    Ok(interruption)
}
